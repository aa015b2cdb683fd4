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
pub struct Bevels {
    /// Is there, and casts a shadow, when the cell behind blocks.
    pub far: CellPart,
    /// Can be seen, as `far` can, only when the next cell toward the axis is open.
    pub inner: CellPart,
    /// Is there when the next cell away from the axis blocks.
    pub outer: CellPart,
}

impl Bevels {
    pub const NONE: Self = Self { far: CellPart::NOTHING, inner: CellPart::NOTHING, outer: CellPart::NOTHING };
}

/// Optics that have a [`Geometry`].
pub trait HasGeometry: Optics + Default {
    const GEOMETRY: Geometry;
}
