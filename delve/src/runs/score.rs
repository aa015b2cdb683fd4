//! The score of a finished run. Each has a file of its own, so two runs that end at once cannot lose either.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};
use delve_framework::plugin::Spec;
use serde::{Deserialize, Serialize};

use super::container::SMALL;
use super::files::{Files, Part};
use crate::rules::{Knowledge, Outcome};

/// A finished run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// The run's id.
    pub id: String,
    /// How it went.
    pub feat: Feat,
    /// Its recording.
    pub replay: PathBuf,
    /// Its morgue file.
    pub morgue: PathBuf,
}

/// What a score file holds, as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feat {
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

impl Feat {
    pub(super) fn new(known: Knowledge, outcome: Outcome) -> Self {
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
            ended: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
        }
    }
}

/// Whether the run has a score. A damaged one does not count, so that it cannot hide a save that is still good.
pub(super) fn is_scored(files: &Files) -> bool {
    files.has(Part::Score) && Score::read(files).is_ok()
}

impl Score {
    pub(super) fn new(files: &Files, feat: Feat) -> Self {
        Self { id: files.id.clone(), feat, replay: files.path(Part::Replay), morgue: files.path(Part::Morgue) }
    }

    pub(super) fn read(files: &Files) -> Result<Self> {
        let path = files.path(Part::Score);
        let read = || anyhow::Ok(serde_json::from_reader(BufReader::new(File::open(&path)?.take(SMALL)))?);
        Ok(Self::new(files, read().with_context(|| format!("{} cannot be read", path.display()))?))
    }
}
