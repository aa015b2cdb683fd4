//! Showing the solver's choices to those who watch a level being made.

use delve_framework::prelude::*;

use crate::Sample;

/// A copy of a level that is being recorded. Its steps are recorded too, and the level itself stays untouched.
pub struct Sketch<'a> {
    copy: Blueprint,
    sample: &'a Sample,
    /// The cell of the sample's coordinates at which the interior starts.
    corner: Pos,
}

impl<'a> Sketch<'a> {
    /// `None` if nobody is watching.
    pub fn of(level: &Blueprint, sample: &'a Sample, area: Rect) -> Option<Self> {
        level.is_recording().then(|| Self { copy: level.clone(), sample, corner: area.min })
    }

    /// Shows a choice. Each column of a block is a step.
    pub fn choose(&mut self, pos: Pos, tile: u8, block: Rect) {
        self.sample.lay_tile(pos - self.corner, tile, &mut self.copy);
        if pos.y == block.max.y {
            self.copy.step("collapse");
        }
    }

    /// Shows that the choices for these cells were taken back.
    pub fn take_back(&mut self, cells: impl Iterator<Item = Pos>) {
        self.copy.step("collapse");
        let shift = self.copy.interior().min - self.corner;
        self.copy.fill(cells.map(|pos| pos + shift), Role::Wall);
        self.copy.step("backtrack");
    }
}
