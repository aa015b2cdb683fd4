//! The part of a game's own map that one question needs, copied from a closure into the form that algorithms read.

mod bits;
mod rows;

use std::sync::OnceLock;

use bits::Bits;
use rows::Rows;

use super::{Opacity, Range, Reads, Sight, SightMap};
use crate::fault::Fault;
use crate::grid::{Pos, Rect, Size};

/// One viewer's surroundings, as a small map whose own top left cell is 0,0.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// Where the small map is in the world.
    pub cells: Rect,
    /// The viewer, on the small map.
    pub viewer: Pos,
    pub range: Range,
}

impl Placement {
    /// `None` if the viewer is out of bounds.
    ///
    /// The map reaches twice as far as the range. A compound looks back from the cells seen, and where the edges of
    /// the map are can change what they see.
    #[inline]
    #[track_caller]
    pub fn new(bounds: Rect, from: Pos, range: Range) -> Option<Self> {
        if !bounds.contains(from) {
            return None;
        }
        let reach = 2 * range.max_distance();
        let min = Pos::new(from.x.saturating_sub(reach), from.y.saturating_sub(reach));
        let max = Pos::new(from.x.saturating_add(reach), from.y.saturating_add(reach));
        let cells = Rect { min, max }.intersection(bounds);
        assert!(
            cells.min.distance(cells.max) < Size::MAX_SIDE,
            "the radius is {}, and in a world of more than {} cells a side it can be at most {}",
            range.radius,
            Size::MAX_SIDE,
            (Size::MAX_SIDE - 1) / 4,
        );
        Some(Self { cells, viewer: from - cells.min, range })
    }

    /// The cells of the small map within the greatest distance, and maybe some outside it.
    #[inline]
    pub fn window(self) -> Rect {
        Rect::around(self.viewer, self.range.max_distance())
    }
}

/// A small map on which everything blocks but the cells last read. So a question costs only what it reads.
#[derive(Debug)]
pub(super) struct Excerpt {
    size: Size,
    /// In reading order, and then [`bits::OVERREAD`] more.
    opacity: Vec<u8>,
    bits: Bits,
    /// A box round the cells last read.
    read: Option<Rect>,
}

impl Excerpt {
    pub fn new() -> Self {
        Self { size: Size::default(), opacity: Vec::new(), bits: Bits::default(), read: None }
    }

    /// Reads what an algorithm needs for the targets in a box of the small map, which has the viewer in it.
    #[inline]
    pub fn read<O: Opacity>(&mut self, place: Placement, targets: Rect, reads: Reads, mut cell: impl FnMut(Pos) -> O) {
        let Placement { cells, viewer, range } = place;
        let needed = match reads {
            Reads::Reached | Reads::Between => targets,
            Reads::Neighbours => targets.grown(1),
            Reads::Window => place.window().grown(1),
        };
        let needed = needed.intersection(cells.size().rect());
        self.start(cells.size(), needed);

        let rows = Rows { width: self.size.width as usize, viewer, needed };
        let opacity = move |pos| cell(cells.min + pos).opacity();
        let read = match reads {
            Reads::Reached => rows.read_reached(&mut self.opacity, range, opacity),
            Reads::Between => rows.read_all(&mut self.opacity, &|dy| range.half_width(dy), opacity),
            Reads::Neighbours => rows.read_all(&mut self.opacity, &|dy| range.half_width((dy - 1).max(0)) + 1, opacity),
            Reads::Window => rows.read_all(&mut self.opacity, &|_| Size::MAX_SIDE, opacity),
        };
        self.read = Some(read);
        self.bits.set_open(self.size, read, &self.opacity);
    }

    /// Makes every cell block again, on a map of this size, of which `needed` is about to be read.
    fn start(&mut self, size: Size, needed: Rect) {
        // Noted now, in case the closure panics.
        if let Some(read) = self.read.replace(needed) {
            let index = |pos| self.size.index(pos).expect("only cells of the map are read");
            self.opacity[index(read.min)..=index(read.max)].fill(SightMap::OPAQUE);
            self.bits.clear(self.size, read);
        }
        self.size = size;
        if self.opacity.len() < size.area() + bits::OVERREAD {
            self.opacity.resize(size.area() + bits::OVERREAD, SightMap::OPAQUE);
        }
        self.bits.fit(size);
    }

    /// What was last read, as an algorithm takes it.
    #[inline]
    pub fn sight<'a>(&'a self, place: Placement, fault: &'a OnceLock<Fault>) -> Sight<'a> {
        Sight {
            opacity: &self.opacity[..self.size.area()],
            open_rows: self.bits.rows(self.size),
            open_columns: self.bits.columns(self.size),
            viewer: place.viewer,
            max_distance: place.range.max_distance(),
            fault: Some(fault),
        }
    }
}
