//! Four generators that every roguelike author meets: [`Bsp`], [`Caves`], [`Maze`] and [`Walk`].

#![warn(missing_debug_implementations)]

mod bsp;
mod caves;
mod maze;
mod walk;

pub use bsp::Bsp;
pub use caves::Caves;
pub use maze::Maze;
pub use walk::Walk;

delve_framework::export_plugin!(bsp::plugin(), caves::plugin(), maze::plugin(), walk::plugin());
