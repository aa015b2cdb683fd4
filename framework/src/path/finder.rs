//! The calls that find one path. Each checks its arguments, readies the memory and runs an algorithm.

use super::astar::AStar;
use super::bucket_queue::BucketQueue;
use super::dijkstra::Dijkstra;
use super::jump_point::JumpPointSearch;
use super::moves::specialised;
use super::open_list::OpenList;
use super::search_tree::SearchTree;
use super::{Moves, WalkMap};
use crate::grid::{Pos, Size};

/// A cheapest way from one cell to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub(super) steps: Vec<Pos>,
    pub(super) length: f64,
}

impl Path {
    /// The cells to enter, in order: not the start, but the goal. Empty if they are one cell.
    #[must_use]
    pub fn steps(&self) -> &[Pos] {
        &self.steps
    }

    /// The total cost.
    #[must_use]
    pub fn length(&self) -> f64 {
        self.length
    }
}

/// Finds paths. Keep one and reuse it, on maps of any size: a search then costs only what it explores.
///
/// It remembers nothing about a map, so cells may change freely between searches. The start need not be passable.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    pub(super) tree: SearchTree,
    open_list: OpenList,
    buckets: BucketQueue,
}

impl Pathfinder {
    /// A cheapest path by A*, or `None` if there is none that costs `limit` or less.
    ///
    /// Among equal paths it takes one with few diagonals that keeps near the straight line.
    ///
    /// # Panics
    /// If a side is past [`Size::MAX_SIDE`].
    #[must_use]
    pub fn find(
        &mut self,
        size: Size,
        moves: Moves,
        from: Pos,
        to: Pos,
        limit: Option<u32>,
        mut cost: impl FnMut(Pos) -> Option<u32>,
    ) -> Option<Path> {
        if !size.contains(to) || (from != to && cost(to).is_none()) {
            return None;
        }
        if !self.start(size, from) {
            return None;
        }
        let budget = moves.budget(limit);
        let Self { tree, open_list, .. } = self;
        let total = specialised!(moves, AStar { moves, goal: to, budget, tree, open_list }.search(from, cost))?;
        Some(Path { steps: tree.steps_to(to), length: moves.length(total) })
    }

    /// [`find`](Self::find) for a map on which every open cell costs 1, by jump point search.
    ///
    /// The length is the same. Among equal paths it takes one that makes its diagonal steps first.
    #[must_use]
    pub fn find_uniform(
        &mut self,
        map: &WalkMap,
        moves: Moves,
        from: Pos,
        to: Pos,
        limit: Option<u32>,
    ) -> Option<Path> {
        if from != to && !map.is_open(to) {
            return None;
        }
        if !self.start(map.size(), from) {
            return None;
        }
        let budget = moves.budget(limit);
        let Self { tree, open_list, .. } = self;
        let steps =
            specialised!(moves, JumpPointSearch { map, moves, goal: to, budget, tree, open_list }.search(from))?;
        Some(Path { steps, length: moves.length(tree.cost(to)?) })
    }

    /// A cheapest path to whichever goal is nearest, which may be `from` itself. Dijkstra's algorithm stops there.
    ///
    /// # Panics
    /// If a side is past [`Size::MAX_SIDE`].
    #[must_use]
    pub fn nearest(
        &mut self,
        size: Size,
        moves: Moves,
        from: Pos,
        cost: impl FnMut(Pos) -> Option<u32>,
        is_goal: impl FnMut(Pos) -> bool,
    ) -> Option<Path> {
        if !self.start(size, from) {
            return None;
        }
        let Self { tree, buckets: queue, .. } = self;
        queue.reset([from]);
        let (goal, total) = specialised!(moves, Dijkstra { moves, tree, queue }.nearest_goal(cost, is_goal))?;
        Some(Path { steps: tree.steps_to(goal), length: moves.length(total) })
    }

    /// Forgets the last search, and makes `from` the root of the next. False if it is off the map.
    fn start(&mut self, size: Size, from: Pos) -> bool {
        self.open_list.clear();
        self.tree.reset(size);
        self.tree.add_root(from)
    }
}
