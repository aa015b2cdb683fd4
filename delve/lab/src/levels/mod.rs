//! Looking at the levels that generators make.

mod browser;
mod build;
mod glyphs;
mod player;

pub use browser::LevelBrowser;
pub use build::{build_level, record_level};
pub use glyphs::{LevelPicture, Shown};
