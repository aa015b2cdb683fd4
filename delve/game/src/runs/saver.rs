//! What a run needs from its host: somewhere to be kept.

use std::sync::Arc;

use anyhow::Result;

use super::stamp::{self, Stamp};
use super::{Checkpoint, Score};
use crate::rules::{Action, Knowledge, Outcome, State};

/// Keeps one run. It holds the run's [`Recording`](super::Recording), and extends that with what it is told.
pub trait Saver {
    /// The host's name for the run.
    fn id(&self) -> &str;

    /// Takes note of what has happened, to write it soon. It never waits for the storage.
    fn note(&mut self, changes: Changes);

    /// Writes all that has been noted, and leaves the run suspended unless it has ended.
    fn write_and_suspend(&mut self) -> Result<()>;

    /// Whether something that was noted has not been tried yet.
    fn is_busy(&self) -> bool;

    /// Why the last write failed, for as long as none has succeeded since.
    fn problem(&self) -> Option<String>;

    /// Sums up a run that has just ended. Only the host knows the time, and where things are kept.
    fn ending(&self, known: Knowledge, outcome: Outcome) -> Ending;
}

/// A run that has ended, for its last screen and its morgue file.
#[derive(Clone, Debug)]
pub struct Ending {
    /// How it went. That of a practice run is shown, and not kept.
    pub score: Score,
    /// How to start the same dungeon again.
    pub same_dungeon: String,
    /// How to watch the run.
    pub replay: String,
    /// Where its morgue file is.
    pub morgue: String,
}

/// What has happened to a run since it was last written. It is cheap to make: hashing is left to whoever writes it.
#[derive(Debug)]
pub struct Changes {
    pub(super) actions: Vec<Action>,
    /// The states on the way whose hashes the recording keeps.
    pub(super) to_hash: Vec<Arc<State>>,
    /// Every plugin that had a part in these actions, for the recording. `latest` has only those still in use.
    pub(super) all_plugins_used: Vec<Stamp>,
    /// The run as it is now.
    pub latest: Checkpoint,
    /// The text of the morgue file, once the run has ended.
    pub morgue: Option<String>,
    /// The score, once the run has ended, unless it was practice.
    pub score: Option<Score>,
}

impl Changes {
    /// Adds what happened next.
    pub fn append(&mut self, later: Self) {
        self.actions.extend(later.actions);
        self.to_hash.extend(later.to_hash);
        stamp::merge(&mut self.all_plugins_used, &later.all_plugins_used);
        self.latest = later.latest;
        self.morgue = later.morgue;
        self.score = later.score;
    }
}
