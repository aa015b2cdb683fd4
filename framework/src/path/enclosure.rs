//! Giving up early on a goal that is walled in.
//!
//! A search learns that there is no path only when it has explored all that it can reach, which may be most of a large
//! map. So a long search also runs a slow flood fill from the goal. If that fill runs out of cells without meeting the
//! start, there is no path.

use super::Moves;
use super::movement::Movement;
use crate::grid::{BitGrid, Pos, Rect, Size};

/// The fill begins once the search has expanded this many cells, so that short searches never pay for it.
const EXPANSIONS_BEFORE_FILL: u32 = 512;
/// From then on, the fill takes one step for every this many cells that the search expands.
const EXPANSIONS_PER_FILL_STEP: u32 = 16;

/// Finds out, alongside a search, whether its goal is cut off from its start.
pub(super) struct EnclosureCheck {
    size: Size,
    /// The steps by which the fill spreads.
    moves: Moves,
    start: Pos,
    goal: Rect,
    expansions: u32,
    fill: Option<FloodFill>,
    /// The fill has met the start, so it has nothing more to tell.
    met_start: bool,
}

struct FloodFill {
    visited: BitGrid,
    /// Open cells whose neighbours have yet to be visited.
    pending: Vec<Pos>,
}

impl EnclosureCheck {
    pub fn new(size: Size, movement: Movement, start: Pos, goal: Rect) -> Self {
        // Unless it may slip between two walls, a diagonal joins nothing that two straight steps do not.
        let moves = if movement.allows_diagonal(false, false) { Moves::Eight } else { Moves::Four };
        Self { size, moves, start, goal, expansions: 0, fill: None, met_start: false }
    }

    /// Call this once for each cell that the search expands. True when it is certain that there is no path.
    #[inline]
    pub fn proves_no_path(&mut self, is_open: impl FnMut(Pos) -> bool) -> bool {
        self.expansions += 1;
        let is_due =
            self.expansions > EXPANSIONS_BEFORE_FILL && self.expansions.is_multiple_of(EXPANSIONS_PER_FILL_STEP);
        if !is_due || self.met_start {
            return false;
        }
        !self.step_fill(is_open)
    }

    /// Visits the neighbours of one pending cell. False if none was left.
    #[inline(never)]
    fn step_fill(&mut self, mut is_open: impl FnMut(Pos) -> bool) -> bool {
        let new_fill = || FloodFill { visited: BitGrid::new(self.size), pending: self.goal.cells().collect() };
        let fill = self.fill.get_or_insert_with(new_fill);
        let Some(pos) = fill.pending.pop() else { return false };
        for &direction in self.moves.directions() {
            let next = pos + direction;
            if next == self.start {
                self.met_start = true;
            }
            if self.size.contains(next) && !fill.visited.get(next) {
                fill.visited.set(next, true);
                if is_open(next) {
                    fill.pending.push(next);
                }
            }
        }
        true
    }
}
