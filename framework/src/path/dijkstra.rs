//! Dijkstra's algorithm (Edsger Dijkstra, 1959): spreads from its start, cheapest cells first, at any prices.
//!
//! Here it spreads from `@` by four-way moves, where the mud `b` costs 5 to enter and every other cell 1. Cells come
//! out of the [`BucketQueue`] a bucket at a time:
//!
//! ```text
//!   @ b c      bucket   expand   and queue             the costs
//!   d e f      0        @        b at 5, d at 1        0 5 4
//!              1        d        e at 2                1 2 3
//!              2        e        f at 3
//!              3        f        c at 4
//!              4        c
//!              5        b
//! ```

use super::PathMap;
use super::bucket_queue::BucketQueue;
use super::graph::Graph;
use super::movement::{Movement, Units};
use super::search_tree::SearchTree;
use crate::grid::Pos;

/// One search by Dijkstra's algorithm. Its start must be the tree's root, and all that the queue holds.
pub(super) struct Dijkstra<'a, M> {
    pub graph: &'a Graph<'a, M>,
    pub movement: Movement,
    /// The most that a path may cost.
    pub budget: Units,
    pub tree: &'a mut SearchTree,
    pub queue: &'a mut BucketQueue,
}

impl<M: PathMap> Dijkstra<'_, M> {
    /// The cheapest cell for which `is_goal(cell, cost)` is true. The path is left in the tree.
    ///
    /// Each cell is tested once, at its final cost. If there is no goal, that is every cell within the budget.
    #[inline(always)]
    pub fn search(self, mut is_goal: impl FnMut(Pos, Units) -> bool) -> Option<Pos> {
        let Self { graph, movement, mut budget, tree, queue } = self;
        let mut cheapest_goal = None;
        while let Some(bucket) = queue.pop_bucket(budget) {
            for &(spent, pos) in &bucket {
                if spent > budget || tree.has_cheaper_way(pos, spent) {
                    continue;
                }
                if is_goal(pos, spent) {
                    cheapest_goal = Some(pos);
                    // A bucket is not sorted, so the rest of it may hold a cheaper goal. Look on for those alone.
                    budget = spent.saturating_sub(1);
                    continue;
                }
                // There is no bias against diagonals here, since it would decide between goals that are equally near.
                let cost_after_step = |diagonal, price| spent + movement.step_cost(diagonal, price);
                tree.relax_neighbours(graph, movement, pos, cost_after_step, |next, cost| queue.push(cost, next));
            }
            queue.recycle(bucket);
        }
        cheapest_goal
    }
}
