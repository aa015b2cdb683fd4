//! Maps in files: text, Moving AI benchmarks with their scenarios, and REXPaint images.
//!
//! A [`Map`] parses from text and prints as text. The `mapfile` feature adds `read` and `decode`, which take any
//! kind of file and tell which it is by its contents.
//!
//! ```
//! use delve_framework::{mapfile::Map, prelude::*};
//!
//! let map: Map = "#####\n#@.+.\n#####\n".parse()?;
//! assert_eq!(map.viewer, Some(Pos::new(1, 1)));
//! assert!(map.is_walkable(Pos::new(3, 1)) && map.blocks_sight(Pos::new(3, 1)));
//! assert_eq!(map.to_string(), "#####\n#@.+.\n#####\n");
//! # Ok::<(), delve_framework::mapfile::MapError>(())
//! ```

mod error;
#[cfg(feature = "mapfile")]
mod file;
mod legend;
mod map;
mod moving_ai;
#[cfg(feature = "mapfile")]
mod rexpaint;
mod scenario;
#[cfg(test)]
mod tests;
mod text;
pub(crate) mod wall_list;

pub use error::MapError;
#[cfg(feature = "mapfile")]
pub use file::{MAX_FILE_BYTES, decode, decode_scenarios, read, read_scenarios, read_titled};
pub use map::Map;
pub use scenario::{Scenario, parse_scenarios};
pub use text::parse;
