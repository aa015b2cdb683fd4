//! How a finished run went.

use delve_framework::plugin::Spec;
use serde::{Deserialize, Serialize};

use crate::rules::{Knowledge, Outcome};

/// What a score file holds, as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub score: u32,
    pub won: bool,
    pub depth: u32,
    /// Such as `killed by a rat`.
    pub cause: String,
    pub turns: u32,
    pub seed: u64,
    pub los: Spec,
    pub generator: Spec,
    /// Seconds since 1970.
    pub ended: u64,
}

impl Score {
    #[must_use]
    pub fn new(known: Knowledge, outcome: Outcome, ended: u64) -> Self {
        let settings = known.settings();
        Self {
            score: known.score(),
            won: outcome == Outcome::Won,
            depth: known.depth(),
            cause: outcome.to_string(),
            turns: known.turn(),
            seed: settings.seed,
            los: settings.los.clone(),
            generator: settings.generator.clone(),
            ended,
        }
    }
}
