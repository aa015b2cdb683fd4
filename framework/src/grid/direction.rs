use super::Pos;

/// One of the eight steps, clockwise from north (up).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "the points of the compass")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

use Direction::*;

impl Direction {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] = [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest];
    /// North, east, south and west.
    pub const ORTHOGONAL: [Self; 4] = [North, East, South, West];

    /// The step as an offset.
    #[inline]
    #[must_use]
    pub const fn offset(self) -> Pos {
        const OFFSETS: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let (x, y) = OFFSETS[self as usize];
        Pos::new(x, y)
    }

    /// The step from `from` that closes the gap to `to` on both axes, or `None` if they are one cell.
    #[must_use]
    pub fn toward(from: Pos, to: Pos) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.offset() == (to - from).signum())
    }

    /// This direction turned clockwise by `eighths` of a full turn (anticlockwise if negative).
    #[inline]
    #[must_use]
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    /// Whether the step changes both coordinates.
    #[inline]
    #[must_use]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }
}
