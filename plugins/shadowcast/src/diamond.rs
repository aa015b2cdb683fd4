//! The `diamond` algorithm.

use delve_framework::los::sweep::{Beam, Optics, Row, Slope, Span};
use delve_framework::prelude::*;

use crate::caster::{Shadowcaster, forward_to_caster};
use crate::geometry::{Bevels, Geometry, HasGeometry};
use crate::slivers::CellPart;

/// Diamond walls, as Adam Milazzo describes them in "Roguelike Vision Algorithms".
///
/// A cell is seen when light from the viewer's centre reaches any part of its diamond. That shows all that
/// [`Shadowcast`](crate::Shadowcast) does and the floors at the rim of each shadow too, so it is not symmetric.
///
/// ```text
///   /\      a wall, like a target, is the diamond that joins the middles of its cell's sides
///  <  >
///   \/
/// ```
///
/// A line that grazes a diamond is blocked: light must have some width. Diagonal walls let a cone through.
///
/// ```
/// # use delve_framework::prelude::*;
/// use delve_shadowcast::Diamond;
///
/// let map = SightMap::from_fn(Size::new(5, 3), |pos| pos.x == 2);
/// let mut vision = Vision::new(Diamond::default());
/// let view = vision.view(&map, Pos::new(0, 1), Range::circle(8));
/// assert!(view.contains(Pos::new(2, 1)) && !view.contains(Pos::new(3, 1)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Diamond(Shadowcaster<Diamonds>);

forward_to_caster!(Diamond);

/// Within a quadrant, a diamond hides just what the line between its left and right tips does.
#[derive(Clone, Debug, Default)]
pub struct Diamonds;

impl HasGeometry for Diamonds {
    const GEOMETRY: Geometry = {
        let tips = CellPart::between((-2, 0), (2, 0));
        Geometry { shadow: tips, floor: tips, wall: tips, bevels: Bevels::NONE, grazing: false }
    };
}

impl Optics for Diamonds {
    const OVERLAPS: bool = false;

    #[inline]
    fn touched(&self, row: Row, beam: Beam) -> Span {
        beam.columns(row.depth())
    }

    #[inline]
    fn through(&self, row: Row, gap: Span) -> Beam {
        let tip = |across| Slope::through(across, 2 * row.depth());
        Beam::between(tip(2 * gap.first - 1), tip(2 * gap.last + 1))
    }

    #[inline]
    fn toward(&self, row: Row, column: i32) -> Beam {
        self.through(row, Span { first: column, last: column })
    }
}

pub fn plugin() -> Plugin {
    use Property::*;
    Plugin::los("diamond", "From the viewer's centre to any part of a diamond, past diamond walls", |_| {
        Ok(Diamond::default())
    })
    .claims([ExpansiveWalls, ExpandingShadows, NoBlindCorners, ConnectedView, NoLeaks, Isotropic, Consistent])
}
