//! Turning a box of opacities into bits, by rows and by columns, with no step for each cell.
//!
//! Eight cells become a byte of a row by one multiplication. The columns come from the rows by transposing squares of
//! 32 cells a side: exchange the top right quarter with the bottom left, and then do so within each quarter.
//!
//! ```text
//! a b c d      a b i j      a e i m
//! e f g h      e f m n      b f j n
//! i j k l      c d k l      c g k o
//! m n o p      g h o p      d h l p
//! ```

use crate::grid::{BitGrid, Pos, Rect, Size};
use crate::los::fov::first_bits;

/// How many bytes past the last cell may be read.
pub(super) const OVERREAD: usize = 7;

const SIDE: usize = 32;

/// The storage of two [`BitGrid`]s, for a map of any size up to the largest so far.
#[derive(Debug, Default)]
pub(super) struct Bits {
    rows: Vec<u64>,
    columns: Vec<u64>,
}

impl Bits {
    #[inline]
    pub fn fit(&mut self, size: Size) {
        for (words, size) in [(&mut self.rows, size), (&mut self.columns, size.transposed())] {
            if words.len() < BitGrid::word_count(size) {
                words.resize(BitGrid::word_count(size), 0);
            }
        }
    }

    /// Clears every row and column that crosses `cells`.
    #[inline]
    pub fn clear(&mut self, size: Size, cells: Rect) {
        BitGrid::over_mut(size, &mut self.rows).clear_rows(cells.min.y, cells.max.y);
        BitGrid::over_mut(size.transposed(), &mut self.columns).clear_rows(cells.min.x, cells.max.x);
    }

    /// Sets the bits of those of `cells` that do not block.
    pub fn set_open(&mut self, size: Size, cells: Rect, opacity: &[u8]) {
        let mut rows = BitGrid::over_mut(size, &mut self.rows);
        let mut columns = BitGrid::over_mut(size.transposed(), &mut self.columns);
        for top in (cells.min.y..cells.max.y + 1).step_by(SIDE) {
            for left in (cells.min.x..cells.max.x + 1).step_by(SIDE) {
                let width = SIDE.min((cells.max.x - left + 1) as usize);
                let height = SIDE.min((cells.max.y - top + 1) as usize);
                let inside = first_bits(width as i32) as u32;
                let mut square = [0; SIDE];
                for x in (0..width).step_by(8) {
                    let mut at = top as usize * size.width as usize + left as usize + x;
                    for bits in &mut square[..height] {
                        let eight = opacity[at..at + 8].try_into().expect("these are eight");
                        *bits |= open_bits(eight) << x & inside;
                        at += size.width as usize;
                    }
                }
                rows.set_strip(Pos::new(left, top), &square[..height]);
                transpose(&mut square);
                columns.set_strip(Pos::new(top, left), &square[..width]);
            }
        }
    }

    #[inline]
    pub fn rows(&self, size: Size) -> BitGrid<&[u64]> {
        BitGrid::over(size, |count| &self.rows[..count])
    }

    #[inline]
    pub fn columns(&self, size: Size) -> BitGrid<&[u64]> {
        BitGrid::over(size.transposed(), |count| &self.columns[..count])
    }
}

/// A set bit for each opacity that is not 255, with the first in the lowest.
#[inline]
fn open_bits(opacity: [u8; 8]) -> u32 {
    const HIGH_BITS: u64 = 0x8080_8080_8080_8080;
    const ONES: u64 = HIGH_BITS >> 7;
    // Multiplying by this moves the high bit of each byte into the highest byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let bytes = u64::from_le_bytes(opacity);
    // A byte is 255 if its high bit is set, and adding 1 to its other bits carries into that one.
    let opaque = bytes & ((bytes & !HIGH_BITS) + ONES);
    ((!opaque & HIGH_BITS).wrapping_mul(GATHER) >> 56) as u32
}

#[inline]
fn transpose(square: &mut [u32; SIDE]) {
    exchange_quarters::<16>(square, 0x0000_FFFF);
    exchange_quarters::<8>(square, 0x00FF_00FF);
    exchange_quarters::<4>(square, 0x0F0F_0F0F);
    exchange_quarters::<2>(square, 0x3333_3333);
    exchange_quarters::<1>(square, 0x5555_5555);
}

/// In every square of `2 * HALF` cells a side, exchanges the top right quarter with the bottom left.
#[inline(always)]
fn exchange_quarters<const HALF: usize>(square: &mut [u32; SIDE], left_halves: u32) {
    for rows in square.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = rows.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let different = (*upper >> HALF ^ *lower) & left_halves;
            *upper ^= different << HALF;
            *lower ^= different;
        }
    }
}
