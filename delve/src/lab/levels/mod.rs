//! What `delve map` writes: levels as text, as pictures and in figures.

mod animation;
mod colored;
mod contact_sheet;
mod font;
mod json;
mod rows;
mod series;
mod sprites;
pub mod statistics;
mod steps;

pub use animation::write_animation;
pub use colored::write_colored;
pub use contact_sheet::ContactSheet;
pub use json::LevelJson;
pub use rows::plain_rows;
pub use series::LevelSeries;
pub use steps::{STEPS_TEXT_START, write_steps_json, write_steps_text};
