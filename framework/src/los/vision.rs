//! The host's side of sight: the rules that hold under every algorithm.

use std::cell::Cell;
use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::excerpt::{Excerpt, Placement};
use super::{Fov, LosAlgorithm, Opacity, Range, Sight, SightMap};
use crate::fault::{Fault, or_panic};
use crate::grid::{Pos, Rect, Size};

/// An algorithm with the host's rules round it: a viewer sees their own cell, nothing outside the map, and nothing
/// out of range. It owns the buffer for its views, so a view allocates nothing. It is `Send` and `Sync`.
///
/// ```
/// # use delve_framework::{los::Line, prelude::*};
/// let map = SightMap::from_fn(Size::new(5, 1), |pos| pos.x == 2);
/// let mut vision = Vision::new(Line);
/// assert_eq!(vision.view(&map, Pos::new(0, 0), Range::circle(8)).count(), 3);
/// assert!(!vision.sees(&map, Pos::new(0, 0), Pos::new(4, 0), Range::circle(8)));
/// ```
///
/// A game that has a map of its own needs no [`SightMap`]: see [`view_with`](Self::view_with).
///
/// An algorithm from a library can fail; the bundled ones cannot. A program that loads libraries calls
/// [`try_view`](Self::try_view) and the other `try_` methods. After a fault, every call gives that same fault.
pub struct Vision {
    algorithm: Exclusive,
    view: Fov,
    excerpt: Excerpt,
    fault: OnceLock<Fault>,
}

impl Vision {
    /// Sight by this algorithm.
    #[must_use]
    pub fn new(algorithm: impl LosAlgorithm + 'static) -> Self {
        Self::from(Box::new(algorithm) as Box<dyn LosAlgorithm>)
    }

    /// Everything seen from `from`; nothing if that is outside the map.
    ///
    /// # Panics
    /// If the algorithm fails. [`try_view`](Self::try_view) returns the fault instead.
    #[track_caller]
    pub fn view(&mut self, map: &SightMap, from: Pos, range: Range) -> &Fov {
        or_panic(self.ask_view(map, from, range))
    }

    /// Whether `to` is in the view from `from`.
    ///
    /// # Panics
    /// If the algorithm fails. [`try_sees`](Self::try_sees) returns the fault instead.
    #[must_use]
    pub fn sees(&mut self, map: &SightMap, from: Pos, to: Pos, range: Range) -> bool {
        or_panic(self.ask_has_los(map, from, to, range))
    }

    /// [`view`](Self::view), for an algorithm that may fail.
    ///
    /// # Errors
    /// If it fails in this call, or has failed before.
    pub fn try_view(&mut self, map: &SightMap, from: Pos, range: Range) -> Result<&Fov, Fault> {
        self.ask_view(map, from, range).map_err(Fault::clone)
    }

    /// [`sees`](Self::sees), for an algorithm that may fail.
    ///
    /// # Errors
    /// If it fails in this call, or has failed before.
    pub fn try_sees(&mut self, map: &SightMap, from: Pos, to: Pos, range: Range) -> Result<bool, Fault> {
        self.ask_has_los(map, from, to, range).map_err(Fault::clone)
    }

    /// How the algorithm has failed, if it has.
    #[inline]
    #[must_use]
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.get()
    }

    // These two only lend the fault, and are inlined, since a call can be as short as a hundred instructions.

    #[inline(always)]
    fn ask_view(&mut self, map: &SightMap, from: Pos, range: Range) -> Result<&Fov, &Fault> {
        check(&self.fault)?;
        if !map.size().contains(from) {
            self.view.reset(Size::default().rect());
            return Ok(&self.view);
        }
        let sight = Sight { fault: Some(&self.fault), ..map.sight(from, range.max_distance()) };
        sight.view(self.algorithm.get(), &mut self.view);
        check(&self.fault)?;
        range.mask(from, &mut self.view);
        Ok(&self.view)
    }

    #[inline(always)]
    fn ask_has_los(&mut self, map: &SightMap, from: Pos, to: Pos, range: Range) -> Result<bool, &Fault> {
        check(&self.fault)?;
        if !map.size().contains(from) || !map.size().contains(to) || !range.contains(to - from) {
            return Ok(false);
        }
        if from == to {
            return Ok(true);
        }
        let sight = Sight { fault: Some(&self.fault), ..map.sight(from, range.max_distance()) };
        let seen = self.algorithm.get().has_los(&sight, from, to);
        check(&self.fault)?;
        Ok(seen)
    }
}

/// The same questions about a game's own map.
impl Vision {
    /// Everything seen from `from`, where `blocks` says which cells block; nothing if `from` is out of `bounds`.
    ///
    /// `bounds` is a [`Size`], a [`Rect`] or [`Rect::ENDLESS`]. `blocks` is never asked about a cell outside them, nor
    /// twice about one, and may give a `u8` for [haze](Opacity) instead. The view is the one that a [`SightMap`] of
    /// those cells would give, at its place in the world.
    ///
    /// ```
    /// # use delve_framework::{los::Bresenham, prelude::*};
    /// let mut vision = Vision::new(Bresenham::default());
    ///
    /// let tiles = b"..#..";
    /// let view = vision.view_with(Size::new(5, 1), Pos::ZERO, Range::UNLIMITED, |pos| tiles[pos.x as usize] == b'#');
    /// assert_eq!(view.count(), 3);
    ///
    /// let far_west = Pos::new(-1_000_005, 0);
    /// let view = vision.view_with(Rect::ENDLESS, far_west, Range::circle(8), |pos| pos.x % 10 == 0);
    /// assert!(view.contains(Pos::new(-1_000_000, 0)) && !view.contains(Pos::new(-999_999, 0)));
    /// ```
    ///
    /// Which cells are asked about is up to [the algorithm](LosAlgorithm::reads); a cone does not narrow them.
    ///
    /// | Algorithm | Asks about |
    /// |---|---|
    /// | Most of the bundled ones | Only cells within the radius, and few of those behind walls |
    /// | `mutual`, `either` | All within the radius, or more if the inner algorithm does |
    /// | `beveled` | All within the radius, and their neighbours |
    /// | One from a library, or one that does not say | The square round the radius, and its neighbours |
    ///
    /// # Panics
    /// If the cells in `bounds` within twice the radius span more than [`Size::MAX_SIDE`]. So any range will do on a
    /// map of that size, and a radius up to 1023 anywhere.
    ///
    /// If the algorithm fails. [`try_view_with`](Self::try_view_with) returns the fault instead.
    #[track_caller]
    pub fn view_with<O: Opacity>(
        &mut self,
        bounds: impl Into<Rect>,
        from: Pos,
        range: Range,
        blocks: impl FnMut(Pos) -> O,
    ) -> &Fov {
        or_panic(self.try_view_with(bounds, from, range, blocks))
    }

