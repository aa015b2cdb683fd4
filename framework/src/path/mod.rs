//! Cheapest paths, distance maps and flee maps, on any map that can say what it costs to enter a cell.
//!
//! A [`Search`] holds the map and says how a creature moves on it. Every call takes one. Answers are optimal, look
//! straight, and are the same on every machine.
//!
//! ```
//! use delve_framework::grid::{Pos, Size};
//! use delve_framework::path::{Pathfinder, Search};
//!
//! let map = [b".#.", b".#.", b"..."];
//! let search = Search::from_fn(Size::new(3, 3), |pos| (map[pos.y as usize][pos.x as usize] == b'.').then_some(1));
//!
//! let path = Pathfinder::default().find(&search, Pos::new(0, 0), Pos::new(2, 0));
//! assert_eq!(path.unwrap().steps(), [Pos::new(0, 1), Pos::new(1, 2), Pos::new(2, 1), Pos::new(2, 0)]);
//! ```
//!
//! The map's type chooses the algorithm:
//!
//! | Call | Finds | On a [`WalkMap`] | On any other map |
//! |---|---|---|---|
//! | [`Pathfinder::find`] | A path to a cell | Jump point search | A* |
//! | | A path to any of many cells | Dijkstra's | Dijkstra's |
//! | | The [`Closest`] cell, once a path to the goal has failed | Dijkstra's | Dijkstra's |
//! | [`Pathfinder::reach`] | All that is within a limit | Dijkstra's | Dijkstra's |
//! | [`DistanceMap::compute`] | The way to a goal from every cell | Dijkstra's, without branches | Dijkstra's, backward |
//! | [`DistanceMap::flee`] | The way to safety from every cell | Dijkstra's, backward | Dijkstra's, backward |
//!
//! A `WalkMap` counts as any other map in a search with a step rule, a footprint or a least price. So it does for a
//! distance map with a limit, or with a goal that has a value or is impassable.

// What a caller uses.
mod destination;
mod distance;
mod finder;
mod goal;
mod map;
mod moves;
mod search;
mod walk_map;

// A search as the algorithms read it.
mod graph;
mod movement;

// The algorithms.
mod astar;
mod dijkstra;
mod jump_point;
mod reverse_dijkstra;
mod uniform_dijkstra;

// Choosing among equal answers.
mod dither;
mod downhill;
mod straighten;

// Working memory.
mod bordered;
mod bucket_queue;
mod directions;
mod enclosure;
mod open_list;
mod search_tree;

#[cfg(test)]
mod tests;

pub use destination::{Closest, Destination};
pub use distance::DistanceMap;
pub use finder::{Path, Pathfinder};
pub use goal::Goal;
pub use map::{FromFn, PathMap, StepRule};
pub use moves::{Corners, Moves};
pub use search::Search;
pub use walk_map::WalkMap;
