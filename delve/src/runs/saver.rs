//! Writing a run to disk, on a thread of its own.
//!
//! Play only ever takes the lock on the [`Inbox`], which nobody holds for long. Whoever writes holds the [`Ledger`].

use std::path::PathBuf;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, iter, mem, thread};

use anyhow::{Result, anyhow, ensure};
use delve_framework::crash::UnfinishedWork;

use super::container::Contents;
use super::files::{Files, Part};
use super::libraries;
use super::recording::{CHECK_EVERY, Recording};
use super::save::{Moment, Notes};
use super::score::{Feat, is_scored};
use super::stamp::{self, Stamp};
use crate::rules::{Action, State};

/// How long changes gather before they are written. It leaves most of a second for the disk.
const DELAY: Duration = Duration::from_millis(200);

/// The last files of a run.
#[derive(Clone)]
pub struct Remains {
    pub morgue: String,
    /// `None` in practice.
    pub score: Option<Feat>,
}

/// Keeps the disk up to date with what it is told. It sleeps when there is nothing new.
pub struct Saver<N> {
    shared: Arc<Shared<N>>,
    wake: SyncSender<()>,
    /// How many actions the run has had.
    actions: usize,
}

struct Shared<N> {
    inbox: Mutex<Inbox<N>>,
    ledger: Mutex<Ledger<N>>,
}

struct Inbox<N> {
    news: News<N>,
    writing: bool,
    problem: Option<String>,
}

/// What has happened since the last write began.
#[derive(Default)]
struct News<N> {
    latest: Option<Moment<N>>,
    actions: Vec<Action>,
    to_hash: Vec<Arc<State>>,
    plugins: Vec<Stamp>,
    remains: Option<Remains>,
    /// Makes a crash in a plugin wait until this is on disk.
    unfinished: Option<UnfinishedWork>,
}

