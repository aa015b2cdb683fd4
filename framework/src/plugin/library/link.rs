//! Getting a library's code into the process, so that its file may still be rebuilt.
//!
//! The system gives the old code for a path that it has seen, and overwriting a loaded file crashes the process. So what
//! is loaded is a private copy, from the first of these places that will do:
//!
//! 1. The temporary folder, unless the library looks for other files in its own folder.
//! 2. The library's own folder.
//! 3. If neither the folder nor the file can be written, there is no rebuild to fear, and the file itself is loaded.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use libloading::Library;

use super::LoadProblem;
use super::private_copy::PrivateCopy;

/// How a library names its own folder to the loaders of Linux and macOS.
const OWN_FOLDER: [&str; 3] = ["$ORIGIN", "${ORIGIN}", "@loader_path"];

/// Loads the file at `path`, which holds `bytes`, for good.
pub fn link(path: &Path, bytes: &[u8], fingerprint: u32) -> Result<&'static Library, LoadProblem> {
    let original = fs::canonicalize(path)?;
    let own_folder = original.parent().ok_or(LoadProblem::NotALibrary)?;
    let needs_own_folder = OWN_FOLDER.iter().any(|name| memchr::memmem::find(bytes, name.as_bytes()).is_some());
    // A failure here may be the fault of the temporary folder. If it is the library's, it will come again below.
    if !needs_own_folder
        && let Ok(copy) = PrivateCopy::write(&env::temp_dir(), bytes)
        && let Ok(library) = open_copy(copy, &original)
    {
        return Ok(library);
    }
    match PrivateCopy::write(own_folder, bytes) {
        Ok(copy) => open_copy(copy, &original),
        Err(_) if stays_as_it_is(&original, fingerprint) => open(&original, &original),
        Err(error) => Err(LoadProblem::NoCopy(error)),
    }
}

/// Whether this user cannot overwrite the file, and nobody else has replaced it since it was first asked about.
fn stays_as_it_is(file: &Path, fingerprint: u32) -> bool {
    static FIRST_SEEN: Mutex<BTreeMap<PathBuf, u32>> = Mutex::new(BTreeMap::new());
    let mut first_seen = FIRST_SEEN.lock().unwrap_or_else(PoisonError::into_inner);
    let is_writable = fs::File::options().write(true).open(file).is_ok();
    if is_writable {
        return false;
    }
    let first_fingerprint = *first_seen.entry(file.into()).or_insert(fingerprint);
    first_fingerprint == fingerprint
}

fn open_copy(copy: PrivateCopy, original: &Path) -> Result<&'static Library, LoadProblem> {
    let library = open(copy.path(), original)?;
    copy.leave_to_the_system();
    Ok(library)
}

/// Has the system load `file`. What it says of a failure is put in terms of the `original`.
fn open(file: &Path, original: &Path) -> Result<&'static Library, LoadProblem> {
    // SAFETY: running a plugin's code is what the user asked for. Binding now turns a missing symbol into an error.
    #[cfg(unix)]
    let loaded = unsafe {
        use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
        Library::open(Some(file), RTLD_NOW | RTLD_LOCAL)
    };
    // SAFETY: as above. The DLLs that it needs are looked for beside the original, and never in the temporary folder.
    #[cfg(windows)]
    let loaded = unsafe {
        use libloading::os::windows::{LOAD_WITH_ALTERED_SEARCH_PATH, Library};
        let is_beside_original = file.parent() == original.parent();
        Library::load_with_flags(file, if is_beside_original { LOAD_WITH_ALTERED_SEARCH_PATH } else { 0 })
    };
    match loaded {
        Ok(library) => Ok(Box::leak(Box::new(library.into()))),
        Err(error) => {
            let reason = error.source().map_or_else(|| error.to_string(), ToString::to_string);
            let reason = reason.replace(&format!("{}: ", file.display()), "");
            Err(LoadProblem::Unlinkable(reason.replace(&*file.to_string_lossy(), &original.to_string_lossy())))
        }
    }
}
