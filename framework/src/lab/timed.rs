//! How long an algorithm takes over a trial, without the lab's own work.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::grid::Pos;
use crate::los::{Fov, Range, SightMap, Vision};

/// Adds up the time of calls, but only while it is asked to: reading the clock costs more than a short `has_los`.
#[derive(Default)]
pub(super) struct Stopwatch(Cell<Option<Duration>>);

impl Stopwatch {
    /// The result of `work`, and the time that it spent in a [`Timed`] algorithm.
    pub fn measure<T>(&self, work: impl FnOnce() -> T) -> (T, Duration) {
        self.0.set(Some(Duration::ZERO));
        let result = work();
        (result, self.0.take().unwrap_or_default())
    }

    fn count<T>(&self, call: impl FnOnce() -> T) -> T {
        let Some(so_far) = self.0.get() else { return call() };
        let start = Instant::now();
        let result = call();
        self.0.set(Some(so_far + start.elapsed()));
        result
    }
}

/// A [`Vision`] on a stopwatch.
pub(super) struct Timed<'a> {
    pub vision: &'a mut Vision,
    pub stopwatch: &'a Stopwatch,
}

impl Timed<'_> {
    pub fn view(&mut self, map: &SightMap, from: Pos, range: Range) -> &Fov {
        let vision = &mut *self.vision;
        self.stopwatch.count(move || vision.view(map, from, range))
    }

    pub fn sees(&mut self, map: &SightMap, from: Pos, to: Pos, range: Range) -> bool {
        self.stopwatch.count(|| self.vision.sees(map, from, to, range))
    }

    /// The same for a shorter borrow.
    pub fn reborrow(&mut self) -> Timed<'_> {
        Timed { vision: self.vision, stopwatch: self.stopwatch }
    }
}