struct Ledger<N> {
    files: Files,
    recording: Recording,
    /// Kept until it has been written.
    unsaved: Option<Moment<N>>,
    remains: Option<Remains>,
    /// Kept until they have been written.
    libraries: Vec<PathBuf>,
    /// Whether a score on disk is this process's own.
    has_scored: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<N: Notes> Saver<N> {
    /// Starts by writing `now`.
    pub fn start(files: Files, recording: Recording, now: Moment<N>, libraries: Vec<PathBuf>) -> io::Result<Self> {
        let (actions, to_hash) = (recording.actions.len(), recording.digests.is_empty().then(|| now.state.clone()));
        let news = News { to_hash: Vec::from_iter(to_hash), ..News::default() };
        let shared = Arc::new(Shared {
            inbox: Mutex::new(Inbox { news, writing: false, problem: None }),
            ledger: Mutex::new(Ledger { files, recording, unsaved: None, remains: None, libraries, has_scored: false }),
        });
        let ((wake, woken), theirs) = (mpsc::sync_channel(1), Arc::clone(&shared));
        thread::Builder::new().name("saver".into()).spawn(move || {
            for ((), delay) in woken.iter().zip(iter::once(Duration::ZERO).chain(iter::repeat(DELAY))) {
                thread::sleep(delay);
                let mut ledger = lock(&theirs.ledger);
                if lock(&theirs.inbox).news.latest.is_some() {
                    // The problem is left in the inbox.
                    let _ = theirs.write(&mut ledger, false);
                }
            }
        })?;
        let mut saver = Self { shared, wake, actions };
        saver.note(None, now, None);
        Ok(saver)
    }

    /// Takes note of the run as it is now, of the action that led here, and of its end. It never waits for the disk.
    pub fn note(&mut self, action: Option<Action>, now: Moment<N>, remains: Option<Remains>) {
        let news = &mut lock(&self.shared.inbox).news;
        if let Some(action) = action {
            self.actions += 1;
            news.actions.push(action);
            news.to_hash.extend(self.actions.is_multiple_of(CHECK_EVERY).then(|| now.state.clone()));
        }
        stamp::merge(&mut news.plugins, &now.plugins);
        (news.latest, news.remains) = (Some(now), remains);
        if news.unfinished.is_none() {
            news.unfinished = Some(UnfinishedWork::begin());
            let _ = self.wake.try_send(());
        }
    }

    /// Whether something noted has not been tried yet.
    pub fn is_busy(&self) -> bool {
        let inbox = lock(&self.shared.inbox);
        inbox.writing || inbox.news.latest.is_some()
    }

    /// Why the last write failed.
    pub fn problem(&self) -> Option<String> {
        lock(&self.shared.inbox).problem.clone()
    }

    /// Writes all that has been noted, leaves the run suspended unless it has ended, and waits for the disk.
    pub fn settle(&self) -> Result<()> {
        self.shared.write(&mut lock(&self.shared.ledger), true)
    }
}

impl<N> Drop for Saver<N> {
    fn drop(&mut self) {
        lock(&self.shared.ledger).files.release();
    }
}

impl<N: Notes> Shared<N> {
    fn write(&self, ledger: &mut Ledger<N>, suspend: bool) -> Result<()> {
        let mut news = {
            let mut inbox = lock(&self.inbox);
            inbox.writing = true;
            mem::take(&mut inbox.news)
        };
        let _unfinished = news.unfinished.take();
        ledger.enter(news);
        let outcome = ledger.write(suspend).map_err(|error| {
            let (what, folder) =
                (if ledger.remains.is_some() { "result" } else { "run" }, ledger.files.path(Part::Live));
            anyhow!("The {what} is not saved: {error:#}, in {}", folder.parent().unwrap_or(&folder).display())
        });
        let mut inbox = lock(&self.inbox);
        (inbox.writing, inbox.problem) = (false, outcome.as_ref().err().map(ToString::to_string));
        outcome
    }
}

impl<N: Notes> Ledger<N> {
    fn enter(&mut self, news: News<N>) {
        self.recording.actions.extend(news.actions);
        self.recording.digests.extend(news.to_hash.iter().map(|state| state.digest()));
        stamp::merge(&mut self.recording.plugins, &news.plugins);
        if let Some(latest) = news.latest {
            self.recording.last_digest = latest.state.digest();
            (self.unsaved, self.remains) = (Some(latest), news.remains);
        }
    }

    fn write(&mut self, suspend: bool) -> Result<()> {
        let files = &mut self.files;
        // Without locks, two processes can have one run. The first ending stands.
        ensure!(self.has_scored || !is_scored(files), "another process has ended it");
        match (&self.unsaved, &self.remains) {
            (None, _) => {}
            (Some(last), Some(Remains { morgue, score })) => {
                // The score is what ends the run. It comes last so that it names files that exist, but does not depend
                // on them: on a disk that is nearly full, it may be all that fits.
                let replay = last.encode(Contents::Recording, &self.recording).map_err(io::Error::other);
                let replay = replay.and_then(|bytes| files.write(Part::Replay, &bytes));
                let morgue = files.write(Part::Morgue, morgue.as_bytes());
                if let Some(score) = score {
                    let written = files.write(Part::Score, &serde_json::to_vec_pretty(score)?);
                    // A write can fail after its file is in place.
                    self.has_scored = is_scored(files);
                    written?;
                }
                files.retire()?;
                replay.and(morgue)?;
            }
            (Some(now), None) => {
                if !self.libraries.is_empty() {
                    files.write(Part::Libraries, &libraries::encode(&self.libraries)?)?;
                    self.libraries.clear();
                }
                files.consume()?;
                files.write(Part::Live, &now.encode(Contents::Save, &self.recording)?)?;
            }
        }
        self.unsaved = None;
        if suspend && self.remains.is_none() {
            files.suspend()?;
        }
        Ok(())
    }
}
