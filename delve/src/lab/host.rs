//! The files and the clock behind `delve compare`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use anyhow::{Context, Result};
use delve_lab::compare::UnsavedMap;
use delve_lab::{ComparisonHost, free_file_name};

use crate::disk;

/// Saves maps as files. A name is a path, relative to one folder.
#[derive(Debug)]
pub struct MapFolder {
    folder: PathBuf,
    started: Instant,
}

impl MapFolder {
    #[must_use]
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), started: Instant::now() }
    }
}

impl ComparisonHost for MapFolder {
    fn stopwatch(&self) -> Duration {
        self.started.elapsed()
    }

    fn is_taken(&self, name: &str) -> bool {
        self.folder.join(name).symlink_metadata().is_ok()
    }

    fn create_map(&mut self, name: &str, text: &str) -> io::Result<()> {
        disk::create(&self.folder.join(name), text.as_bytes())
    }

    fn replace_map(&mut self, name: &str, text: &str) -> io::Result<()> {
        disk::write(&self.folder.join(name), text.as_bytes())
    }
}

/// Writes a map to a new file in `folder`, and returns its path. An error holds the map itself, as a last resort.
pub fn keep_unsaved(map: &UnsavedMap, folder: &Path) -> Result<PathBuf> {
    let mut host = MapFolder::new(folder);
    let name = free_file_name(&map.name, &host);
    let path = folder.join(&name);
    let failure = || format!("this edited map is in no file:\n{}cannot write {}", map.text, path.display());
    fs::create_dir_all(folder).with_context(failure)?;
    host.create_map(&name, &map.text).with_context(failure)?;
    Ok(path)
}
