//! Going through trials until one shows a violation.

use std::time::Duration;

use super::budget::{Methods, TimeBudget};
use super::call_log::CallLog;
use super::long_maps::Family;
use super::shrink::shrink;
use super::sparse_map::MapBuffer;
use super::trial::{Method, Trial};
use super::violation::Violation;
use super::{Counterexample, Effort, Unanswered, Verdict};
use crate::Rng;
use crate::grid::Size;
use crate::los::SightMap;

/// The length of the shortest maps of a family.
const SHORTEST: i32 = 16;

/// Why a search ends before its last trial.
pub(super) enum Stop {
    Counterexample(Box<Counterexample>),
    Unanswered(Unanswered),
}

impl From<Unanswered> for Stop {
    fn from(unanswered: Unanswered) -> Self {
        Self::Unanswered(unanswered)
    }
}

pub(super) struct Search<'a, J> {
    /// Looks for a violation in a trial, given with its map drawn. Its calls to the algorithm go into `log`.
    judge: J,
    log: &'a CallLog,
    budget: TimeBudget,
    buffer: MapBuffer,
    effort: Effort,
}

/// How far one family of long maps has been tried.
struct FamilyProgress {
    family: Family,
    methods: Vec<MethodProgress>,
}

/// How far one method has been tried on one family.
#[derive(Clone, Copy)]
struct MethodProgress {
    method: Method,
    /// How long it may take over the maps of one length.
    allowance: Duration,
    /// The greatest length tried.
    reach: i32,
    /// Whether it kept within its allowance there, and so goes on to longer maps.
    is_quick: bool,
}

