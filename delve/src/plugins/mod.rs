//! The user's plugins: starting one, checking it, loading it and watching it for rebuilds.

pub mod check;
mod inputs;
mod reproduction;
mod starter;
mod watch;
mod workspace;

use std::path::{Path, PathBuf};

use delve_framework::plugin::{Library, LoadError, Registry};

pub use inputs::{inputs, with_absolute_paths};
pub use reproduction::{Reproduction, explained};
pub use starter::{Language, Name, Starter};
pub use watch::Watch;

/// Loads paths that the user has named, and returns the libraries that were skipped in their folders.
///
/// # Safety
/// This runs their native code, as [`Registry::load`] does.
pub fn add(registry: &mut Registry, named: &[PathBuf]) -> Result<Vec<LoadError>, LoadError> {
    let mut skipped = Vec::new();
    for path in named {
        skipped.extend(registry.load(path)?);
    }
    Ok(skipped)
}

/// The library files of the user's folder and of the paths that they have named.
#[must_use]
pub fn files(installed: &Path, named: &[PathBuf]) -> Vec<PathBuf> {
    let mut files = Library::files_in(installed).unwrap_or_default();
    for path in named {
        files.extend(files_at(path));
    }
    files
}

/// The libraries in a folder, or else the path itself.
#[must_use]
pub fn files_at(path: &Path) -> Vec<PathBuf> {
    Library::files_in(path).unwrap_or_else(|_| vec![path.into()])
}
