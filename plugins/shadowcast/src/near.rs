//! The nearest rows of a view, for all eight octants at once and with no branch that depends on the map.
//!
//! Near the viewer a beam meets a wall in most rows, and a processor cannot guess where. So here the light is a set of
//! [slivers](crate::slivers), one bit each. A wall clears the bits of its shadow, and a cell is seen if one of its own
//! bits is still set when its row comes.
//!
//! Take two rows of one octant under `diamond`, with a wall at depth 1 in column 1. Four slivers are enough for two
//! rows: `a` to `d`, cut at the slopes 1/4, 1/2 and 3/4.
//!
//! ```text
//!   depth  column  cell    its slivers   light entering the row   seen   light leaving it
//!   1      0       floor   a b . .       a b c d                  yes    a b c d
//!   1      1       wall    . . c d       a b c d                  yes    a b . .
//!   2      0       floor   a . . .       a b . .                  yes    a b . .
//!   2      1       floor   . b c .       a b . .                  yes    a b . .
//!   2      2       floor   . . . d       a b . .                  no     a b . .
//! ```
//!
//! Each line is a few ANDs and ORs, and runs in all [octants](crate::octants) at once. After the last row, each run
//! of lit slivers becomes a beam for the sweep: here `a b`, the slopes 0 to 1/2.

use std::array::from_fn;
use std::marker::PhantomData;

use delve_framework::grid::for_each_run;
use delve_framework::los::sweep::Beam;
use wide::u16x8;

use crate::geometry::HasGeometry;
use crate::octants::{OctantCells, OctantSlivers, QUADRANT_LANES, REACH, in_every_lane};
use crate::slivers::{Cuts, DEPTH, Slivers, SliversByCell};

/// Runs `$body` for each constant. Unrolled, the tables fold away, and with them every word that a cell does not meet.
///
/// A macro cannot count, so the constants are written out. It does not compile unless they end at `$last`.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),*] up to $last:expr, $body:block) => {
        const { assert!(*[$($value),*].last().unwrap() == $last) };
        $({ const $name: usize = $value; $body })*
    };
}

/// Light on its way through the nearest rows, by the geometry of `O`.
pub struct NearRows<O> {
    open: OctantCells,
    seen: OctantCells,
    /// The slivers that are lit in front of the present row. Its cells are seen by these, so no wall hides its own row.
    entering: OctantSlivers,
    /// The same, less the shadows of that row's walls so far.
    leaving: OctantSlivers,
    geometry: PhantomData<O>,
}

impl<O: HasGeometry> NearRows<O> {
    const CUTS: Cuts = Cuts::at(&[O::GEOMETRY.shadow, O::GEOMETRY.bevels.far]);
    const SHADOW: SliversByCell = Self::CUTS.meeting(O::GEOMETRY.shadow);
    const FLOOR: SliversByCell = Self::CUTS.meeting(O::GEOMETRY.floor);
    const WALL: SliversByCell = Self::CUTS.meeting(O::GEOMETRY.wall);
    const FAR_BEVEL: SliversByCell = Self::CUTS.meeting(O::GEOMETRY.bevels.far);
    const INNER_BEVEL: SliversByCell = Self::CUTS.meeting(O::GEOMETRY.bevels.inner);
    const OUTER_BEVEL: SliversByCell = Self::CUTS.meeting(O::GEOMETRY.bevels.outer);
    /// How many words of [`OctantSlivers`] are in use, at 16 slivers each, rounded up to an even number. The two
    /// octants of a quadrant then have a multiple of four, which `for_each_beam` reads as whole `u64`s.
    const WORDS: usize = 2 * Self::CUTS.count.div_ceil(32);

    /// Takes the open cells round the viewer. Returns the cells seen, and the light that gets past the last row.
    #[inline(always)]
    pub fn cast(open_rows: &[u64; 2 * REACH + 1]) -> ([u64; 2 * DEPTH + 1], OctantSlivers) {
        let open = OctantCells::from_rows(open_rows);
        let all_lit = from_fn(|word| in_every_lane(const { Self::CUTS.all() }, word));
        let mut rows =
            Self { open, seen: OctantCells::EMPTY, entering: all_lit, leaving: all_lit, geometry: PhantomData };
        unrolled!(ROW in [1, 2, 3, 4, 5, 6, 7, 8] up to DEPTH, {
            unrolled!(COLUMN in [0, 1, 2, 3, 4, 5, 6, 7, 8] up to DEPTH, {
                rows.cast_cell::<ROW, COLUMN>();
            });
            rows.entering = rows.leaving;
        });
        (rows.seen.to_rows(), rows.leaving)
    }

