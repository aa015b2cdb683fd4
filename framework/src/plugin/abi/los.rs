//! What a sight algorithm reads and marks.

use super::{DelveHost, DelveSize};
use crate::grid::{Pos, Rect};

pub const DELVE_CLAIM_SYMMETRIC: u32 = 1 << 0;
pub const DELVE_CLAIM_EXPANSIVE_WALLS: u32 = 1 << 1;
pub const DELVE_CLAIM_EXPANDING_SHADOWS: u32 = 1 << 2;
pub const DELVE_CLAIM_NO_BLIND_CORNERS: u32 = 1 << 3;
pub const DELVE_CLAIM_CONNECTED_VIEW: u32 = 1 << 4;
pub const DELVE_CLAIM_CONNECTED_SHADOWS: u32 = 1 << 5;
pub const DELVE_CLAIM_NO_LEAKS: u32 = 1 << 6;
pub const DELVE_CLAIM_ISOTROPIC: u32 = 1 << 7;
pub const DELVE_CLAIM_CONSISTENT: u32 = 1 << 8;

/// The opacity of a cell that blocks sight. Lower ones are haze.
pub const DELVE_OPAQUE: u8 = 255;

/// The map as one viewer has it. Their own cell blocks nothing, whatever the arrays say of it.
#[repr(C)]
#[derive(Debug)]
pub struct DelveSight {
    pub size: usize,
    pub host: *const DelveHost,
    pub map: DelveSize,
    pub viewer: Pos,
    /// The greatest distance wanted, in eight-way steps.
    pub max_distance: i32,
    /// One byte a cell, in reading order.
    pub opacity: *const u8,
    /// A set bit for each cell that does not block, leftmost in the lowest bit.
    /// Each row is a zero word, (width + 63) / 64 words of cells, and a zero word.
    pub open_rows: *const u64,
    /// The same for the map transposed: row x holds column x.
    pub open_columns: *const u64,
}

/// Where the cells seen are marked. The viewer's cell is marked already.
#[repr(C)]
#[derive(Debug)]
pub struct DelveView {
    pub size: usize,
    /// The cells of the map within the greatest distance. The host drops other marks, and `delve check` reports them.
    pub window: Rect,
    /// Marks a strip up to 64 cells wide: one word for each of `rows` rows, with `start` in the first one's lowest bit.
    pub mark: unsafe extern "C" fn(view: *mut DelveView, start: Pos, words: *const u64, rows: usize),
}
