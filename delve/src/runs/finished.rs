//! Score files. Each run has its own, so two runs that end at once cannot lose either.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use delve_game::runs::{SMALL, Score};

use super::files::{Files, Part};

/// A run that has a score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedRun {
    pub id: String,
    pub score: Score,
    /// Its recording.
    pub replay: PathBuf,
    /// Its morgue file.
    pub morgue: PathBuf,
}

impl FinishedRun {
    pub(super) fn read(files: &Files) -> Result<Self> {
        let path = files.path(Part::Score);
        let score = read_score(&path).with_context(|| format!("{} cannot be read", path.display()))?;
        Ok(Self { id: files.id.clone(), score, replay: files.path(Part::Replay), morgue: files.path(Part::Morgue) })
    }
}

fn read_score(path: &Path) -> Result<Score> {
    let file = File::open(path)?.take(SMALL);
    Ok(serde_json::from_reader(BufReader::new(file))?)
}

/// Whether the run has a score. A damaged one does not count, so that it cannot hide a save that is still good.
pub(super) fn is_scored(files: &Files) -> bool {
    files.has(Part::Score) && FinishedRun::read(files).is_ok()
}
