//! The screens of `delve compare` and `delve map --watch`.
//!
//! Each is a [`Screen`](delve_framework::display::Screen): it takes one input and paints. None uses a terminal, files,
//! threads or a clock, so any host can show it. What a comparison needs from outside, it asks of a [`ComparisonHost`].
//!
//! ```
//! use delve_framework::display::{Interface, MemoryDisplay};
//! use delve_framework::generate::LevelSeed;
//! use delve_framework::grid::Size;
//! use delve_framework::plugin::Registry;
//! use delve_lab::levels::LevelBrowser;
//!
//! let generators = vec!["rooms".parse()?];
//! let mut browser = LevelBrowser::new(Registry::default(), generators, Size::new(80, 20), LevelSeed::new(1, 1));
//!
//! let display = MemoryDisplay::new(Size::new(80, 24));
//! display.type_keys("nn>");
//! Interface::new(Box::new(display.clone())).run(&mut browser)?;
//! assert!(display.text().contains("rooms, seed 3, depth 2"));
//! # anyhow::Ok(())
//! ```

#![warn(missing_debug_implementations)]

pub mod compare;
mod duration;
mod host;
pub mod levels;
mod plugins;
mod viewpoint;

pub use duration::format_duration;
pub use host::{ComparisonHost, free_file_name};
pub use plugins::{Reloadable, default_specs};
pub use viewpoint::viewpoint;
