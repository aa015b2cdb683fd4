//! Dijkstra's algorithm (Edsger Dijkstra, 1959): spreads from its starts, cheapest cells first, at any prices.
//!
//! Here it measures the way to the goal `>` by four-way moves, where the mud `b` costs 5 to enter and every other
//! cell 1. Cells come out of the [`BucketQueue`] a bucket at a time:
//!
//! ```text
//!   a b >      bucket   expand   and queue             the distances
//!   c d e      0        >        b at 1, e at 1        4 1 0
//!              1        b        a at 6, d at 6        3 2 1
//!                       e        d again, at 2
//!              2        d        c at 3
//!              3        c        a again, at 4
//!              4        a
//! ```
//!
//! The entries at 6 stay in the queue. They are skipped when they come out, since the tree has a cheaper way by then.

use super::Moves;
use super::bucket_queue::BucketQueue;
use super::moves::Units;
use super::search_tree::SearchTree;
use crate::grid::Pos;

/// One search by Dijkstra's algorithm. Its starts must be the tree's roots, and all that the queue holds.
pub(super) struct Dijkstra<'a> {
    pub moves: Moves,
    pub tree: &'a mut SearchTree,
    pub queue: &'a mut BucketQueue,
}

impl Dijkstra<'_> {
    /// Records in the tree the cost from each cell to the nearest root. Only costs up to `budget` are final.
    #[inline(always)]
    pub fn measure_distances(self, budget: Units, mut price: impl FnMut(Pos) -> Option<u32>) {
        let Self { moves, tree, queue } = self;
        // No step from a cell that costs more than this could stay within the budget.
        let last_to_expand = budget.saturating_sub(moves.unit());
        while let Some(bucket) = queue.pop_bucket(moves, last_to_expand) {
            for &(spent, pos) in &bucket {
                if tree.has_cheaper_way(pos, spent) {
                    continue;
                }
                // A creature will walk from the neighbour into `pos`, so it is the price of `pos` that counts.
                let price_here = price(pos).unwrap_or(1);
                let cost_after_step = |diagonal, _| spent + moves.step_cost(diagonal, price_here);
                let enqueue = |next, cost| queue.push(moves, cost, next);
                tree.relax_neighbours(moves, pos, &mut price, cost_after_step, enqueue);
            }
            queue.recycle(bucket);
        }
    }

    /// The goal that is cheapest to reach from a root, and its cost. The path is left in the tree.
    #[inline(always)]
    pub fn nearest_goal(
        self,
        mut price: impl FnMut(Pos) -> Option<u32>,
        mut is_goal: impl FnMut(Pos) -> bool,
    ) -> Option<(Pos, Units)> {
        let Self { moves, tree, queue } = self;
        let mut nearest = None;
        let mut budget = moves.budget(None);
        while let Some(bucket) = queue.pop_bucket(moves, budget) {
            for &(spent, pos) in &bucket {
                if spent > budget || tree.has_cheaper_way(pos, spent) {
                    continue;
                }
                if is_goal(pos) {
                    nearest = Some((pos, spent));
                    // A bucket is not sorted, so the rest of it may hold a nearer goal. Look on for those alone.
                    budget = spent.saturating_sub(1);
                    continue;
                }
                let cost_after_step = |diagonal, price| spent + moves.step_cost(diagonal, price);
                let enqueue = |next, cost| queue.push(moves, cost, next);
                tree.relax_neighbours(moves, pos, &mut price, cost_after_step, enqueue);
            }
            queue.recycle(bucket);
        }
        nearest
    }
}
