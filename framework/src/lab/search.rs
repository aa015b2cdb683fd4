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

    /// Tries each family out to the map limit, as far as `methods` can be afforded.
    pub fn try_far(&mut self, families: &[Family], methods: Methods) -> Searched {
        let Patience { views, has_los, has_los_for_views } = self.patience;
        let shared = |method, allowance: Duration| Pace::new(method, allowance / families.len() as u32);
        let views = shared(Method::View, views);
        // A flaw that `has_los` shows is the cheaper to shrink, so it comes first.
        let paces = match methods {
            Methods::Both => vec![shared(Method::HasLos, has_los), views],
            Methods::ViewsFirst | Methods::ViewsOnly => vec![views],
        };
        let mut climbs: Vec<_> = families.iter().map(|&family| (family, paces.clone())).collect();
        self.climb(&mut climbs)?;
        if methods == Methods::ViewsFirst {
            for (_, paces) in climbs.iter_mut().filter(|(_, paces)| paces[0].reach < Size::MAX_SIDE) {
                paces.push(shared(Method::HasLos, has_los_for_views));
            }
            self.climb(&mut climbs)?;
        }
        let paces = || climbs.iter().map(|(_, paces)| paces.iter());
        let view_paces = paces().flatten().filter(|pace| pace.method == Method::View);
        self.effort.view_reach = view_paces.map(|pace| pace.reach).min().unwrap_or(0);
        self.effort.reach = paces().filter_map(|paces| paces.map(|pace| pace.reach).max()).min().unwrap_or(0);
        Ok(())
    }

    /// Doubles the length of all families together, so that a flaw is met on about the shortest map that has it.
    fn climb(&mut self, climbs: &mut [(Family, Vec<Pace>)]) -> Searched {
        for length in (4..=Size::MAX_SIDE.ilog2()).map(|power| 1 << power) {
            for (index, (family, paces)) in climbs.iter_mut().enumerate() {
                let mut due: Vec<_> = paces.iter_mut().filter(|pace| pace.is_quick && pace.reach < length).collect();
                if !due.is_empty() {
                    self.try_length(*family, length, &mut due, &mut Rng::new(index as u64, "far", length as u64))?;
                }
            }
        }
        Ok(())
    }

    fn try_length(&mut self, family: Family, length: i32, paces: &mut [&mut Pace], rng: &mut Rng) -> Searched {
        // The longest maps show what these would, so one trial is enough if it is quick.
        let is_stepping_stone = 256 < length && length < Size::MAX_SIDE;
        let mut times = vec![Vec::new(); paces.len()];
        for mut trial in far_trials(family, length, rng) {
            let map = self.buffer.load(&trial.map);
            for (pace, times) in paces.iter_mut().zip(&mut times) {
                trial.method = pace.method;
                let (found, time) = self.stopwatch.measure(|| (self.find)(&trial, map));
                if let Some(flaw) = found {
                    return Err(Box::new(shrink(trial, flaw, &mut self.find)));
                }
                times.push(time);
                pace.is_quick =
                    median(times) * family.turns.len() as u32 <= pace.allowance.saturating_mul(family.importance);
                pace.reach = length;
            }
            self.effort.add(&trial);
            if is_stepping_stone && paces.iter().all(|pace| pace.is_quick) {
                break;
            }
        }
        Ok(())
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
fn median(times: &mut [Duration]) -> Duration {
    times.sort();
    times[(times.len() - 1) / 2]
}
