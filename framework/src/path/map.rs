//! What a search asks of a map.

use std::fmt;

use super::WalkMap;
use crate::grid::{Pos, Rect};

/// A map that can be searched. [`Search::from_fn`](super::Search::from_fn) makes one of a closure.
///
/// ```
/// use delve_framework::grid::{Grid, Pos, Rect, Size};
/// use delve_framework::path::{PathMap, Pathfinder, Search};
///
/// struct Hills(Grid<u32>);
///
/// impl PathMap for Hills {
///     fn bounds(&self) -> Rect {
///         self.0.size().rect()
///     }
///
///     fn price(&self, _: Pos) -> Option<u32> {
///         Some(1)
///     }
///
///     /// Climbing is hard work.
///     fn step_price(&self, from: Pos, to: Pos, price: u32) -> Option<u32> {
///         Some(price + self.0[to].saturating_sub(self.0[from]))
///     }
/// }
///
/// let hills = Hills(Grid::from_fn(Size::new(3, 1), |pos| 10 * pos.x as u32));
/// let length = |from, to| Pathfinder::default().find(&Search::new(&hills), from, to).map(|path| path.length());
/// assert_eq!(length(Pos::new(0, 0), Pos::new(2, 0)), Some(22.0));
/// assert_eq!(length(Pos::new(2, 0), Pos::new(0, 0)), Some(2.0));
/// ```
pub trait PathMap {
    /// The cells of the map. A search asks about no others.
    fn bounds(&self) -> Rect;

    /// What it costs to enter the cell, or `None` if nothing can pass.
    fn price(&self, pos: Pos) -> Option<u32>;

    /// What it costs to step from one cell into its passable neighbour, whose own price is given.
    /// `None` forbids that step.
    #[inline]
    fn step_price(&self, from: Pos, to: Pos, price: u32) -> Option<u32> {
        let _ = (from, to);
        Some(price)
    }

    /// This same map as a [`WalkMap`], if it is one. Searches then take the faster algorithms that it allows.
    #[inline]
    fn as_walk_map(&self) -> Option<&WalkMap> {
        None
    }
}

impl<M: PathMap + ?Sized> PathMap for &M {
    #[inline]
    fn bounds(&self) -> Rect {
        (**self).bounds()
    }

    #[inline]
    fn price(&self, pos: Pos) -> Option<u32> {
        (**self).price(pos)
    }

    #[inline]
    fn step_price(&self, from: Pos, to: Pos, price: u32) -> Option<u32> {
        (**self).step_price(from, to, price)
    }

    #[inline]
    fn as_walk_map(&self) -> Option<&WalkMap> {
        (**self).as_walk_map()
    }
}

impl PathMap for WalkMap {
    #[inline]
    fn bounds(&self) -> Rect {
        self.size().rect()
    }

    #[inline]
    fn price(&self, pos: Pos) -> Option<u32> {
        self.is_open(pos).then_some(1)
    }

    #[inline]
    fn as_walk_map(&self) -> Option<&WalkMap> {
        Some(self)
    }
}

/// The map of [`Search::from_fn`](super::Search::from_fn).
#[derive(Clone, Copy)]
pub struct FromFn<F> {
    pub(super) bounds: Rect,
    pub(super) price: F,
}

impl<F: Fn(Pos) -> Option<u32>> PathMap for FromFn<F> {
    #[inline]
    fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline]
    fn price(&self, pos: Pos) -> Option<u32> {
        (self.price)(pos)
    }
}

impl<F> fmt::Debug for FromFn<F> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("FromFn").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}

/// The map of [`Search::step_rule`](super::Search::step_rule).
#[derive(Clone, Copy)]
pub struct StepRule<M, F> {
    pub(super) map: M,
    pub(super) rule: F,
}

impl<M: PathMap, F: Fn(Pos, Pos, u32) -> Option<u32>> PathMap for StepRule<M, F> {
    #[inline]
    fn bounds(&self) -> Rect {
        self.map.bounds()
    }

    #[inline]
    fn price(&self, pos: Pos) -> Option<u32> {
        self.map.price(pos)
    }

    #[inline]
    fn step_price(&self, from: Pos, to: Pos, price: u32) -> Option<u32> {
        (self.rule)(from, to, self.map.step_price(from, to, price)?)
    }
}

impl<M: fmt::Debug, F> fmt::Debug for StepRule<M, F> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("StepRule").field("map", &self.map).finish_non_exhaustive()
    }
}

/// A map on which each step is allowed, and priced, as the opposite step is on another.
pub(super) struct Reversed<M>(pub M);

impl<M: PathMap> PathMap for Reversed<M> {
    #[inline]
    fn bounds(&self) -> Rect {
        self.0.bounds()
    }

    #[inline]
    fn price(&self, pos: Pos) -> Option<u32> {
        self.0.price(pos)
    }

    #[inline]
    fn step_price(&self, from: Pos, to: Pos, price: u32) -> Option<u32> {
        self.0.step_price(to, from, price)
    }

    #[inline]
    fn as_walk_map(&self) -> Option<&WalkMap> {
        self.0.as_walk_map()
    }
}