impl<'a, J: FnMut(&Trial, &SightMap) -> Option<Violation>> Search<'a, J> {
    /// Runs `plan`, which says what to try and in which order.
    pub fn run(
        judge: J,
        log: &'a CallLog,
        budget: TimeBudget,
        plan: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<Verdict, Unanswered> {
        let mut search = Self { judge, log, budget, buffer: MapBuffer::default(), effort: Effort::default() };
        match plan(&mut search) {
            Ok(()) => Ok(Verdict::Holds(search.effort)),
            Err(Stop::Counterexample(counterexample)) => Ok(Verdict::Fails(counterexample)),
            Err(Stop::Unanswered(unanswered)) => Err(unanswered),
        }
    }

    pub fn try_each(&mut self, trials: impl IntoIterator<Item = Trial>) -> Result<(), Stop> {
        for trial in trials {
            let violation = (self.judge)(&trial, self.buffer.load(&trial.map));
            self.log.check()?;
            if let Some(violation) = violation {
                return Err(self.stop_at(trial, violation));
            }
            self.effort.add(&trial);
        }
        Ok(())
    }

    /// [`try_each`](Self::try_each) for trials on the user's maps, whose viewpoints are also counted apart.
    pub fn try_user_maps(&mut self, trials: impl IntoIterator<Item = Trial>) -> Result<(), Stop> {
        let before = self.effort.viewpoints;
        self.try_each(trials)?;
        self.effort.own_viewpoints += self.effort.viewpoints - before;
        Ok(())
    }

    /// Tries each family out to the map limit, as far as `methods` can be afforded.
    pub fn try_long_maps(&mut self, families: &[Family], methods: Methods) -> Result<(), Stop> {
        let budget = self.budget;
        // The families share a method's budget evenly.
        let start = |method, budget: Duration| MethodProgress {
            method,
            allowance: budget / families.len() as u32,
            reach: 0,
            is_quick: true,
        };
        let views = start(Method::View, budget.views);
        // A violation that `has_los` shows is the cheaper to shrink, so it comes first.
        let first_methods = match methods {
            Methods::Both => vec![start(Method::HasLos, budget.has_los), views],
            Methods::ViewsFirst | Methods::ViewsOnly => vec![views],
        };
        let mut progress: Vec<_> =
            families.iter().map(|&family| FamilyProgress { family, methods: first_methods.clone() }).collect();
        self.try_all_lengths(&mut progress)?;

        if methods == Methods::ViewsFirst {
            for family in &mut progress {
                if family.view_reach() < Size::MAX_SIDE {
                    family.methods.push(start(Method::HasLos, budget.has_los_for_views));
                }
            }
            self.try_all_lengths(&mut progress)?;
        }
        self.effort.view_reach = progress.iter().map(FamilyProgress::view_reach).min().unwrap_or(0);
        self.effort.reach = progress.iter().map(FamilyProgress::reach).min().unwrap_or(0);
        Ok(())
    }

    /// Doubles the length of all families together, so that a violation is met on about the shortest map that has it.
    fn try_all_lengths(&mut self, progress: &mut [FamilyProgress]) -> Result<(), Stop> {
        let mut length = SHORTEST;
        while length <= Size::MAX_SIDE {
            for (index, FamilyProgress { family, methods }) in progress.iter_mut().enumerate() {
                let mut due: Vec<_> =
                    methods.iter_mut().filter(|method| method.is_quick && method.reach < length).collect();
                if !due.is_empty() {
                    let mut rng = Rng::new(index as u64, "far", length as u64);
                    self.try_length(*family, length, &mut due, &mut rng)?;
                }
            }
            length *= 2;
        }
        Ok(())
    }

    fn try_length(
        &mut self,
        family: Family,
        length: i32,
        methods: &mut [&mut MethodProgress],
        rng: &mut Rng,
    ) -> Result<(), Stop> {
        // The longest maps show whatever these would. They only tell whether to go on, and one quick trial does that.
        let is_only_for_timing = 256 < length && length < Size::MAX_SIDE;
        let mut times = vec![Vec::new(); methods.len()];
        for mut trial in trials_of_length(family, length, rng) {
            let map = self.buffer.load(&trial.map);
            for (progress, times) in methods.iter_mut().zip(&mut times) {
                trial.method = progress.method;
                let (violation, time) = self.log.measure(|| (self.judge)(&trial, map));
                self.log.check()?;
                if let Some(violation) = violation {
                    return Err(self.stop_at(trial, violation));
                }
                times.push(time);
                let time_for_all_turns = median(times) * family.turns.len() as u32;
                progress.is_quick = time_for_all_turns <= progress.allowance.saturating_mul(family.budget_factor);
                progress.reach = length;
            }
            self.effort.add(&trial);
            if is_only_for_timing && methods.iter().all(|progress| progress.is_quick) {
                break;
            }
        }
        Ok(())
    }

    /// Shrinks a violation to its counterexample, unless the algorithm fails on the way.
    fn stop_at(&mut self, trial: Trial, violation: Violation) -> Stop {
        let counterexample = shrink(trial, violation, |trial, map| {
            let violation = (self.judge)(trial, map);
            if self.log.check().is_ok() { violation } else { None }
        });
        match self.log.check() {
            Ok(()) => Stop::Counterexample(Box::new(counterexample)),
            Err(unanswered) => Stop::Unanswered(unanswered),
        }
    }
}

impl FamilyProgress {
    /// The greatest length tried by any method.
    fn reach(&self) -> i32 {
        self.methods.iter().map(|progress| progress.reach).max().unwrap_or(0)
    }

    /// The greatest length tried by whole views.
    fn view_reach(&self) -> i32 {
        let views = self.methods.iter().find(|progress| progress.method == Method::View);
        views.map_or(0, |progress| progress.reach)
    }
}

impl Effort {
    fn add(&mut self, trial: &Trial) {
        self.maps += 1;
        self.viewpoints += trial.viewers.len();
    }
}

/// One map of the full length in each orientation. Short maps are cheap, so there are more, of lengths in between.
/// Each is made only when it is asked for.
fn trials_of_length(family: Family, length: i32, rng: &mut Rng) -> impl Iterator<Item = Trial> {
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
