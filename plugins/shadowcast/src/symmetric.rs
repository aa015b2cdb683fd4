//! Albert Ford's "Symmetric Shadowcasting", cell for cell.
//!
//! Between floors, sight is symmetric: a floor is seen when light from the viewer's centre reaches its centre. A wall
//! is seen when light reaches any part of its diamond, so a room shows all its walls.
//!
//! ```text
//! .....
//! ...
//! @#          the shadow of a pillar widens with distance
//! ...
//! .....
//! ```
//!
//! A wall is the diamond that joins the middles of its cell's sides. A line that grazes diamonds on one side is clear;
//! one that grazes them on both sides is blocked. Diagonal walls let a cone through.

use std::hint::select_unpredictable;

use delve_framework::los::sweep::{Beam, Optics, Row, Span};
use delve_framework::prelude::*;

use crate::diamond::Diamond;
use crate::geometry::{Geometry, HasGeometry};
use crate::slivers::CellPart;

/// Light spreads as it does past [`Diamond`] walls, and shows fewer floors.
#[derive(Debug, Default)]
pub struct Symmetric;

impl HasGeometry for Symmetric {
    const GEOMETRY: Geometry = Geometry { floor: CellPart::between((0, 0), (0, 0)).widened(1, 1), ..Diamond::GEOMETRY };
}

impl Optics for Symmetric {
    const OVERLAPS: bool = Diamond::OVERLAPS;

    #[inline]
    fn touched(&self, row: Row, beam: Beam) -> Span {
        Diamond.touched(row, beam)
    }

    #[inline]
    fn through(&self, row: Row, gap: Span) -> Beam {
        Diamond.through(row, gap)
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
        Diamond.toward(row, column)
    }
}

pub fn plugin() -> Plugin {
    use Property::*;
    Plugin::los("shadowcast", "Albert Ford's symmetric shadowcasting", |_| Ok(crate::shadowcast())).claims([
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
