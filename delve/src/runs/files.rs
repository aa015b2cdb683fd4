//! The files of one run, and the lock that makes them one process's.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use crate::disk;

/// The files that a run can have: `ID.save` and so on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// A suspended run.
    Save,
    /// The same file, renamed while the run is in play.
    Live,
    /// Separate, since replacing a file would drop its lock.
    Lock,
    Replay,
    Morgue,
    /// Once this exists, the run has ended.
    Score,
    /// The paths given with `--plugin`.
    Libraries,
}

impl Part {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Live => "live",
            Self::Lock => "lock",
            Self::Replay => "replay",
            Self::Morgue => "txt",
            Self::Score => "score",
            Self::Libraries => "json",
        }
    }
}

/// Where runs are kept.
#[derive(Clone, Debug)]
pub struct Folders {
    pub runs: PathBuf,
    /// Apart from the runs, so that nothing copied into their folder can name a library.
    pub libraries: PathBuf,
}

pub struct Files {
    pub id: String,
    folders: Folders,
    lock: Option<File>,
}

impl Files {
    pub fn new(folders: &Folders, id: &str) -> Self {
        Self { id: id.into(), folders: folders.clone(), lock: None }
    }

    /// The same names, without the lock.
    pub fn unlocked(&self) -> Self {
        Self::new(&self.folders, &self.id)
    }

    pub fn path(&self, part: Part) -> PathBuf {
        let folder = if part == Part::Libraries { &self.folders.libraries } else { &self.folders.runs };
        folder.join(format!("{}.{}", self.id, part.extension()))
    }

    pub fn has(&self, part: Part) -> bool {
        self.path(part).is_file()
    }

    /// Makes the lock file of a new run. False if the id is taken.
    pub fn reserve(&self) -> bool {
        let create = || fs::create_dir_all(&self.folders.runs).map(|()| File::create_new(self.path(Part::Lock)));
        ![Part::Save, Part::Live, Part::Replay, Part::Score].into_iter().any(|part| self.has(part))
            // Any other failure shows with the first save.
            && !matches!(create(), Ok(Err(error)) if error.kind() == ErrorKind::AlreadyExists)
    }

    /// Takes the lock, unless it is already held. The system drops it when the process ends, however that happens.
    pub fn claim(&mut self) -> Result<(), TryLockError> {
        if self.lock.is_some() {
            return Ok(());
        }
        let path = self.path(Part::Lock);
        let open = || {
            File::options()
                .append(true)
                .read(true)
                .create(true)
                .open(&path)
                .or_else(|error| File::open(&path).map_err(|_| error))
        };
        let lock = fs::create_dir_all(&self.folders.runs).and_then(|()| open()).map_err(TryLockError::Error)?;
        // Another process that is only listing runs holds it for an instant.
        let mut tries = 0..10;
        while let Err(error) = lock.try_lock() {
            if !matches!(error, TryLockError::WouldBlock) || tries.next().is_none() {
                return Err(error);
            }
            thread::sleep(Duration::from_millis(20));
        }
        self.lock = Some(lock);
        Ok(())
    }

    pub fn release(&mut self) {
        self.lock = None;
    }

    /// Whether some process holds the lock.
    pub fn is_claimed(&self) -> bool {
        File::open(self.path(Part::Lock))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Replaces a file, and waits for the disk. After a power cut it holds all of the old bytes or all of the new.
    pub fn write(&mut self, part: Part, bytes: &[u8]) -> io::Result<()> {
        self.claim()?;
        let path = self.path(part);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // A save that was put here as a link or a read-only copy must play on, and its original stay as it is.
        disk::replace(&path, bytes)
    }

    /// Which file holds the run. There are both only if an older copy has been put back, and there is no going back.
    pub fn save(&self) -> Part {
        if self.has(Part::Live) { Part::Live } else { Part::Save }
    }

    /// Marks the run as in play: its suspend file is gone, and it is still on disk.
    pub fn consume(&mut self) -> io::Result<()> {
        if self.save() == Part::Save { self.rename(Part::Save, Part::Live) } else { Ok(()) }
    }

    pub fn suspend(&mut self) -> io::Result<()> {
        self.rename(Part::Live, Part::Save)
    }

    fn rename(&mut self, from: Part, to: Part) -> io::Result<()> {
        self.claim()?;
        if self.has(from) { fs::rename(self.path(from), self.path(to)) } else { Ok(()) }
    }

    /// Removes what only an unfinished run needs.
    pub fn retire(&mut self) -> io::Result<()> {
        for part in [Part::Live, Part::Save, Part::Libraries, Part::Lock] {
            if self.has(part) {
                fs::remove_file(self.path(part))?;
            }
        }
        Ok(())
    }

    /// Removes the halves of files that a killed process was writing.
    pub fn sweep(&self) {
        let prefix = format!(".{}.", self.id);
        let is_stray =
            |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&prefix));
        for stray in entries(&self.folders.runs).into_iter().flatten().filter(is_stray) {
            let _ = fs::remove_file(stray);
        }
    }
}

/// What is in a folder; nothing if it has not been made.
pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries?.map(|entry| Ok(entry?.path())).collect(),
    }
}
