use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use super::{Pos, Rect};

/// A width and a height in cells, each from 0 to [`LONGEST_SIDE`](Self::LONGEST_SIDE). Written `WxH`.
///
/// Read them as `size.width` and `size.height`. They cannot be assigned, since storage is laid out by them:
///
/// ```compile_fail,E0594
/// let mut size = delve_framework::grid::Size::new(80, 20);
/// size.width = -1;
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Size(Sides);

/// What a [`Size`] shows of itself: `let Sides { width, height } = *size;`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename = "Size"))]
pub struct Sides {
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

/// A size that no map can have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is not a size.
    #[error("expected WIDTHxHEIGHT, such as 80x20")]
    Syntax,
    /// A side is zero or negative.
    #[error("a map needs at least one row and one column")]
    Empty,
    /// A side is longer than [`Size::MAX_SIDE`].
    #[error("{0}x{1} is past the limit of {max}x{max} cells", max = Size::MAX_SIDE)]
    TooLarge(i64, i64),
}

impl Size {
    /// The greatest width or height of a map.
    pub const MAX_SIDE: i32 = 4096;

    /// The greatest width or height of any size. It leaves room for a box that is larger than its map, while the
    /// number of cells and the square of a distance still fit in an `i32`.
    pub const LONGEST_SIDE: i32 = i16::MAX as i32;

    /// A size of `width` columns and `height` rows. A negative side counts as 0, as when a margin leaves no room.
    ///
    /// # Panics
    /// If a side is past [`LONGEST_SIDE`](Self::LONGEST_SIDE). [`checked`](Self::checked) gives an error instead.
    #[inline]
    #[track_caller]
    #[must_use]
    pub const fn new(width: i32, height: i32) -> Self {
        let width = if width < 0 { 0 } else { width };
        let height = if height < 0 { 0 } else { height };
        assert!(
            width <= Self::LONGEST_SIDE && height <= Self::LONGEST_SIDE,
            "a size is past the limit of 32767 a side"
        );
        Self(Sides { width, height })
    }

    /// A map's size from numbers that came from outside the program.
    ///
    /// # Errors
    /// Unless both sides are from 1 to [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn checked(width: i64, height: i64) -> Result<Self, SizeError> {
        if width < 1 || height < 1 {
            Err(SizeError::Empty)
        } else if width.max(height) > Self::MAX_SIDE.into() {
            Err(SizeError::TooLarge(width, height))
        } else {
            Ok(Self::new(width as i32, height as i32))
        }
    }

    /// Refuses a map on which sight and paths would overflow their arithmetic.
    #[inline]
    #[track_caller]
    pub(crate) fn assert_within_map_limit(self) {
        if self.width.max(self.height) > Self::MAX_SIDE {
            panic!("a map of {}", SizeError::TooLarge(self.width.into(), self.height.into()));
        }
    }

    /// The number of cells.
    #[inline]
    #[must_use]
    pub const fn area(self) -> usize {
        self.0.width as usize * self.0.height as usize
    }

    /// Whether a map of this size has the cell.
    #[inline]
    #[must_use]
    pub const fn contains(self, pos: Pos) -> bool {
        (pos.x as u32) < self.0.width as u32 && (pos.y as u32) < self.0.height as u32
    }

    /// The cell's index in reading order, if a map of this size has it.
    #[inline]
    #[must_use]
    pub const fn index(self, pos: Pos) -> Option<usize> {
        if self.contains(pos) { Some(pos.y as usize * self.0.width as usize + pos.x as usize) } else { None }
    }

    /// The cell at an index in reading order.
    ///
    /// # Panics
    /// If the width is 0.
    #[inline]
    #[must_use]
    pub const fn pos(self, index: usize) -> Pos {
        Pos::new(index as i32 % self.0.width, index as i32 / self.0.width)
    }

    /// All of a map of this size.
    #[inline]
    #[must_use]
    pub const fn rect(self) -> Rect {
        Rect::new(Pos::ZERO, self)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        self.rect().cells()
    }

    /// The size with width and height exchanged.
    #[inline]
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self(Sides { width: self.0.height, height: self.0.width })
    }

    /// The sides, for a `const fn`, which cannot go through `Deref`.
    #[inline]
    #[must_use]
    pub const fn sides(self) -> Sides {
        self.0
    }
}

