//! The one way that a file is written: whole, or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Writes a file that the user named. A link is followed, and a read-only file is refused.
pub fn write(path: &Path, contents: impl Read) -> io::Result<()> {
    replace(&destination(path)?, contents)
}

/// Writes a new file. Fails with [`ErrorKind::AlreadyExists`] if the name is taken, even by a dangling link.
pub fn create(path: &Path, contents: impl Read) -> io::Result<()> {
    // Taking the name first keeps two processes from both having it.
    File::create_new(path)?;
    let written = replace(path, contents);
    if written.is_err() {
        let _ = fs::remove_file(path);
    }
    written
}

/// Puts a file in the place of whatever has this name, and waits for the disk. It keeps an old file's mode and owner.
///
/// After a failure or a power cut, the name has all of the old bytes or all of the new.
pub fn replace(path: &Path, mut contents: impl Read) -> io::Result<()> {
    let mut options = AtomicWriteFile::options();
    // A link's own mode is 0777, which a file must not inherit.
    #[cfg(unix)]
    atomic_write_file::unix::OpenOptionsExt::preserve_mode(&mut options, !path.is_symlink());
    let mut file = options.read(false).open(path)?;
    io::copy(&mut contents, file.as_file_mut())?;
    file.commit()
}

/// Whether `draft` is the temporary file that [`replace`] can leave beside `path` if the process is killed.
/// Its name is `.NAME.` and six random characters.
pub fn is_draft_of(draft: &Path, path: &Path) -> bool {
    let stem = draft.file_stem().unwrap_or_default().as_encoded_bytes();
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    stem.strip_prefix(b".") == Some(name) && draft.extension().is_some_and(|random| random.len() == 6)
}

/// The file that [`write`] would replace or make, or why it would not.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only")),
        Ok(_) => {
            // Renaming over a file needs only the folder's permission. Opening it checks the file's own.
            File::options().write(true).open(path)?;
            path.canonicalize()
        }
        // A dangling link is followed. A loop of links gives another kind of error, so this recursion ends.
        Err(error) if error.kind() == ErrorKind::NotFound => match fs::read_link(path) {
            Ok(target) => destination(&path.with_file_name(target)),
            Err(_) => std::path::absolute(path),
        },
        Err(error) => Err(error),
    }
}
