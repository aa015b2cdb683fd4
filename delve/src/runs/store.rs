//! The folder of runs.

use std::cmp::Reverse;
use std::fs::{self, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use delve_game::runs::{Listing, RunState, Summary};

use super::files::{self, Files, Folders, Part};
use super::finished::{FinishedRun, is_scored};
use crate::home::Home;

/// One user's runs, finished and unfinished.
#[derive(Clone, Debug)]
pub struct Store {
    folders: Folders,
}

impl Store {
    /// Touches nothing until a run is started.
    #[must_use]
    pub fn new(home: &Home) -> Self {
        Self { folders: Folders { runs: home.runs.clone(), libraries: home.run_libraries.clone() } }
    }

    /// The unfinished runs, latest first.
    pub fn unfinished(&self) -> Result<Vec<Listing>> {
        Ok(self.saved()?.iter().filter_map(listing).collect())
    }

    /// The finished runs, best first. Score files that cannot be read are left out.
    pub fn finished(&self) -> Result<Vec<FinishedRun>> {
        self.finished_reporting(drop)
    }

    /// Like [`finished`](Self::finished), with a call to `skipped` for each file that is left out.
    pub fn finished_reporting(&self, mut skipped: impl FnMut(anyhow::Error)) -> Result<Vec<FinishedRun>> {
        let mut runs = Vec::new();
        for files in self.runs_with(&[Part::Score])? {
            match FinishedRun::read(&files) {
                Ok(run) => runs.push(run),
                Err(error) => skipped(error),
            }
        }
        runs.sort_by_key(|FinishedRun { score, .. }| (Reverse(score.score), score.turns, score.ended));
        Ok(runs)
    }

    /// The file that holds the recording of the run with this id, finished or not.
    pub fn recording(&self, id: &str) -> Result<Option<PathBuf>> {
        let runs = self.runs_with(&[Part::Replay, Part::Save, Part::Live])?;
        let Some(files) = runs.into_iter().find(|files| files.id == id) else { return Ok(None) };
        let is_unfinished = files.has(files.save_part()) && !is_scored(&files);
        let part = if is_unfinished || !files.has(Part::Replay) { files.save_part() } else { Part::Replay };
        Ok(Some(files.path(part)))
    }

    /// The files for a new run, under an id that no other has.
    pub(super) fn create(&self) -> Files {
        // There are no vowels, so that an id spells no word, and none of the look-alikes 0, 1 and l.
        const LETTERS: &[u8] = b"bcdfghjkmnpqrstvwxz23456789";
        loop {
            let letter = |place: u8| char::from(LETTERS[RandomState::new().hash_one(place) as usize % LETTERS.len()]);
            let files = Files::new(&self.folders, String::from_iter((0..6).map(letter)).as_ref());
            if files.reserve() {
                return files;
            }
        }
    }

    /// The files of this run, or of the latest that nobody is playing, locked if the disk allows it.
    pub(super) fn claim(&self, id: Option<&str>) -> Result<Files> {
        let mut runs = self.saved()?;
        runs.retain(|files| id.is_none_or(|id| files.id == id));
        // Runs that another process is playing go last.
        runs.sort_by_cached_key(Files::is_claimed);
        let mut files = match (runs.into_iter().next(), id) {
            (Some(files), _) => files,
            (None, Some(id)) if self.runs_with(&[Part::Score])?.iter().any(|files| files.id == id) => {
                bail!("the run {id} has ended; `delve scores` lists it")
            }
            (None, Some(id)) => bail!("there is no run `{id}` to resume; `delve runs` lists them"),
            (None, None) => bail!("there is no run to resume in {}", self.folders.runs.display()),
        };
        match files.claim() {
            Ok(()) => files.remove_drafts(),
            Err(TryLockError::WouldBlock) => bail!("the run {} is being played by another process", files.id),
            // It can be played all the same, and the first save says what is wrong.
            Err(TryLockError::Error(_)) => {}
        }
        Ok(files)
    }

    /// The runs that have a save and no score, latest first.
    fn saved(&self) -> Result<Vec<Files>> {
        let mut runs = self.runs_with(&[Part::Save, Part::Live])?;
        runs.retain(|files| !is_scored(files));
        let written = |files: &Files| fs::metadata(files.path(files.save_part())).and_then(|file| file.modified());
        runs.sort_by_cached_key(|files| Reverse(written(files).unwrap_or(SystemTime::UNIX_EPOCH)));
        Ok(runs)
    }

    /// The runs that have any of these files, by id.
    fn runs_with(&self, parts: &[Part]) -> Result<Vec<Files>> {
        let folder = &self.folders.runs;
        let mut paths = files::entries(folder).with_context(|| format!("{} cannot be read", folder.display()))?;
        paths.retain(|path| {
            parts.iter().any(|part| path.extension() == Some(part.extension().as_ref())) && path.is_file()
        });
        let mut ids = Vec::from_iter(paths.iter().filter_map(|path| path.file_stem()));
        ids.sort_unstable();
        ids.dedup();
        Ok(ids.into_iter().map(|id| Files::new(&self.folders, id)).collect())
    }
}

/// `None` if the run has gone since the folder was read.
fn listing(files: &Files) -> Option<Listing> {
    let part = files.save_part();
    let path = files.path(part);
    let summary = files::read(&path).and_then(|bytes| Summary::of_save(&bytes));
    let state = match (&summary, part) {
        (Err(_), _) if !files.has(part) => return None,
        (Err(_), _) => RunState::Unreadable,
        _ if files.is_claimed() => RunState::Playing,
        (_, Part::Live) => RunState::Interrupted,
        _ => RunState::Suspended,
    };
    Some(Listing {
        id: files.id.clone(),
        state,
        location: path.to_string_lossy().into(),
        problem: summary.as_ref().err().map(ToString::to_string),
        summary: summary.ok(),
    })
}
