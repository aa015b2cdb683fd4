//! Roguelike sight, dungeon generation, pathfinding and persistent levels, with algorithms as plugins.
//!
//! ```
//! use delve_framework::generate::{LevelSeed, Rooms, build};
//! use delve_framework::los::Bresenham;
//! use delve_framework::path::{Pathfinder, Search};
//! use delve_framework::prelude::*;
//!
//! // Make a level,
//! let level = build(&mut Rooms::default(), Size::new(80, 20), LevelSeed::new(42, 1))?;
//! let size = level.roles.size();
//!
//! // look round from its stairs,
//! let map = SightMap::from_fn(size, |pos| level.roles[pos].blocks_sight());
//! let mut vision = Vision::new(Bresenham::default());
//! let view = vision.view(&map, level.up, Range::circle(8));
//! assert!(view.contains(level.up + Direction::East));
//!
//! // and find the way down.
//! let search = Search::from_fn(size, |pos| level.roles[pos].is_open().then_some(1));
//! let path = Pathfinder::default().find(&search, level.up, level.down);
//! assert_eq!(path.unwrap().end(), level.down);
//! # Ok::<(), GenerateError>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Write an algorithm | [`los::LosAlgorithm`], [`generate::DungeonGenerator`] or [`display::DisplayHooks`], then [`export_plugin!`] |
//! | Test one | [`lab`] |
//! | Choose one by name | [`plugin::Registry`] |
//! | Build a game | [`world::Universe`] |
//! | Keep your own engine | [`los::Vision`], [`path`], [`light`], [`schedule`] and [`mapfile`] |
//!
//! Features, all off by default: `interface` (frames on any display), `terminal`, `loader` (shared libraries),
//! `mapfile` (reading files), `mint` (other libraries' points), `serde` (saving) and `source` (for a tool that starts
//! new plugins).

#![warn(missing_debug_implementations)]

#[cfg(feature = "serde")]
pub mod bounded;
mod builtin;
#[cfg(feature = "terminal")]
pub mod crash;
pub mod display;
mod fault;
pub mod generate;
pub mod grid;
pub mod lab;
pub mod light;
pub mod los;
pub mod mapfile;
pub mod path;
pub mod plugin;
mod rng;
pub mod schedule;
#[cfg(feature = "source")]
pub mod source;
#[cfg(feature = "terminal")]
pub mod terminal;
pub mod world;

pub use rng::Rng;

/// The names that nearly every plugin needs.
pub mod prelude {
    pub use crate::display::{Color, DisplayHooks, Glyph, Input, Key};
    pub use crate::generate::{Blueprint, DungeonGenerator, GenerateError, Role};
    pub use crate::grid::{Direction, Grid, Pos, Rect, Sides, Size, line};
    pub use crate::los::{Fov, LosAlgorithm, Property, Range, Sight, SightMap, Vision};
    pub use crate::plugin::{Fault, Param, Plugin, Setup, debug_log};
    pub use crate::{Rng, export_plugin};
}
