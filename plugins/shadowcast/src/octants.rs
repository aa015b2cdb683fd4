//! The eight octants as the eight lanes of a vector, so that one instruction works on them all.
//!
//! ```text
//!    \ 0 | 1 /
//!   4  \ | /  5      Lanes 0 to 3 are the steep octants: their depth runs north or south.
//!   ---- @ ----
//!   6  / | \  7      Lanes 4 to 7 are the shallow ones: their depth runs west or east.
//!    / 2 | 3 \
//! ```
//!
//! Within an octant, columns count from 0 on the axis up to the diagonal.

use std::array::from_fn;

use wide::bytemuck::cast;
use wide::u16x8;

use crate::slivers::{DEPTH, Slivers};

/// How far from the viewer cells are read: one more than [`DEPTH`], since a wall's bevels depend on the cell behind.
pub const REACH: usize = DEPTH + 1;

/// A set of slivers for each octant. Word `n` holds, in each lane, that octant's slivers `16 * n` to `16 * n + 15`.
pub type OctantSlivers = [u16x8; Slivers::BITS as usize / 16];

/// For the quadrants north, south, west and east: the lane of its lower columns, and that of its higher ones.
pub const QUADRANT_LANES: [[usize; 2]; 4] = [[0, 1], [2, 3], [4, 6], [5, 7]];

/// One word of the same slivers for every octant.
///
/// The lane of a quadrant's lower columns has its bits reversed. The quadrant's two halves then join up into one row
/// of slivers, from one diagonal to the other.
#[inline(always)]
pub fn in_every_lane(slivers: Slivers, word: usize) -> u16x8 {
    let high = (slivers >> (16 * word)) as u16;
    let low = high.reverse_bits();
    [low, high, low, high, low, low, high, high].into()
}

/// A bit for each cell of each octant.
///
/// Every lane holds the western or the eastern half of one of the map's rows, so nothing has to be transposed. For a
/// steep octant the map's row is the cell's depth, and for a shallow one its column.
pub struct OctantCells {
    /// By depth. Only the lanes 0 to 3 are used.
    steep: [u16x8; REACH + 1],
    /// By column. Only the lanes 4 to 7 are used.
    shallow: [u16x8; REACH + 1],
}

impl OctantCells {
    pub const EMPTY: Self = Self { steep: [u16x8::ZERO; _], shallow: [u16x8::ZERO; _] };

    /// From rows of the map, in which the viewer is bit [`REACH`] of row [`REACH`].
    #[inline(always)]
    pub fn from_rows(rows: &[u64; 2 * REACH + 1]) -> Self {
        let mut cells = Self::EMPTY;
        for y in 0..REACH + 1 {
            let north = rows[REACH - y];
            let south = rows[REACH + y];
            let halves: u64 = cast([north, north >> REACH, south, south >> REACH].map(|half| half as u16));
            cells.steep[y] = cast([halves, 0]);
            cells.shallow[y] = cast([0, halves]);
        }
        cells
    }

    /// As rows of the map, in which the viewer is bit [`REACH`] of row [`DEPTH`].
    #[inline(always)]
    pub fn to_rows(&self) -> [u64; 2 * DEPTH + 1] {
        let mut rows = [0; _];
        for y in 0..REACH {
            let steep = self.steep[y].to_array();
            let shallow = self.shallow[y].to_array();
            let [north_west, north_east, south_west, south_east] =
                from_fn(|half| u64::from(steep[half] | shallow[4 + half]));
            rows[DEPTH - y] |= north_west | north_east << REACH;
            rows[DEPTH + y] |= south_west | south_east << REACH;
        }
        rows
    }

    /// All ones in the lanes where the cell's bit is clear, and zero in the others.
    #[inline(always)]
    pub fn lacks(&self, depth: usize, column: usize) -> u16x8 {
        let rows = self.steep[depth] | self.shallow[column];
        (rows & Self::bit(depth, column)).simd_eq(u16x8::ZERO)
    }

    /// Sets the cell's bit in the lanes where `mask` is all ones. The lanes that a half does not use get stray bits,
    /// which [`to_rows`](Self::to_rows) ignores.
    #[inline(always)]
    pub fn insert(&mut self, depth: usize, column: usize, mask: u16x8) {
        let bits = Self::bit(depth, column) & mask;
        self.steep[depth] |= bits;
        self.shallow[column] |= bits;
    }

    /// The cell's bit in each lane.
    #[inline(always)]
    fn bit(depth: usize, column: usize) -> u16x8 {
        let west = |x: usize| 1 << (REACH - x);
        let east = |x: usize| 1 << x;
        [west(column), east(column), west(column), east(column), west(depth), east(depth), west(depth), east(depth)]
            .into()
    }
}
