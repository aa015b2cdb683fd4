//! The `permissive` algorithm.
//!
//! Duerig visits cells diagonal by diagonal. Here a [`Beam`] crosses each quadrant row by row, and splits into one
//! for each run of open cells, so that a row is read and marked a word at a time.
//!
//! # A worked example
//!
//! One quadrant, with one pillar. Cell `x,y` is the square from the point `x,y` to the point `x+1,y+1`.
//!
//! ```text
//! x    0 1 2 3
//! y 0  @ . . .
//!   1  . # . .
//!   2  . .   .
//!   3  . . .
//! ```
//!
//! 1. Row 0 is seen up to its first wall, and has none. The beam enters row 1 at the cells 0 to 3, and marks them.
//! 2. The pillar splits that row into two runs, and each passes a beam on.
//! 3. The run `0` has the pillar's corner 1,2 on its right. Its right edge goes from the viewer's corner 0,1 through
//!    that one, and so meets the cells up to 1 in row 2, and up to 2 in row 3.
//! 4. The run `2 3` has the corner 2,1 on its left. Its left edge goes from the viewer's corner 1,0 through that one,
//!    and so meets only cell 3 in row 2, and none in row 3.

use std::cmp::Ordering;

use delve_framework::los::Reads;
use delve_framework::prelude::*;

use crate::beam::{Beam, Bumps, CELL, Line, Side};
use crate::octant::Octant;
use crate::quadrant::Quadrant;

/// Jonathon Duerig's precise permissive field of view.
///
/// A cell is seen when a segment joins some point inside the viewer's square to some point inside the target's.
/// A wall is its whole square, and a segment may graze it, so sight passes between diagonal walls. It is symmetric.
///
/// ```text
/// @......     t is seen, along a line from the top of the viewer's square
/// ####t##     to the top right of the target's
/// ```
///
/// [`with_level`](Self::with_level) shrinks the viewer's square.
///
/// ```
/// # use delve_framework::prelude::*;
/// use delve_permissive::Permissive;
///
/// let map = SightMap::from_fn(Size::new(5, 3), |pos| pos.x == 2);
/// let mut vision = Vision::new(Permissive::default());
/// let view = vision.view(&map, Pos::new(0, 1), Range::circle(8));
/// assert!(view.contains(Pos::new(2, 1)) && !view.contains(Pos::new(3, 1)));
/// ```
#[derive(Clone, Debug)]
pub struct Permissive {
    /// The first edges of a quadrant's beam: along its two axes, from opposite corners of the viewer's square.
    source: [Line; 2],
    bumps: Bumps,
    /// The beams still to follow, each with the row that it enters.
    pending: Vec<(Beam, i32)>,
}

impl Default for Permissive {
    fn default() -> Self {
        Self::with_level(Self::MAX_LEVEL)
    }
}

impl Permissive {
    /// The default level, at which the viewer's square is their whole cell. Only this one is symmetric.
    pub const MAX_LEVEL: u8 = 8;

    /// The variant in which the viewer's square is `level` eighths of a cell wide, and at 0 is only its centre.
    ///
    /// # Panics
    /// If `level` is past [`MAX_LEVEL`](Self::MAX_LEVEL).
    #[track_caller]
    #[must_use]
    pub fn with_level(level: u8) -> Self {
        assert!(level <= Self::MAX_LEVEL, "the level of `Permissive` is from 0 to {}, not {level}", Self::MAX_LEVEL);
        // A unit less, since the square's own outline is not inside it.
        let half = (i32::from(level) * CELL / (2 * i32::from(Self::MAX_LEVEL)) - 1).max(0);
        let low = CELL / 2 - half;
        let high = CELL / 2 + half;
        let left = Line { start: Pos::new(low, high), step: Pos::new(0, 1) };
        let right = Line { start: Pos::new(high, low), step: Pos::new(1, 0) };
        Self { source: [left, right], bumps: Bumps::default(), pending: Vec::new() }
    }

    /// Marks all that is seen in one quadrant.
    fn scan<const EAST: bool>(&mut self, quadrant: &Quadrant<EAST>, view: &mut Fov) {
        let wall = quadrant.first_wall(0, 1, quadrant.reach.x);
        quadrant.mark(view, 0, 0, wall);
        let mut beam = self.bumps.start(self.source);
        beam.narrow(&mut self.bumps, Side::Right, Pos::new(wall, 1) * CELL);
        self.pending.push((beam, 1));
        while let Some((beam, row)) = self.pending.pop() {
            self.follow(quadrant, beam, row, view);
        }
    }