impl Deref for Size {
    type Target = Sides;
    #[inline]
    fn deref(&self) -> &Sides {
        &self.0
    }
}

/// A map's width and height, as [`Size::checked`] takes them.
impl TryFrom<(i32, i32)> for Size {
    type Error = SizeError;
    fn try_from((width, height): (i32, i32)) -> Result<Self, SizeError> {
        Self::checked(width.into(), height.into())
    }
}

impl fmt::Debug for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Size").field("width", &self.width).field("height", &self.height).finish()
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Size {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Sides { width, height } = Sides::deserialize(deserializer)?;
        let possible = 0..=Self::LONGEST_SIDE;
        if possible.contains(&width) && possible.contains(&height) {
            Ok(Self::new(width, height))
        } else {
            Err(serde::de::Error::custom(format!("there is no such size as {width}x{height}")))
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;
    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Syntax)?;
        let number = |text: &str| text.trim().parse().map_err(|_| SizeError::Syntax);
        Self::checked(number(width)?, number(height)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_parse_up_to_the_limit() {
        assert_eq!("4096×1".parse(), Ok(Size::new(4096, 1)));
        assert_eq!("1x4097".parse::<Size>(), Err(SizeError::TooLarge(1, 4097)));
        assert_eq!("0x5".parse::<Size>(), Err(SizeError::Empty));
        assert_eq!("80".parse::<Size>(), Err(SizeError::Syntax));
    }

    #[test]
    fn only_a_maps_size_comes_from_a_tuple() {
        assert_eq!(Size::try_from((80, 50)), Ok(Size::new(80, 50)));
        assert_eq!(Size::try_from((-1, 50)), Err(SizeError::Empty));
    }

    #[test]
    fn a_negative_side_leaves_no_cells() {
        for size in [Size::new(-3, -2), Size::new(-1, 5), Size::new(5, i32::MIN)] {
            assert_eq!(size.area(), 0);
            assert!(!size.contains(Pos::new(1, 1)));
        }
    }

    #[test]
    fn the_last_cell_of_the_largest_size_has_its_place() {
        let size = Size::new(Size::LONGEST_SIDE, Size::LONGEST_SIDE);
        let last = size.rect().max;
        assert_eq!(size.index(last), Some(size.area() - 1));
        assert_eq!(size.pos(size.area() - 1), last);
        assert_eq!(last.distance_squared(Pos::ZERO), 2 * 32766 * 32766);
    }

    #[test]
    #[should_panic = "past the limit of 32767"]
    fn a_longer_side_is_refused() {
        let _ = Size::new(1, Size::LONGEST_SIDE + 1);
    }

    #[test]
    #[should_panic = "past the limit of 32767"]
    fn the_size_of_a_huge_box_does_not_wrap_round() {
        let _ = Rect::spanning(Pos::new(i32::MIN, 0), Pos::new(i32::MAX, 0)).size();
    }

    #[test]
    #[cfg(feature = "serde")]
    fn only_a_possible_size_is_loaded() {
        let stored = r#"{"width":80,"height":0}"#;
        assert_eq!(serde_json::to_string(&Size::new(80, 0)).unwrap(), stored);
        assert_eq!(serde_json::from_str::<Size>(stored).unwrap(), Size::new(80, 0));
        for side in ["-1", "32768"] {
            let refusal = serde_json::from_str::<Size>(&stored.replace("80", side)).unwrap_err();
            assert!(refusal.to_string().contains("no such size"), "{refusal}");
        }
    }
}
