//! A copy of a library under a name of its own, which does not outlast its use.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;
use std::{fs, mem};

use tempfile::TempPath;

const PREFIX: &str = ".delve-copy-";
/// Not that of a library, so that a program which loads the whole folder passes it by.
const SUFFIX: &str = ".tmp";
/// A younger copy may be one that another process is about to load.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// The file is removed when this is dropped.
pub struct PrivateCopy {
    path: TempPath,
    /// Windows deletes the file when this closes, as it does however the process ends.
    #[cfg(windows)]
    _deleter: fs::File,
}

impl PrivateCopy {
    pub fn write(folder: &Path, bytes: &[u8]) -> io::Result<Self> {
        remove_abandoned(folder);
        let mut file = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).tempfile_in(folder)?;
        file.write_all(bytes)?;
        // Windows loads no file that is still open for writing.
        let path = file.into_temp_path();
        Ok(Self {
            #[cfg(windows)]
            _deleter: {
                use std::os::windows::fs::OpenOptionsExt;
                const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
                fs::File::options().read(true).custom_flags(FILE_FLAG_DELETE_ON_CLOSE).open(&path)?
            },
            path,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// For a copy that has been loaded. Unix lets it be removed at once; Windows only when the process ends.
    pub fn leave_to_the_system(self) {
        if cfg!(windows) {
            mem::forget(self);
        }
    }
}

/// Clears up after a power cut, a library that crashed as it was loaded, or a Windows that let go of one too late.
///
/// Whatever cannot be removed is still in use or someone else's, and is no reason not to go on.
fn remove_abandoned(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        let is_copy = entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_copy && age() > Some(ABANDONED_AFTER) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
