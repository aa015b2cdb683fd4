//! A sight algorithm under test, whose failures come with the questions that show them.

use std::fmt;
use std::sync::Arc;

use super::{Case, Failure, Monitor, history};
use crate::grid::Pos;
use crate::lab::question::{ask_has_los, ask_view};
use crate::lab::shrink::shrink;
use crate::lab::sparse_map::SparseMap;
use crate::lab::trial::{Method, Trial};
use crate::lab::violation::{Observation, Violation};
use crate::lab::{self, Counterexample, Question, Unanswered, Verdict};
use crate::los::{Fov, LosAlgorithm, Property, Sight, SightMap, Vision};
use crate::mapfile::Map;
use crate::plugin::{Kind, Library, Registry, Spec};

/// A sight algorithm of a registry. Whatever is found wrong with it is tried again on a copy that has never run, so
/// that it will show in another process too.
#[derive(Clone)]
pub struct Candidate {
    registry: Registry,
    spec: Spec,
    monitor: Option<Arc<dyn Monitor>>,
    /// Whether the monitor may hear of each question.
    is_recorded: bool,
}

impl Candidate {
    /// The LOS that `spec` names.
    #[must_use]
    pub fn new(registry: &Registry, spec: &Spec) -> Self {
        Self { registry: registry.clone(), spec: spec.clone(), monitor: None, is_recorded: true }
    }

    pub(super) fn with_monitor(self, monitor: Arc<dyn Monitor>) -> Self {
        Self { monitor: Some(monitor), ..self }
    }

    /// The same, for questions that no command could ask again. Its monitor hears only that it is still going.
    pub(super) fn unrecorded(&self) -> Self {
        Self { is_recorded: false, ..self.clone() }
    }

    /// A new instance.
    pub fn start(&self) -> Result<Vision, Failure> {
        let algorithm = self.registry.los(&self.spec)?;
        let Some(monitor) = self.monitor.clone() else { return Ok(algorithm.into()) };
        Ok(Vision::new(Monitored { algorithm, monitor, is_recorded: self.is_recorded, last_map: None }))
    }

    /// Lends `work` a new instance, and has a fault in a call [explained](Self::explain).
    pub fn run<T>(&self, work: impl FnOnce(&mut Vision) -> Result<T, Unanswered>) -> Result<T, Failure> {
        let outcome = work(&mut self.start()?);
        outcome.map_err(|unanswered| self.explain(unanswered))
    }

    /// [`lab::check`], with a counterexample that is sure to show again.
    pub fn check(&self, property: Property, own_maps: &[Map]) -> Result<Verdict, Failure> {
        let verdict = self.run(|vision| lab::try_check(vision, property, own_maps))?;
        if let Some(counterexample) = verdict.counterexample() {
            self.confirm(counterexample)?;
        }
        Ok(verdict)
    }

    /// Fails unless the counterexample's own questions are enough to show it.
    pub fn confirm(&self, counterexample: &Counterexample) -> Result<(), Failure> {
        if self.fresh_copy()?.run(|vision| counterexample.shows_in(vision))? {
            return Ok(());
        }
        let reason = &counterexample.reason;
        Err(format!("its answers depend on earlier questions: only after thousands of them, {reason}").into())
    }

    /// Fails if an answer depends on chance, on earlier questions or on another thread. No property can be judged then.
    pub fn check_deterministic(&self) -> Result<(), Failure> {
        history::check(self)
    }

    /// The same algorithm from a new copy of its libraries, whose static variables are as they were at the start.
    pub(super) fn fresh_copy(&self) -> Result<Self, Failure> {
        Ok(Self { registry: reloaded(&self.registry, Kind::Los, &self.spec)?, ..self.clone() })
    }

    /// The failure for a fault in a call, with the smallest map on which a copy that has never run fails too.
    #[must_use]
    pub fn explain(&self, unanswered: Unanswered) -> Failure {
        let question = &unanswered.question;
        let trial = Trial {
            map: SparseMap::of(&question.map),
            viewers: vec![question.at],
            targets: question.to.into_iter().collect(),
            range: question.range,
            method: method(question),
        };
        let smallest = shrink(trial, violation(&unanswered), |trial, map| self.fault_in(trial, map));
        for question in smallest.questions().iter().chain([question]) {
            if let Some(Unanswered { question, fault }) = self.fault_when_asked_first(question) {
                return Failure { reason: fault.to_string(), case: Some(Case::Questions(vec![question])) };
            }
        }
        format!("{} (in {question}, but only after earlier questions)", unanswered.fault).into()
    }

    /// The first fault of a new instance in this trial.
    fn fault_in(&self, trial: &Trial, map: &SightMap) -> Option<Violation> {
        let mut vision = self.start().ok()?;
        let unanswered = ask_all(&mut vision, trial, map).err()?;
        Some(violation(&unanswered))
    }

    fn fault_when_asked_first(&self, question: &Question) -> Option<Unanswered> {
        let mut vision = self.fresh_copy().ok()?.start().ok()?;
        question.ask(&mut vision).err()
    }
}

impl fmt::Debug for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Candidate").field("spec", &self.spec).finish_non_exhaustive()
    }
}

fn ask_all(vision: &mut Vision, trial: &Trial, map: &SightMap) -> Result<(), Unanswered> {
    for &at in &trial.viewers {
        if trial.method == Method::View {
            ask_view(vision, map, at, trial.range)?;
        } else {
            for to in trial.asked_cells() {
                ask_has_los(vision, map, at, to, trial.range)?;
            }
        }
    }
    Ok(())
}

fn method(question: &Question) -> Method {
    if question.to.is_some() { Method::HasLos } else { Method::View }
}

/// A fault in the form that can be shrunk.
fn violation(Unanswered { question, fault }: &Unanswered) -> Violation {
    let cell = question.to.unwrap_or(question.at);
    Violation::new(fault.to_string(), vec![Observation::new(method(question), question.at, cell, false)])
}

/// An algorithm that tells a monitor of each call before making it.
struct Monitored {
    algorithm: Box<dyn LosAlgorithm>,
    monitor: Arc<dyn Monitor>,
    is_recorded: bool,
    /// The map of the last question, which the next is likely to share.
    last_map: Option<Arc<SightMap>>,
}

impl Monitored {
    fn announce(&mut self, sight: &Sight, to: Option<Pos>) {
        if self.is_recorded && self.monitor.wants_each_question() {
            let question = Question::being_asked(sight, to, self.last_map.as_ref());
            self.last_map = Some(Arc::clone(&question.map));
            self.monitor.trying(&Case::Questions(vec![question]));
        } else {
            self.monitor.still_going();
        }
    }
}

impl LosAlgorithm for Monitored {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.announce(sight, Some(to));
        self.algorithm.has_los(sight, from, to)
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.announce(sight, None);
        self.algorithm.compute_fov(sight, from, view);
    }
}

/// The registry with each library that `spec` uses loaded anew.
pub(super) fn reloaded(registry: &Registry, kind: Kind, spec: &Spec) -> Result<Registry, Failure> {
    let mut reloaded = registry.clone();
    for path in registry.libraries(kind, spec)? {
        reloaded.bundle(Library::open(&path)?.plugins);
    }
    Ok(reloaded)
}
