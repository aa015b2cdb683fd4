//! The `digital` algorithm.
//!
//! Within a quadrant a line meets a diamond exactly when it crosses the diamond's width, which is all that a [`Beam`]
//! needs to know.

use delve_framework::los::Reads;
use delve_framework::los::sweep::{Advance, BeamTracer, Row, Span};
use delve_framework::prelude::*;

use crate::beam::{Beam, Bumps, CELL, Line, Side};
use crate::octant::Octant;

/// Digital field of view, from the digital straight lines of discrete geometry, as described on RogueBasin.
///
/// A cell is seen when a segment joins some point inside the viewer's diamond to some point inside the target's.
/// A wall is the diamond that joins the middles of its cell's sides, and a segment that grazes one is blocked. So a
/// cell is seen exactly when some straight line of cells, one in each row or column, is clear. It is symmetric.
///
/// ```text
/// @***..     Bresenham's line to t is blocked,
/// ...#*t     but another straight line of cells is clear
/// ```
///
/// ```
/// # use delve_framework::prelude::*;
/// use delve_permissive::Digital;
///
/// let map = SightMap::from_fn(Size::new(5, 3), |pos| pos.x == 2);
/// let mut vision = Vision::new(Digital::default());
/// let view = vision.view(&map, Pos::new(0, 1), Range::circle(8));
/// assert!(view.contains(Pos::new(2, 1)) && !view.contains(Pos::new(3, 1)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Digital {
    bumps: Bumps,
    tracer: BeamTracer<Beam>,
}

/// The first edges of a quadrant's beam: along its diagonals, from the tips of the viewer's diamond.
const SOURCE: [Line; 2] = [
    Line { start: Pos::new(1, 0), step: Pos::new(-1, 1) },
    Line { start: Pos::new(CELL - 1, 0), step: Pos::new(1, 1) },
];

/// Keeps the lines that cross a row strictly within `gap`; false if there are none.
#[inline]
fn pass_through(beam: &mut Beam, bumps: &mut Bumps, depth: i32, gap: Span) -> bool {
    beam.narrow(bumps, Side::Left, Pos::new(gap.first * CELL + 1, depth * CELL))
        && beam.narrow(bumps, Side::Right, Pos::new((gap.last + 1) * CELL - 1, depth * CELL))
}

impl Advance<Beam> for Bumps {
    #[inline]
    fn advance(&mut self, row: Row, beam: Beam, mut pass: impl FnMut(Beam, bool)) -> Option<Span> {
        let (first, _) = beam.column(Side::Left, row.depth());
        let (last, _) = beam.column(Side::Right, row.depth());
        let seen = Span { first, last }.intersection(row.columns());
        for gap in row.gaps(seen) {
            let mut part = beam;
            let lit = pass_through(&mut part, self, row.depth(), gap);
            pass(part, lit);
        }
        (seen.first <= seen.last).then_some(seen)
    }
}

impl LosAlgorithm for Digital {
    /// Follows one beam: in each row it must take one of the two cells beside the line between the centres.
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        let octant = Octant::toward(from, to);
        let target = octant.target;
        let mut beam = self.bumps.start(SOURCE);
        for y in 1..=target.y {
            let left = target.x * y / target.y;
            let right = (target.x * y + target.y - 1) / target.y;
            let blocks = |x| i32::from(octant.is_obstacle(sight, Pos::new(x, y)));
            let gap = Span { first: left + blocks(left), last: right - blocks(right) };
            if gap.first > gap.last || !pass_through(&mut beam, &mut self.bumps, y, gap) {
                return false;
            }
        }
        true
    }

    fn compute_fov(&mut self, sight: &Sight, _: Pos, view: &mut Fov) {
        self.bumps.reserve(sight.window());
        let quadrant = self.bumps.start(SOURCE);
        self.tracer.mark(&mut self.bumps, quadrant, sight, view);
    }

    fn reads(&self) -> Reads {
        Reads::Reached
    }
}

pub fn plugin() -> Plugin {
    use Property::*;
    Plugin::los("digital", "From any point of a diamond to any point of another", |_| Ok(Digital::default())).claims([
        Symmetric,
        ExpansiveWalls,
        NoBlindCorners,
        ConnectedView,
        NoLeaks,
        Isotropic,
        Consistent,
    ])
}
