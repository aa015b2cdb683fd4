//! Every second row and column: where rooms and tunnels go if they are never to run along each other's walls.

use super::Blueprint;
use crate::Rng;
use crate::grid::{Pos, Rect, Sides, Size};

/// The crossings of every second row and column of a level's interior, counted from 0,0.
///
/// ```text
/// #######
/// #o.o#o#    Whatever starts and ends on crossings
/// ###.#.#    leaves a whole wall between itself
/// #o.o.o#    and its neighbours.
/// #######
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    origin: Pos,
    size: Size,
}

impl Lattice {
    /// The lattice of a level. An even side leaves a row or column to spare, at either end by chance.
    pub fn new(level: &Blueprint, rng: &mut Rng) -> Self {
        let Sides { width, height } = *level.size();
        let spare = |side: i32| 1 - side % 2;
        let origin = Pos::new(rng.range(1..=1 + spare(width)), rng.range(1..=1 + spare(height)));
        Self { origin, size: Size::new((width - 1) / 2, (height - 1) / 2) }
    }

    /// The number of crossings across and down.
    #[inline]
    #[must_use]
    pub fn size(self) -> Size {
        self.size
    }

    /// The level's cell at a crossing.
    #[inline]
    #[must_use]
    pub fn cell(self, crossing: Pos) -> Pos {
        self.origin + crossing * 2
    }

    /// The level's cells within a box of crossings.
    #[must_use]
    pub fn cells(self, crossings: Rect) -> Rect {
        Rect { min: self.cell(crossings.min), max: self.cell(crossings.max) }
    }
}
