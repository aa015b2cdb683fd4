//! The calls that measure the way to some goals from every cell at once.

use super::bucket_queue::BucketQueue;
use super::dijkstra::Dijkstra;
use super::moves::{Units, specialised};
use super::search_tree::SearchTree;
use super::uniform_dijkstra::UniformDijkstra;
use super::{Moves, WalkMap};
use crate::grid::{Pos, Size};

/// For every cell, the cost of getting to the nearest of some goals, and the first step. Also called a Dijkstra map.
///
/// One map steers any number of creatures. Keep it and compute it again: that costs only what is reached.
#[derive(Clone, Debug)]
pub struct DistanceMap {
    moves: Moves,
    /// The tree may hold costs above this. They are not final, and count as unreached.
    budget: Units,
    tree: SearchTree,
    queue: BucketQueue,
    /// Holds the answers instead of `tree`, if they are for a uniform map.
    uniform: Option<UniformDijkstra>,
}

impl Default for DistanceMap {
    fn default() -> Self {
        Self {
            moves: Moves::Eight,
            budget: 0,
            tree: SearchTree::default(),
            queue: BucketQueue::default(),
            uniform: None,
        }
    }
}

impl DistanceMap {
    /// Measures every passable cell from which a goal can be reached for `limit` or less.
    ///
    /// A goal that is impassable (a creature stands there, say) still counts, at a price of 1.
    ///
    /// # Panics
    /// If a side is past [`Size::MAX_SIDE`].
    pub fn compute(
        &mut self,
        size: Size,
        moves: Moves,
        goals: impl IntoIterator<Item = Pos>,
        limit: Option<u32>,
        cost: impl FnMut(Pos) -> Option<u32>,
    ) {
        let budget = moves.budget(limit);
        self.moves = moves;
        self.budget = budget;
        self.uniform = None;
        let Self { tree, queue, .. } = self;
        tree.reset(size);
        // The search runs outward from the goals. One that is off the map, or repeated, is no root and is not queued.
        queue.reset(goals.into_iter().filter(|&goal| tree.add_root(goal)));
        specialised!(moves, Dijkstra { moves, tree, queue }.measure_distances(budget, cost));
    }

    /// The same for a whole map on which every cell costs 1, and quicker. It always costs the area of the map.
    pub fn compute_uniform(&mut self, map: &WalkMap, moves: Moves, goals: impl IntoIterator<Item = Pos>) {
        self.moves = moves;
        let uniform = self.uniform.get_or_insert_default();
        specialised!(moves, uniform.compute(map, moves, goals));
    }

    /// The cost from the cell to the nearest goal, rounded down for [`Moves::Octile`]. `None` if it was not reached.
    #[inline]
    #[must_use]
    pub fn get(&self, pos: Pos) -> Option<u32> {
        self.length(pos).map(|length| length as u32)
    }

    /// The same cost, not rounded.
    #[inline]
    #[must_use]
    pub fn length(&self, pos: Pos) -> Option<f64> {
        self.cost(pos).map(|cost| self.moves.length(cost))
    }

    /// The next cell on a cheapest path to a goal. `None` on a goal, and on a cell that was not reached.
    #[inline]
    #[must_use]
    pub fn downhill(&self, pos: Pos) -> Option<Pos> {
        if let Some(uniform) = &self.uniform {
            return uniform.downhill(self.moves, pos);
        }
        // Only a cell that was reached has a step. The search took it away from the goal, so it is walked backward.
        self.cost(pos)?;
        let outward = self.tree.step_into(pos)?;
        Some(pos - outward.offset())
    }

    #[inline]
    fn cost(&self, pos: Pos) -> Option<Units> {
        match &self.uniform {
            Some(uniform) => uniform.cost(self.moves, pos),
            None => self.tree.cost(pos).filter(|&cost| cost <= self.budget),
        }
    }
}
