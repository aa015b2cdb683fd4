//! Shortest paths and distance maps, on any map that can say what it costs to enter a cell.
//!
//! A search asks a `cost` function for the price of entering a cell: at least 1, or `None` if nothing can pass. It
//! never asks about a cell off the map. Answers are optimal, and the same on every machine. No search looks past a
//! total cost of `u32::MAX`. Where every cell costs the same, [`Pathfinder::find_uniform`] is many times faster.
//!
//! | Call | Finds | Algorithm |
//! |---|---|---|
//! | [`Pathfinder::find`] | A path to one cell | A* |
//! | [`Pathfinder::find_uniform`] | The same, where all cells cost 1 | Jump point search |
//! | [`Pathfinder::nearest`] | A path to the nearest of many goals | Dijkstra's |
//! | [`DistanceMap::compute`] | The way to a goal from every cell | Dijkstra's |
//! | [`DistanceMap::compute_uniform`] | The same, where all cells cost 1 | Dijkstra's, without branches |
//!
//! ```
//! use delve_framework::grid::{Pos, Size};
//! use delve_framework::path::{Moves, Pathfinder};
//!
//! let map = [b".#.", b".#.", b"..."];
//! let cost = |pos: Pos| (map[pos.y as usize][pos.x as usize] == b'.').then_some(1);
//!
//! let mut pathfinder = Pathfinder::default();
//! let path = pathfinder.find(Size::new(3, 3), Moves::Eight, Pos::new(0, 0), Pos::new(2, 0), None, cost);
//! assert_eq!(path.unwrap().steps(), [Pos::new(0, 1), Pos::new(1, 2), Pos::new(2, 1), Pos::new(2, 0)]);
//! ```

// What a caller uses.
mod distance;
mod finder;
mod moves;
mod walk_map;

// The algorithms. In them, a *price* is what the map asks for entering one cell, and a *cost* is a sum over steps.
mod astar;
mod dijkstra;
mod jump_point;
mod uniform_dijkstra;

// Their working memory.
mod bucket_queue;
mod enclosure;
mod open_list;
mod search_tree;

#[cfg(test)]
mod tests;

pub use distance::DistanceMap;
pub use finder::{Path, Pathfinder};
pub use moves::Moves;
pub use walk_map::WalkMap;
