//! The `beveled` algorithm.

use std::hint::select_unpredictable;

use delve_framework::los::Reads;
use delve_framework::los::sweep::{Beam, Optics, Row, Slope, Span};
use delve_framework::prelude::*;

use crate::caster::Shadowcaster;
use crate::diamond::Diamonds;
use crate::geometry::{Bevels, Geometry, HasGeometry};
use crate::recursive::Squares;
use crate::slivers::CellPart;
use crate::symmetric::Symmetric;

/// Adam Milazzo's beveled walls, from "Roguelike Vision Algorithms".
///
/// A floor is seen when light from the viewer's centre reaches its inner square, which is half as wide as the cell.
/// A wall is seen when light reaches any part of it. [`symmetric`](Self::symmetric) sees a floor by its centre instead.
///
/// ```text
///   /\     /--+--\     a wall is its square, less each corner that has open cells on both its sides:
///   \/     \--+--/     a lone pillar, and two walls side by side
/// ```
///
/// A line that grazes a wall is blocked: light must have some width. Light that ends on the seam between two walls
/// shows both, which is how a room shows its corners. Diagonal walls let a cone through.
///
/// ```
/// # use delve_framework::prelude::*;
/// use delve_shadowcast::Beveled;
///
/// let map = SightMap::from_fn(Size::new(5, 3), |pos| pos.x == 2);
/// let mut vision = Vision::new(Beveled::default());
/// let view = vision.view(&map, Pos::new(0, 1), Range::circle(8));
/// assert!(view.contains(Pos::new(2, 1)) && !view.contains(Pos::new(3, 1)));
/// ```
#[derive(Clone, Debug)]
pub struct Beveled(Floors);

/// What part of a floor light must reach.
#[derive(Clone, Debug)]
enum Floors {
    InnerSquare(Shadowcaster<BeveledWalls<false>>),
    Centre(Shadowcaster<BeveledWalls<true>>),
}

impl Beveled {
    /// The variant that sees a floor by its centre, which makes sight symmetric between floors.
    #[must_use]
    pub fn symmetric() -> Self {
        Self(Floors::Centre(Shadowcaster::default()))
    }
}

impl Default for Beveled {
    fn default() -> Self {
        Self(Floors::InnerSquare(Shadowcaster::default()))
    }
}

impl LosAlgorithm for Beveled {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        match &mut self.0 {
            Floors::InnerSquare(caster) => caster.has_los(sight, from, to),
            Floors::Centre(caster) => caster.has_los(sight, from, to),
        }
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        match &mut self.0 {
            Floors::InnerSquare(caster) => caster.compute_fov(sight, from, view),
            Floors::Centre(caster) => caster.compute_fov(sight, from, view),
        }
    }

    /// The corners of a wall at the edge of the range depend on the cells just past it.
    fn reads(&self) -> Reads {
        Reads::Neighbours
    }
}

#[derive(Clone, Debug, Default)]
struct BeveledWalls<const SYMMETRIC: bool>;

impl<const SYMMETRIC: bool> HasGeometry for BeveledWalls<SYMMETRIC> {
    const GEOMETRY: Geometry = Geometry {
        floor: if SYMMETRIC { Symmetric::GEOMETRY.floor } else { CellPart::between((-1, 1), (1, -1)) },
        // From the seam with the inner neighbour to the outer tip.
        wall: CellPart::between((-2, -2), (2, 0)).widened(1, 0),
        bevels: Bevels {
            far: CellPart::between((-2, 2), (-2, 0)),
            inner: CellPart::between((-2, 0), (-2, -2)),
            outer: CellPart::between((2, 0), (2, -2)),
        },
        ..Diamonds::GEOMETRY
    };
}

impl<const SYMMETRIC: bool> Optics for BeveledWalls<SYMMETRIC> {
    #[inline]
    fn touched(&self, row: Row, beam: Beam) -> Span {
        Squares.touched(row, beam)
    }

    #[inline(always)]
    fn through(&self, row: Row, gap: Span) -> Beam {
        let low = -MirroredRow::<-1>(row).shadow_start(1 - gap.first);
        let high = MirroredRow::<1>(row).shadow_start(gap.last + 1);
        Beam::between(low, high)
    }

    #[inline(always)]
    fn seen(&self, row: Row, beam: Beam, Span { first, last }: Span, open: [bool; 2]) -> Span {
        let floors = if SYMMETRIC {
            beam.centres(row.depth())
        } else {
            Span { first: -last_inner_square(row, -beam.low), last: last_inner_square(row, beam.high) }
        };
        Span {
            first: if open[0] { floors.first } else { -MirroredRow::<-1>(row).last_wall(-beam.low, -first) },
            last: if open[1] { floors.last } else { MirroredRow::<1>(row).last_wall(beam.high, last) },
        }
    }
}

/// The highest cell whose inner square a beam with this high `edge` reaches.
#[inline]
fn last_inner_square(row: Row, edge: Slope) -> i32 {
    // In quarter cells, the inner square of column `n` begins at `4 * n - 1`.
    (edge.across(4 * row.depth() + edge.side()) + 1) >> 2
}

/// A row with its columns multiplied by `SIGN`. The rules are written for a beam's high edge, where `SIGN` is 1. With
/// -1 the row is mirrored, and the same rules serve for the low edge.
#[derive(Clone, Copy)]
struct MirroredRow<'a, const SIGN: i32>(Row<'a>);

impl<const SIGN: i32> MirroredRow<'_, SIGN> {
    /// The low edge of the shadow of a wall that has an open cell below it. Only a far corner can stick out past the
    /// tip: a near one that is not beveled is hidden by the wall in front.
    #[inline(always)]
    fn shadow_start(self, wall: i32) -> Slope {
        let far_corner = (wall > 0) & self.0.behind().blocks(SIGN * wall) & self.0.blocks(SIGN * wall);
        Slope::through(2 * wall - 1, 2 * self.0.depth() + i32::from(far_corner))
    }

    /// The highest cell seen, when the last square that the `edge` touches is this `wall`.
    #[inline(always)]
    fn last_wall(self, edge: Slope, wall: i32) -> i32 {
        let reaches_seam = edge.nudged(2).column(2 * self.0.depth() - 1) >= wall;
        let reaches_bevel = edge > self.shadow_start(wall);
        let follows_wall = self.0.blocks(SIGN * (wall - 1));
        let strikes = select_unpredictable(follows_wall, reaches_seam, reaches_bevel);
        wall - i32::from(!strikes)
    }
}

pub fn plugin() -> Plugin {
    use Property::*;
    Plugin::los("beveled", "Adam Milazzo's: walls lose the corners that face open floor", |setup| {
        Ok(if setup.flag("symmetric") { Beveled::symmetric() } else { Beveled::default() })
    })
    .param(Param::flag("symmetric", "See floors by their centres, which makes sight symmetric", false))
    .claims([ExpansiveWalls, ExpandingShadows, NoBlindCorners, NoLeaks, Isotropic, Consistent])
}
