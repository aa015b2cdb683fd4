//! The two ways in which an algorithm can say how light meets cells.

use super::{Beam, Row, Slope, Span};

/// How light meets the cells of a row. The rules are the same in all four quadrants.
pub trait Optics: Send {
    /// Whether two beams can show the same cell. They cannot if no cell looks wider than a nearer wall's shadow.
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
        let corners = |across| [-1, 1].map(|side| Slope::through(across, 2 * row.depth() + side));
        let [near_low, far_low] = corners(2 * column - 1);
        let [near_high, far_high] = corners(2 * column + 1);
        // The margin takes in beams that only graze a corner.
        Beam { low: near_low.min(far_low).nudged(-3), high: near_high.max(far_high).nudged(3) }
    }
}

/// How a beam of type `B` crosses a row: for algorithms whose beams hold more than [`Optics`] can say.
pub trait Advance<B> {
    /// Returns the cells seen, which must be among the row's [`columns`](Row::columns). `pass` gets each beam that
    /// may come out, lowest column first, and whether it does.
    fn advance(&mut self, row: Row, beam: B, pass: impl FnMut(B, bool)) -> Option<Span>;
}
