//! A view: the set of cells seen.

mod iter;
mod set;
mod sparse;
#[cfg(feature = "serde")]
mod stored;

use std::ops::Range;

pub use iter::Cells;
use sparse::Sparse;

use crate::grid::{Pos, Rect, ones};

/// A set of cells: those seen from one place, or from several.
///
/// Views unite with `|`, intersect with `&` and subtract with `-`, however far apart they are. Two are equal when they
/// have the same cells. With the `serde` feature a view can be saved.
///
/// ```
/// # use delve_framework::{los::Line, prelude::*};
/// let map = SightMap::from_fn(Size::new(20, 1), |_| false);
/// let mut vision = Vision::new(Line);
/// let mut party = Fov::default();
/// for x in [2, 5] {
///     party |= vision.view(&map, Pos::new(x, 0), Range::circle(2));
/// }
/// assert_eq!(party.count(), 8);
///
/// let guard = vision.view(&map, Pos::new(9, 0), Range::circle(2));
/// assert_eq!(&party & guard, Fov::from_iter([Pos::new(7, 0)]));
/// ```
///
/// An algorithm marks it as bits over a window round the viewer. Marks outside the window are dropped; only `|` and
/// [`extend`](Extend::extend) widen it. It is made to be reused: starting again clears only the box that was marked,
/// and allocates only when the window is the largest so far.
#[derive(Clone, Debug)]
pub struct Fov {
    window: Rect,
    height: usize,
    /// The window cut into strips 64 cells wide, each a word a row. So a view of up to radius 31 is one short slice,
    /// and one in a huge window still lies close together. All zero outside `marked`.
    words: Vec<u64>,
    /// Bounds the marks, counted from the window's corner.
    marked: Rect,
    /// All the cells instead, once they are too far apart for one window. The window is then endless and there are no
    /// `words`, so that the bounds check on those is all that tells the two cases apart.
    sparse: Option<Box<Sparse>>,
}

/// A box with its corners the wrong way round, so that growing it by any cells gives just those cells.
const EMPTY_BOX: Rect = Rect { min: Pos::new(1 << 24, 1 << 24), max: Pos::new(-1, -1) };

impl Default for Fov {
    fn default() -> Self {
        Self { window: EMPTY_BOX, height: 0, words: Vec::new(), marked: EMPTY_BOX, sparse: None }
    }
}

impl Fov {
    /// Empties the view and moves it to another window.
    // Out of line, this reads `window` whole just after it was written in parts, which stalls a processor.
    #[inline(always)]
    pub fn reset(&mut self, window: Rect) {
        for (_, indices) in self.marked_strips() {
            self.words[indices].fill(0);
        }
        let size = window.size();
        self.window = window;
        self.height = size.height as usize;
        self.marked = EMPTY_BOX;
        if self.sparse.is_some() {
            self.drop_sparse();
        }
        let len = (size.width as usize).div_ceil(64) * self.height;
        if self.words.len() < len {
            self.words = vec![0; len];
        }
    }

    #[cold]
    fn drop_sparse(&mut self) {
        self.sparse = None;
    }

    /// Marks a cell as seen.
    #[inline]
    pub fn mark(&mut self, pos: Pos) {
        if self.window.contains(pos) {
            let at = self.counted_from_corner(pos);
            let index = self.index(Pos::new(at.x >> 6, at.y));
            let Some(word) = self.words.get_mut(index) else { return self.mark_sparse(pos, &[1]) };
            *word |= 1 << (at.x & 63);
            self.grow_bounds(Rect { min: at, max: at });
        }
    }

    #[cold]
    fn mark_sparse(&mut self, start: Pos, rows: &[u64]) {
        if let Some(sparse) = &mut self.sparse {
            sparse.mark_strip(start, rows);
        }
    }

    /// Marks up to 64 cells of a row: those of the set bits, with `start` in the lowest.
    #[inline]
    pub fn mark_bits(&mut self, start: Pos, bits: u64) {
        self.mark_strip(start, &[bits]);
    }

