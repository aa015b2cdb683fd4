//! The same rule for a whole view, as the geometry of a sweep.

use delve_framework::los::sweep::{Beam, Optics, Row, Slope, Span};

/// All of a viewer's segments at once, as beams that hold both their edges.
#[derive(Clone, Debug, Default)]
pub struct Segments;

impl Optics for Segments {
    #[inline]
    fn touched(&self, row: Row, beam: Beam) -> Span {
        beam.columns(row.depth())
    }

    #[inline]
    fn through(&self, row: Row, gap: Span) -> Beam {
        let tip = |across| Slope::through(across, 2 * row.depth());
        Beam::spanning(tip(2 * gap.first - 1), tip(2 * gap.last + 1))
    }

    #[inline]
    fn seen(&self, row: Row, beam: Beam, touched: Span, [first_is_open, last_is_open]: [bool; 2]) -> Span {
        // The first and last centre or tip in the beam, in half cells. A wall is shown by any of its three.
        let first = beam.low.across(2 * row.depth()) + 1;
        let last = beam.high.across(2 * row.depth());
        let shows_first = if first_is_open { first <= 2 * touched.first } else { first <= last };
        let shows_last = !last_is_open || 2 * touched.last <= last;
        Span { first: touched.first + i32::from(!shows_first), last: touched.last - i32::from(!shows_last) }
    }
}
