//! The `recursive` algorithm.

use delve_framework::los::sweep::{Beam, Optics, Row, Slope, Span};
use delve_framework::prelude::*;

use crate::caster::{Shadowcaster, forward_to_caster};
use crate::geometry::{Bevels, Geometry, HasGeometry};
use crate::slivers::CellPart;

/// Björn Bergström's recursive shadowcasting.
///
/// A cell is seen when any part of its square is lit from the viewer's centre. Sight is not symmetric.
///
/// ```text
///         *--+
///         |##|     a wall's shadow lies between the lines through its starred corners
///         +--*
///   @
/// ```
///
/// A wall is its whole square, and as in the original it shades only the rows behind it, never its own. A line that
/// grazes a square is clear, and shows the cells that it touches. So diagonal walls let one line through.
///
/// ```
/// # use delve_framework::prelude::*;
/// use delve_shadowcast::Recursive;
///
/// let map = SightMap::from_fn(Size::new(5, 3), |pos| pos.x == 2);
/// let mut vision = Vision::new(Recursive::default());
/// let view = vision.view(&map, Pos::new(0, 1), Range::circle(8));
/// assert!(view.contains(Pos::new(2, 1)) && !view.contains(Pos::new(3, 1)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Recursive(Shadowcaster<Squares>);

forward_to_caster!(Recursive);

/// Walls and floors alike are whole squares.
#[derive(Clone, Debug, Default)]
pub struct Squares;

impl HasGeometry for Squares {
    const GEOMETRY: Geometry = {
        let square = CellPart::between((-2, 2), (2, -2));
        // A line that grazes a square is not stopped by it, and yet shows it.
        let shadow = square.widened(-1, -1);
        let target = square.widened(1, 1);
        Geometry { shadow, floor: target, wall: target, bevels: Bevels::NONE, grazing: true }
    };
}

impl Optics for Squares {
    const OVERLAPS: bool = false;

    #[inline]
    fn touched(&self, row: Row, Beam { low, high }: Beam) -> Span {
        // An edge reaches farthest where it leaves the row if it leans outward, and otherwise where it enters.
        let depth_halves = 2 * row.depth();
        let span = Span { first: low.column(depth_halves - low.side()), last: high.column(depth_halves + high.side()) };
        // A diagonal grazes cells of the next quadrant.
        span.intersection(Span { first: -row.depth(), last: row.depth() })
    }

    #[inline]
    fn through(&self, row: Row, gap: Span) -> Beam {
        // The gap ends at the low side of a wall. If that side is above column 0, it faces the viewer and its far
        // corner cuts the light off. Otherwise it faces away, and its near corner does.
        let corner = |side_halves: i32| {
            // 1 for the far corner and -1 for the near. This is `signum` without the case of 0, where no side lies:
            // the shift gives 0 or -1, and the `| 1` turns 0 into 1.
            let far_or_near = (side_halves >> 31) | 1;
            Slope::through(side_halves, 2 * row.depth() + far_or_near)
        };
        // The gap's start is the mirror image of its end.
        Beam::spanning(-corner(1 - 2 * gap.first), corner(2 * gap.last + 1))
    }
}

pub fn plugin() -> Plugin {
    use Property::*;
    Plugin::los("recursive", "Björn Bergström's recursive shadowcasting, past square walls", |_| {
        Ok(Recursive::default())
    })
    .claims([ExpansiveWalls, ExpandingShadows, NoBlindCorners, ConnectedView, NoLeaks, Isotropic, Consistent])
}
