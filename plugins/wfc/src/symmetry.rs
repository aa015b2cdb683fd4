//! The mirrored and turned images of a sample.

use delve_framework::prelude::*;

/// Which images of a sample are learnt besides the sample itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    /// None: north stays north, and east stays east.
    None,
    /// Mirrored left to right and top to bottom. What is wide stays wide, which suits a terminal's tall cells.
    #[default]
    Mirror,
    /// Mirrored and turned: all eight. A sample whose grid is not square cannot be turned, and is only mirrored.
    All,
}

/// One of the eight ways to lay a square on itself. Its bits say: mirror x, mirror y, swap the two.
#[derive(Clone, Copy)]
pub(crate) struct Image(u8);

impl Symmetry {
    pub(crate) fn images(self, grid: Size) -> impl Iterator<Item = Image> {
        let count = match self {
            Self::None => 1,
            Self::All if grid.width == grid.height => 8,
            Self::Mirror | Self::All => 4,
        };
        (0..count).map(Image)
    }
}

impl Image {
    /// Where a cell goes, in a box from the origin to `last`.
    pub fn of(self, pos: Pos, last: Pos) -> Pos {
        let x = if self.0 & 1 == 0 { pos.x } else { last.x - pos.x };
        let y = if self.0 & 2 == 0 { pos.y } else { last.y - pos.y };
        if self.0 & 4 == 0 { Pos::new(x, y) } else { Pos::new(y, x) }
    }
}
