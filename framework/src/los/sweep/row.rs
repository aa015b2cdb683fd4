//! The map as a quadrant has it: rows at growing depth, with columns counted from the viewer's.

use std::fmt;

use crate::grid::{BitGrid, Pos, Rect};
use crate::los::Sight;

/// Columns of a row, both ends included. It is empty when `last` is below `first`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The lowest column.
    pub first: i32,
    /// The highest column.
    pub last: i32,
}

impl Span {
    /// The columns in both spans.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self { first: self.first.max(other.first), last: self.last.min(other.last) }
    }
}

/// Two opposite quadrants: north and south, or on the transposed map, west and east.
#[derive(Clone, Copy)]
pub struct Axis<'a> {
    open: BitGrid<&'a [u64]>,
    viewer: Pos,
    /// The window, counted from the viewer.
    pub(super) window: Rect,
}

impl<'a> Axis<'a> {
    /// North and south, then west and east.
    #[inline]
    #[must_use]
    pub fn both(sight: &Sight<'a>) -> [Self; 2] {
        let viewer = sight.viewer;
        let on_map = sight.window();
        let window = Rect { min: on_map.min - viewer, max: on_map.max - viewer };
        let transposed = Rect { min: window.min.transposed(), max: window.max.transposed() };
        [
            Self { open: sight.open_rows(), viewer, window },
            Self { open: sight.open_columns(), viewer: viewer.transposed(), window: transposed },
        ]
    }

    /// The row `offset` from the viewer's, to either side.
    #[inline]
    #[must_use]
    pub fn row(&self, offset: i32) -> Row<'_> {
        // -1 for a negative offset, and otherwise 1.
        let side = offset >> 31 | 1;
        let bit_index = |offset| self.open.place(self.viewer + Pos::new(0, offset));
        let bit_stride = bit_index(side) - bit_index(0);
        Row { axis: self, offset, depth: offset.abs(), side, bit_index: bit_index(offset), bit_stride }
    }
}

impl fmt::Debug for Axis<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Axis").field("viewer", &self.viewer).field("window", &self.window).finish_non_exhaustive()
    }
}

/// One row of a quadrant. Column 0 is straight ahead of the viewer.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    axis: &'a Axis<'a>,
    /// `side` times `depth`.
    pub(super) offset: i32,
    depth: i32,
    /// -1 to the north or west of the viewer, and 1 to the south or east.
    side: i32,
    /// Where column 0 is among the map's bits.
    bit_index: i32,
    /// How much farther on it is in the row behind.
    bit_stride: i32,
}

impl Row<'_> {
    /// How many rows it is from the viewer: 1 or more.
    #[inline]
    #[must_use]
    pub fn depth(self) -> i32 {
        self.depth
    }

    /// The row behind this one.
    #[inline]
    #[must_use]
    pub fn behind(self) -> Self {
        Self {
            offset: self.offset + self.side,
            depth: self.depth + 1,
            bit_index: self.bit_index + self.bit_stride,
            ..self
        }
    }

    /// A set bit for each open cell of the 64 from `column` upward.
    #[inline]
    #[must_use]
    pub fn open(self, column: i32) -> u64 {
        self.axis.open.bits(self.axis.viewer + Pos::new(column, self.offset))
    }

    /// Whether the cell blocks.
    #[inline]
    #[must_use]
    pub fn blocks(self, column: i32) -> bool {
        !self.axis.open.get(self.axis.viewer + Pos::new(column, self.offset))
    }

    /// [`open`](Self::open) without its bounds checks. The row must be on the map, and `column` less than 64 cells
    /// from the map's sides.
    #[inline]
    pub(super) fn open_unchecked(self, column: i32) -> u64 {
        self.axis.open.bits_at(self.bit_index + column)
    }

    /// Whether all of a span of 64 cells or more is open.
    #[inline]
    pub(super) fn is_all_open(self, span: Span) -> bool {
        // The last word read ends with the span, and so may overlap the one before it.
        let last_word = span.last - 63;
        let mut column = span.first;
        while self.open_unchecked(column) == u64::MAX {
            if column == last_word {
                return true;
            }
            column = last_word.min(column + 64);
        }
        false
    }

    /// The columns of the window.
    #[inline]
    #[must_use]
    pub fn columns(self) -> Span {
        Span { first: self.axis.window.min.x, last: self.axis.window.max.x }
    }

    /// The depth of the quadrant's last row.
    #[inline]
    pub(crate) fn last_depth(self) -> i32 {
        if self.side < 0 { -self.axis.window.min.y } else { self.axis.window.max.y }
    }

    /// The longest runs of open cells within `span`, in order.
    ///
    /// It is for rules that implement [`Advance`](super::Advance): the span may lie anywhere, also off the map.
    #[inline]
    pub fn gaps(self, span: Span) -> impl Iterator<Item = Span> {
        // The first open cell from `column` on, or one past the span. With all bits flipped, the first wall.
        let find = move |mut column: i32, flip: u64| {
            while column <= span.last {
                let skipped = (self.open(column) ^ flip).trailing_zeros();
                column += skipped as i32;
                if skipped < 64 {
                    break;
                }
            }
            column.min(span.last + 1)
        };
        let mut next = span.first;
        std::iter::from_fn(move || {
            let first = find(next, 0);
            next = find(first, u64::MAX);
            (first <= span.last).then_some(Span { first, last: next - 1 })
        })
    }
}
