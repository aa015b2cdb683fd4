//! An algorithm's geometry in the form that the [nearest rows](crate::near) need.
//!
//! Each algorithm states its rules twice: as [`Optics`] for the far rows, and as a [`Geometry`] for the near ones. The
//! two must agree, since `has_los` goes by the optics alone.

use delve_framework::los::sweep::Optics;

use crate::slivers::CellPart;

/// The parts of a cell that stop light, and that light must reach.
pub struct Geometry {
    /// What a wall hides in the rows behind it.
    pub shadow: CellPart,
    /// Where light must fall for a floor to be seen.
    pub floor: CellPart,
    /// The same for a wall.
    pub wall: CellPart,
    /// What a wall gains from its neighbours.
    pub bevels: Bevels,
    /// Whether a line that grazes a shadow is lit.
    pub grazing: bool,
}

/// Parts of a wall that depend on the cells round it.
///
/// A lone wall is a diamond. Beside another wall, it fills out to the corners of its square:
///
/// ```text
///                behind
///              A . /\ . .        part     directions   shows the wall if       casts a shadow if
///              . /    \ .        far      A to B       behind is a wall,       behind is a wall
///     inside   B        D                              and inside is open
///              . \    / .        inner    B to C       inside is open          always
///              C . \/ . E        (wall)   C to D       always                  always
///                                outer    D to E       outside is a wall       never
///   @
/// ```
///
/// *Inside* is the next cell toward the axis, and *outside* the next away from it. From the viewer, A to E lie in that
/// order. B to D is the [`shadow`](Geometry::shadow) that every wall has.
pub struct Bevels {
    /// The corner A, which joins the wall to one behind it.
    pub far: CellPart,
    /// The near half of the side that faces the axis. A wall inside would cover it.
    pub inner: CellPart,
    /// The corner E, which joins the wall to one outside it. What lies behind it is in that wall's shadow already.
    pub outer: CellPart,
}

impl Bevels {
    pub const NONE: Self = Self { far: CellPart::NOTHING, inner: CellPart::NOTHING, outer: CellPart::NOTHING };
}

/// Optics that have a [`Geometry`].
pub trait HasGeometry: Optics + Default {
    const GEOMETRY: Geometry;
}
