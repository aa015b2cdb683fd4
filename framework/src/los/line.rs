//! The simplest rule of sight: one Bresenham line to the target, clear between its ends.
//!
//! ```text
//! @**....
//! ...***.     the target is seen unless a starred cell blocks
//! ......t
//! ```
//!
//! A wall is its whole cell and blocks only a line that visits it, so a line passes between diagonal walls.

use super::{LosAlgorithm, Sight};
use crate::grid::{Pos, line};

/// The `line` algorithm: one Bresenham line to the target, clear between its ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line;

impl LosAlgorithm for Line {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        line(from, to).all(|pos| pos == to || !sight.blocks(pos))
    }
}
