//! How light crosses one row after another.
//!
//! # A worked example
//!
//! The middle of the northern quadrant, with a pillar on the axis. Slopes are in columns for each row of depth.
//!
//! ```text
//! column   -2 -1  0  1  2
//! depth 6   .           .
//! depth 5   .  .     .  .
//! depth 4   .  .     .  .
//! depth 3   .  .     .  .
//! depth 2   .  .  #  .  .
//! depth 1      .  .  .
//!                 @
//! ```
//!
//! 1. At depth 1 the light shows the floors -1 to 1. Behind those lie -2 to 2, which are read as one word.
//! 2. That word has two runs of floor, so the light splits in two. The right part has the floors 1 to 2, and its low
//!    edge is the pillar's side, at the slope 1/4. It borders on the axis's shadow, so any part of a floor counts.
//! 3. At depth 5 that edge is at 1¼: past the centre of column 1, but still inside it. So column 1 is shown.
//! 4. At depth 6 the edge is at 1½, and the first column shown is 2.

use delve_framework::grid::{Pos, ones};
use delve_framework::los::sweep::{Advance, Beam, Row, Slope, Span};

/// The light between two shadows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Light {
    beam: Beam,
    /// The floors that it showed in the row before.
    floors: Span,
    /// Whether it holds the axis, or borders on the shadow that does.
    by_axis: bool,
}

/// The directions strictly within the width of some cells.
#[inline]
fn width(depth: i32, cells: Span) -> Beam {
    Beam::between(Slope::through(2 * cells.first - 1, 2 * depth), Slope::through(2 * cells.last + 1, 2 * depth))
}

impl Light {
    #[inline]
    pub fn quadrant() -> Self {
        Self { beam: width(1, Span { first: -1, last: 1 }), floors: Span { first: 0, last: 0 }, by_axis: true }
    }

    /// The cells just behind its floors, straight or diagonally.
    #[inline(always)]
    fn behind(self) -> Span {
        let Span { first, last } = self.floors;
        Span { first: first - i32::from(first <= 0), last: last + i32::from(last >= 0) }
    }

    /// The cells of the row that it shows. Of those behind its floors only the two ends can be dark, which depends on
    /// whether each is `open`.
    #[inline(always)]
    fn shown(self, row: Row, [first_is_open, last_is_open]: [bool; 2]) -> Span {
        let Beam { low, high } = self.beam;
        let depth = row.depth();
        // A floor needs its centre lit, unless the shadow beside it is the axis's. `&` spares a branch.
        let low_by_centre = first_is_open & !(self.by_axis & (self.floors.first > 0));
        let high_by_centre = last_is_open & !(self.by_axis & (self.floors.last < 0));
        // Two hairs take an edge from just inside a centre that it grazes to just outside.
        let lit = Span {
            first: if low_by_centre { low.nudged(-2).across(depth) + 1 } else { low.column(2 * depth) },
            last: if high_by_centre { high.nudged(2).across(depth) } else { high.column(2 * depth) },
        };
        lit.intersection(self.behind())
    }

    /// Passes on a part through each of the `gaps` among the cells `shown`.
    #[inline(always)]
    fn split(self, row: Row, shown: Span, gaps: impl Iterator<Item = Span>, mut pass: impl FnMut(Self, bool)) {
        let mut gaps = gaps.peekable();
        let mut past_axis = false;
        while let Some(floors) = gaps.next() {
            let Beam { low, high } = width(row.depth(), floors);
            let beam = Beam {
                low: if floors.first > shown.first { low } else { self.beam.low },
                high: if floors.last < shown.last { high } else { self.beam.high },
            };
            // Whether no other gap lies between this one and the axis.
            let nearest = !past_axis & ((floors.last >= 0) | gaps.peek().is_none_or(|next| next.first > 0));
            past_axis = floors.last >= 0;
            pass(Self { beam, floors, by_axis: self.by_axis & nearest }, true);
        }
    }

    /// Whether it shows a cell, from `row` on. Light that has left the cell's direction is not followed.
    pub fn reaches(mut self, mut row: Row, target: Pos) -> bool {
        let wanted = width(target.y, Span { first: target.x, last: target.x });
        while row.depth() < target.y {
            // A shadow is wider than any cell behind it, so at most one part is left.
            let mut onward = None;
            Rules.advance(row, self, |part, lit| {
                if lit && part.beam.low <= wanted.high && wanted.low <= part.beam.high {
                    onward = Some(part);
                }
            });
            let Some(part) = onward else { return false };
            self = part;
            row = row.behind();
        }
        Rules.advance(row, self, |_, _| {}).is_some_and(|shown| (shown.first..=shown.last).contains(&target.x))
    }
}

/// How [`Light`] crosses a row.
pub struct Rules;

impl Advance<Light> for Rules {
    #[inline(always)]
    fn advance(&mut self, row: Row, light: Light, mut pass: impl FnMut(Light, bool)) -> Option<Span> {
        let Span { first, last } = light.behind();
        // The open cells from `first` on.
        let word = row.open(first);
        // With no wall, the light that goes on does not depend on `word`, so the processor can run ahead to the next row.
        if word.trailing_ones() as i32 > last - first {
            let floors = light.shown(row, [true; 2]);
            pass(Light { floors, ..light }, floors.first <= floors.last);
            return (floors.first <= floors.last).then_some(floors);
        }
        let first_is_open = word & 1 == 1;
        let fits_in_word = last - first < 63;
        let shown = if fits_in_word {
            let last_is_open = word >> (last - first) & 1 == 1;
            let shown = light.shown(row, [first_is_open, last_is_open]);
            light.split(row, shown, gaps_in_word(word >> (shown.first - first), shown), pass);
            shown
        } else {
            let last_is_open = row.open(last) & 1 == 1;
            let shown = light.shown(row, [first_is_open, last_is_open]);
            light.split(row, shown, row.gaps(shown), pass);
            shown
        };
        let in_window = shown.intersection(row.columns());
        (in_window.first <= in_window.last).then_some(in_window)
    }
}

/// The runs of open cells among fewer than 64 `cells`, of which the first is the lowest bit of `word`.
#[inline(always)]
fn gaps_in_word(word: u64, cells: Span) -> impl Iterator<Item = Span> {
    let open = word & !(u64::MAX << (cells.last + 1 - cells.first));
    let firsts = ones(open & !(open << 1));
    let lasts = ones(open & !(open >> 1));
    firsts.zip(lasts).map(move |(first, last)| Span { first: cells.first + first, last: cells.first + last })
}
