use std::str::FromStr;

use crate::grid::{Direction, Pos};

/// Which steps a path may take. Written `4`, `8` or `octile`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moves {
    /// North, east, south and west.
    Four,
    /// Diagonals too, at the same cost. They may cut corners, and slip between two walls.
    Eight,
    /// Diagonals too, at √2 times the cost. Both cells beside a diagonal step must be passable.
    Octile,
}

/// A cost in fractions of a step. Whole numbers keep ties exact, and every machine in agreement.
pub(super) type Units = u64;

impl Moves {
    /// The steps that may be taken, straight ones first.
    pub(super) fn directions(self) -> &'static [Direction] {
        use Direction::*;
        let all = &[North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest];
        if self == Self::Four { &all[..4] } else { all }
    }

    /// Whether a diagonal step may be taken, given whether the two cells beside it are open.
    #[inline]
    pub(super) fn allows_diagonal(self, one_side_is_open: bool, other_side_is_open: bool) -> bool {
        match self {
            Self::Four => false,
            Self::Eight => true,
            Self::Octile => one_side_is_open && other_side_is_open,
        }
    }

    /// The cost of a straight step into a cell whose price is 1. No step costs less.
    #[inline]
    pub(super) const fn unit(self) -> Units {
        match self {
            // No path has as many steps as this, so the biases of `biased_step_cost` never add up to a step.
            Self::Four | Self::Eight => 1 << 24,
            Self::Octile => 470_832,
        }
    }

    /// The cost of one step into a cell of that price.
    #[inline]
    pub(super) fn step_cost(self, diagonal: bool, price: u32) -> Units {
        // 665,857 / 470,832 is √2 to eleven places.
        let at_price_one = if diagonal && self == Self::Octile { 665_857 } else { self.unit() };
        Units::from(price.max(1)) * at_price_one
    }

    /// [`step_cost`](Self::step_cost) for a search that heads for one goal. Where diagonals cost the same as straight
    /// steps a path would zigzag, so here they cost 1 more: among equal paths, one with the fewest diagonals wins.
    #[inline]
    pub(super) fn biased_step_cost(self, diagonal: bool, price: u32) -> Units {
        let bias = Units::from(diagonal && self == Self::Eight);
        self.step_cost(diagonal, price) + bias
    }

    /// How many straight steps, and how many diagonal ones, lie between two cells of an empty map.
    #[inline]
    pub(super) fn step_counts(self, from: Pos, to: Pos) -> (u32, u32) {
        let dx = from.x.abs_diff(to.x);
        let dy = from.y.abs_diff(to.y);
        if self == Self::Four { (dx + dy, 0) } else { (dx.abs_diff(dy), dx.min(dy)) }
    }

    /// The heuristic of A*: the biased cost between two cells of an empty map, which no real path can beat.
    #[inline]
    pub(super) fn heuristic(self, from: Pos, to: Pos) -> Units {
        let (straight, diagonal) = self.step_counts(from, to);
        Units::from(straight) * self.biased_step_cost(false, 1) + Units::from(diagonal) * self.biased_step_cost(true, 1)
    }

    /// The greatest cost, biases included, that is within a `limit` given in steps.
    pub(super) fn budget(self, limit: Option<u32>) -> Units {
        let room_for_biases = if self == Self::Eight { self.unit() - 1 } else { 0 };
        Units::from(limit.unwrap_or(u32::MAX)) * self.unit() + room_for_biases
    }

    /// A cost as callers count it: in steps, and without biases.
    #[inline]
    pub(super) fn length(self, cost: Units) -> f64 {
        if self == Self::Octile { cost as f64 / self.unit() as f64 } else { (cost / self.unit()) as f64 }
    }
}

impl FromStr for Moves {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "4" => Ok(Self::Four),
            "8" => Ok(Self::Eight),
            _ if text.eq_ignore_ascii_case("octile") => Ok(Self::Octile),
            _ => Err("expected 4, 8 or octile"),
        }
    }
}

/// Compiles `$search` once for each kind of moves, with `$moves` a constant, so that its inner loop does not
/// branch on the kind. What `$search` calls must be `#[inline(always)]` to gain by it.
macro_rules! specialised {
    ($moves:ident, $search:expr) => {
        specialised!($moves, $search, Four, Eight, Octile)
    };
    ($moves:ident, $search:expr, $($kind:ident),*) => {
        match $moves {
            $(Moves::$kind => {
                let $moves = Moves::$kind;
                $search
            })*
        }
    };
}
pub(super) use specialised;
