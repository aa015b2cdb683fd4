//! Saving a run on a thread of its own.
//!
//! There are two locks. Nobody holds the [`Inbox`] for long, and an ordinary turn takes only that. Whoever writes holds
//! the [`RunWriter`]. The playing thread takes it too, and so waits for the disk, but only when the run is suspended,
//! ends or is dropped.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};
use std::{io, thread};

use anyhow::Result;
use delve_framework::crash::{LastWords, UnfinishedWork};
use delve_game::rules::{Knowledge, Outcome};
use delve_game::runs::{Changes, Ending, Inputs, Recording, Saver, Score, Stamp};

use super::command;
use super::files::{Files, Part};
use super::writer::RunWriter;

/// How long changes gather before they are written. It leaves most of a second for the disk.
const DELAY: Duration = Duration::from_millis(200);

/// Keeps a run's files up to date with what it is told. It sleeps when there is nothing new.
pub struct DiskSaver {
    shared: Arc<SaverState>,
    wake: SyncSender<()>,
    /// For its names only: the writer has the lock.
    files: Files,
    libraries: Vec<PathBuf>,
    /// The message to print on a crash, and the plugins that were in use when it was prepared.
    last_words: Option<(LastWords, Vec<Stamp>)>,
}

/// What the saver shares with its thread.
struct SaverState {
    inbox: Mutex<Inbox>,
    writer: Mutex<RunWriter>,
}

#[derive(Default)]
struct Inbox {
    /// What has happened since the last write began. The token makes a crash in a plugin wait until it is on disk.
    waiting: Option<(Changes, UnfinishedWork)>,
    is_writing: bool,
    problem: Option<String>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl DiskSaver {
    pub fn start(files: Files, recording: Recording, inputs: Inputs, libraries: Vec<PathBuf>) -> io::Result<Self> {
        let names = files.unlocked();
        let writer = RunWriter::new(files, recording, inputs, libraries.clone());
        let shared = Arc::new(SaverState { inbox: Mutex::default(), writer: Mutex::new(writer) });
        let (wake, woken) = mpsc::sync_channel(1);
        let background = Arc::clone(&shared);
        thread::Builder::new().name("saver".into()).spawn(move || background.write_when_woken(woken))?;
        Ok(Self { shared, wake, files: names, libraries, last_words: None })
    }

    fn prepare_last_words(&mut self, plugins: &[Stamp]) {
        if self.last_words.as_ref().is_some_and(|(_, named)| named == plugins) {
            return;
        }
        let suspects =
            String::from_iter(plugins.iter().filter_map(Stamp::loaded_name).map(|name| format!(" `{name}`")));
        let blame = if suspects.is_empty() { suspects } else { format!(", perhaps by a plugin:{suspects}") };
        let text = format!("delve: the game was cut short{blame}. `delve --resume {}` continues it.", self.id());
        self.last_words = Some((LastWords::prepare(&text), plugins.into()));
    }
}

impl Saver for DiskSaver {
    fn id(&self) -> &str {
        &self.files.id
    }

    fn note(&mut self, changes: Changes) {
        self.prepare_last_words(&changes.latest.plugins);
        let mut inbox = lock(&self.shared.inbox);
        match &mut inbox.waiting {
            Some((earlier, _)) => earlier.append(changes),
            None => {
                inbox.waiting = Some((changes, UnfinishedWork::begin()));
                // A full channel means that the thread is about to look anyway.
                let _ = self.wake.try_send(());
            }
        }
    }

    fn write_and_suspend(&mut self) -> Result<()> {
        self.shared.write(&mut lock(&self.shared.writer), RunWriter::write_and_suspend)
    }

    fn is_busy(&self) -> bool {
        let inbox = lock(&self.shared.inbox);
        inbox.is_writing || inbox.waiting.is_some()
    }

    fn problem(&self) -> Option<String> {
        lock(&self.shared.inbox).problem.clone()
    }

    fn ending(&self, known: Knowledge, outcome: Outcome) -> Ending {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Ending {
            score: Score::new(known, outcome, now),
            same_dungeon: command::same_dungeon(known.settings(), &self.libraries),
            replay: format!("delve replay {}", shell_words::quote(self.id())),
            morgue: self.files.path(Part::Morgue).display().to_string(),
        }
    }
}

impl Drop for DiskSaver {
    /// The thread may outlive this by a moment, and the run must be free at once.
    fn drop(&mut self) {
        lock(&self.shared.writer).release();
    }
}

impl SaverState {
    /// The loop of the background thread. It ends when the saver is dropped.
    fn write_when_woken(&self, woken: Receiver<()>) {
        // A new run is on disk at once.
        let mut delay = Duration::ZERO;
        for () in woken {
            thread::sleep(delay);
            delay = DELAY;
            let mut writer = lock(&self.writer);
            // `write_and_suspend` may have got there first.
            let has_changes = lock(&self.inbox).waiting.is_some();
            if has_changes {
                // A failure is left in the inbox.
                let _ = self.write(&mut writer, RunWriter::write);
            }
        }
    }

    /// Moves what is waiting into the writer, has `write` put that on disk, and notes how it went.
    fn write(&self, writer: &mut RunWriter, write: fn(&mut RunWriter) -> Result<()>) -> Result<()> {
        let waiting = {
            let mut inbox = lock(&self.inbox);
            inbox.is_writing = true;
            inbox.waiting.take()
        };
        // A crash in a plugin waits while `_unfinished` lives, which is until the write is done.
        let (changes, _unfinished) = waiting.unzip();
        if let Some(changes) = changes {
            writer.add_changes(changes);
        }
        let outcome = write(writer).map_err(|error| writer.explain(&error));
        let mut inbox = lock(&self.inbox);
        inbox.is_writing = false;
        inbox.problem = outcome.as_ref().err().map(ToString::to_string);
        outcome
    }
}