    /// Whether `to` is in the view that [`view_with`](Self::view_with) gives. A bundled algorithm asks only about the
    /// box between the two cells, and `beveled` about its neighbours too.
    ///
    /// # Panics
    /// As `view_with` does. [`try_sees_with`](Self::try_sees_with) returns a fault instead.
    #[track_caller]
    #[must_use]
    pub fn sees_with<O: Opacity>(
        &mut self,
        bounds: impl Into<Rect>,
        from: Pos,
        to: Pos,
        range: Range,
        blocks: impl FnMut(Pos) -> O,
    ) -> bool {
        or_panic(self.try_sees_with(bounds, from, to, range, blocks))
    }

    /// [`view_with`](Self::view_with), for an algorithm that may fail.
    ///
    /// # Errors
    /// If it fails in this call, or has failed before.
    ///
    /// # Panics
    /// If the radius is too great for the bounds.
    #[track_caller]
    pub fn try_view_with<O: Opacity>(
        &mut self,
        bounds: impl Into<Rect>,
        from: Pos,
        range: Range,
        blocks: impl FnMut(Pos) -> O,
    ) -> Result<&Fov, Fault> {
        check(&self.fault).map_err(Fault::clone)?;
        let Some(place) = Placement::new(bounds.into(), from, range) else {
            self.view.reset(Size::default().rect());
            return Ok(&self.view);
        };
        let algorithm = self.algorithm.get();
        self.excerpt.read(place, place.window(), algorithm.reads(), blocks);
        self.excerpt.sight(place, &self.fault).view(algorithm, &mut self.view);
        check(&self.fault).map_err(Fault::clone)?;
        range.mask(place.viewer, &mut self.view);
        self.view.translate(place.cells.min);
        Ok(&self.view)
    }

    /// [`sees_with`](Self::sees_with), for an algorithm that may fail.
    ///
    /// # Errors
    /// If it fails in this call, or has failed before.
    ///
    /// # Panics
    /// If the radius is too great for the bounds.
    #[track_caller]
    pub fn try_sees_with<O: Opacity>(
        &mut self,
        bounds: impl Into<Rect>,
        from: Pos,
        to: Pos,
        range: Range,
        blocks: impl FnMut(Pos) -> O,
    ) -> Result<bool, Fault> {
        check(&self.fault).map_err(Fault::clone)?;
        let Some(place) = Placement::new(bounds.into(), from, range) else { return Ok(false) };
        if !place.cells.contains(to) || !range.contains(to - from) {
            return Ok(false);
        }
        if from == to {
            return Ok(true);
        }
        let target = to - place.cells.min;
        let algorithm = self.algorithm.get();
        self.excerpt.read(place, Rect::spanning(place.viewer, target), algorithm.reads(), blocks);
        let seen = algorithm.has_los(&self.excerpt.sight(place, &self.fault), place.viewer, target);
        check(&self.fault).map_err(Fault::clone)?;
        Ok(seen)
    }
}

/// An algorithm that is only reached through `&mut`, and so is `Sync` whatever it holds. The mutex is never locked.
struct Exclusive(Mutex<Box<dyn LosAlgorithm>>);

impl Exclusive {
    #[inline]
    fn get(&mut self) -> &mut dyn LosAlgorithm {
        &mut **self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

const _: () = {
    const fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<Vision>();
};

/// Fails if the slot holds a fault.
#[inline]
fn check(slot: &OnceLock<Fault>) -> Result<(), &Fault> {
    match slot.get() {
        None => Ok(()),
        Some(fault) => Err(fault),
    }
}

impl fmt::Debug for Vision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Vision").field("view", &self.view).field("fault", &self.fault()).finish_non_exhaustive()
    }
}

impl From<Box<dyn LosAlgorithm>> for Vision {
    fn from(algorithm: Box<dyn LosAlgorithm>) -> Self {
        Self {
            algorithm: Exclusive(Mutex::new(algorithm)),
            view: Fov::default(),
            excerpt: Excerpt::new(),
            fault: OnceLock::new(),
        }
    }
}

impl Sight<'_> {
    /// Replaces `view` with what `algorithm` sees in the whole window. A compound runs its inner algorithm this way.
    #[inline(always)]
    pub fn view(&self, algorithm: &mut (impl LosAlgorithm + ?Sized), view: &mut Fov) {
        let window = self.window();
        view.reset(window);
        view.mark(self.viewer);
        algorithm.compute_fov(self, self.viewer, view);
        // A compound that unites views may have widened this one.
        if view.window() != window {
            view.confine(window);
        }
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
