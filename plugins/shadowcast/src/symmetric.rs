//! The `shadowcast` algorithm.

use std::hint::select_unpredictable;

use delve_framework::los::sweep::{Beam, Optics, Row, Span};
use delve_framework::prelude::*;

use crate::caster::{Shadowcaster, forward_to_caster};
use crate::diamond::Diamonds;
use crate::geometry::{Geometry, HasGeometry};
use crate::slivers::CellPart;

/// Albert Ford's "Symmetric Shadowcasting", cell for cell.
///
/// Between floors, sight is symmetric: a floor is seen when light from the viewer's centre reaches its centre. A wall
/// is seen when light reaches any part of its diamond, so a room shows all its walls.
///
/// ```text
/// .....
/// ...
/// @#          the shadow of a pillar widens with distance
/// ...
/// .....
/// ```
///
/// A wall is the diamond that joins the middles of its cell's sides. A line that grazes diamonds on one side is clear;
/// one that grazes them on both sides is blocked. Diagonal walls let a cone through.
///
/// ```
/// # use delve_framework::prelude::*;
/// use delve_shadowcast::Shadowcast;
///
/// let map = SightMap::from_fn(Size::new(5, 3), |pos| pos.x == 2);
/// let mut vision = Vision::new(Shadowcast::default());
/// let view = vision.view(&map, Pos::new(0, 1), Range::circle(8));
/// assert!(view.contains(Pos::new(2, 1)) && !view.contains(Pos::new(3, 1)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Shadowcast(Shadowcaster<Symmetric>);

forward_to_caster!(Shadowcast);

/// Light spreads as it does past [`Diamonds`] walls, and shows fewer floors.
#[derive(Clone, Debug, Default)]
pub struct Symmetric;

impl HasGeometry for Symmetric {
    const GEOMETRY: Geometry =
        Geometry { floor: CellPart::between((0, 0), (0, 0)).widened(1, 1), ..Diamonds::GEOMETRY };
}

impl Optics for Symmetric {
    const OVERLAPS: bool = Diamonds::OVERLAPS;

    #[inline]
    fn touched(&self, row: Row, beam: Beam) -> Span {
        Diamonds.touched(row, beam)
    }

    #[inline]
    fn through(&self, row: Row, gap: Span) -> Beam {
        Diamonds.through(row, gap)
    }

    #[inline]
    fn seen(&self, row: Row, beam: Beam, touched: Span, open: [bool; 2]) -> Span {
        let centres = beam.centres(row.depth());
        Span {
            first: select_unpredictable(open[0], centres.first, touched.first),
            last: select_unpredictable(open[1], centres.last, touched.last),
        }
    }

    #[inline]
    fn toward(&self, row: Row, column: i32) -> Beam {
        Diamonds.toward(row, column)
    }
}

pub fn plugin() -> Plugin {
    use Property::*;
    Plugin::los("shadowcast", "Albert Ford's symmetric shadowcasting", |_| Ok(Shadowcast::default())).claims([
        Symmetric,
        ExpansiveWalls,
        ExpandingShadows,
        NoBlindCorners,
        ConnectedShadows,
        NoLeaks,
        Isotropic,
        Consistent,
    ])
}
