//! Which steps a creature may take.

use std::str::FromStr;

use crate::grid::{Direction, Pos};

/// Which steps a path may take, and what a diagonal one costs. Written `4`, `8` or `octile`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Moves {
    /// North, east, south and west.
    Four,
    /// Diagonals too, at the same cost. Corners are [`Squeeze`](Corners::Squeeze)d unless the search says otherwise.
    #[default]
    Eight,
    /// Diagonals too, at √2 times the cost. Corners are [`Avoid`](Corners::Avoid)ed unless the search says otherwise.
    Octile,
}

/// What a diagonal step needs of the two cells beside it. Written `squeeze`, `cut` or `avoid`.
///
/// ```text
///   . b       # b       # b
///   a .       a .       a #
///   any       squeeze   squeeze
///             or cut
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Corners {
    /// Nothing: it may slip between two walls.
    Squeeze,
    /// One must be passable.
    Cut,
    /// Both must be passable.
    Avoid,
}

impl Moves {
    /// The steps that may be taken, straight ones first.
    #[inline]
    pub(super) fn directions(self) -> &'static [Direction] {
        use Direction::*;
        let all = &[North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest];
        if self == Self::Four { &all[..4] } else { all }
    }

    /// How many straight steps, and how many diagonal ones, lie between two cells of an empty map.
    #[inline]
    pub(super) fn step_counts(self, from: Pos, to: Pos) -> (u32, u32) {
        let dx = from.x.abs_diff(to.x);
        let dy = from.y.abs_diff(to.y);
        if self == Self::Four { (dx + dy, 0) } else { (dx.abs_diff(dy), dx.min(dy)) }
    }

    pub(super) fn usual_corners(self) -> Corners {
        if self == Self::Eight { Corners::Squeeze } else { Corners::Avoid }
    }
}

impl Corners {
    /// Whether a diagonal step may be taken, given whether the two cells beside it are passable.
    #[inline]
    pub(super) fn allow(self, one_side_is_open: bool, other_side_is_open: bool) -> bool {
        // Not `||` and `&&`, because a branch on the map would often be mispredicted.
        match self {
            Self::Squeeze => true,
            Self::Cut => one_side_is_open | other_side_is_open,
            Self::Avoid => one_side_is_open & other_side_is_open,
        }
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

impl FromStr for Corners {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "squeeze" => Ok(Self::Squeeze),
            "cut" => Ok(Self::Cut),
            "avoid" => Ok(Self::Avoid),
            _ => Err("expected squeeze, cut or avoid"),
        }
    }
}
