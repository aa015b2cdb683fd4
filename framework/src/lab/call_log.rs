//! What a search learns from its calls besides their answers: how long they took, and whether one failed.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use super::Unanswered;
use super::question::{ask_has_los, ask_view};
use crate::grid::Pos;
use crate::los::{Fov, Range, SightMap, Vision};

/// Shared by a search and the one or two [`LoggedVision`]s that it tries.
#[derive(Default)]
pub(super) struct CallLog {
    /// The time spent in calls, kept only during [`measure`](Self::measure): reading the clock costs more than a
    /// short `has_los`.
    time: Cell<Option<Duration>>,
    /// The call that failed. None is made after it.
    unanswered: OnceCell<Unanswered>,
    /// What stands in for a view after that.
    empty_view: Fov,
}

impl CallLog {
    /// The result of `work`, and the time that it spent in the algorithm, without the lab's own work.
    pub fn measure<T>(&self, work: impl FnOnce() -> T) -> (T, Duration) {
        self.time.set(Some(Duration::ZERO));
        let result = work();
        (result, self.time.take().unwrap_or_default())
    }

    /// Fails if a call has. Whatever was concluded from the answers since then is void.
    pub fn check(&self) -> Result<(), Unanswered> {
        match self.unanswered.get() {
            None => Ok(()),
            Some(unanswered) => Err(unanswered.clone()),
        }
    }

    /// Makes a call, unless one has failed.
    fn record<T>(&self, call: impl FnOnce() -> Result<T, Unanswered>) -> Option<T> {
        if self.unanswered.get().is_some() {
            return None;
        }
        match self.timed(call) {
            Ok(answer) => Some(answer),
            Err(unanswered) => {
                self.unanswered.get_or_init(|| unanswered);
                None
            }
        }
    }

    fn timed<T>(&self, call: impl FnOnce() -> T) -> T {
        let Some(so_far) = self.time.get() else { return call() };
        let start = Instant::now();
        let result = call();
        self.time.set(Some(so_far + start.elapsed()));
        result
    }
}

/// A [`Vision`] whose calls go into a log. After a fault it sees nothing, so that the code for each property can take
/// its answers as they are; the search checks the log after each trial.
pub(super) struct LoggedVision<'a> {
    vision: &'a mut Vision,
    log: &'a CallLog,
}

impl<'a> LoggedVision<'a> {
    pub fn new(vision: &'a mut Vision, log: &'a CallLog) -> Self {
        Self { vision, log }
    }

    pub fn view(&mut self, map: &SightMap, from: Pos, range: Range) -> &Fov {
        let vision = &mut *self.vision;
        self.log.record(move || ask_view(vision, map, from, range)).unwrap_or(&self.log.empty_view)
    }

    pub fn sees(&mut self, map: &SightMap, from: Pos, to: Pos, range: Range) -> bool {
        self.log.record(|| ask_has_los(self.vision, map, from, to, range)).unwrap_or(false)
    }

    /// The same for a shorter borrow.
    pub fn reborrow(&mut self) -> LoggedVision<'_> {
        LoggedVision { vision: self.vision, log: self.log }
    }
}
