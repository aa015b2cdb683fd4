//! Grids of bits, and the word-at-a-time operations on them.
//!
//! # A worked example
//!
//! A row of 70 cells takes four words. The lowest bit of a word is its leftmost cell.
//!
//! ```text
//! word     0         1       2                  3
//! cells    (zeros)   0..64   64..70, and zeros  (zeros)
//! ```
//!
//! Say that the cells 62 to 65 are set. The 64 cells from 60 on are the top 4 bits of word 1, and then the low 60 of
//! word 2. So a read joins two words and shifts them, and here gives `0b111100`. A read from -2 joins words 0 and 1 in
//! just the same way, which is what the zeros are for.
//!
//! To find runs, a word is compared with itself shifted by one cell. They differ where a run starts or has ended:
//!
//! ```text
//! bit          6 5 4 3 2 1 0
//! word         0 1 1 1 1 0 0
//! word << 1    1 1 1 1 0 0 0
//! different    1 0 0 0 1 0 0     the run is 2..6
//! ```
//!
//! ```
//! use delve_framework::grid::{BitGrid, Pos, Size, for_each_run};
//!
//! let grid = BitGrid::from_fn(Size::new(70, 1), |pos| (62..=65).contains(&pos.x));
//! let word = grid.bits(Pos::new(60, 0));
//! assert_eq!(word, 0b111100);
//! let mut runs = Vec::new();
//! for_each_run([word], |run| runs.push((run.start, run.end)));
//! assert_eq!(runs, [(2, 6)]);
//! ```

use std::ops::Range;

use super::{Pos, Size};

/// One bit for each cell of a map, read up to 64 at a time. Everything outside the map reads as 0.
///
/// Each row has a spare zero word at both ends, so that a read which hangs over an edge needs no special case.
/// `W` is the storage: a vector, or a slice borrowed from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitGrid<W = Vec<u64>> {
    size: Size,
    /// The words in a row.
    stride: usize,
    words: W,
}

/// The indices of the set bits in a word, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let lowest = if word == 0 { None } else { Some(word.trailing_zeros() as i32) };
        // This clears the lowest set bit.
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Visits each run of set bits in some words, lowest first. The first word holds the bits 0 to 63.
#[inline(always)]
pub fn for_each_run(words: impl IntoIterator<Item = u64>, mut visit: impl FnMut(Range<i32>)) {
    // Where the run began that has not ended yet.
    let mut start = None;
    let mut bits_before = 0;
    for word in words {
        let shifted = word << 1 | u64::from(start.is_some());
        for edge in ones(word ^ shifted) {
            match start.take() {
                Some(start) => visit(start..bits_before + edge),
                None => start = Some(bits_before + edge),
            }
        }
        bits_before += 64;
    }
    if let Some(start) = start {
        visit(start..bits_before);
    }
}

#[inline]
fn stride(size: Size) -> usize {
    (size.width as usize).div_ceil(64) + 2
}

/// The 64 bits of two neighbouring words that start at `place`, counted modulo 64.
#[inline]
fn joined(low: u64, high: u64, place: i32) -> u64 {
    ((u128::from(high) << 64 | u128::from(low)) >> (place & 63)) as u64
}

impl BitGrid {
    /// A grid with no bit set.
    #[must_use]
    pub fn new(size: Size) -> Self {
        Self { size, stride: stride(size), words: vec![0; Self::word_count(size)] }
    }

    /// How many words a grid of this size is stored in.
    #[inline]
    pub(crate) fn word_count(size: Size) -> usize {
        stride(size) * size.height as usize
    }

    /// A grid with every bit set.
    pub(crate) fn full(size: Size) -> Self {
        let row = Self::from_fn(Size::new(size.width, 1), |_| true);
        Self { size, stride: row.stride, words: row.words.repeat(size.height as usize) }
    }

    /// A grid with the bits set for which `bit` is true.
    #[must_use]
    pub fn from_fn(size: Size, mut bit: impl FnMut(Pos) -> bool) -> Self {
        let mut grid = Self::new(size);
        for (y, row) in (0..).zip(grid.words.chunks_mut(grid.stride)) {
            for x in 0..size.width {
                row[1 + x as usize / 64] |= u64::from(bit(Pos::new(x, y))) << (x % 64);
            }
        }
        grid
    }

    /// Sets or clears a cell's bit. Does nothing outside the map.
    #[inline]
    pub fn set(&mut self, pos: Pos, bit: bool) {
        if self.size.contains(pos) {
            let word = &mut self.words[pos.y as usize * self.stride + 1 + pos.x as usize / 64];
            *word = *word & !(1 << (pos.x % 64)) | u64::from(bit) << (pos.x % 64);
        }
    }
}

impl<'a> BitGrid<&'a [u64]> {
    /// A grid over words that are kept elsewhere. `words` is told how many there must be.
    #[inline]
    pub(crate) fn over(size: Size, words: impl FnOnce(usize) -> &'a [u64]) -> Self {
        Self { size, stride: stride(size), words: words(BitGrid::word_count(size)) }
    }

    /// The storage, whose layout is part of the plugin ABI.
    #[inline]
    pub(crate) fn words(&self) -> &'a [u64] {
        self.words
    }
}

