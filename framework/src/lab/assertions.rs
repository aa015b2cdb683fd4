//! Checks for an author's own tests, which panic with all that they find.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use super::{Question, Unanswered, Verdict, try_check};
use crate::grid::Pos;
use crate::los::{Fov, LosAlgorithm, Property, Sight, Vision};
use crate::plugin::{Kind, Plugin, Registry};

/// For an author's tests.
///
/// # Panics
/// With a counterexample for each of `properties` that `algorithm` breaks, or with the map on which it panics or fails.
#[track_caller]
pub fn assert_properties(algorithm: impl LosAlgorithm + 'static, properties: impl IntoIterator<Item = Property>) {
    let report = report("the algorithm", Box::new(algorithm), properties);
    assert!(report.is_empty(), "{report}");
}

/// For a plugin crate's tests: `assert_claims(plugins())` holds each sight algorithm to the properties it claims.
/// Each runs with its default parameters, and may wrap the others or one of the framework's.
///
/// # Panics
/// With a counterexample for each false claim, or if an algorithm cannot be made.
#[track_caller]
pub fn assert_claims(plugins: Vec<Plugin>) {
    let mut registry = Registry::default();
    registry.bundle(plugins.clone());
    let mut reports = String::new();
    for Plugin { name, claims, .. } in plugins.into_iter().filter(|plugin| plugin.kind() == Kind::Los) {
        let spec = name.parse().unwrap_or_else(|error| panic!("{error}"));
        let algorithm = registry.los(&spec).unwrap_or_else(|error| panic!("{error}"));
        reports += &report(&name, algorithm, claims);
    }
    assert!(reports.is_empty(), "{reports}");
}

/// A paragraph for each property that the algorithm breaks, up to the first call in which it panics or fails.
fn report(name: &str, algorithm: Box<dyn LosAlgorithm>, properties: impl IntoIterator<Item = Property>) -> String {
    let panicked_in = Arc::new(OnceLock::new());
    let mut vision = Vision::new(PanicRecorder { algorithm, panicked_in: Arc::clone(&panicked_in) });
    let mut report = String::new();
    for property in properties {
        match panic::catch_unwind(AssertUnwindSafe(|| try_check(&mut vision, property, &[]))) {
            Ok(Ok(Verdict::Holds(_))) => {}
            Ok(Ok(Verdict::Fails(found))) => report += &format!("\n{name} breaks `{property}`: {found}"),
            Ok(Err(Unanswered { question, fault })) => {
                return format!("{report}\n{fault} (in {question})\n\n{}", question.map_text());
            }
            Err(payload) => match panicked_in.get() {
                Some(question) => return format!("{report}\n{name} panicked in {question}\n\n{}", question.map_text()),
                // The panic is the lab's own.
                None => panic::resume_unwind(payload),
            },
        }
    }
    report
}

/// An algorithm that notes which question it was on when it panics. The panic goes on.
struct PanicRecorder {
    algorithm: Box<dyn LosAlgorithm>,
    panicked_in: Arc<OnceLock<Question>>,
}

impl PanicRecorder {
    fn ask<T>(&mut self, sight: &Sight, to: Option<Pos>, call: impl FnOnce(&mut dyn LosAlgorithm) -> T) -> T {
        match panic::catch_unwind(AssertUnwindSafe(|| call(&mut *self.algorithm))) {
            Ok(answer) => answer,
            Err(payload) => {
                self.panicked_in.get_or_init(|| Question::being_asked(sight, to, None));
                panic::resume_unwind(payload)
            }
        }
    }
}

impl LosAlgorithm for PanicRecorder {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.ask(sight, Some(to), |algorithm| algorithm.has_los(sight, from, to))
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.ask(sight, None, |algorithm| algorithm.compute_fov(sight, from, view));
    }
}
