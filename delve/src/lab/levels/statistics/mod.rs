//! Generators in figures, over many seeds: as text, JSON or a web page.

mod chokepoints;
mod distribution;
mod figures;
mod floor_plan;
mod html;
mod json;
mod measure;
mod picture;
mod sample;
#[cfg(test)]
mod tests;
mod text;
mod variety;
mod walk;

pub use figures::{Method, Statistics};
pub use html::{COMMAND, html};
pub use json::json;
pub use text::text;
