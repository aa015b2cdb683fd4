//! What a trial can show to be wrong.

use super::orientation::Orientation;
use super::trial::Method;
use crate::grid::Pos;
use crate::los::Property;

/// Something wrong with `cell` as viewed from `at`. Shrinking turns it into a counterexample.
pub(super) struct Violation {
    pub at: Pos,
    pub cell: Pos,
    pub reason: String,
    /// The answers that show it.
    pub observations: Vec<Observation>,
    /// Whether it lies in many cells together, so that an answer about one of them shows little.
    pub is_regional: bool,
}

/// What an algorithm said of one cell. The cells are given as on the trial's map before the turn.
#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub turn: Orientation,
    pub method: Method,
    pub at: Pos,
    pub cell: Pos,
    pub seen: bool,
}

impl Violation {
    /// The violation is in the cell of the first observation.
    pub fn new(reason: String, observations: Vec<Observation>) -> Self {
        let Observation { at, cell, .. } = observations[0];
        Self { at, cell, reason, observations, is_regional: false }
    }
}

impl Observation {
    pub fn new(method: Method, at: Pos, cell: Pos, seen: bool) -> Self {
        Self { turn: Orientation::UNTURNED, method, at, cell, seen }
    }
}

/// Whether a property is of the shape of a view or a shadow, which takes many answers of `has_los` to tell.
pub(super) fn is_regional(property: Property) -> bool {
    matches!(property, Property::ConnectedView | Property::ConnectedShadows | Property::ExpandingShadows)
}
