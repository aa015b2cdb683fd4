//! The `bresenham` algorithm.
//!
//! Neighbouring rays visit the same or neighbouring cells, so they are followed in bundles, as the beams of a
//! [`Sweep`] whose edges are always rays.

use super::fov::first_bits;
use super::sweep::{Beam, Optics, Row, Slope, Span, Sweep};
use super::{Fov, LosAlgorithm, Reads, Sight};
use crate::grid::{Pos, Rect};

/// Ray casting, as in libtcod's `FOV_BASIC` by Jice, on Jack Bresenham's lines.
///
/// A ray goes to every cell on the edge of the window, and lights the cells up to and including its first blocker.
/// The window is the part of the map within the greatest distance, so the rays change with the radius.
///
/// ```text
/// #####+++#     the rays skip some walls (+) that they meet at a shallow angle;
/// @........     a wall is filled in when a seen floor touches it from the viewer's side
/// ```
///
/// A wall is its whole cell and blocks only a ray that visits it, so a ray passes between diagonal walls. A ray exactly
/// between two cells visits the one nearer the axis. Sight is not symmetric.
///
/// ```
/// # use delve_framework::prelude::*;
/// use delve_framework::los::Bresenham;
///
/// let map = SightMap::from_fn(Size::new(5, 3), |pos| pos.x == 2);
/// let mut vision = Vision::new(Bresenham::default());
/// let view = vision.view(&map, Pos::new(0, 1), Range::circle(8));
/// assert!(view.contains(Pos::new(2, 1)) && !view.contains(Pos::new(3, 1)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Bresenham {
    rays: Sweep<Rays>,
    raw_walls: bool,
}

impl Bresenham {
    /// The variant that leaves the gaps in walls.
    #[must_use]
    pub fn with_raw_walls() -> Self {
        Self { raw_walls: true, ..Self::default() }
    }
}

impl LosAlgorithm for Bresenham {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        if self.rays.has_los(sight, from, to) {
            return true;
        }
        if self.raw_walls || !sight.blocks(to) {
            return false;
        }
        // A wall that the rays skipped is seen if a floor next to it, on the viewer's side, is.
        let back = (from - to).signum();
        let nearer = [back, Pos::new(back.x, 0), Pos::new(0, back.y)].map(|step| to + step);
        nearer.into_iter().any(|floor| !sight.blocks(floor) && self.rays.has_los(sight, from, floor))
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.rays.compute_fov(sight, from, view);
        if !self.raw_walls {
            fill_walls(sight, from, view);
        }
    }

    fn reads(&self) -> Reads {
        Reads::Reached
    }
}

/// Marks the walls that are one step outward from a seen floor: along the row, the column or both.
///
/// It takes 64 cells of a row at a time, from the viewer's row outward. A wall is filled in if the seen floors of its
/// own row reach it, or those of the row before:
///
/// ```text
/// #+++++++#     the next row: the walls (+) above `reached`
/// #+..@..+#     the viewer's row
/// 001111100     its `floors`
/// 011111110     `reached`: those, and one step outward
/// ```
fn fill_walls(sight: &Sight, from: Pos, view: &mut Fov) {
    let window = view.window();
    let seen = view.bounds();
    let cells = seen.grown(1).intersection(window);
    let height = window.size().height as usize;
    for strip in (cells.min.x - window.min.x) >> 6..((cells.max.x - window.min.x) >> 6) + 1 {
        let left = window.min.x + strip * 64;
        // The viewer's own column is on both sides.
        let west = first_bits(from.x - left + 1);
        let east = !first_bits(from.x - left);
        let inside = first_bits(window.max.x - left + 1);
        // Floors in the next strip toward the viewer reach one cell into this one.
        let neighbour = match from.x - left {
            ..0 => Some((left - 1, 1)),
            64.. => Some((left + 64, 1 << 63)),
            _ => None,
        };
        // Fills one row, and returns the cells that its seen floors reach: themselves, and one step outward. `nearer`
        // is the same from the row before.
        let mut fill = |y: i32, nearer: u64| {
            let entering = match neighbour {
                Some((x, bit)) if view.contains(Pos::new(x, y)) && !sight.blocks(Pos::new(x, y)) => bit,
                _ => 0,
            };
            let open = sight.open_rows().bits(Pos::new(left, y));
            let word = &mut view.words_mut()[strip as usize * height + (y - window.min.y) as usize];
            let floors = *word & open;
            let reached = floors | (floors & west) >> 1 | (floors & east) << 1 | entering;
            *word |= (reached | nearer) & !open & inside;
            reached
        };
        let middle = fill(from.y, 0);
        let mut nearer = middle;
        for y in (cells.min.y..from.y).rev() {
            nearer = fill(y, nearer);
        }
        nearer = middle;
        for y in from.y + 1..cells.max.y + 1 {
            nearer = fill(y, nearer);
        }
    }
    view.grow_bounds(Rect { min: cells.min - window.min, max: cells.max - window.min });
}

/// A quadrant's rays end on its last row, or where the map is too narrow for that, on the side of the window.
#[derive(Clone, Debug, Default)]
struct Rays;

impl Optics for Rays {
    const OVERLAPS: bool = false;

    #[inline]
    fn touched(&self, row: Row, beam: Beam) -> Span {
        beam.columns(row.depth())
    }

    #[inline(always)]
    fn through(&self, row: Row, gap: Span) -> Beam {
        rays_within(row, gap)
    }

    /// A beam whose rays have all ended on the side of the window shows no more of that side.
    #[inline]
    fn seen(&self, row: Row, beam: Beam, Span { first, last }: Span, _: [bool; 2]) -> Span {
        let sides = row.columns();
        let depth = row.depth();
        let ended_high = first == sides.last && beam.low > Slope::through(first, depth);
        let ended_low = last == sides.first && beam.high < Slope::through(last, depth);
        Span { first: first + i32::from(ended_high), last: last - i32::from(ended_low) }
    }

    #[inline]
    fn toward(&self, row: Row, column: i32) -> Beam {
        rays_within(row, Span { first: column, last: column })
    }
}

/// From the lowest to the highest ray that visits `span`.
#[inline(always)]
fn rays_within(row: Row, span: Span) -> Beam {
    let Span { first, last } = row.columns();
    Beam { low: -highest_ray(row, -span.first, [last, -first]), high: highest_ray(row, span.last, [-first, last]) }
}

/// The highest ray that visits `column` or a lower one, in a window that has `room` below and above column 0.
#[inline(always)]
fn highest_ray(row: Row, column: i32, [room_below, room_above]: [i32; 2]) -> Slope {
    let across_halves = 2 * column + 1;
    let depth_halves = 2 * row.depth();
    let last_depth = row.last_depth();
    // -1 for a negative column, and otherwise 1.
    let outward = column >> 31 | 1;
    // The column in which the line through the cell's high side meets the last row.
    let end = Slope::through(across_halves, depth_halves).nudged(outward).across(last_depth);
    // If that is outside the window, the ray ends sooner, on its side.
    let (end, length) = if end < -room_below {
        (-room_below, (room_below * depth_halves - 1) / -across_halves)
    } else if end >= room_above && room_above < last_depth {
        (room_above, ((room_above * depth_halves + across_halves - 1) / across_halves).min(last_depth))
    } else {
        (end, last_depth)
    };
    Slope::through(end, length.max(1)).nudged(-end.signum())
}
