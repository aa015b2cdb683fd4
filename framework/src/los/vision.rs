//! The host's side of sight: the rules that hold under every algorithm.

use std::cell::Cell;
use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::{Fov, LosAlgorithm, Range, Sight, SightMap};
use crate::fault::{Fault, or_panic};
use crate::grid::{Pos, Size};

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
/// An algorithm from a library can fail; the bundled ones cannot. A program that loads libraries calls
/// [`try_view`](Self::try_view) and [`try_sees`](Self::try_sees). After a fault, every call gives that same fault.
pub struct Vision {
    algorithm: Exclusive,
    view: Fov,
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
        Self { algorithm: Exclusive(Mutex::new(algorithm)), view: Fov::default(), fault: OnceLock::new() }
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
