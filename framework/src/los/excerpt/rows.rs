//! Asking a closure about the cells that light could get to, and about few others.
//!
//! Rows are read from the viewer's outward. A row starts from the open cells of the one before it and one more to
//! either side, and goes on away from the viewer until it meets a wall.
//!
//! ```text
//!     the map          what is read
//!   ..#######..          #######
//!   ..#..@..#..          #..@..#
//!   ..#####.###          #####.#
//!   ......#...#              #...#
//!   ......#####              #####
//! ```
//!
//! The reading functions are never inlined. As an argument, `map` is known not to overlap what the closure reads, so
//! that the closure's own work can move out of the loops.

use crate::grid::{Pos, Rect};
use crate::los::sweep::Span;
use crate::los::{Range, SightMap};

/// Which cells may be read into a map, which is a byte for each cell in reading order.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    /// The map's width.
    pub width: usize,
    pub viewer: Pos,
    /// No cell outside this is read. It has the viewer in it.
    pub needed: Rect,
}

impl Rows {
    /// Reads `half_width(distance)` columns to either side in the row at each distance. Returns a box round them.
    #[inline(never)]
    pub fn read_all(self, map: &mut [u8], half_width: &dyn Fn(i32) -> i32, mut opacity: impl FnMut(Pos) -> u8) -> Rect {
        for y in self.needed.min.y..self.needed.max.y + 1 {
            let span = self.limits(half_width((y - self.viewer.y).abs()));
            read_span(self.row(map, y), span, |x| opacity(Pos::new(x, y)));
        }
        self.needed
    }

    /// Reads the cells in range that light could get to. Returns a box round them.
    #[inline(never)]
    pub fn read_reached(self, map: &mut [u8], range: Range, mut opacity: impl FnMut(Pos) -> u8) -> Rect {
        let Self { viewer, needed, .. } = self;
        let mut read = Rect::around(viewer, 0);
        // The viewer's own cell blocks nothing.
        let mut middle = Span { first: viewer.x, last: viewer.x };
        // From the viewer's row upward, and then from the next one downward.
        for (step, nearest, farthest) in [(-1, 0, viewer.y - needed.min.y), (1, 1, needed.max.y - viewer.y)] {
            let mut open = middle;
            for distance in nearest..farthest + 1 {
                let limits = self.limits(range.half_width(distance));
                let start = Span { first: open.first - 1, last: open.last + 1 }.intersection(limits);
                if start.first > start.last {
                    break;
                }
                let y = viewer.y + step * distance;
                let row = self.row(map, y);
                let span = read_outward(row, start, limits, viewer.x, |x| opacity(Pos::new(x, y)));
                read.min = Pos::new(read.min.x.min(span.first), read.min.y.min(y));
                read.max = Pos::new(read.max.x.max(span.last), read.max.y.max(y));
                open = open_part(row, span);
                if distance == 0 {
                    middle = Span { first: open.first.min(viewer.x), last: open.last.max(viewer.x) };
                    open = middle;
                } else if open.first > open.last {
                    break;
                }
            }
        }
        read
    }

    /// The needed columns that are at most `half_width` from the viewer's.
    #[inline]
    fn limits(self, half_width: i32) -> Span {
        let needed = Span { first: self.needed.min.x, last: self.needed.max.x };
        Span { first: self.viewer.x - half_width, last: self.viewer.x + half_width }.intersection(needed)
    }

    #[inline]
    fn row(self, map: &mut [u8], y: i32) -> &mut [u8] {
        &mut map[y as usize * self.width..][..self.width]
    }
}

#[inline(always)]
fn read_span(row: &mut [u8], Span { first, last }: Span, mut opacity: impl FnMut(i32) -> u8) {
    for (x, cell) in (first..last + 1).zip(&mut row[first as usize..(last + 1) as usize]) {
        *cell = opacity(x);
    }
}

/// Reads `start`, and goes on away from the column `viewer` up to a wall or the `limits`. Returns all that was read.
#[inline(always)]
fn read_outward(row: &mut [u8], start: Span, limits: Span, viewer: i32, mut opacity: impl FnMut(i32) -> u8) -> Span {
    read_span(row, start, &mut opacity);
    let Span { mut first, mut last } = start;
    while first > limits.first && first <= viewer && row[first as usize] != SightMap::OPAQUE {
        first -= 1;
        row[first as usize] = opacity(first);
    }
    while last < limits.last && last >= viewer && row[last as usize] != SightMap::OPAQUE {
        last += 1;
        row[last as usize] = opacity(last);
    }
    Span { first, last }
}

/// `span` without the walls at its ends. It may be empty.
#[inline]
fn open_part(row: &[u8], Span { mut first, mut last }: Span) -> Span {
    while first <= last && row[first as usize] == SightMap::OPAQUE {
        first += 1;
    }
    while first < last && row[last as usize] == SightMap::OPAQUE {
        last -= 1;
    }
    Span { first, last }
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
