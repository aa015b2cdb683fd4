//! The arithmetic of steps, which every algorithm shares.
//!
//! A *price* is what the map asks for entering one cell. A *cost* is a sum over steps, counted in [`Units`].
//!
//! Where a diagonal costs the same as a straight step, a cheapest path could zigzag. So a *biased* cost has 1 unit more
//! for each such diagonal: among equal paths, one with the fewest diagonals then wins.

use super::{Corners, Moves};
use crate::grid::Pos;

/// A cost in fractions of a step. Whole numbers keep ties exact, and every machine in agreement.
pub(super) type Units = u64;

/// Which steps there are, and the least that they cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Movement {
    pub moves: Moves,
    pub corners: Corners,
    /// No step is priced lower.
    pub least_price: u32,
}

impl Default for Movement {
    fn default() -> Self {
        Self { moves: Moves::Eight, corners: Corners::Squeeze, least_price: 1 }
    }
}

impl Movement {
    /// Whether a diagonal step may be taken, given whether the two cells beside it are passable.
    #[inline]
    pub fn allows_diagonal(self, one_side_is_open: bool, other_side_is_open: bool) -> bool {
        self.moves != Moves::Four && self.corners.allow(one_side_is_open, other_side_is_open)
    }

    /// Whether a path may turn round a wall without keeping a cell's distance from its corner.
    #[inline]
    pub fn cuts_corners(self) -> bool {
        self.allows_diagonal(true, false)
    }

    /// The cost of a straight step at a price of 1.
    #[inline]
    pub fn unit(self) -> Units {
        match self.moves {
            // No path has as many steps as this, so its biases never add up to a step.
            Moves::Four | Moves::Eight => 1 << 24,
            Moves::Octile => 470_832,
        }
    }

    /// The cost of one step at that price.
    #[inline]
    pub fn step_cost(self, diagonal: bool, price: u32) -> Units {
        // 665,857 / 470,832 is √2 to eleven places.
        let at_price_one = if diagonal && self.moves == Moves::Octile { 665_857 } else { self.unit() };
        Units::from(price.max(self.least_price)) * at_price_one
    }

    /// The cost of a straight step at the least price. No step costs less.
    #[inline]
    pub fn cheapest_step(self) -> Units {
        self.step_cost(false, self.least_price)
    }

    /// [`step_cost`](Self::step_cost), with the bias against diagonals.
    #[inline]
    pub fn biased_step_cost(self, diagonal: bool, price: u32) -> Units {
        self.step_cost(diagonal, price) + self.bias_of_step(diagonal)
    }

    #[inline]
    pub fn bias_of_step(self, diagonal: bool) -> Units {
        Units::from(diagonal && self.moves == Moves::Eight)
    }

    /// The part of a biased cost that is bias.
    #[inline]
    pub fn bias_in(self, cost: Units) -> Units {
        if self.moves == Moves::Eight { cost % self.unit() } else { 0 }
    }

    #[inline]
    pub fn without_bias(self, cost: Units) -> Units {
        cost - self.bias_in(cost)
    }

    /// The heuristic of A*: the biased cost between two cells of an empty map, which no real path can beat.
    #[inline]
    pub fn heuristic(self, from: Pos, to: Pos) -> Units {
        let (straight, diagonal) = self.moves.step_counts(from, to);
        Units::from(straight) * self.biased_step_cost(false, self.least_price)
            + Units::from(diagonal) * self.biased_step_cost(true, self.least_price)
    }

    /// The greatest biased cost that is within a `limit`, which is counted as prices are.
    pub fn budget(self, limit: u32) -> Units {
        let room_for_biases = if self.moves == Moves::Eight { self.unit() - 1 } else { 0 };
        Units::from(limit) * self.unit() + room_for_biases
    }

    /// A cost as callers count it: as prices are, and without biases.
    #[inline]
    pub fn length(self, cost: Units) -> f64 {
        self.without_bias(cost) as f64 / self.unit() as f64
    }
}

/// Compiles `$search` once for each value of `$movement.moves` or of `$movement.corners`, with that field a constant,
/// so that its inner loop does not branch on it. What `$search` calls must be `#[inline(always)]` to gain by it.
macro_rules! specialised {
    ($movement:ident.moves, $search:expr) => {
        specialised!($movement.moves: Moves::{Four, Eight, Octile}, $search)
    };
    ($movement:ident.corners, $search:expr) => {
        specialised!($movement.corners: Corners::{Squeeze, Cut, Avoid}, $search)
    };
    ($movement:ident.$field:ident: $kind:ident::{$($variant:ident),*}, $search:expr) => {
        match $movement.$field {
            $($kind::$variant => {
                let $movement = Movement { $field: $kind::$variant, ..$movement };
                $search
            })*
        }
    };
}
pub(super) use specialised;

/// Runs the macro `$visit` on each step that may be taken from a cell, by the name of its direction. For a straight
/// step, `$visit` must say whether that neighbour is passable. With macros, each step's offsets are constants.
macro_rules! for_each_step {
    ($movement:ident, $visit:ident) => {
        let north_is_open = $visit!(North);
        let east_is_open = $visit!(East);
        let south_is_open = $visit!(South);
        let west_is_open = $visit!(West);
        if $movement.allows_diagonal(north_is_open, east_is_open) {
            _ = $visit!(NorthEast);
        }
        if $movement.allows_diagonal(south_is_open, east_is_open) {
            _ = $visit!(SouthEast);
        }
        if $movement.allows_diagonal(south_is_open, west_is_open) {
            _ = $visit!(SouthWest);
        }
        if $movement.allows_diagonal(north_is_open, west_is_open) {
            _ = $visit!(NorthWest);
        }
    };
}
pub(super) use for_each_step;
