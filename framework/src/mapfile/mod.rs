//! Maps in files: text, Moving AI benchmarks with their scenarios, and REXPaint images.
//!
//! A [`Map`] parses from text and prints as text. The `mapfile` feature adds `read` and `decode`, which take any
//! kind of file and tell which it is by its contents. [`Options`] say how to read a map that could mean more than one thing.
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

// A text is read in two steps. `text`, `rows` and `separated` cut it into a `Sheet` of symbols, and `drawing` gives
// those their meanings.

mod description;
mod drawing;
mod error;
#[cfg(feature = "mapfile")]
mod file;
mod foreign;
mod legend;
mod map;
mod margins;
mod meaning;
mod moving_ai;
mod numbers;
mod options;
mod reading;
#[cfg(feature = "mapfile")]
mod rexpaint;
mod rows;
mod scenario;
mod separated;
mod sheet;
mod spaces;
mod symbol;
#[cfg(test)]
mod tests;
mod text;
mod things;
mod vault;
pub(crate) mod wall_list;

pub use error::MapError;
#[cfg(feature = "mapfile")]
pub use file::{MAX_FILE_BYTES, decode, decode_scenarios, read, read_scenarios};
pub use legend::{Legend, LegendError};
pub use map::Map;
pub use options::{Cells, Options};
pub use reading::Reading;
pub use scenario::{Scenario, parse_scenarios};
pub use text::parse;