    /// One line of the worked example: marks the cell in the octants where it is lit, and casts its shadow in those
    /// where it is a wall. [`Bevels`](crate::geometry::Bevels) has a picture of the parts, and a table of the rules.
    /// Only `beveled` has any: for the other algorithms `far`, `inner` and `outer` are empty, and fold away.
    #[inline(always)]
    fn cast_cell<const ROW: usize, const COLUMN: usize>(&mut self) {
        if COLUMN > ROW {
            // Past the diagonal.
            return;
        }
        // Sets of slivers, one for each part of this cell. They are constants, and the same in every octant.
        let shadow = const { Self::SHADOW.at(ROW, COLUMN) };
        let floor = const { Self::FLOOR.at(ROW, COLUMN) };
        let wall = const { Self::WALL.at(ROW, COLUMN) };
        let far = const { Self::FAR_BEVEL.at(ROW, COLUMN) };
        let inner = const { Self::INNER_BEVEL.at(ROW, COLUMN) };
        let outer = const { Self::OUTER_BEVEL.at(ROW, COLUMN) };
        let any_part = shadow | floor | wall | far | inner | outer;
        let floor_only = floor & !wall;
        let floor_and_wall = floor & wall;

        // Lane masks, read from the map. Each is all ones in the octants where it holds, so `slivers & is_wall` means
        // "these slivers if it is a wall, and otherwise none".
        let is_wall = self.open.lacks(ROW, COLUMN);
        let is_wall_behind = self.open.lacks(ROW + 1, COLUMN);
        let is_wall_inside = self.open.lacks(ROW, COLUMN.saturating_sub(1));
        let is_wall_outside = self.open.lacks(ROW, COLUMN + 1);

        let mut lit = u16x8::ZERO;
        unrolled!(WORD in [0, 1, 2, 3, 4, 5, 6, 7] up to Slivers::BITS / 16 - 1, {
            // This test is decided at compile time.
            if (any_part >> (16 * WORD)) as u16 != 0 {
                // What the neighbours add to a wall here.
                let far_corner = in_every_lane(far, WORD) & is_wall_behind;
                let inner_side = (in_every_lane(inner, WORD) | far_corner) & !is_wall_inside;
                let outer_corner = in_every_lane(outer, WORD) & is_wall_outside;

                // The slivers that would show the cell. Those that show both kinds need no mask, which saves work.
                let showing_wall = (in_every_lane(wall, WORD) | inner_side | outer_corner) & is_wall;
                let showing_floor = in_every_lane(floor_only, WORD) & !is_wall;
                let showing_either = in_every_lane(floor_and_wall, WORD);
                lit |= self.entering[WORD] & (showing_either | showing_floor | showing_wall);

                // The slivers that it takes from the rows behind.
                let shaded = (in_every_lane(shadow, WORD) | far_corner) & is_wall;
                self.leaving[WORD] &= !shaded;
            }
        });
        let is_lit = !lit.simd_eq(u16x8::ZERO);
        self.seen.insert(ROW, COLUMN, is_lit);
    }

    /// Whether any sliver of any octant is lit.
    #[inline(always)]
    pub fn is_any_lit(light: &OctantSlivers) -> bool {
        light[..Self::WORDS].iter().fold(u16x8::ZERO, |all, &word| all | word) != u16x8::ZERO
    }

    /// Gives each run of a quadrant's lit slivers to `enter` as a beam, lowest first.
    #[inline(always)]
    pub fn for_each_beam(light: &OctantSlivers, quadrant: usize, enter: &mut dyn FnMut(Beam)) {
        let [low_lane, high_lane] = QUADRANT_LANES[quadrant];
        let words = Self::WORDS;
        // The quadrant's slivers as one row of bits: the low octant from its diagonal in to the axis, and then the
        // high one outward. First 16 at a time, then 64.
        let word = |index: usize| match index.checked_sub(words) {
            Some(word) => light[word].as_array()[high_lane],
            None => light[words - 1 - index].as_array()[low_lane],
        };
        let long_word =
            |index: usize| (0..4).fold(0, |bits, part| bits | u64::from(word(4 * index + part)) << (16 * part));
        // The table of slopes has room for octants that use every word.
        let unused_slopes = Slivers::BITS as usize - 16 * words;
        let low_edge = |bit: i32| const { &Self::CUTS.slopes() }[unused_slopes + bit as usize];
        let beam = if O::GEOMETRY.grazing { Beam::spanning } else { Beam::between };
        for_each_run(
            (0..words / 2).map(long_word),
            #[inline(always)]
            |run| enter(beam(low_edge(run.start), low_edge(run.end))),
        );
    }
}

#[cfg(test)]
mod tests {
    use delve_framework::prelude::*;

    use super::*;
    use crate::caster::Shadowcaster;
    use crate::diamond::Diamonds;

    #[test]
    fn the_worked_example_holds() {
        let slivers = |depth, column| NearRows::<Diamonds>::SHADOW.at(depth, column);
        let a = slivers(2, 0);
        let b = slivers(1, 0) & !a;
        let d = slivers(2, 2);
        let c = slivers(1, 1) & !d;
        assert_eq!(slivers(2, 1), b | c);
        assert_eq!(a + b + c + d, NearRows::<Diamonds>::CUTS.all());

        let map = SightMap::from_fn(Size::new(3, 3), |pos| pos == Pos::new(1, 1));
        let mut vision = Vision::new(Shadowcaster::<Diamonds>::default());
        let view = vision.view(&map, Pos::ZERO, Range::UNLIMITED);
        let hidden: Vec<_> = map.size().cells().filter(|&pos| !view.contains(pos)).collect();
        assert_eq!(hidden, [Pos::new(2, 2)]);
    }
}
