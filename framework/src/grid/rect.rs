use super::{Pos, Sides, Size};

/// A box of cells, both corners included. It is empty when `max` is left of or above `min`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Rect {
    /// The top left cell.
    pub min: Pos,
    /// The bottom right cell.
    pub max: Pos,
}

impl Rect {
    /// Every cell there is: the bounds of a world that has none. It is too large to measure, grow or go through.
    pub const ENDLESS: Self = Self { min: Pos::new(i32::MIN, i32::MIN), max: Pos::new(i32::MAX, i32::MAX) };

    /// The box of `size` whose top left cell is `min`.
    #[inline]
    #[must_use]
    pub const fn new(min: Pos, size: Size) -> Self {
        let Sides { width, height } = size.sides();
        Self { min, max: Pos::new(min.x + width - 1, min.y + height - 1) }
    }

    /// The smallest box that holds both cells.
    #[inline]
    #[must_use]
    pub fn spanning(a: Pos, b: Pos) -> Self {
        Self { min: Pos::new(a.x.min(b.x), a.y.min(b.y)), max: Pos::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The cells within `distance` eight-way steps of `centre`.
    #[inline]
    #[must_use]
    pub fn around(centre: Pos, distance: i32) -> Self {
        Self { min: centre, max: centre }.grown(distance)
    }

    /// The width and height.
    ///
    /// # Panics
    /// If a side is past [`Size::LONGEST_SIDE`].
    #[inline]
    #[track_caller]
    #[must_use]
    pub fn size(self) -> Size {
        let side = |min: i32, max: i32| (i64::from(max) - i64::from(min) + 1).clamp(0, i32::MAX.into()) as i32;
        Size::new(side(self.min.x, self.max.x), side(self.min.y, self.max.y))
    }

    /// The middle cell.
    #[must_use]
    pub fn centre(self) -> Pos {
        Pos::new(self.min.x.midpoint(self.max.x), self.min.y.midpoint(self.max.y))
    }

    /// Whether the box has no cells.
    #[inline]
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.max.x < self.min.x || self.max.y < self.min.y
    }

    /// Whether the cell is in the box.
    #[inline]
    #[must_use]
    pub fn contains(self, pos: Pos) -> bool {
        self.min.x <= pos.x && pos.x <= self.max.x && self.min.y <= pos.y && pos.y <= self.max.y
    }

    /// The box with each side moved out by `margin`, or in if that is negative.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: i32) -> Self {
        Self { min: self.min - Pos::new(margin, margin), max: self.max + Pos::new(margin, margin) }
    }

    /// The cells in both boxes.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: Pos::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Pos::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// Whether the boxes share a cell.
    #[must_use]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The cell of the box nearest to `pos`.
    #[inline]
    #[must_use]
    pub fn clamp(self, pos: Pos) -> Pos {
        Pos::new(pos.x.min(self.max.x).max(self.min.x), pos.y.min(self.max.y).max(self.min.y))
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        (self.min.y..self.max.y + 1).flat_map(move |y| (self.min.x..self.max.x + 1).map(move |x| Pos::new(x, y)))
    }

    /// The outermost cells, each once, in reading order.
    pub fn edge(self) -> impl Iterator<Item = Pos> + Clone {
        (self.min.y..self.max.y + 1).flat_map(move |y| {
            let is_whole_row = y == self.min.y || y == self.max.y;
            let step = if is_whole_row { 1 } else { (self.max.x - self.min.x).max(1) };
            (self.min.x..self.max.x + 1).step_by(step as usize).map(move |x| Pos::new(x, y))
        })
    }
}

/// All of a map of this size.
impl From<Size> for Rect {
    #[inline]
    fn from(size: Size) -> Self {
        size.rect()
    }
}
