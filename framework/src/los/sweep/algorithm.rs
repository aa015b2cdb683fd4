//! A whole sight algorithm from some [`Optics`]: its views, and its answers about one cell.

use super::follow::{BeamSink, FollowBeam};
use super::{Axis, Beam, BeamTracer, Optics, Row, Span};
use crate::grid::Pos;
use crate::los::{Fov, LosAlgorithm, Sight};

/// The sight algorithm that some [`Optics`] define.
#[derive(Clone, Debug, Default)]
pub struct Sweep<O> {
    optics: O,
    tracer: BeamTracer<Beam>,
}

impl<O: Optics> Sweep<O> {
    /// Sight by these optics.
    #[must_use]
    pub fn new(optics: O) -> Self {
        Self { optics, tracer: BeamTracer::default() }
    }

    /// Marks all that is seen from the rows at `depth` on. `beams` is called for the quadrants 0 to 3 (north, south,
    /// west and east), and hands over the beams that enter that row, lowest column first.
    ///
    /// # Panics
    /// It may, if `depth` is below 1 or a beam reaches outside its quadrant.
    #[inline]
    pub fn mark_from(
        &mut self,
        depth: i32,
        beams: impl Fn(usize, &mut dyn FnMut(Beam)),
        sight: &Sight,
        view: &mut Fov,
    ) {
        self.tracer.mark_from(&mut &self.optics, depth, &beams, sight, view);
    }

    /// Whether a quadrant of `axis` shows the cell at `offset` from the viewer. Only light aimed at it is followed.
    #[inline]
    fn shows(&self, axis: &Axis, offset: Pos) -> bool {
        let column = offset.x;
        let depth = offset.y.abs();
        if column.abs() > depth {
            // The cell lies in a quadrant of the other axis.
            return false;
        }
        let beam = self.optics.toward(axis.row(offset.y), column).intersection(Beam::QUADRANT);
        let mut target = TargetSink { optics: &self.optics, column, depth, seen: false };
        if !beam.is_empty() {
            let first_row = axis.row(offset.y.signum());
            target.branch(first_row, beam);
        }
        target.seen
    }
}

impl<O: Optics> LosAlgorithm for Sweep<O> {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        if from == to {
            return true;
        }
        if !sight.window().contains(to) {
            return false;
        }
        let [north_south, west_east] = Axis::both(sight);
        let offset = to - from;
        self.shows(&north_south, offset) || self.shows(&west_east, offset.transposed())
    }

    fn compute_fov(&mut self, sight: &Sight, _: Pos, view: &mut Fov) {
        self.mark_from(1, |_, enter| enter(Beam::QUADRANT), sight, view);
    }
}

/// Records only whether one cell is shown.
struct TargetSink<'a, O> {
    optics: &'a O,
    column: i32,
    depth: i32,
    seen: bool,
}

impl<O: Optics> BeamSink<Beam> for TargetSink<'_, O> {
    fn show(&mut self, row: Row, span: Span) {
        self.seen |= row.depth() == self.depth && (span.first..=span.last).contains(&self.column);
    }

    fn grow_bounds(&mut self, _: Row, _: Span) {}

    /// A beam aimed at one cell is so narrow that it seldom splits, so recursion does for a stack.
    fn branch(&mut self, row: Row, beam: Beam) {
        let mut optics = self.optics;
        optics.follow(row, beam, self.depth, self);
    }
}
