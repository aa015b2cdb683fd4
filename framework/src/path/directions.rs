//! A set of directions.

use std::ops::BitOr;

use crate::grid::{Direction, ones};

/// Has a bit for each direction, by its place in [`Direction::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct DirectionSet(u8);

impl DirectionSet {
    #[inline]
    pub fn of(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }

    #[inline]
    pub fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    #[inline]
    pub fn bits(self) -> u8 {
        self.0
    }

    /// This set, or else an empty one. It is a product, because a branch on a map would often be mispredicted.
    #[inline]
    pub fn only_if(self, condition: bool) -> Self {
        Self(u8::from(condition) * self.0)
    }

    #[inline]
    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    /// Clockwise from north.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        ones(self.0.into()).map(|bit| Direction::ALL[bit as usize])
    }
}

impl BitOr for DirectionSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Direction> for DirectionSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        directions.into_iter().map(Self::of).fold(Self::default(), Self::bitor)
    }
}
