//! Following one beam outward, row by row, until walls stop it or the rows end.

use super::{Advance, Beam, Optics, Row, Span};
use crate::grid::for_each_run;
use crate::los::fov::first_bits;

/// Rules that can take a beam of type `B` to its end.
pub(super) trait FollowBeam<B> {
    /// Whether two beams can show the same cell.
    const OVERLAPS: bool;

    /// Follows a beam that enters `row`, no farther than `last_depth`. Where it splits, this goes on with the highest
    /// part and hands the others to `sink`, lowest first.
    fn follow(&mut self, row: Row, beam: B, last_depth: i32, sink: &mut impl BeamSink<B>);
}

/// Receives what is found as a beam is followed.
pub(super) trait BeamSink<B> {
    /// Takes cells that are seen. The span may be empty, with `first` just past `last`.
    fn show(&mut self, row: Row, span: Span);

    /// Takes cells that the view's bounding box must hold. There is no need in a row where the beam goes straight on,
    /// since a later row covers it.
    fn grow_bounds(&mut self, row: Row, span: Span);

    /// Takes a beam that enters `row`, and sees that it is followed too.
    fn branch(&mut self, row: Row, beam: B);
}

impl<O: Optics> FollowBeam<Beam> for &O {
    const OVERLAPS: bool = O::OVERLAPS;

    #[inline(always)]
    fn follow(&mut self, mut row: Row, mut beam: Beam, last_depth: i32, sink: &mut impl BeamSink<Beam>) {
        loop {
            // Cross the rows in which the beam touches no wall. Most are such, so they get a loop of their own.
            let (touched, open_bits) = loop {
                let touched = self.touched(row, beam);
                let open_bits = row.open_unchecked(touched.first);
                if has_wall(row, touched, open_bits) {
                    break (touched, open_bits);
                }
                sink.show(row, self.seen(row, beam, touched, [true; 2]));
                if row.depth() == last_depth {
                    sink.grow_bounds(row, touched);
                    return;
                }
                row = row.behind();
            };

            // This row has walls. Each gap between them passes a narrower beam.
            let has_row_behind = row.depth() < last_depth;
            let mut highest = None;
            let ends_are_open = for_each_gap(
                row,
                touched,
                open_bits,
                #[inline(always)]
                |gap| {
                    let passed = self.through(row, gap).intersection(beam);
                    if has_row_behind && !passed.is_empty() {
                        keep_highest(&mut highest, passed, row, sink);
                    }
                },
            );
            // Cells off the map read as walls, and must not be shown.
            let seen = self.seen(row, beam, touched, ends_are_open).intersection(row.columns());
            if seen.first <= seen.last {
                sink.show(row, seen);
            }
            sink.grow_bounds(row, touched.intersection(row.columns()));

            let Some(passed) = highest else { return };
            beam = passed;
            row = row.behind();
        }
    }
}

/// Follows beams by rules that know only how to cross one row.
pub(super) struct RowByRow<'a, A>(pub &'a mut A);

impl<B, A: Advance<B>> FollowBeam<B> for RowByRow<'_, A> {
    const OVERLAPS: bool = true;

    #[inline(always)]
    fn follow(&mut self, mut row: Row, mut beam: B, last_depth: i32, sink: &mut impl BeamSink<B>) {
        loop {
            let mut highest = None;
            let seen = self.0.advance(row, beam, |passed, is_lit| {
                if is_lit && row.depth() < last_depth {
                    keep_highest(&mut highest, passed, row, sink);
                }
            });
            if let Some(seen) = seen {
                sink.show(row, seen);
                sink.grow_bounds(row, seen);
            }
            let Some(passed) = highest else { return };
            beam = passed;
            row = row.behind();
        }
    }
}

/// Makes `passed` the highest beam so far to come out of `row`, and hands the one that it replaces to `sink`.
#[inline(always)]
fn keep_highest<B>(highest: &mut Option<B>, passed: B, row: Row, sink: &mut impl BeamSink<B>) {
    if let Some(lower) = highest.replace(passed) {
        sink.branch(row.behind(), lower);
    }
}

/// Whether any cell of `span` blocks. `open_bits` are the 64 cells from its first on.
#[inline(always)]
fn has_wall(row: Row, span: Span, open_bits: u64) -> bool {
    let last_bit = span.last - span.first;
    if last_bit < open_bits.trailing_ones() as i32 {
        return false;
    }
    last_bit < 64 || !row.is_all_open(span)
}

/// Visits the runs of open cells in a span, lowest first. `open_bits` are the 64 cells from its first on.
/// Returns whether the span's first and last cells are open.
///
/// This is [`Row::gaps`] for the sweep's inner loop. That reads the map again, with bounds checks, for each end of each
/// run. Here the word in hand nearly always holds the whole span, and one addition finds a run. Only a wider span needs
/// [`for_each_run`], which takes a step for each end so that it can carry a run from word to word.
#[inline(always)]
fn for_each_gap(row: Row, Span { first, last }: Span, mut open_bits: u64, mut visit: impl FnMut(Span)) -> [bool; 2] {
    if last - first >= 63 {
        // The span leaves no spare bit in one word for the carry below.
        let word = |index| row.open_unchecked(first + 64 * index) & first_bits(last + 1 - first - 64 * index);
        for_each_run(
            (0..(last - first) / 64 + 1).map(word),
            #[inline(always)]
            |run| visit(Span { first: first + run.start, last: first + run.end - 1 }),
        );
        return [open_bits & 1 != 0, row.open_unchecked(last) & 1 != 0];
    }
    let last_cell = 1 << (last - first);
    let ends_are_open = [open_bits & 1 != 0, open_bits & last_cell != 0];
    open_bits &= 2 * last_cell - 1;
    while open_bits != 0 {
        // Adding a run's lowest bit clears the run and sets the bit above it: 0b1_0110 + 0b10 is 0b1_1000.
        let lowest_bit = open_bits & open_bits.wrapping_neg();
        let carried = open_bits + lowest_bit;
        let start = open_bits.trailing_zeros() as i32;
        let end = carried.trailing_zeros() as i32;
        visit(Span { first: first + start, last: first + end - 1 });
        open_bits &= carried;
    }
    ends_are_open
}
