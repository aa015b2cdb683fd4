//! A sight algorithm under test, whose failures come with the questions that show them.

use std::panic;
use std::sync::Arc;

use super::{Case, Failure, Witness, history};
use crate::grid::Pos;
use crate::lab::flaws::{Answer, Flaw};
use crate::lab::shrink::shrink;
use crate::lab::sparse_map::SparseMap;
use crate::lab::trial::{Method, Trial};
use crate::lab::watched::{Unanswered, Watched};
use crate::lab::{self, Counterexample, Question, Verdict};
use crate::los::{Property, Sight, SightMap, Vision};
use crate::mapfile::Map;
use crate::plugin::{Fault, Kind, Library, Registry, Spec, guard};

/// A sight algorithm of a registry. Whatever is found wrong with it is tried again on a copy that has never run, so
/// that it will show in another process too.
#[derive(Clone)]
pub struct Candidate {
    registry: Registry,
    spec: Spec,
    witness: Option<Arc<dyn Witness>>,
    is_recorded: bool,
}

impl Candidate {
    /// The LOS that `spec` names.
    pub fn new(registry: &Registry, spec: &Spec) -> Self {
        Self { registry: registry.clone(), spec: spec.clone(), witness: None, is_recorded: true }
    }

    pub(super) fn watched_by(self, witness: Arc<dyn Witness>) -> Self {
        Self { witness: Some(witness), ..self }
    }

    /// The same, for questions that no command could ask again. Its witness hears only that it is still going.
    pub(super) fn unrecorded(&self) -> Self {
        Self { is_recorded: false, ..self.clone() }
    }

    /// Lends `work` a new instance. If that fails in a call, the failure has the smallest map on which it does.
    pub fn run<T>(&self, work: impl FnOnce(&mut Vision) -> T) -> Result<T, Failure> {
        self.watch(work)?.map_err(|(question, fault)| self.explain(question, &fault))
    }

    /// [`lab::check`], with a counterexample that is sure to show again.
    pub fn check(&self, property: Property, own_maps: &[Map]) -> Result<Verdict, Failure> {
        let verdict = self.run(|vision| lab::check(vision, property, own_maps))?;
        if let Some(counterexample) = verdict.counterexample() {
            self.confirm(counterexample)?;
        }
        Ok(verdict)
    }

    /// Fails unless the counterexample's own questions are enough to show it.
    pub fn confirm(&self, counterexample: &Counterexample) -> Result<(), Failure> {
        if self.unused()?.run(|vision| counterexample.shows_in(vision))? {
            return Ok(());
        }
        Err(format!("its answers depend on earlier questions: only after thousands of them, {}", counterexample.reason)
            .into())
    }

    /// Fails if an answer depends on chance, on earlier questions or on another thread. No property can be judged then.
    pub fn check_deterministic(&self) -> Result<(), Failure> {
        history::check(self)
    }

    /// The same algorithm from a new copy of its libraries, whose static variables are as they were at the start.
    pub(super) fn unused(&self) -> Result<Self, Failure> {
        Ok(Self { registry: reloaded(&self.registry, Kind::Los, &self.spec)?, ..self.clone() })
    }

    /// The inner error is a fault in a call, with the question that was being asked.
    pub(super) fn watch<T>(
        &self,
        work: impl FnOnce(&mut Vision) -> T,
    ) -> Result<Result<T, (Question, Fault)>, Failure> {
        let algorithm = guard(|| self.registry.los(&self.spec))??;
        let witness = self.witness.clone();
        let is_recorded = self.is_recorded;
        let mut last_map = None;
        let tell = move |sight: &Sight, to: Option<Pos>| match &witness {
            Some(witness) if is_recorded && witness.wants_each_question() => {
                let question = Question::being_asked(sight, to, last_map.as_ref());
                last_map = Some(Arc::clone(&question.map));
                witness.trying(&Case::Questions(vec![question]));
            }
            Some(witness) => witness.still_going(),
            None => {}
        };
        Ok(Watched::run(algorithm, tell, work).map_err(|Unanswered { question, payload }| match payload.downcast() {
            Ok(fault) => (question, *fault),
            Err(other) => panic::resume_unwind(other),
        }))
    }

    fn explain(&self, question: Question, fault: &Fault) -> Failure {
        let trial = Trial {
            map: SparseMap::of(&question.map),
            viewers: vec![question.at],
            targets: question.to.into_iter().collect(),
            range: question.range,
            method: method(&question),
        };
        let smallest = shrink(trial, flaw(&question, fault), |trial, map| self.find_fault(trial, map));
        let fails_alone = |question: Question| {
            let (question, fault) = self.unused().ok()?.watch(|vision| question.ask(vision)).ok()?.err()?;
            Some(Failure { reason: fault.to_string(), case: Some(Case::Questions(vec![question])) })
        };
        let reason = format!("{fault} (in {question}, but only after earlier questions)");
        smallest.questions().into_iter().chain([question]).find_map(fails_alone).unwrap_or_else(|| reason.into())
    }

    fn find_fault(&self, trial: &Trial, map: &SightMap) -> Option<Flaw> {
        let ask_all = |vision: &mut Vision| {
            for &at in &trial.viewers {
                match trial.method {
                    Method::View => _ = vision.view(map, at, trial.range),
                    Method::HasLos => trial.asked_cells().for_each(|to| _ = vision.sees(map, at, to, trial.range)),
                }
            }
        };
        let (question, fault) = self.watch(ask_all).ok()?.err()?;
        Some(flaw(&question, &fault))
    }
}

fn method(question: &Question) -> Method {
    if question.to.is_some() { Method::HasLos } else { Method::View }
}

fn flaw(question: &Question, fault: &Fault) -> Flaw {
    let cell = question.to.unwrap_or(question.at);
    Flaw::new(fault.to_string(), vec![Answer::new(method(question), question.at, cell, false)])
}

/// The registry with each library that `spec` uses loaded anew.
pub(super) fn reloaded(registry: &Registry, kind: Kind, spec: &Spec) -> Result<Registry, Failure> {
    let mut reloaded = registry.clone();
    for path in registry.libraries(kind, spec)? {
        reloaded.bundle(Library::open(&path)?.plugins);
    }
    Ok(reloaded)
}
