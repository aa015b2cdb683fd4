//! Dijkstra's algorithm run backward, from goals to every cell that can reach one, at any prices.
//!
//! A creature will walk the other way, so when a cell is expanded it is that cell's own price that its neighbours pay.
//! Here the goal is `>`, moves are four-way, and the mud `b` costs 5 to enter and every other cell 1:
//!
//! ```text
//!   a b >      bucket   expand   and queue             the distances
//!   c d e      0        >        e at 1, b at 1        4 1 0
//!              1        e        d at 2                3 2 1
//!                       b        a at 6
//!              2        d        c at 3
//!              3        c        a again, at 4
//!              4        a
//! ```
//!
//! The entry at 6 stays in the queue. It is skipped when it comes out, since `a` is cheaper by then.

use super::PathMap;
use super::bordered::Bordered;
use super::bucket_queue::BucketQueue;
use super::directions::DirectionSet;
use super::graph::Graph;
use super::movement::{Movement, Units, for_each_step};
use crate::grid::{Direction, Pos, Size};

/// Added to every cost, since a goal may start below 0 and [`Units`] have no sign.
pub(super) const OFFSET: Units = 1 << 62;

/// No search has come by. It is 0 because a vector of zeros is allocated without being written.
const UNASKED: Units = 0;
/// Lower than any real cost, so that no step improves on it.
const WALL: Units = 1;
/// Passable, but with no way to a goal yet.
const UNREACHED: Units = Units::MAX;

/// The distances on a map with prices, and the memory to compute them again.
#[derive(Clone, Debug, Default)]
pub(super) struct ReverseDijkstra {
    layout: Bordered,
    /// The biased cost from each cell to a goal, plus [`OFFSET`].
    costs: Vec<Units>,
    /// For each cell that was reached, the bits of a [`DirectionSet`]: the steps that begin a cheapest way to a goal.
    best_steps: Vec<u8>,
    /// The indices of the cells that the next search must clear.
    touched: Vec<u32>,
    /// Every goal at its starting cost, until the search runs.
    goals: Vec<(Units, Pos)>,
    /// Those that can be entered but not passed. They are walls while the search runs, and get their costs after it.
    impassable_goals: Vec<(Units, Pos)>,
    queue: BucketQueue,
}

impl ReverseDijkstra {
    /// Forgets the last search, and makes room for one on a map of `size`.
    pub fn reset(&mut self, size: Size) {
        for index in self.touched.drain(..) {
            self.costs[index as usize] = UNASKED;
        }
        self.layout = Bordered { size };
        if self.costs.len() < self.layout.len() {
            self.costs = vec![UNASKED; self.layout.len()];
            self.best_steps = vec![0; self.layout.len()];
        }
        self.goals.clear();
        self.impassable_goals.clear();
    }

    /// Adds a goal with its starting cost.
    #[inline]
    pub fn add_goal(&mut self, pos: Pos, cost: Units, is_passable: bool) {
        self.goals.push((cost, pos));
        if is_passable {
            self.set_goal(pos, cost);
        } else {
            self.impassable_goals.push((cost, pos));
        }
    }

    /// Gives a goal its cost, unless it was given before at a lower one.
    #[inline]
    fn set_goal(&mut self, pos: Pos, cost: Units) {
        let index = self.layout.index(pos);
        let known = self.costs[index];
        if known == UNASKED {
            self.touched.push(index as u32);
        }
        if known == UNASKED || known == WALL || cost < known {
            self.costs[index] = cost;
            self.best_steps[index] = 0;
        }
    }

    /// Measures every cell that can reach a goal within the `budget`. Of the cells that are not goals, only those for
    /// which `is_open` is true can be walked.
    #[inline(always)]
    pub fn spread(
        &mut self,
        graph: &Graph<impl PathMap>,
        movement: Movement,
        budget: Units,
        is_open: impl Fn(Pos) -> bool,
    ) {
        let layout = self.layout;
        let Self { costs, best_steps, touched, goals, queue, .. } = self;
        queue.reset(movement.cheapest_step(), goals.drain(..));
        // No step into a cell that costs more than this could stay within the budget.
        while let Some(bucket) = queue.pop_bucket(budget - movement.cheapest_step()) {
            for &(spent, pos) in &bucket {
                let cheapest = costs[layout.index(pos)];
                if cheapest < spent && cheapest > WALL {
                    continue;
                }
                // Only a goal can be impassable.
                let price = graph.price(pos).unwrap_or(movement.least_price);

                // Offers one neighbour the step into `pos`, and says whether that neighbour is passable.
                macro_rules! offer {
                    ($direction:ident) => {{
                        let outward = Direction::$direction;
                        let from = pos + outward;
                        let index = layout.index(from);
                        if costs[index] == UNASKED {
                            costs[index] = if layout.size.contains(from) && is_open(from) { UNREACHED } else { WALL };
                            touched.push(index as u32);
                        }
                        let known = costs[index];
                        if known > spent
                            && let Some(price) = graph.step_price(from, pos, price)
                        {
                            let cost = spent + movement.biased_step_cost(outward.is_diagonal(), price);
                            let step = DirectionSet::of(outward.turned(4)).bits();
                            if movement.without_bias(cost) == movement.without_bias(known) {
                                best_steps[index] |= step;
                            } else if cost < known {
                                best_steps[index] = step;
                            }
                            if cost < known {
                                costs[index] = cost;
                                queue.push(cost, from);
                            }
                        }
                        known != WALL
                    }};
                }
                for_each_step!(movement, offer);
            }
            queue.recycle(bucket);
        }
        while let Some((cost, pos)) = self.impassable_goals.pop() {
            self.set_goal(pos, cost);
        }
    }

    /// The biased cost from a cell of the map to a goal, plus [`OFFSET`]. It is final only if it is within the budget.
    #[inline]
    pub fn cost(&self, pos: Pos) -> Option<Units> {
        match self.costs[self.layout.index(pos)] {
            UNASKED | WALL | UNREACHED => None,
            cost => Some(cost),
        }
    }

    /// The steps that begin a cheapest way to a goal, from a cell that was reached.
    #[inline]
    pub fn best_steps(&self, pos: Pos) -> DirectionSet {
        DirectionSet::from_bits(self.best_steps[self.layout.index(pos)])
    }

    /// The cells of the map that the search came by, among them all that it reached.
    pub fn touched(&self) -> impl Iterator<Item = Pos> {
        self.touched.iter().map(|&index| self.layout.pos(index)).filter(|&pos| self.layout.size.contains(pos))
    }
}
