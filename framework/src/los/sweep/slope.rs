//! Directions within a quadrant, in fixed point yet exact.

use super::Span;
use crate::grid::Size;

/// A direction from the viewer's centre: columns sideways for each row of depth.
///
/// A slope through a corner or a tip of a cell would tie with others, so it is always [`nudged`](Self::nudged) to one
/// side. A nudge is larger than any rounding error, and smaller than the gap between any two such slopes on the largest
/// map. So every comparison comes out as it would with fractions, and none needs a division.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slope(i64);

/// A slope is a fixed-point number with this many bits after the point.
const SHIFT: u32 = 46;
const ONE: i64 = 1 << SHIFT;
/// What [`Slope::nudged`] calls a hair.
const NUDGE: i64 = 1 << 15;
/// A ray this near a cell's centre counts as touching it. It is more than a few nudges can move a ray on the largest
/// map, and less than any ray truly misses a centre by.
const GRAZE: i64 = 8 * NUDGE * Size::MAX_SIDE as i64;

/// One over each depth, in half cells.
static RECIPROCALS: [i64; 2 * Size::MAX_SIDE as usize + 3] = {
    let mut table = [0; _];
    let mut depth = 1;
    while depth < table.len() {
        table[depth] = ONE / depth as i64;
        depth += 1;
    }
    table
};

impl Slope {
    /// The direction of a point, measured from the viewer's centre in half cells so that corners are at whole numbers.
    ///
    /// # Panics
    /// If `depth_halves` is negative, or more than twice [`Size::MAX_SIDE`] plus 2.
    #[inline]
    #[must_use]
    pub const fn through(across_halves: i32, depth_halves: i32) -> Self {
        Self(across_halves as i64 * RECIPROCALS[depth_halves as usize])
    }

    /// The direction a hair toward higher columns, or lower ones if `hairs` is negative.
    #[inline]
    #[must_use]
    pub fn nudged(self, hairs: i32) -> Self {
        Self(self.0 + NUDGE * i64::from(hairs))
    }

    /// How far sideways the ray is at a depth, rounded down. The unit is the caller's choice, from a quarter cell up,
    /// and the answer is in the same one.
    #[inline]
    #[must_use]
    pub fn across(self, depth_in_any_unit: i32) -> i32 {
        ((self.0 * i64::from(depth_in_any_unit)) >> SHIFT) as i32
    }

    /// The column that the ray is in at a depth in half cells.
    #[inline]
    #[must_use]
    pub fn column(self, depth_halves: i32) -> i32 {
        ((self.0 * i64::from(depth_halves) + ONE) >> (SHIFT + 1)) as i32
    }

    /// 1 for a direction toward higher columns or straight ahead, and otherwise -1.
    #[inline]
    #[must_use]
    pub fn side(self) -> i32 {
        (self.0 >> 63 | 1) as i32
    }
}

impl std::ops::Neg for Slope {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The directions from `low` to `high`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Beam {
    /// The edge toward lower columns.
    pub low: Slope,
    /// The edge toward higher columns.
    pub high: Slope,
}

impl Beam {
    /// A whole quadrant, with both its diagonals.
    pub(super) const QUADRANT: Self = Self { low: Slope(-ONE - NUDGE), high: Slope(ONE + NUDGE) };

    /// The directions between two slopes, without the two.
    #[inline]
    #[must_use]
    pub fn between(low: Slope, high: Slope) -> Self {
        Self { low: low.nudged(1), high: high.nudged(-1) }
    }

    /// The directions between two slopes, with the two.
    #[inline]
    #[must_use]
    pub fn spanning(low: Slope, high: Slope) -> Self {
        Self { low: low.nudged(-1), high: high.nudged(1) }
    }

    /// The directions in both beams.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The columns that the beam crosses halfway through the row at `depth_rows`.
    #[inline]
    #[must_use]
    pub fn columns(self, depth_rows: i32) -> Span {
        self.rounded(depth_rows, [ONE / 2; 2])
    }

    /// The columns of the row at `depth_rows` whose centres are in the beam, or are grazed by it.
    #[inline]
    #[must_use]
    pub fn centres(self, depth_rows: i32) -> Span {
        self.rounded(depth_rows, [ONE - GRAZE, GRAZE])
    }

    /// Where each edge is at `depth_rows`, plus a part of a cell, rounded down. When a caller wants both kinds
    /// of rounding, the compiler then multiplies only once for each edge.
    #[inline]
    fn rounded(self, depth_rows: i32, [low, high]: [i64; 2]) -> Span {
        let column = |edge: Slope, part: i64| ((edge.0 * i64::from(depth_rows) + part) >> SHIFT) as i32;
        Span { first: column(self.low, low), last: column(self.high, high) }
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.high < self.low
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn nudged_slopes_act_as_fractions_on_the_largest_map() {
        let mut rng = Rng::new(1, "slope", 0);
        let deepest = 2 * Size::MAX_SIDE + 1;
        for _ in 0..200_000 {
            let depth = rng.range(1..=deepest);
            let across = rng.range(-depth..=depth);
            let slope = Slope::through(across, depth);
            // Multiples of the depth give ties.
            for at in [rng.range(1..=2 * deepest), depth, 2 * depth] {
                assert_eq!(slope.nudged(1).across(at), (across * at).div_euclid(depth));
                assert_eq!(slope.nudged(-1).across(at), (across * at - 1).div_euclid(depth));
            }
            for row in [rng.range(1..=Size::MAX_SIDE), (depth + 1) / 2, depth.min(Size::MAX_SIDE)] {
                let centres =
                    Span { first: -(-across * row).div_euclid(depth), last: (across * row).div_euclid(depth) };
                assert_eq!(Beam::between(slope, slope).centres(row), centres);
                assert_eq!(Beam::spanning(slope, slope).centres(row), centres);
            }
            let other_depth = rng.range(1..=deepest);
            let other_across = across * other_depth / depth;
            let other = Slope::through(other_across, other_depth);
            assert_eq!(Beam::between(slope, other).is_empty(), other_across * depth <= across * other_depth);
            assert_eq!(Beam::spanning(slope, other).is_empty(), other_across * depth < across * other_depth);
        }
    }
}
