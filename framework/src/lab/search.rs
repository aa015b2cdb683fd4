//! Going through trials until one shows a flaw.

use std::time::Duration;

use super::far::Family;
use super::flaws::Flaw;
use super::pace::{Methods, Pace, Patience};
use super::shrink::shrink;
use super::sparse_map::MapBuffer;
use super::timed::Stopwatch;
use super::trial::{Method, Trial};
use super::{Counterexample, Effort, Verdict};
use crate::Rng;
use crate::grid::Size;
use crate::los::SightMap;

/// A search ends at its first counterexample.
pub(super) type Searched<T = ()> = Result<T, Box<Counterexample>>;

pub(super) struct Search<'a, F> {
    find: F,
    stopwatch: &'a Stopwatch,
    patience: Patience,
    buffer: MapBuffer,
    effort: Effort,
}

impl<'a, F: FnMut(&Trial, &SightMap) -> Option<Flaw>> Search<'a, F> {
    /// Runs `plan`, in which `find` judges each trial with an algorithm that is on the stopwatch.
    pub fn run(
        find: F,
        stopwatch: &'a Stopwatch,
        patience: Patience,
        plan: impl FnOnce(&mut Self) -> Searched,
    ) -> Verdict {
        let mut search = Self { find, stopwatch, patience, buffer: MapBuffer::default(), effort: Effort::default() };
        match plan(&mut search) {
            Ok(()) => Verdict::Holds(search.effort),
            Err(counterexample) => Verdict::Fails(counterexample),
        }
    }

    pub fn try_each(&mut self, trials: impl IntoIterator<Item = Trial>) -> Searched {
        for trial in trials {
            if let Some(flaw) = (self.find)(&trial, self.buffer.load(&trial.map)) {
                return Err(Box::new(shrink(trial, flaw, &mut self.find)));
            }
            self.effort.add(&trial);
        }
        Ok(())
    }

    /// [`try_each`](Self::try_each) for trials on the user's maps.
    pub fn try_own(&mut self, trials: impl IntoIterator<Item = Trial>) -> Searched {
        let before = self.effort.viewpoints;
        self.try_each(trials)?;
        self.effort.own_viewpoints += self.effort.viewpoints - before;
        Ok(())
    }

    /// Tries each family at lengths that double up to the map limit.
    pub fn try_far(&mut self, families: &[Family], methods: Methods) -> Searched {
        let mut paces = vec![Pace::new(methods, self.patience); families.len()];
        for length in (4..=Size::MAX_SIDE.ilog2()).map(|power| 1 << power) {
            for (index, (&family, pace)) in families.iter().zip(&mut paces).enumerate() {
                let methods = pace.affordable();
                if methods.is_empty() {
                    continue;
                }
                let mut rng = Rng::new(index as u64, "far", length as u64);
                let trials = far_trials(family, length, &mut rng);
                let times = trials.map(|trial| self.try_timed(trial, &methods)).collect::<Searched<Vec<_>>>()?;
                for (place, &method) in methods.iter().enumerate() {
                    pace.note(
                        method,
                        length,
                        median(times.iter().map(|of_trial| of_trial[place])) * family.turns.len() as u32,
                    );
                }
            }
        }
        self.effort.reach = paces.iter().map(|pace| pace.reach).min().unwrap_or(0);
        self.effort.view_reach = paces.iter().map(|pace| pace.view_reach).min().unwrap_or(0);
        Ok(())
    }

    /// Returns the time that each method took.
    fn try_timed(&mut self, mut trial: Trial, methods: &[Method]) -> Searched<Vec<Duration>> {
        let map = self.buffer.load(&trial.map);
        let mut times = Vec::new();
        for &method in methods {
            trial.method = method;
            let (found, time) = self.stopwatch.measure(|| (self.find)(&trial, map));
            if let Some(flaw) = found {
                return Err(Box::new(shrink(trial, flaw, &mut self.find)));
            }
            times.push(time);
        }
        self.effort.add(&trial);
        Ok(times)
    }
}

impl Effort {
    fn add(&mut self, trial: &Trial) {
        self.maps += 1;
        self.viewpoints += trial.viewers.len();
    }
}

/// One map of the full length in each orientation. Short maps are cheap, so there are more, of lengths in between.
fn far_trials(family: Family, length: i32, rng: &mut Rng) -> impl Iterator<Item = Trial> {
    let rounds = (128 / length).clamp(1, 4);
    let turns = (0..rounds).flat_map(move |round| family.turns.iter().map(move |&turn| (round, turn)));
    turns.map(move |(round, turn)| {
        let length = if round == 0 { length } else { rng.range(length / 2 + 2..=length) };
        (family.make)(length, rng).turned(turn)
    })
}

/// Unlike a mean, it is not moved by the odd trial during which the machine did something else.
fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times: Vec<_> = times.collect();
    times.sort();
    times[(times.len() - 1) / 2]
}
