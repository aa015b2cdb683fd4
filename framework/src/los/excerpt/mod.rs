//! The part of a game's own map that one question needs, copied from a closure into the form that algorithms read.
//!
//! Rows are read from the viewer's outward, and what is never read is taken to block. For [`Reads::Reached`], a row
//! starts from the open cells of the one before it and one more to either side, and goes on away from the viewer until
//! it meets a wall.
//!
//! ```text
//!     the map          what is read
//!   ..#######..          #######
//!   ..#..@..#..          #..@..#
//!   ..#####.###          #####.#
//!   ......#...#              #...#
//!   ......#####              #####
//! ```

mod bits;

use std::sync::OnceLock;

use bits::Bits;

use super::sweep::Span;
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

/// A small map on which everything blocks but the cells last read. So a question costs what it reads, whatever the size.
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

        let mut read = Rect::around(viewer, 0);
        // Reads a row, given the open cells of the one before it, and returns its own.
        let mut read_row = |y: i32, open_before: Span| {
            let distance = (y - viewer.y).abs();
            let half_width = match reads {
                Reads::Reached | Reads::Between => range.half_width(distance),
                Reads::Neighbours => range.half_width((distance - 1).max(0)) + 1,
                Reads::Window => Size::MAX_SIDE,
            };
            let in_range = Span { first: viewer.x - half_width, last: viewer.x + half_width };
            let limits = in_range.intersection(Span { first: needed.min.x, last: needed.max.x });
            let beside = Span { first: open_before.first - 1, last: open_before.last + 1 };
            let start = if reads == Reads::Reached { beside.intersection(limits) } else { limits };
            if start.first > start.last {
                return None;
            }
            let width = self.size.width as usize;
            let row = &mut self.opacity[y as usize * width..][..width];
            let span = read_outward(row, start, limits, viewer.x, |x| cell(cells.min + Pos::new(x, y)).opacity());
            read.min = Pos::new(read.min.x.min(span.first), read.min.y.min(y));
            read.max = Pos::new(read.max.x.max(span.last), read.max.y.max(y));
            if reads == Reads::Reached { open_part(row, span) } else { Some(span) }
        };

        // The viewer's own cell blocks nothing.
        let own = Span { first: viewer.x, last: viewer.x };
        let open = read_row(viewer.y, own).unwrap_or(own);
        let middle = Span { first: open.first.min(viewer.x), last: open.last.max(viewer.x) };
        for (step, rows) in [(-1, viewer.y - needed.min.y), (1, needed.max.y - viewer.y)] {
            (1..rows + 1).try_fold(middle, |open, distance| read_row(viewer.y + step * distance, open));
        }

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

/// Reads `start`, and goes on away from the column `viewer` up to a wall or the `limits`. Returns all that was read.
#[inline(always)]
fn read_outward(row: &mut [u8], start: Span, limits: Span, viewer: i32, mut opacity: impl FnMut(i32) -> u8) -> Span {
    let Span { mut first, mut last } = start;
    for (x, cell) in (first..).zip(&mut row[first as usize..last as usize + 1]) {
        *cell = opacity(x);
    }
    while first <= viewer && first > limits.first && row[first as usize] != SightMap::OPAQUE {
        first -= 1;
        row[first as usize] = opacity(first);
    }
    while last >= viewer && last < limits.last && row[last as usize] != SightMap::OPAQUE {
        last += 1;
        row[last as usize] = opacity(last);
    }
    Span { first, last }
}

/// From the first to the last open cell of `span`.
#[inline]
fn open_part(row: &[u8], span: Span) -> Option<Span> {
    let cells = &row[span.first as usize..span.last as usize + 1];
    let is_open = |&opacity: &u8| opacity != SightMap::OPAQUE;
    let first = span.first + cells.iter().position(is_open)? as i32;
    let last = span.first + cells.iter().rposition(is_open)? as i32;
    Some(Span { first, last })
}

#[cfg(test)]
mod tests {
    use crate::grid::{Grid, Pos, Size};
    use crate::los::{Line, Range, Vision};

    #[test]
    fn the_worked_example_holds() {
        let map = ["..#######..", "..#..@..#..", "..#####.###", "......#...#", "......#####"];
        let size = Size::new(11, 5);
        let mut read = Grid::new(size, ' ');
        Vision::new(Line).view_with(size, Pos::new(5, 1), Range::UNLIMITED, |pos| {
            read[pos] = map[pos.y as usize].as_bytes()[pos.x as usize].into();
            read[pos] == '#'
        });
        let read = Vec::from_iter(read.rows().map(String::from_iter));
        assert_eq!(read, ["  #######  ", "  #..@..#  ", "  #####.#  ", "      #...#", "      #####"]);
    }
}
