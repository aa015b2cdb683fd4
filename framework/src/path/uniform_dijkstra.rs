//! Dijkstra's algorithm over a whole map on which every cell costs the same.
//!
//! Cells are expanded in buckets one step wide, as with a [`BucketQueue`](super::bucket_queue::BucketQueue). Whether a
//! step reaches a new cell is hard for a processor to predict, so nothing branches on it. The neighbour is *always*
//! written just past the end of the next bucket, and the bucket's length then grows by 1 or by 0.
//!
//! With four-way moves to the goal `>`, bucket 1 holds `a` and `c`. This is how `a` is expanded:
//!
//! ```text
//!   > a b      neighbour   its cost          bucket 2      length      the distances
//!   c # d      north       off the map       | north       0           0 1 2
//!              b           unreached, to 2   b |           1           1 # 3
//!              #           a wall            b | #         1
//!              >           stays 0           b | >         1
//! ```
//!
//! Whatever lies past the length (`|`) is overwritten by the next write, or never read.

use super::bordered::Bordered;
use super::directions::DirectionSet;
use super::movement::{Movement, Units, specialised};
use super::{Corners, Moves, WalkMap};
use crate::grid::{Direction, Pos};

/// The lowest cost, so that no step improves on it. All real costs are stored one step too high, which tells a goal
/// from a wall.
const WALL: Units = 0;
const UNREACHED: Units = 1 << 62;

/// The distances on a uniform map, and the memory to compute them again.
#[derive(Clone, Debug, Default)]
pub(super) struct UniformDijkstra {
    layout: Bordered,
    /// The biased cost of each cell. The border is wall.
    costs: Vec<Units>,
    /// Indices into `costs`: the bucket being expanded, and the two in which its steps can land.
    buckets: [Vec<u32>; 3],
}

impl UniformDijkstra {
    /// Measures every cell from which one of `goals`, which are on the map, can be reached.
    pub fn compute(&mut self, map: &WalkMap, movement: Movement, goals: &[Pos]) {
        self.reset(map, goals, movement.unit());
        // It is 1 already, but this tells the compiler so.
        let movement = Movement { least_price: 1, ..movement };
        specialised!(movement.moves, specialised!(movement.corners, self.spread(movement)));
    }

    #[inline(always)]
    fn spread(&mut self, movement: Movement) {
        let moves = movement.moves;
        let straight = movement.biased_step_cost(false, 1);
        let diagonal = movement.biased_step_cost(true, 1);
        let stride = self.layout.stride();
        let costs = &mut self.costs[..];
        let [mut current, mut next, mut after_next] = self.buckets.each_mut();
        let mut current_len = current.len();
        let mut next_len = 0;
        // The least cost that is too high for the next bucket. Goals are stored at 1 step, so their next spans 2 to 3.
        let mut next_ends_at = 3 * straight;
        while current_len + next_len > 0 {
            let next_cells = with_room(next, next_len + 8 * current_len);
            let after_next_cells = with_room(after_next, 4 * current_len);
            let mut after_next_len = 0;
            for &from in &current[..current_len] {
                let from = from as usize;
                let spent = costs[from];

                // North, east, south and west. A straight step always lands in the next bucket.
                let sides = [from - stride, from + 1, from + stride, from - 1];
                let mut side_is_open = [false; 4];
                for (side, to) in sides.into_iter().enumerate() {
                    let known = costs[to];
                    costs[to] = known.min(spent + straight);
                    side_is_open[side] = known != WALL;
                    next_cells[next_len] = to as u32;
                    // A lower cost means a wall, or a cell that is already in this bucket or an earlier one.
                    next_len += usize::from(known >= next_ends_at);
                }
                if moves == Moves::Four {
                    continue;
                }

                // An octile diagonal is longer than a bucket is wide, so it may land in the one after the next.
                let skips_a_bucket = moves == Moves::Octile && spent + diagonal >= next_ends_at;
                let (cells, len, ends_at) = if skips_a_bucket {
                    (&mut *after_next_cells, &mut after_next_len, next_ends_at + straight)
                } else {
                    (&mut *next_cells, &mut next_len, next_ends_at)
                };
                // Each corner lies between the side of the same number and the following one.
                let corners = [from - stride + 1, from + stride + 1, from + stride - 1, from - stride - 1];
                for (corner, to) in corners.into_iter().enumerate() {
                    let known = costs[to];
                    let allowed = movement.allows_diagonal(side_is_open[corner], side_is_open[(corner + 1) % 4]);
                    costs[to] = if allowed { known.min(spent + diagonal) } else { known };
                    cells[*len] = to as u32;
                    *len += usize::from(allowed & (known >= ends_at));
                }
            }
            // Each bucket moves up one place, and the finished one is used again as the last.
            (current, next, after_next) = (next, after_next, current);
            current_len = next_len;
            next_len = after_next_len;
            next_ends_at += straight;
        }
    }

    /// Makes every cell a wall or unreached, but for the goals, which become the first bucket.
    fn reset(&mut self, map: &WalkMap, goals: &[Pos], goal_cost: Units) {
        self.layout = Bordered { size: map.size() };
        self.costs.resize(self.layout.len(), WALL);
        let stride = self.layout.stride();
        // The border's row and column are at -1, which the map reads as wall.
        for (y, row) in (-1..).zip(self.costs.chunks_mut(stride)) {
            for (word, costs) in (0..).zip(row.chunks_mut(64)) {
                let open = map.bits(Pos::new(64 * word - 1, y));
                for (bit, cost) in costs.iter_mut().enumerate() {
                    // A clear bit gives 0, which is `WALL`.
                    *cost = (open >> bit & 1) * UNREACHED;
                }
            }
        }
        self.buckets[0].clear();
        for &goal in goals {
            let index = self.layout.index(goal);
            self.costs[index] = goal_cost;
            self.buckets[0].push(index as u32);
        }
    }

    /// The biased cost to the nearest goal from a cell of the map or its border, if it was reached.
    #[inline]
    pub fn cost(&self, movement: Movement, pos: Pos) -> Option<Units> {
        match self.costs[self.layout.index(pos)] {
            WALL | UNREACHED => None,
            stored => Some(stored - movement.unit()),
        }
    }

    /// The steps that begin a cheapest way to a goal, from a cell of the map.
    pub fn best_steps(&self, movement: Movement, from: Pos) -> DirectionSet {
        let cost = |pos| self.cost(movement, pos).map(|cost| movement.without_bias(cost));
        let Some(here) = cost(from) else { return DirectionSet::default() };
        let is_open = |step: Direction| self.costs[self.layout.index(from + step)] != WALL;
        let is_best = |&step: &Direction| {
            if step.is_diagonal() && !movement.allows_diagonal(is_open(step.turned(-1)), is_open(step.turned(1))) {
                return false;
            }
            cost(from + step).is_some_and(|there| there + movement.step_cost(step.is_diagonal(), 1) == here)
        };
        movement.moves.directions().iter().copied().filter(is_best).collect()
    }
}

/// A bucket's memory, with room for `len` cells and for one write past them.
#[inline]
fn with_room(bucket: &mut Vec<u32>, len: usize) -> &mut [u32] {
    if bucket.len() <= len {
        bucket.resize(2 * len + 1, 0);
    }
    bucket
}
