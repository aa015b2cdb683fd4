//! How the algorithms lay a map out in a vector.

use crate::grid::{Pos, Size};

/// The cells of a map in reading order, with a border one cell wide, so that every cell has eight neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bordered {
    /// That of the map, without the border.
    pub size: Size,
}

impl Bordered {
    /// The number of cells, border included.
    pub fn len(self) -> usize {
        self.size.rect().grown(1).size().area()
    }

    /// The length of a row.
    #[inline]
    pub fn stride(self) -> usize {
        self.size.width as usize + 2
    }

    /// Where a cell of the map or its border is.
    #[inline]
    pub fn index(self, pos: Pos) -> usize {
        (pos.y + 1) as usize * self.stride() + (pos.x + 1) as usize
    }

    #[inline]
    pub fn pos(self, index: u32) -> Pos {
        let stride = self.stride() as u32;
        Pos::new((index % stride) as i32 - 1, (index / stride) as i32 - 1)
    }
}
