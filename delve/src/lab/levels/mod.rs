//! What `delve map` writes: levels as text, as pictures and in figures.

mod colored;
mod contact_sheet;
mod json;
mod rows;
mod series;
pub mod statistics;

pub use colored::write_colored;
pub use contact_sheet::ContactSheet;
pub use json::LevelJson;
pub use rows::plain_rows;
pub use series::LevelSeries;
