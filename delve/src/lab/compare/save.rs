//! Writing maps, never over a file unless the user has said so.

use std::io;
use std::path::{Path, PathBuf};

use super::stage::Stage;
use crate::disk;

/// A name for the stage's file that is not taken in `folder`.
pub fn free_name(folder: &Path, stage: &Stage) -> PathBuf {
    let stem = stage.name.split(['.', ':']).next().unwrap_or_default().chars().take(60);
    let stem: String = stem.map(|symbol| if symbol.is_alphanumeric() { symbol } else { '-' }).collect();
    let mut names = (1..).map(|copy| folder.join(format!("{stem}-{copy}.txt")));
    names.find(|path| path.symlink_metadata().is_err()).expect("the names never end")
}

/// Fails with [`io::ErrorKind::AlreadyExists`] if the name is taken.
pub fn create(path: &Path, stage: &Stage) -> io::Result<()> {
    disk::create(path, stage.text().as_bytes())
}

/// Leaves the old file whole if it fails.
pub fn replace(path: &Path, stage: &Stage) -> io::Result<()> {
    disk::write(path, stage.text().as_bytes())
}
