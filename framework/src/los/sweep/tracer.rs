//! Following beams of any kind through the four quadrants, and marking what they show.

use super::follow::{BeamSink, FollowBeam, RowByRow};
use super::span_writer::{ColumnBuffer, RowWriter, SpanWriter};
use super::{Advance, Axis, Row, Span};
use crate::grid::{Pos, Rect};
use crate::los::{Fov, Sight};

/// The scratch space for following beams of type `B` through all four quadrants.
#[derive(Clone, Debug, Default)]
pub struct BeamTracer<B> {
    /// A stack of the beams still to follow, each with its row's offset from the viewer. Of a quadrant's
    /// beams, that of the highest columns is on top.
    waiting: Vec<(B, i32)>,
    columns: ColumnBuffer,
}

impl<B: Copy> BeamTracer<B> {
    /// Marks all that is seen when each quadrant starts as the beam `quadrant`.
    ///
    /// # Panics
    /// It may, if `rules` show a cell that is not among its row's [`columns`](Row::columns).
    #[inline]
    pub fn mark(&mut self, rules: &mut impl Advance<B>, quadrant: B, sight: &Sight, view: &mut Fov) {
        self.mark_from(&mut RowByRow(rules), 1, &|_, enter| enter(quadrant), sight, view);
    }

    /// See [`Sweep::mark_from`](super::Sweep::mark_from).
    #[inline]
    pub(super) fn mark_from<F: FollowBeam<B>>(
        &mut self,
        rules: &mut F,
        depth: i32,
        beams: &impl Fn(usize, &mut dyn FnMut(B)),
        sight: &Sight,
        view: &mut Fov,
    ) {
        let window = sight.window();
        if !window.contains(sight.viewer) {
            return;
        }
        if view.window() != window {
            self.mark_by_copy(rules, depth, beams, sight, view);
            return;
        }
        let size = window.size();
        let [north_south, west_east] = Axis::both(sight);
        // Allocate the stack once. Beams are parted by shadows of about a cell or more, so a quadrant has no more beams
        // than its widest row has cells. This is ample for two quadrants, and if it were not the stack would grow.
        self.waiting.reserve(4 * size.width.max(size.height) as usize);
        self.columns.fit(size);
        // Stacks the beams that enter the two quadrants of an axis.
        let push_beams = |axis: &Axis, first_quadrant: usize, waiting: &mut Vec<_>| {
            for (quadrant, offset) in [(first_quadrant, -depth), (first_quadrant + 1, depth)] {
                if depth <= axis.row(offset).last_depth() {
                    beams(quadrant, &mut |beam| waiting.push((beam, offset)));
                }
            }
        };

        push_beams(&north_south, 0, &mut self.waiting);
        if !self.waiting.is_empty() {
            let writer = RowWriter { words: view.words_mut(), height: size.height as usize };
            let cells = follow_all(rules, &north_south, &mut self.waiting, writer);
            view.grow_bounds(cells);
        }

        // West and east are swept on the transposed map, so their rows are the view's columns.
        push_beams(&west_east, 2, &mut self.waiting);
        if !self.waiting.is_empty() {
            let cells = if F::OVERLAPS {
                follow_all(rules, &west_east, &mut self.waiting, self.columns.writer::<true>())
            } else {
                follow_all(rules, &west_east, &mut self.waiting, self.columns.writer::<false>())
            };
            let cells = Rect { min: cells.min.transposed(), max: cells.max.transposed() };
            self.columns.flush(cells, F::OVERLAPS, view);
        }
    }

    /// For a view on another window than that of `sight`, as when a compound adds several up.
    #[cold]
    fn mark_by_copy(
        &mut self,
        rules: &mut impl FollowBeam<B>,
        depth: i32,
        beams: &impl Fn(usize, &mut dyn FnMut(B)),
        sight: &Sight,
        view: &mut Fov,
    ) {
        let mut whole = Fov::default();
        whole.reset(sight.window());
        whole.mark(sight.viewer);
        self.mark_from(rules, depth, beams, sight, &mut whole);
        for (start, rows) in whole.strips() {
            view.mark_strip(start, rows);
        }
    }
}

/// Follows each waiting beam to its end, and returns a box round all that they show, counted from the window's corner.
#[inline(never)]
fn follow_all<B>(
    rules: &mut impl FollowBeam<B>,
    axis: &Axis,
    waiting: &mut Vec<(B, i32)>,
    writer: impl SpanWriter,
) -> Rect {
    // A local copy can stay in registers while the view is written.
    let axis = *axis;
    let corner = axis.window.min;
    let mut sink = ViewSink { writer, corner, bounds: Rect::around(Pos::ZERO, 0), waiting };
    while let Some((beam, offset)) = sink.waiting.pop() {
        let row = axis.row(offset);
        rules.follow(row, beam, row.last_depth(), &mut sink);
    }
    Rect { min: sink.bounds.min - corner, max: sink.bounds.max - corner }
}

/// Marks what beams show in a view, and stacks the beams that branch off.
struct ViewSink<'a, B, W> {
    writer: W,
    /// The window's first cell, counted from the viewer.
    corner: Pos,
    /// A box round all that was shown, counted from the viewer.
    bounds: Rect,
    waiting: &'a mut Vec<(B, i32)>,
}

impl<B, W: SpanWriter> BeamSink<B> for ViewSink<'_, B, W> {
    #[inline(always)]
    fn show(&mut self, row: Row, Span { first, last }: Span) {
        self.writer.mark(row.offset - self.corner.y, Span { first: first - self.corner.x, last: last - self.corner.x });
    }

    #[inline(always)]
    fn grow_bounds(&mut self, row: Row, Span { first, last }: Span) {
        let Rect { min, max } = &mut self.bounds;
        *min = Pos::new(min.x.min(first), min.y.min(row.offset));
        *max = Pos::new(max.x.max(last), max.y.max(row.offset));
    }

    #[inline(always)]
    fn branch(&mut self, row: Row, beam: B) {
        self.waiting.push((beam, row.offset));
    }
}