    /// Marks what `beam` meets from `row` on, up to the first row in which it meets a wall.
    fn follow<const EAST: bool>(&mut self, quadrant: &Quadrant<EAST>, beam: Beam, row: i32, view: &mut Fov) {
        // The beam enters a row at the cells `first..=entered`, and slants on through it as far as `last`.
        let (mut entered, _) = beam.column(Side::Right, row);
        for y in row..=quadrant.reach.y {
            let (first, _) = beam.column(Side::Left, y);
            let (exit, at_corner) = beam.column(Side::Right, y + 1);
            let last = (exit - i32::from(at_corner)).min(quadrant.reach.x);
            if first > last {
                return;
            }
            if quadrant.first_wall(y, first, last) > last {
                quadrant.mark(view, y, first, last);
                entered = exit;
                continue;
            }
            let entered = entered.min(last);
            // Each run of open cells that the beam enters passes a part of it to the next row.
            let mut wall = first - 1;
            loop {
                let start = quadrant.first_open(y, wall + 1, entered);
                if start > entered {
                    break;
                }
                wall = quadrant.first_wall(y, start, last);
                let mut part = beam;
                if y < quadrant.reach.y
                    && part.narrow(&mut self.bumps, Side::Left, Pos::new(start, y) * CELL)
                    && part.narrow(&mut self.bumps, Side::Right, Pos::new(wall, y + 1) * CELL)
                {
                    self.pending.push((part, y + 1));
                }
            }
            // Past the cells that it enters, it gets only as far as the wall that ends the last run.
            quadrant.mark(view, y, first, wall.clamp(entered, last));
            return;
        }
    }
}

impl LosAlgorithm for Permissive {
    /// Follows one beam. It can reach the target only by passing each wall on the same side as the line between the
    /// two centres does.
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        let octant = Octant::toward(from, to);
        let target = octant.target;
        let mut beam = self.bumps.start(self.source);
        let mut narrow = |side, point| beam.narrow(&mut self.bumps, side, point);
        for y in 0..=target.y {
            let centre = target.x * y / target.y;
            for x in (centre - 1).max(0)..=(centre + 2).min(target.x) {
                if !octant.is_obstacle(sight, Pos::new(x, y)) {
                    continue;
                }
                // Is the wall left of the line between the centres, right of it, or on it?
                let passes = match (x * target.y).cmp(&(target.x * y)) {
                    Ordering::Less => narrow(Side::Left, Pos::new(x + 1, y) * CELL),
                    Ordering::Greater => narrow(Side::Right, Pos::new(x, y + 1) * CELL),
                    Ordering::Equal => false,
                };
                if !passes {
                    return false;
                }
            }
        }
        // Some line must be left that enters the target's square.
        narrow(Side::Right, target * CELL + Pos::new(CELL - 1, 0))
            && narrow(Side::Left, target * CELL + Pos::new(1, CELL))
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        let window = sight.window();
        self.bumps.reserve(window);
        self.pending.reserve((window.size().width + window.size().height) as usize);
        for y_sign in [-1, 1] {
            self.scan(&Quadrant::<true>::new(sight, from, y_sign), view);
            self.scan(&Quadrant::<false>::new(sight, from, y_sign), view);
        }
    }

    fn reads(&self) -> Reads {
        Reads::Reached
    }
}

pub fn plugin() -> Plugin {
    use Property::*;
    let summary = "Duerig's precise permissive view: from any point of a square to any point of another";
    let max_level = Permissive::MAX_LEVEL.into();
    Plugin::los("permissive", summary, |setup| Ok(Permissive::with_level(setup.int("level").try_into()?)))
        .param(Param::int("level", "The width of the viewer's square, in eighths", max_level, 0..=max_level))
        .claims([Symmetric, ExpansiveWalls, NoBlindCorners, ConnectedView, NoLeaks, Isotropic, Consistent])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic = "is from 0 to 8, not 9"]
    fn a_level_out_of_range_is_refused() {
        let _ = Permissive::with_level(9);
    }

    #[test]
    fn the_worked_example_holds() {
        let map = SightMap::from_fn(Size::new(4, 4), |pos| pos == Pos::new(1, 1));
        let mut vision = Vision::new(Permissive::default());
        let view = vision.view(&map, Pos::ZERO, Range::UNLIMITED);
        let hidden: Vec<_> = map.size().cells().filter(|&pos| !view.contains(pos)).collect();
        assert_eq!(hidden, [Pos::new(2, 2), Pos::new(3, 3)]);
    }
}
