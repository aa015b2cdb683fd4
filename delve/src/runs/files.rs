//! The files of one run, and the lock that makes them one process's.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use delve_game::runs::{FileKind, FormatError, HEAD, LARGE};

use crate::disk;

/// The files that a run can have: `ID.save` and so on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// A suspended run.
    Save,
    /// The same file, renamed while the run is in play.
    Live,
    /// The file that is locked. It is not the save, since replacing a file would drop its lock.
    Lock,
    Replay,
    Morgue,
    /// Once this can be read, the run has ended.
    Score,
    /// The paths given with `--plugin`.
    Libraries,
}

impl Part {
    const ALL: [Self; 7] =
        [Self::Save, Self::Live, Self::Lock, Self::Replay, Self::Morgue, Self::Score, Self::Libraries];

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

/// The paths of one run's files, and its lock if this process holds that.
pub struct Files {
    pub id: String,
    /// The name of its files, which is the id unless it is not UTF-8.
    stem: OsString,
    folders: Folders,
    lock: Option<File>,
}

impl Files {
    pub fn new(folders: &Folders, stem: &OsStr) -> Self {
        Self { id: run_id(stem), stem: stem.into(), folders: folders.clone(), lock: None }
    }

    /// The same names, without the lock.
    pub fn unlocked(&self) -> Self {
        Self::new(&self.folders, &self.stem)
    }

    pub fn path(&self, part: Part) -> PathBuf {
        let folder = if part == Part::Libraries { &self.folders.libraries } else { &self.folders.runs };
        let mut name = self.stem.clone();
        name.push(".");
        name.push(part.extension());
        folder.join(name)
    }

    /// The folder of runs.
    pub fn folder(&self) -> &Path {
        &self.folders.runs
    }

    pub fn has(&self, part: Part) -> bool {
        self.path(part).is_file()
    }

    /// Makes the lock file of a new run. False if the id is taken.
    pub fn reserve(&self) -> bool {
        if [Part::Save, Part::Live, Part::Replay, Part::Score].into_iter().any(|part| self.has(part)) {
            return false;
        }
        // Any failure but a taken name shows with the first save.
        if fs::create_dir_all(self.folder()).is_err() {
            return true;
        }
        match File::create_new(self.path(Part::Lock)) {
            Ok(_) => true,
            Err(error) => error.kind() != ErrorKind::AlreadyExists,
        }
    }

    /// Takes the lock, unless it is already held. The system drops it when the process ends, however that happens.
    ///
    /// Where the file system has no locks, the run is taken to be ours: the alternative is never to save it.
    pub fn claim(&mut self) -> Result<(), TryLockError> {
        if self.lock.is_some() {
            return Ok(());
        }
        let lock = self.open_lock().map_err(TryLockError::Error)?;
        // Another process that is only listing runs holds it for an instant.
        for _ in 0..10 {
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(20)),
                Ok(()) | Err(TryLockError::Error(_)) => {
                    self.lock = Some(lock);
                    return Ok(());
                }
            }
        }
        Err(TryLockError::WouldBlock)
    }

    fn open_lock(&self) -> io::Result<File> {
        fs::create_dir_all(self.folder())?;
        let path = self.path(Part::Lock);
        let writable = File::options().append(true).read(true).create(true).open(&path);
        // In a read-only folder, a file that is already there can still be locked.
        writable.or_else(|error| File::open(&path).map_err(|_| error))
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
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        // A save that was put here as a link or a read-only copy must play on, and its original stay as it is.
        disk::replace(&path, bytes)
    }

    /// Which file holds the run. Both exist only if someone has put back an older save, and then that is ignored.
    pub fn save_part(&self) -> Part {
        if self.has(Part::Live) { Part::Live } else { Part::Save }
    }

    /// Marks the run as in play: its suspend file is gone, and it is still on disk.
    pub fn mark_live(&mut self) -> io::Result<()> {
        if self.save_part() == Part::Save { self.rename(Part::Save, Part::Live) } else { Ok(()) }
    }

    pub fn suspend(&mut self) -> io::Result<()> {
        self.rename(Part::Live, Part::Save)
    }

    fn rename(&mut self, from: Part, to: Part) -> io::Result<()> {
        self.claim()?;
        if self.has(from) { fs::rename(self.path(from), self.path(to)) } else { Ok(()) }
    }

    /// Removes what only an unfinished run needs.
    pub fn remove_unfinished_parts(&mut self) -> io::Result<()> {
        for part in [Part::Live, Part::Save, Part::Libraries, Part::Lock] {
            if self.has(part) {
                fs::remove_file(self.path(part))?;
            }
        }
        Ok(())
    }

    /// Removes the temporary files that a killed process was writing.
    pub fn remove_drafts(&self) {
        for path in entries(&self.folders.runs).unwrap_or_default() {
            if Part::ALL.iter().any(|&part| disk::is_draft_of(&path, &self.path(part))) {
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// The id of the run whose files have this name. Bytes that are not UTF-8 are spelled out, so that it can be typed.
#[must_use]
pub fn run_id(stem: &OsStr) -> String {
    match stem.to_str() {
        Some(id) => id.into(),
        None => stem.as_encoded_bytes().escape_ascii().to_string(),
    }
}

/// The bytes of a file, if it starts as a save or recording does.
pub fn read(path: &Path) -> Result<Vec<u8>, FormatError> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    (&file).take(HEAD as u64).read_to_end(&mut bytes)?;
    FileKind::of(&bytes)?;
    if file.metadata()?.len() > LARGE {
        return Err(FormatError::TooLarge(LARGE));
    }
    // A pipe has no length, so the read is bounded as well.
    let rest = file.take(LARGE).read_to_end(&mut bytes)?;
    if rest as u64 == LARGE {
        return Err(FormatError::TooLarge(LARGE));
    }
    Ok(bytes)
}

/// What is in a folder; nothing if it has not been made.
pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries?.map(|entry| Ok(entry?.path())).collect(),
    }
}
