//! Reading and marking a quarter of the window, 64 cells at a time.

use delve_framework::grid::BitGrid;
use delve_framework::prelude::*;

/// A quarter of the window, mirrored so that the viewer is at 0,0 and both coordinates grow away from them.
///
/// To the east, `x` runs up a word from its lowest bit. To the west it runs down from the highest.
pub struct Quadrant<'a, const EAST: bool> {
    open: BitGrid<&'a [u64]>,
    viewer: Pos,
    y_sign: i32,
    /// The farthest cell.
    pub reach: Pos,
}

impl<'a, const EAST: bool> Quadrant<'a, EAST> {
    pub fn new(sight: &Sight<'a>, viewer: Pos, y_sign: i32) -> Self {
        let Rect { min, max } = sight.window();
        let far_x = if EAST { max.x } else { min.x };
        let far_y = if y_sign > 0 { max.y } else { min.y };
        let reach = Pos::new((far_x - viewer.x).abs(), (far_y - viewer.y).abs());
        Self { open: sight.open_rows(), viewer, y_sign, reach }
    }

    /// The first wall of `x..=last` in row `y`; `last + 1` if there is none.
    #[inline]
    pub fn first_wall(&self, y: i32, x: i32, last: i32) -> i32 {
        self.find(false, y, x, last)
    }

    /// The first open cell of `x..=last` in row `y`; `last + 1` if there is none.
    #[inline]
    pub fn first_open(&self, y: i32, x: i32, last: i32) -> i32 {
        self.find(true, y, x, last)
    }

    /// Marks the cells `x..=last` of row `y` as seen.
    #[inline]
    pub fn mark(&self, view: &mut Fov, y: i32, mut x: i32, last: i32) {
        while x <= last {
            let past_last = (63 - (last - x)).max(0);
            let bits = if EAST { u64::MAX >> past_last } else { u64::MAX << past_last };
            view.mark_bits(self.word_start(x, y), bits);
            x += 64;
        }
    }

    #[inline]
    fn find(&self, open: bool, y: i32, mut x: i32, last: i32) -> i32 {
        while x <= last {
            let bits = self.open.bits(self.word_start(x, y));
            let wanted = if open { bits } else { !bits };
            let skipped = if EAST { wanted.trailing_zeros() } else { wanted.leading_zeros() };
            x += skipped as i32;
            if wanted != 0 {
                break;
            }
        }
        x.min(last + 1)
    }

    /// The leftmost on the map of the 64 cells from `x` outward.
    #[inline]
    fn word_start(&self, x: i32, y: i32) -> Pos {
        self.viewer + Pos::new(if EAST { x } else { -x - 63 }, y * self.y_sign)
    }
}
