//! The host's side of sight: the rules that hold under every algorithm.

use std::cell::Cell;
use std::fmt;

use super::{Fov, LosAlgorithm, Range, Sight, SightMap};
use crate::grid::{Pos, Size};

/// An algorithm with the host's rules round it: a viewer sees their own cell, nothing outside the map, and nothing
/// out of range. It owns the buffer for its views, so a view allocates nothing.
///
/// ```
/// # use delve_framework::{los::Line, prelude::*};
/// let map = SightMap::from_fn(Size::new(5, 1), |pos| pos.x == 2);
/// let mut vision = Vision::new(Line);
/// assert_eq!(vision.view(&map, Pos::new(0, 0), Range::circle(8)).count(), 3);
/// assert!(!vision.sees(&map, Pos::new(0, 0), Pos::new(4, 0), Range::circle(8)));
/// ```
pub struct Vision {
    algorithm: Box<dyn LosAlgorithm>,
    view: Fov,
}

impl Vision {
    /// Sight by this algorithm.
    #[must_use]
    pub fn new(algorithm: impl LosAlgorithm + 'static) -> Self {
        Self::from(Box::new(algorithm) as Box<dyn LosAlgorithm>)
    }

    /// Everything seen from `from`; nothing if that is outside the map.
    pub fn view(&mut self, map: &SightMap, from: Pos, range: Range) -> &Fov {
        if map.size().contains(from) {
            map.sight(from, range.max_distance()).view(&mut *self.algorithm, &mut self.view);
            range.mask(from, &mut self.view);
        } else {
            self.view.reset(Size::default().rect());
        }
        &self.view
    }

    /// Whether `to` is in the view from `from`.
    #[must_use]
    pub fn sees(&mut self, map: &SightMap, from: Pos, to: Pos, range: Range) -> bool {
        if !map.size().contains(from) || !map.size().contains(to) || !range.contains(to - from) {
            return false;
        }
        from == to || self.algorithm.has_los(&map.sight(from, range.max_distance()), from, to)
    }
}

impl fmt::Debug for Vision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Vision").field("view", &self.view).finish_non_exhaustive()
    }
}

impl From<Box<dyn LosAlgorithm>> for Vision {
    fn from(algorithm: Box<dyn LosAlgorithm>) -> Self {
        Self { algorithm, view: Fov::default() }
    }
}

impl Sight<'_> {
    /// Replaces `view` with what `algorithm` sees in the whole window. A compound runs its inner algorithm this way.
    #[inline(always)]
    pub fn view(&self, algorithm: &mut (impl LosAlgorithm + ?Sized), view: &mut Fov) {
        view.reset(self.window());
        view.mark(self.viewer);
        algorithm.compute_fov(self, self.viewer, view);
    }
}

/// `has_los` for an algorithm that only computes whole views. It must override `compute_fov`.
#[must_use]
pub fn in_view(algorithm: &mut impl LosAlgorithm, sight: &Sight, from: Pos, to: Pos) -> bool {
    thread_local!(static SCRATCH: Cell<Fov> = Cell::default());
    // Taken rather than borrowed, since a compound's inner algorithm may come back here.
    let mut view = SCRATCH.take();
    sight.seen_from(from).view(algorithm, &mut view);
    let seen = view.contains(to);
    SCRATCH.set(view);
    seen
}
