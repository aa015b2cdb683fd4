//! The `line` algorithm.

use super::{LosAlgorithm, Reads, Sight};
use crate::grid::{Pos, line};

/// The simplest rule of sight: one Bresenham line to the target, clear between its ends.
///
/// ```text
/// @**....
/// ...***.     the target is seen unless a starred cell blocks
/// ......t
/// ```
///
/// A wall is its whole cell and blocks only a line that visits it, so a line passes between diagonal walls.
///
/// ```
/// # use delve_framework::prelude::*;
/// use delve_framework::los::Line;
///
/// let map = SightMap::from_fn(Size::new(5, 3), |pos| pos.x == 2);
/// let mut vision = Vision::new(Line);
/// let view = vision.view(&map, Pos::new(0, 1), Range::circle(8));
/// assert!(view.contains(Pos::new(2, 1)) && !view.contains(Pos::new(3, 1)));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Line;

impl LosAlgorithm for Line {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        line(from, to).all(|pos| pos == to || !sight.blocks(pos))
    }

    fn reads(&self) -> Reads {
        Reads::Reached
    }
}
