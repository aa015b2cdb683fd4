//! The two ways in which an algorithm can say how light meets cells.

use super::{Beam, Row, Slope, Span};

/// How light meets the cells of a row. The rules are the same in all four quadrants.
pub trait Optics: Send {
    /// Whether two beams can show the same cell. `true` is always right, and `false` is a little faster.
    ///
    /// Between two beams lies the shadow of a nearer wall. So they can share a cell only if the part of it that light
    /// must reach is wide enough to stick out on both sides of such a shadow.
    ///
    /// **A wrong `false` erases cells:** to the west and east, two beams that show the same cell cancel out.
    const OVERLAPS: bool = true;

    /// The cells of the row that could stop some of the beam: one at least.
    fn touched(&self, row: Row, beam: Beam) -> Span;

    /// The directions that pass through `gap`, a run of open cells among those touched.
    fn through(&self, row: Row, gap: Span) -> Beam;

    /// The cells that the beam shows: those that it touches, perhaps without the first or the last.
    /// `open` says of those two whether they are open.
    #[inline]
    fn seen(&self, _row: Row, _beam: Beam, touched: Span, _open: [bool; 2]) -> Span {
        touched
    }

    /// Every direction that could show the cell. The narrower this is, the faster `has_los`.
    #[inline]
    fn toward(&self, row: Row, column: i32) -> Beam {
        // The directions of the near and the far corner on one side of the cell.
        let corners = |across_halves| [-1, 1].map(|side| Slope::through(across_halves, 2 * row.depth() + side));
        let [near_low, far_low] = corners(2 * column - 1);
        let [near_high, far_high] = corners(2 * column + 1);
        // A beam that stops one hair short of a corner may still show the cell, so the margin must be more than one.
        // Two would not do: rules nudge an edge by two hairs to cross a corner, and that would land exactly on it.
        Beam { low: near_low.min(far_low).nudged(-3), high: near_high.max(far_high).nudged(3) }
    }
}

/// How a beam of type `B` crosses a row: for algorithms whose beams hold more than [`Optics`] can say.
pub trait Advance<B> {
    /// Takes `beam` across `row`, and returns the cells seen, which must be among the row's [`columns`](Row::columns).
    ///
    /// Call `pass(part, is_lit)` for each part of the beam that the row's walls leave, lowest column first. The part
    /// goes on to the next row if `is_lit`. Otherwise it is dropped, just as if `pass` had not been called.
    fn advance(&mut self, row: Row, beam: B, pass: impl FnMut(B, bool)) -> Option<Span>;
}
