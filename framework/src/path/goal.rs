//! What a distance map leads to.

use crate::grid::Pos;

/// A goal of a [`DistanceMap`](super::DistanceMap). A [`Pos`] converts to one that starts at 0, and a `(Pos, i32)` to one
/// with that value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    /// Where it is.
    pub pos: Pos,
    /// The distance that it starts at, counted as prices are. A goal at -10 is worth a way that costs 10 more.
    pub value: i32,
}

impl From<Pos> for Goal {
    fn from(pos: Pos) -> Self {
        Self { pos, value: 0 }
    }
}

impl From<(Pos, i32)> for Goal {
    fn from((pos, value): (Pos, i32)) -> Self {
        Self { pos, value }
    }
}

impl<G: Copy + Into<Self>> From<&G> for Goal {
    fn from(goal: &G) -> Self {
        (*goal).into()
    }
}
