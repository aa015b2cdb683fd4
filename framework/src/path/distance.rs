use super::flood::Flood;
use super::moves::{Units, specialised};
use super::tide::Tide;
use super::trail::Trail;
use super::{Moves, WalkMap};
use crate::grid::{Pos, Size};

/// For every cell, the cost of getting to the nearest of some goals, and the first step. Also called a Dijkstra map.
///
/// One map steers any number of creatures. Keep it and compute it again: that costs only what is reached.
#[derive(Clone, Debug)]
pub struct DistanceMap {
    moves: Moves,
    budget: Units,
    trail: Trail,
    flood: Flood,
    /// Holds the answers instead of `trail`, if they are for a uniform map.
    tide: Option<Tide>,
}

impl Default for DistanceMap {
    fn default() -> Self {
        Self { moves: Moves::Eight, budget: 0, trail: Trail::default(), flood: Flood::default(), tide: None }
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
        mut cost: impl FnMut(Pos) -> Option<u32>,
    ) {
        let budget = moves.budget(limit);
        (self.moves, self.budget, self.tide) = (moves, budget, None);
        self.trail.reset(size);
        self.flood.reset(goals.into_iter().filter(|&goal| self.trail.start(goal)));
        specialised!(moves, {
            while let Some(wave) = self.flood.advance(moves, budget.saturating_sub(moves.step(false, 1))) {
                for &(spent, pos) in &wave {
                    if self.trail.is_beaten(pos, spent) {
                        continue;
                    }
                    // The search runs against the direction of travel, so a step pays for the cell that it leaves.
                    let toll = cost(pos).unwrap_or(1);
                    let total = |diagonal, _| spent + moves.step(diagonal, toll);
                    self.trail.spread(moves, pos, &mut cost, total, |next, cost| self.flood.push(moves, cost, next));
                }
                self.flood.recycle(wave);
            }
        });
    }

    /// The same for a whole map on which every cell costs 1, and quicker. It always costs the area of the map.
    pub fn compute_uniform(&mut self, map: &WalkMap, moves: Moves, goals: impl IntoIterator<Item = Pos>) {
        self.moves = moves;
        let tide = self.tide.get_or_insert_default();
        specialised!(moves, tide.rise(map, moves, goals));
    }

    /// The cost from the cell to the nearest goal, rounded down for [`Moves::Octile`]. `None` if it was not reached.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u32> {
        self.length(pos).map(|length| length as u32)
    }

    /// The same cost, not rounded.
    #[inline]
    pub fn length(&self, pos: Pos) -> Option<f64> {
        self.cost(pos).map(|cost| self.moves.length(cost))
    }

    /// The next cell on a cheapest path to a goal. `None` on a goal, and on a cell that was not reached.
    #[inline]
    pub fn downhill(&self, pos: Pos) -> Option<Pos> {
        if let Some(tide) = &self.tide {
            return tide.downhill(self.moves, pos);
        }
        self.cost(pos)?;
        Some(pos - self.trail.step_into(pos)?.offset())
    }

    #[inline]
    fn cost(&self, pos: Pos) -> Option<Units> {
        match &self.tide {
            Some(tide) => tide.cost(self.moves, pos),
            None => self.trail.cost(pos).filter(|&cost| cost <= self.budget),
        }
    }
}
