//! Knowing which question an algorithm was on when it failed.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};

use super::Question;
use crate::grid::Pos;
use crate::los::{Fov, LosAlgorithm, Sight, Vision};

/// A question that ended in a panic or a plugin's fault.
pub(super) struct Unanswered {
    pub question: Question,
    #[cfg_attr(not(feature = "loader"), expect(dead_code, reason = "only a loaded plugin has a fault to read"))]
    pub payload: Box<dyn Any + Send>,
}

pub(super) struct Watched<F> {
    algorithm: Box<dyn LosAlgorithm>,
    before_each: F,
    unanswered: Sender<Question>,
}

impl<F: FnMut(&Sight, Option<Pos>) + Send + 'static> Watched<F> {
    /// Lends `work` the algorithm, with a call to `before_each` question and its target, if it has one.
    /// A panic from anywhere but the algorithm passes through.
    pub fn run<T>(
        algorithm: Box<dyn LosAlgorithm>,
        before_each: F,
        work: impl FnOnce(&mut Vision) -> T,
    ) -> Result<T, Unanswered> {
        let (unanswered, questions) = mpsc::channel();
        let mut vision = Vision::new(Self { algorithm, before_each, unanswered });
        panic::catch_unwind(AssertUnwindSafe(|| work(&mut vision))).map_err(|payload| match questions.try_recv() {
            Ok(question) => Unanswered { question, payload },
            Err(_) => panic::resume_unwind(payload),
        })
    }

    fn ask<T>(&mut self, sight: &Sight, to: Option<Pos>, call: impl FnOnce(&mut dyn LosAlgorithm) -> T) -> T {
        (self.before_each)(sight, to);
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| call(&mut *self.algorithm)));
        if outcome.is_err() || sight.has_failed() {
            // The receiver outlives the algorithm.
            let _ = self.unanswered.send(Question::being_asked(sight, to, None));
        }
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

impl<F: FnMut(&Sight, Option<Pos>) + Send + 'static> LosAlgorithm for Watched<F> {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.ask(sight, Some(to), |algorithm| algorithm.has_los(sight, from, to))
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.ask(sight, None, |algorithm| algorithm.compute_fov(sight, from, view));
    }
}
