//! The eight ways to turn and mirror a map.

use crate::grid::{Pos, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Orientation {
    pub name: &'static str,
    mirror_x: bool,
    mirror_y: bool,
    /// Applied after the mirrors.
    transpose: bool,
}

impl Orientation {
    pub const UNTURNED: Self = Self::new("as it is", false, false, false);

    /// The first changes nothing.
    pub const ALL: [Self; 8] = [
        Self::UNTURNED,
        Self::new("mirrored left to right", true, false, false),
        Self::new("mirrored top to bottom", false, true, false),
        Self::new("turned half round", true, true, false),
        Self::new("transposed", false, false, true),
        Self::new("turned left", true, false, true),
        Self::new("turned right", false, true, true),
        Self::new("transposed and turned half round", true, true, true),
    ];

    pub const QUARTER_TURNS: [Self; 4] = [Self::UNTURNED, Self::ALL[3], Self::ALL[5], Self::ALL[6]];

    const fn new(name: &'static str, mirror_x: bool, mirror_y: bool, transpose: bool) -> Self {
        Self { name, mirror_x, mirror_y, transpose }
    }

    /// Where a cell of a map of `size` ends up.
    pub fn pos(self, size: Size, pos: Pos) -> Pos {
        let x = if self.mirror_x { size.width - 1 - pos.x } else { pos.x };
        let y = if self.mirror_y { size.height - 1 - pos.y } else { pos.y };
        if self.transpose { Pos::new(y, x) } else { Pos::new(x, y) }
    }

    /// The cell of a map of `size` that ends up at `pos`.
    pub fn undo(self, size: Size, pos: Pos) -> Pos {
        let untransposed = if self.transpose { pos.transposed() } else { pos };
        Self { transpose: false, ..self }.pos(size, untransposed)
    }

    pub fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }
}