    /// [`mark_bits`](Self::mark_bits) for each of `rows`, from `start` downward, and much faster.
    #[inline(always)]
    pub fn mark_strip(&mut self, start: Pos, rows: &[u64]) {
        if self.sparse.is_some() {
            return self.mark_sparse(start, rows);
        }
        let Rect { min, max } = self.window;
        if start.y > max.y || start.x > max.x || i64::from(start.x) + 64 <= min.x.into() || max.x < min.x {
            return;
        }
        // Clip to the window: drop the rows above and below it, and mask the columns to either side.
        let rows_above = (i64::from(min.y) - i64::from(start.y)).max(0) as usize;
        let rows = rows.get(rows_above..).unwrap_or_default();
        let rows_that_fit = (max.y - start.y.max(min.y) + 1).max(0) as usize;
        let rows = &rows[..rows.len().min(rows_that_fit)];
        let inside = first_bits(max.x - start.x + 1) & !first_bits(min.x - start.x);
        let columns = rows.iter().fold(0, |all, bits| all | bits) & inside;
        let Some(rightmost) = columns.checked_ilog2() else { return };
        let x = start.x - min.x;
        let y = (start.y - min.y).max(0);
        let left = x + columns.trailing_zeros() as i32;
        let right = x + rightmost as i32;
        // The 64 columns may straddle two of the view's strips.
        for strip in left >> 6..(right >> 6) + 1 {
            let index = self.index(Pos::new(strip, y));
            let shift = x - strip * 64;
            let shift_left = shift.max(0);
            let shift_right = (-shift).max(0);
            for (word, bits) in self.words[index..][..rows.len()].iter_mut().zip(rows) {
                *word |= (bits & inside) << shift_left >> shift_right;
            }
        }
        self.grow_bounds(Rect { min: Pos::new(left, y), max: Pos::new(right, y + rows.len() as i32 - 1) });
    }

    /// [`mark_strip`](Self::mark_strip) in one pass, for the [`strips`](Self::strips) of a view on the same window.
    /// Returns whether `rows` were such a strip; if not, only some may have been marked.
    #[inline]
    pub(crate) fn merge_strip(&mut self, start: Pos, rows: &[u64]) -> bool {
        let Rect { min, max } = self.window;
        if !self.window.contains(start) || (start.x - min.x) & 63 != 0 || rows.len() > (max.y - start.y + 1) as usize {
            return false;
        }
        let at = start - min;
        let inside = first_bits(max.x - start.x + 1);
        let mut columns = 0;
        let index = self.index(Pos::new(at.x >> 6, at.y));
        for (word, bits) in self.words[index..][..rows.len()].iter_mut().zip(rows) {
            *word |= bits & inside;
            columns |= bits;
        }
        if let Some(rightmost) = (columns & inside).checked_ilog2() {
            let last = Pos::new(rightmost as i32, rows.len() as i32 - 1);
            self.grow_bounds(Rect { min: at + Pos::new(columns.trailing_zeros() as i32, 0), max: at + last });
        }
        columns & !inside == 0
    }

    /// Whether the cell is seen.
    #[inline]
    #[must_use]
    pub fn contains(&self, pos: Pos) -> bool {
        if !self.window.contains(pos) {
            return false;
        }
        let at = self.counted_from_corner(pos);
        let word = match self.words.get(self.index(Pos::new(at.x >> 6, at.y))) {
            Some(&word) => word,
            None => self.sparse_word(pos),
        };
        word >> (at.x & 63) & 1 == 1
    }

    /// The word that has `pos`. An endless window starts at a multiple of 64, as the sparse words do.
    #[cold]
    fn sparse_word(&self, pos: Pos) -> u64 {
        self.sparse.as_ref().map_or(0, |sparse| sparse.bits(Pos::new(pos.x & !63, pos.y)))
    }

