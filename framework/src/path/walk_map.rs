//! A map of uniform cost as bits, and the straight scans that jump point search makes on it.

use super::Moves;
use super::movement::Movement;
use crate::grid::{BitGrid, Direction, Pos, Size};

/// Which cells can be walked, on a map where each costs the same. Changing a cell takes constant time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WalkMap {
    rows: BitGrid,
    /// The same cells transposed, so that a column can be read a word at a time too.
    columns: BitGrid,
}

/// Where a straight scan ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scan {
    /// The number of steps that it takes.
    pub length: i32,
    /// It ends where a path may have to turn round a wall, rather than in a dead end.
    pub found_jump_point: bool,
}

impl WalkMap {
    /// A map on which the cells can be walked for which `is_open` is true.
    ///
    /// # Panics
    /// If a side is past [`Size::MAX_SIDE`].
    #[track_caller]
    #[must_use]
    pub fn from_fn(size: Size, is_open: impl FnMut(Pos) -> bool) -> Self {
        size.assert_within_map_limit();
        let rows = BitGrid::from_fn(size, is_open);
        let columns = BitGrid::from_fn(size.transposed(), |pos| rows.get(pos.transposed()));
        Self { rows, columns }
    }

    /// The width and height.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Size {
        self.rows.size()
    }

    /// Whether the cell can be walked. Nothing outside the map can.
    #[inline]
    #[must_use]
    pub fn is_open(&self, pos: Pos) -> bool {
        self.rows.get(pos)
    }

    /// A bit for each of the 64 cells from `start` rightward, set if it can be walked.
    #[inline]
    pub(super) fn bits(&self, start: Pos) -> u64 {
        self.rows.bits(start)
    }

    /// Opens or blocks a cell. Does nothing outside the map.
    pub fn set_open(&mut self, pos: Pos, open: bool) {
        self.rows.set(pos, open);
        self.columns.set(pos.transposed(), open);
    }

    /// Whether the step can be taken. Unless moves are four-way, it must be a diagonal one.
    #[inline]
    pub(super) fn allows(&self, movement: Movement, from: Pos, step: Pos) -> bool {
        let to = from + step;
        if !self.is_open(to) {
            return false;
        }
        movement.moves == Moves::Four
            || movement.allows_diagonal(self.is_open(Pos::new(from.x, to.y)), self.is_open(Pos::new(to.x, from.y)))
    }

    /// Scans from `from` in a direction that is not diagonal, to the first wall or jump point.
    #[inline(always)]
    pub(super) fn scan(&self, movement: Movement, from: Pos, direction: Direction) -> Scan {
        match direction {
            Direction::East => scan_row::<true>(&self.rows, movement, from),
            Direction::West => scan_row::<false>(&self.rows, movement, from),
            Direction::South => scan_row::<true>(&self.columns, movement, from.transposed()),
            _ => scan_row::<false>(&self.columns, movement, from.transposed()),
        }
    }
}

/// Scans a row and the two beside it, a word at a time.
///
/// ```text
///   ###..     A jump point is where a wall alongside ends: at its last cell (a), after 2 steps,
///   @.ab.     if paths may cut corners, and just past it (b), after 3, if they may not.
/// ```
#[inline(always)]
fn scan_row<const RIGHTWARD: bool>(rows: &BitGrid, movement: Movement, from: Pos) -> Scan {
    // A word holds the cell that the scan starts from, the cells that it judges, and one beyond.
    const CELLS_PER_WORD: i32 = 62;
    // Gives each cell the bit of the cell one step farther on.
    let look_ahead = |word: u64| if RIGHTWARD { word >> 1 } else { word << 1 };
    let steps_to_set_bit = |word: u64| if RIGHTWARD { word.trailing_zeros() } else { word.leading_zeros() } as i32;
    let mut scanned = 0;
    loop {
        let x = if RIGHTWARD { from.x + scanned } else { from.x - scanned - 63 };
        let above = rows.bits(Pos::new(x, from.y - 1));
        let own = rows.bits(Pos::new(x, from.y));
        let below = rows.bits(Pos::new(x, from.y + 1));
        // The cells that have a wall alongside, with an open cell after that wall.
        let wall_ends = (!above & look_ahead(above)) | (!below & look_ahead(below));
        let before_jump_points = if movement.cuts_corners() { look_ahead(wall_ends) } else { wall_ends };
        let steps_before_jump_point = steps_to_set_bit(before_jump_points);
        let steps_before_wall = steps_to_set_bit(!look_ahead(own));
        if steps_before_jump_point.min(steps_before_wall) < CELLS_PER_WORD {
            return Scan {
                length: scanned + steps_before_wall.min(steps_before_jump_point + 1),
                found_jump_point: steps_before_jump_point < steps_before_wall,
            };
        }
        scanned += CELLS_PER_WORD;
    }
}