impl<'a> BitGrid<&'a mut [u64]> {
    /// A grid to change, over words that are kept elsewhere.
    #[inline]
    pub(crate) fn over_mut(size: Size, words: &'a mut [u64]) -> Self {
        Self { size, stride: stride(size), words }
    }

    /// Clears these two rows and all between them.
    #[inline]
    pub(crate) fn clear_rows(&mut self, first: i32, last: i32) {
        self.words[first as usize * self.stride..(last as usize + 1) * self.stride].fill(0);
    }

    /// Sets the cells of the set bits of each of `rows`, from `start` downward. They must all be on the map.
    #[inline]
    pub(crate) fn set_strip(&mut self, start: Pos, rows: &[u32]) {
        let first = self.place(start) as usize / 64;
        let shift = start.x & 63;
        for (row, &bits) in rows.iter().enumerate() {
            self.words[first + row * self.stride] |= u64::from(bits) << shift;
        }
        if shift > 32 {
            for (row, &bits) in rows.iter().enumerate() {
                self.words[first + row * self.stride + 1] |= u64::from(bits) >> (64 - shift);
            }
        }
    }
}

impl<W: AsRef<[u64]>> BitGrid<W> {
    /// The width and height.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell's bit.
    #[inline]
    #[must_use]
    pub fn get(&self, pos: Pos) -> bool {
        if !self.size.contains(pos) {
            return false;
        }
        let word = self.words.as_ref()[pos.y as usize * self.stride + 1 + pos.x as usize / 64];
        word >> (pos.x % 64) & 1 == 1
    }

    /// The 64 cells from `start` rightward, with `start` in the lowest bit.
    #[inline]
    #[must_use]
    pub fn bits(&self, start: Pos) -> u64 {
        // As unsigned numbers, negative ones are huge, so one comparison tests both ends of a range.
        let x = start.x.wrapping_add(64) as u32;
        if start.y as u32 >= self.size.height as u32 || x >= self.size.width as u32 + 64 {
            return 0;
        }
        self.bits_at(self.place(start))
    }

    /// [`bits`](Self::bits) for each of `rows`, from `start` downward.
    #[inline(always)]
    pub fn read_strip(&self, start: Pos, rows: &mut [u64]) {
        if !(-64..self.size.width).contains(&start.x) {
            rows.fill(0);
            return;
        }
        let words = self.words.as_ref();
        let stride = self.stride as i64;
        let mut at = i64::from(start.y) * stride + i64::from(start.x + 64) / 64;
        for row in rows {
            // A row above or below the map falls outside the storage.
            let inside = (at as u64) < words.len().saturating_sub(1) as u64;
            *row = if inside { joined(words[at as usize], words[at as usize + 1], start.x) } else { 0 };
            at += stride;
        }
    }

    /// Where in the storage a cell's bit is. Places are evenly spaced along any line of cells.
    #[inline]
    pub(crate) fn place(&self, pos: Pos) -> i32 {
        pos.y * 64 * self.stride as i32 + 64 + pos.x
    }

    /// [`bits`](Self::bits) from the [`place`](Self::place) of a cell in a row of the map, less than 64 cells from it.
    #[inline]
    pub(crate) fn bits_at(&self, place: i32) -> u64 {
        let at = (place as u32 / 64) as usize;
        let Some(&[low, high]) = self.words.as_ref().get(at..at + 2) else {
            std::hint::cold_path();
            return 0;
        };
        joined(low, high, place)
    }

    /// The number of set bits.
    #[must_use]
    pub fn count(&self) -> usize {
        self.words.as_ref().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells whose bit is set, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        (0..).zip(self.words.as_ref().chunks(self.stride)).flat_map(|(y, row)| {
            // The first word of a row is the spare one.
            (-1..).zip(row).flat_map(move |(column, &word)| ones(word).map(move |bit| Pos::new(column * 64 + bit, y)))
        })
    }

    /// The same bits, borrowed.
    #[inline]
    pub(crate) fn borrowed(&self) -> BitGrid<&[u64]> {
        BitGrid { size: self.size, stride: self.stride, words: self.words.as_ref() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn runs_go_on_from_word_to_word() {
        let mut runs = Vec::new();
        for_each_run([0b1101 | 1 << 63, u64::MAX, 1 | 1 << 63, 3 << 62], |run| runs.push(run));
        assert_eq!(runs, [0..1, 2..4, 63..129, 191..192, 254..256]);
    }

    #[test]
    fn a_word_holds_what_single_reads_give() {
        let mut rng = Rng::new(1, "bits", 0);
        for width in [1, 63, 64, 65, 130] {
            let grid = BitGrid::from_fn(Size::new(width, 3), |_| rng.one_in(2));
            for start in grid.size().rect().grown(70).cells() {
                let single: u64 = (0..64).map(|bit| u64::from(grid.get(start + Pos::new(bit, 0))) << bit).sum();
                assert_eq!(grid.bits(start), single, "{start} of width {width}");
                let mut strip = [u64::MAX; 5];
                grid.read_strip(start, &mut strip);
                assert_eq!(strip, [0, 1, 2, 3, 4].map(|y| grid.bits(start + Pos::new(0, y))), "strip at {start}");
            }
            assert!(grid.iter().eq(grid.size().cells().filter(|&pos| grid.get(pos))));
        }
    }
}
