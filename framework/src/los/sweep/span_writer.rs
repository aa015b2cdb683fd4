//! Marking a span of a row or of a column in a few steps, however long it is.
//!
//! A span of a row is a run of bits in a word or a few. A span of a column would be one bit in each of many words, so
//! only its two ends are recorded, as *flips*. At the end one pass down the rows, with a running XOR, fills in all
//! columns at once. For the rows 1 to 3 of one column:
//!
//! ```text
//!   row    flips   running XOR
//!   0      0       0
//!   1      1       1      the span's first row
//!   2      0       1
//!   3      0       1
//!   4      1       0      one past its last
//! ```

use super::Span;
use crate::grid::{Rect, Size};
use crate::los::Fov;
use crate::los::fov::first_bits;

/// Takes the spans that a sweep sees on one axis. Lines and their cells are counted from the window's corner.
pub(super) trait SpanWriter {
    /// Marks `span` of a `line`. The span may be empty, with `first` just past `last`.
    /// The spans of one line come in falling order: one at the cells 7 to 9 before one at 2 to 4.
    fn mark(&mut self, line: i32, span: Span);
}

/// Marks spans of rows straight in a view's strips.
pub(super) struct RowWriter<'a> {
    pub(super) words: &'a mut [u64],
    pub(super) height: usize,
}

impl SpanWriter for RowWriter<'_> {
    #[inline(always)]
    fn mark(&mut self, y: i32, Span { first, last }: Span) {
        let from_first = !first_bits(first & 63);
        let to_last = first_bits((last & 63) + 1);
        let index = |x: i32| (x as u32 / 64 * self.height as u32 + y as u32) as usize;
        if first >> 6 == last >> 6 {
            self.words[index(first)] |= from_first & to_last;
        } else if first <= last {
            self.words[index(first)] |= from_first;
            self.words[index(last)] |= to_last;
            for strip in (first >> 6) + 1..last >> 6 {
                self.words[index(strip * 64)] = u64::MAX;
            }
        }
    }
}

/// Holds spans of columns as flips, until [`flush`](Self::flush) moves them into a view. All zero between views.
#[derive(Clone, Debug, Default)]
pub(super) struct ColumnBuffer {
    /// Laid out as a view's strips, with one more row.
    flips: Vec<u64>,
    height: usize,
    /// For each column, how many of the last rows are done: those from the first row of its latest span on.
    /// It counts from the end so that zero means none.
    rows_done: Vec<i32>,
}

impl ColumnBuffer {
    /// Makes room for a view on a window of this size.
    #[inline]
    pub(super) fn fit(&mut self, window: Size) {
        self.height = window.height as usize + 1;
        let len = (window.width as usize).div_ceil(64) * self.height;
        if self.flips.len() < len {
            self.flips = vec![0; len];
        }
        if self.rows_done.len() < window.width as usize {
            self.rows_done = vec![0; window.width as usize];
        }
    }

    /// A writer into this buffer. It is faster if no two spans can overlap.
    #[inline]
    pub(super) fn writer<const OVERLAPS: bool>(&mut self) -> impl SpanWriter {
        ColumnWriter::<OVERLAPS> { flips: &mut self.flips, height: self.height as i32, rows_done: &mut self.rows_done }
    }

    /// Moves the spans, which all lie within `cells`, into the view.
    #[inline]
    pub(super) fn flush(&mut self, cells: Rect, overlaps: bool, view: &mut Fov) {
        let top = cells.min.y as usize;
        let len = cells.size().height as usize;
        for strip in cells.min.x as usize / 64..cells.max.x as usize / 64 + 1 {
            let flips = &mut self.flips[strip * self.height + top..][..len + 1];
            let words = &mut view.words_mut()[strip * (self.height - 1) + top..][..len];
            let mut lit = 0;
            for (word, flip) in words.iter_mut().zip(&mut *flips) {
                lit ^= std::mem::take(flip);
                *word |= lit;
            }
            flips[len] = 0;
        }
        if overlaps {
            self.rows_done[cells.min.x as usize..=cells.max.x as usize].fill(0);
        }
        view.grow_bounds(cells);
    }
}

struct ColumnWriter<'a, const OVERLAPS: bool> {
    flips: &'a mut [u64],
    height: i32,
    rows_done: &'a mut [i32],
}

impl<const OVERLAPS: bool> SpanWriter for ColumnWriter<'_, OVERLAPS> {
    #[inline(always)]
    fn mark(&mut self, x: i32, Span { mut first, last }: Span) {
        let mut end = last + 1;
        if OVERLAPS {
            // The flips of spans that overlap would cancel, so this one stops where the one before it began.
            // After the rows 7 to 9, a span of 5 to 8 is cut to 5 to 6.
            let rows_done = &mut self.rows_done[x as u32 as usize];
            let first_done = self.height - *rows_done;
            end = end.min(first_done);
            first = first.min(end);
            *rows_done = self.height - first;
        }
        let top = (x >> 6) * self.height;
        let bit = 1 << (x & 63);
        self.flips[(top + first) as u32 as usize] ^= bit;
        self.flips[(top + end) as u32 as usize] ^= bit;
    }
}
