//! Grades for sight algorithms, as text, JSON or a web page.

mod grade;
mod html;
mod json;
mod picture;
mod table;
mod text;

pub use grade::{Grade, Report};
pub use html::{COMMAND, html};
pub use json::{CounterexampleJson, json};
pub use text::text;
