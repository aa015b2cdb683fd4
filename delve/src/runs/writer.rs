//! Which of a run's files are written, and in what order.

use std::io;
use std::path::PathBuf;

use anyhow::{Error, Result, anyhow, ensure};
use delve_game::runs::{Changes, FileKind, Inputs, Recording};

use super::files::{Files, Part};
use super::finished::is_scored;
use super::libraries;

/// A run's files, and all that has to go into them.
pub struct RunWriter {
    files: Files,
    recording: Recording,
    inputs: Inputs,
    /// Kept until it has been written.
    unsaved: Option<Changes>,
    /// Kept until they have been written.
    libraries: Vec<PathBuf>,
    has_ended: bool,
    /// Whether a score on disk is this process's own.
    has_scored: bool,
}

impl RunWriter {
    pub fn new(files: Files, recording: Recording, inputs: Inputs, libraries: Vec<PathBuf>) -> Self {
        Self { files, recording, inputs, unsaved: None, libraries, has_ended: false, has_scored: false }
    }

    /// Takes in changes, for the next write.
    pub fn add_changes(&mut self, changes: Changes) {
        self.recording.extend(&changes);
        self.has_ended = changes.morgue.is_some();
        self.unsaved = Some(changes);
    }

    /// Writes what is unsaved. If that fails, it stays for the next try.
    pub fn write(&mut self) -> Result<()> {
        // Without locks, two processes can have one run. The first ending stands.
        ensure!(self.has_scored || !is_scored(&self.files), "another process has ended it");
        let Some(changes) = self.unsaved.take() else { return Ok(()) };
        let written = match &changes.morgue {
            Some(morgue) => self.write_ending(&changes, morgue),
            None => self.write_save(&changes),
        };
        if written.is_err() {
            self.unsaved = Some(changes);
        }
        written
    }

    /// Like [`write`](Self::write), and then marks an unfinished run as no longer in play.
    pub fn write_and_suspend(&mut self) -> Result<()> {
        self.write()?;
        if !self.has_ended {
            self.files.suspend()?;
        }
        Ok(())
    }

    fn write_save(&mut self, changes: &Changes) -> Result<()> {
        if !self.libraries.is_empty() {
            self.files.write(Part::Libraries, &libraries::encode(&self.libraries)?)?;
            self.libraries.clear();
        }
        self.files.mark_live()?;
        let bytes = changes.latest.encode(FileKind::Save, &self.recording, &self.inputs)?;
        Ok(self.files.write(Part::Live, &bytes)?)
    }

    /// The score is what ends the run. It comes last so that it names files that exist, but does not depend on them: on
    /// a disk that is nearly full, it may be all that fits.
    fn write_ending(&mut self, changes: &Changes, morgue: &str) -> Result<()> {
        let replay_written = match changes.latest.encode(FileKind::Recording, &self.recording, &self.inputs) {
            Ok(bytes) => self.files.write(Part::Replay, &bytes),
            Err(error) => Err(io::Error::other(error)),
        };
        let morgue_written = self.files.write(Part::Morgue, morgue.as_bytes());
        if let Some(score) = &changes.score {
            let score_written = self.files.write(Part::Score, &serde_json::to_vec_pretty(score)?);
            // A write can fail after its file is in place.
            self.has_scored = is_scored(&self.files);
            score_written?;
        }
        self.files.remove_unfinished_parts()?;
        replay_written?;
        Ok(morgue_written?)
    }

    /// A failed write, in the words that the player is shown.
    pub fn explain(&self, error: &Error) -> Error {
        let what = if self.has_ended { "result" } else { "run" };
        anyhow!("The {what} is not saved: {error:#}, in {}", self.files.folder().display())
    }

    /// Lets another process have the run.
    pub fn release(&mut self) {
        self.files.release();
    }
}
