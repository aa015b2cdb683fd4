//! A world of persistent levels: the [`Universe`], its [`Dungeon`]s, the [`Player`] and what they remember.
//!
//! A game brings its own [`Tile`] and [`Field`] types and the [`Contents`] of a level, and chooses a
//! [`DungeonStructure`] and a sight algorithm.

mod atlas;
mod cell;
#[cfg(feature = "interface")]
mod draw;
mod dungeon;
mod floors;
mod level;
mod memory;
mod sight;
mod snapshot;
#[cfg(feature = "serde")]
mod stored;
mod structure;
#[cfg(test)]
mod tests;
mod travel;
mod universe;

pub use cell::{DungeonCell, Field, Tile};
#[cfg(feature = "interface")]
pub use draw::Viewport;
pub use dungeon::{Dungeon, Stairs};
pub use floors::Floor;
pub use level::{Contents, IntoLevel, Level};
pub use memory::Perception;
pub use sight::Observers;
pub use snapshot::{ImpossibleSnapshot, Player, Snapshot};
pub use structure::{Arrival, DungeonStructure, FirstLevel, Fresh, LevelId, Linear};
pub use universe::Universe;