    /// Unmarks the cells for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(Pos) -> bool) {
        self.retain_bits(|start, bits| {
            let mut kept = 0;
            for bit in ones(bits) {
                if keep(start + Pos::new(bit, 0)) {
                    kept |= 1 << bit;
                }
            }
            kept
        });
    }

    /// Keeps of each chunk only the bits that `mask` returns for it.
    #[inline]
    pub(crate) fn retain_bits(&mut self, mut mask: impl FnMut(Pos, u64) -> u64) {
        self.edit_strips(|start, rows| {
            for (row, bits) in (0..).zip(rows) {
                *bits &= mask(start + Pos::new(0, row), *bits);
            }
        });
        if let Some(sparse) = &mut self.sparse {
            sparse.retain_bits(&mut mask);
        }
    }

    /// The marked part of each strip of the window, to unmark cells in.
    #[inline]
    pub(super) fn edit_strips(&mut self, mut edit: impl FnMut(Pos, &mut [u64])) {
        for (start, indices) in self.marked_strips() {
            edit(start, &mut self.words[indices]);
        }
    }

    #[inline]
    pub(crate) fn window(&self) -> Rect {
        self.window
    }

    /// Moves the window, and the marks with it.
    #[inline]
    pub(super) fn translate(&mut self, offset: Pos) {
        self.window = Rect { min: self.window.min + offset, max: self.window.max + offset };
    }

    /// A box that holds every mark in the window. There must be one.
    #[inline]
    pub(super) fn bounds(&self) -> Rect {
        Rect { min: self.window.min + self.marked.min, max: self.window.min + self.marked.max }
    }

    /// All strips, one after the other.
    /// Whoever sets bits here keeps inside the window, and must call [`grow_bounds`](Self::grow_bounds).
    #[inline]
    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Records that these cells, counted from the window's corner, may be marked.
    #[inline]
    pub(super) fn grow_bounds(&mut self, cells: Rect) {
        let Rect { min, max } = &mut self.marked;
        *min = Pos::new(min.x.min(cells.min.x), min.y.min(cells.min.y));
        *max = Pos::new(max.x.max(cells.max.x), max.y.max(cells.max.y));
    }

    /// A cell of the window, counted from its corner. Only in an endless window can that wrap round.
    #[inline]
    fn counted_from_corner(&self, pos: Pos) -> Pos {
        Pos::new(pos.x.wrapping_sub(self.window.min.x), pos.y.wrapping_sub(self.window.min.y))
    }

    /// Where in `words` the row `word.y` of the strip `word.x` is.
    #[inline]
    fn index(&self, word: Pos) -> usize {
        word.x as usize * self.height + word.y as usize
    }

    /// The first cell and the indices in `words` of the marked part of each strip.
    #[inline]
    fn marked_strips(&self) -> impl Iterator<Item = (Pos, Range<usize>)> + use<> {
        let Rect { min, max } = self.marked;
        let corner = self.window.min;
        let height = self.height;
        (min.x >> 6..(max.x >> 6) + 1).map(move |strip| {
            let top = strip as usize * height;
            (corner + Pos::new(strip * 64, min.y), top + min.y as usize..top + max.y as usize + 1)
        })
    }
}

/// A word with its lowest `count` bits set: none for a negative count, and all for one past 64.
#[inline]
pub(super) fn first_bits(count: i32) -> u64 {
    static WORDS: [u64; 65] = {
        let mut words = [u64::MAX; 65];
        let mut count = 0;
        while count < 64 {
            words[count] = (1 << count) - 1;
            count += 1;
        }
        words
    };
    WORDS[count.clamp(0, 64) as usize]
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Rng;

    #[test]
    fn a_reused_view_acts_as_a_set_clipped_to_its_window() {
        let mut rng = Rng::new(1, "fov", 0);
        let mut view = Fov::default();
        let anywhere = Rect { min: Pos::new(-70, 0), max: Pos::new(200, 6) };
        for _ in 0..500 {
            let window = Rect::spanning(rng.pos_in(anywhere), rng.pos_in(anywhere));
            view.reset(window);
            let mut set = BTreeSet::new();
            for _ in 0..5 {
                let start = rng.pos_in(anywhere);
                let bits = rng.next_u64();
                let single = rng.pos_in(anywhere);
                view.mark_bits(start, bits);
                view.mark(single);
                set.extend(ones(bits).map(|bit| start + Pos::new(bit, 0)).chain([single]));
            }
            let corner = window.min + Pos::new(rng.range(-70..=70), rng.range(-1..=2));
            let rows = [rng.next_u64(), rng.next_u64()];
            view.mark_strip(corner, &rows);
            set.extend((0..).zip(rows).flat_map(|(y, bits)| ones(bits).map(move |x| corner + Pos::new(x, y))));
            set.retain(|&pos| window.contains(pos));
            assert!(view.iter().eq(set.iter().copied()));
            assert_eq!(view.count(), set.len());
            assert!(anywhere.cells().all(|pos| view.contains(pos) == set.contains(&pos)));
        }
    }
}
