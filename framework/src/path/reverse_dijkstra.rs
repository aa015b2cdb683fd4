//! Dijkstra's algorithm run backward, from goals to every cell that can reach one, at any prices.
//!
//! A creature will walk the other way, so when a cell is expanded it is that cell's own price that its neighbours pay.
//! Here the goal is `>`, moves are four-way, and the mud `b` costs 5 to enter and every other cell 1:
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
//! The entries at 6 stay in the queue. They are skipped when they come out, since those cells are cheaper by then.

use super::PathMap;
use super::bucket_queue::BucketQueue;
use super::directions::DirectionSet;
use super::graph::Graph;
use super::movement::{Movement, Units};
use crate::grid::{Direction, Pos, Size};

/// The stored cost of a distance of 0. A goal may start below that, and costs have no sign.
pub(super) const ZERO: Units = 1 << 62;

/// No search has come by. It is 0 because a vector of zeros is allocated without being written.
const UNASKED: Units = 0;
/// Lower than any real cost, so that no step improves on it.
const WALL: Units = 1;
/// Passable, but with no way to a goal yet.
const UNREACHED: Units = Units::MAX;

/// The distances on a map with prices, and the memory to compute them again.
#[derive(Clone, Debug, Default)]
pub(super) struct ReverseDijkstra {
    size: Size,
    /// The biased cost from each cell to a goal, above [`ZERO`]. In reading order, with a border so that every cell has
    /// eight neighbours.
    costs: Vec<Units>,
    /// For each cell that was reached, the bits of a [`DirectionSet`]: the steps that begin a cheapest way to a goal.
    best_steps: Vec<u8>,
    /// The indices of the cells that the next search must clear.
    touched: Vec<u32>,
    queue: BucketQueue,
}

impl ReverseDijkstra {
    /// Forgets the last search, and begins one from `goals`, each at its own cost.
    pub fn reset(&mut self, size: Size, movement: Movement, goals: &[(Units, Pos)]) {
        for index in self.touched.drain(..) {
            self.costs[index as usize] = UNASKED;
        }
        let len = size.rect().grown(1).size().area();
        if self.costs.len() < len {
            self.costs = vec![UNASKED; len];
            self.best_steps = vec![0; len];
        }
        self.size = size;
        let mut starts = Vec::with_capacity(goals.len());
        for &(cost, pos) in goals {
            let index = self.index(pos);
            if self.costs[index] == UNASKED {
                self.touched.push(index as u32);
            } else if self.costs[index] <= cost {
                // The goal was given twice.
                continue;
            }
            self.costs[index] = cost;
            self.best_steps[index] = 0;
            starts.push((cost, pos));
        }
        self.queue.reset(movement.cheapest_step(), starts);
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
        let size = self.size;
        let stride = self.stride();
        let Self { costs, best_steps, touched, queue, .. } = self;
        // No step into a cell that costs more than this could stay within the budget.
        while let Some(bucket) = queue.pop_bucket(budget - movement.cheapest_step()) {
            for &(spent, pos) in &bucket {
                let here = (pos.y + 1) as usize * stride + (pos.x + 1) as usize;
                if costs[here] < spent {
                    continue;
                }
                // Only a goal can be impassable.
                let price = graph.price(pos).unwrap_or(movement.least_price);

                // Offers one neighbour the step into `pos`, and says whether that neighbour is passable.
                // As a macro, it has each step's offsets as constants.
                macro_rules! offer {
                    ($direction:ident) => {{
                        let outward = Direction::$direction;
                        let from = pos + outward;
                        let index = here.wrapping_add_signed(
                            outward.offset().y as isize * stride as isize + outward.offset().x as isize,
                        );
                        if costs[index] == UNASKED {
                            costs[index] = if size.contains(from) && is_open(from) { UNREACHED } else { WALL };
                            touched.push(index as u32);
                        }
                        let known = costs[index];
                        let is_open = known != WALL;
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
                        is_open
                    }};
                }
                let north_is_open = offer!(North);
                let east_is_open = offer!(East);
                let south_is_open = offer!(South);
                let west_is_open = offer!(West);
                if movement.allows_diagonal(north_is_open, east_is_open) {
                    offer!(NorthEast);
                }
                if movement.allows_diagonal(south_is_open, east_is_open) {
                    offer!(SouthEast);
                }
                if movement.allows_diagonal(south_is_open, west_is_open) {
                    offer!(SouthWest);
                }
                if movement.allows_diagonal(north_is_open, west_is_open) {
                    offer!(NorthWest);
                }
            }
            queue.recycle(bucket);
        }
    }

    /// The biased cost from a cell of the map to a goal, above [`ZERO`]. It is final only if it is within the budget.
    #[inline]
    pub fn cost(&self, pos: Pos) -> Option<Units> {
        match self.costs[self.index(pos)] {
            UNASKED | WALL | UNREACHED => None,
            cost => Some(cost),
        }
    }

    /// The steps that begin a cheapest way to a goal, from a cell that was reached.
    #[inline]
    pub fn best_steps(&self, pos: Pos) -> DirectionSet {
        DirectionSet::from_bits(self.best_steps[self.index(pos)])
    }

    /// The cells of the map that the search came by, among them all that it reached.
    pub fn touched(&self) -> impl Iterator<Item = Pos> {
        let stride = self.stride() as u32;
        let cell = move |&index: &u32| Pos::new((index % stride) as i32 - 1, (index / stride) as i32 - 1);
        self.touched.iter().map(cell).filter(|&pos| self.size.contains(pos))
    }

    /// The length of a row of `costs`.
    #[inline]
    fn stride(&self) -> usize {
        self.size.width as usize + 2
    }

    #[inline]
    fn index(&self, pos: Pos) -> usize {
        (pos.y + 1) as usize * self.stride() + (pos.x + 1) as usize
    }
}
