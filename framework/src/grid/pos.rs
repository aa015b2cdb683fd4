use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};
use std::str::FromStr;

use super::Direction;

/// A cell, or the offset between two cells. Written `X,Y`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[i32; 2]", into = "[i32; 2]"))]
#[repr(C)]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// The top left cell, or no offset.
    pub const ZERO: Self = Self::new(0, 0);

    /// The cell in column `x` of row `y`.
    #[inline]
    #[must_use]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The number of eight-way steps to `other`.
    #[inline]
    #[must_use]
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The square of the straight distance to `other`. It stops at `i32::MAX`, for cells over 46,340 apart.
    #[inline]
    #[must_use]
    pub fn distance_squared(self, other: Self) -> i32 {
        let dx = u64::from(self.x.abs_diff(other.x));
        let dy = u64::from(self.y.abs_diff(other.y));
        (dx * dx).saturating_add(dy * dy).try_into().unwrap_or(i32::MAX)
    }

    /// Each coordinate reduced to -1, 0 or 1.
    #[inline]
    #[must_use]
    pub fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    /// The same cell with rows and columns exchanged.
    #[inline]
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    /// The eight cells round this one.
    #[inline]
    #[must_use]
    pub fn neighbours(self) -> [Self; 8] {
        Direction::ALL.map(|direction| self + direction)
    }

    /// The four cells that share a side with this one.
    #[inline]
    #[must_use]
    pub fn orthogonal_neighbours(self) -> [Self; 4] {
        Direction::ORTHOGONAL.map(|direction| self + direction)
    }
}

/// Reading order: row by row, left to right.
impl Ord for Pos {
    #[inline]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Pos {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Add<Direction> for Pos {
    type Output = Self;
    #[inline]
    fn add(self, direction: Direction) -> Self {
        self + direction.offset()
    }
}

impl AddAssign for Pos {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Pos {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Pos {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<i32> for Pos {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// `Pos` converts to and from a tuple, an array and, with the `mint` feature, mint's `Point2` and `Vector2`.
///
/// ```
/// # use delve_framework::grid::Pos;
/// let pos = Pos::from((3, -4));
/// assert_eq!(pos, Pos::new(3, -4));
/// assert_eq!(<(i32, i32)>::from(pos), (3, -4));
/// ```
impl From<(i32, i32)> for Pos {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

impl From<Pos> for (i32, i32) {
    #[inline]
    fn from(pos: Pos) -> Self {
        (pos.x, pos.y)
    }
}

impl From<[i32; 2]> for Pos {
    fn from([x, y]: [i32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Pos> for [i32; 2] {
    fn from(pos: Pos) -> Self {
        [pos.x, pos.y]
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Debug for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({self})")
    }
}

/// The text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected X,Y, such as 12,5")]
pub struct ParsePosError;

impl FromStr for Pos {
    type Err = ParsePosError;
    fn from_str(text: &str) -> Result<Self, ParsePosError> {
        let (x, y) = text.split_once(',').ok_or(ParsePosError)?;
        let number = |text: &str| text.trim().parse().map_err(|_| ParsePosError);
        Ok(Self::new(number(x)?, number(y)?))
    }
}
