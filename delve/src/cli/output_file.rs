//! Results in files, which never take the place of an input or of a file of another kind.

use std::fs::File;
use std::io::{BufWriter, IntoInnerError, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use delve_framework::mapfile::MAX_FILE_BYTES;

use super::exit::Usage;
use crate::disk;

/// A kind of output. It may replace an earlier one of its kind, and nothing else.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Such as "a report".
    pub name: &'static str,
    /// Whether a file that starts with these bytes is of this kind.
    pub recognises: fn(&[u8]) -> bool,
    /// What to do about a file that is not.
    pub advice: &'static str,
}

impl Format {
    /// The advice where no other flag is likely to have been meant.
    pub const WRITE_ELSEWHERE: &str = "write somewhere else, or remove it first";
}

/// A file that a command may write.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    format: Format,
}

impl OutputFile {
    /// Refuses a path that leads to one of the files that the command reads.
    pub fn new(path: &Path, format: Format, inputs: &[PathBuf]) -> Result<Self> {
        ensure!(
            !inputs.iter().any(|input| is_same_file(input, path)),
            Usage(format!("{} is also an input, and would be lost; write somewhere else", path.display()))
        );
        Ok(Self { path: path.into(), format })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses what [`write`](Self::write) would, for a command that has long work to do first.
    pub fn check(&self) -> Result<()> {
        if self.is_stream() {
            return Ok(());
        }
        let old = self.old_contents().with_context(|| self.error_context())?;
        let Format { name, recognises, advice } = self.format;
        ensure!(
            old.is_empty() || recognises(&old),
            Usage(format!("{} is not {name}, and would be lost; {advice}", self.path.display()))
        );
        Ok(())
    }

    /// Replaces the file only once `fill` has written all of it.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        self.check()?;
        let written = if self.is_stream() { self.stream(fill) } else { self.replace(fill) };
        written.with_context(|| self.error_context())
    }

    /// A device or a pipe is written to, not replaced.
    fn is_stream(&self) -> bool {
        self.path.metadata().is_ok_and(|old| !old.is_file() && !old.is_dir())
    }

    fn stream(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        fill_buffered(File::create(&self.path)?, fill)?;
        Ok(())
    }

    fn replace(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        // Filling can take minutes. The system deletes this draft however the process ends, so no part is left.
        let draft = tempfile::tempfile_in(disk::destination(&self.path)?.with_file_name(""))?;
        let mut draft = fill_buffered(draft, fill)?;
        draft.rewind()?;
        Ok(disk::write(&self.path, draft)?)
    }

    /// The start of the file that would be replaced; nothing if there is none.
    fn old_contents(&self) -> Result<Vec<u8>> {
        let destination = disk::destination(&self.path)?;
        let mut start = Vec::new();
        if destination.exists() {
            File::open(destination)?.take(MAX_FILE_BYTES).read_to_end(&mut start)?;
        }
        Ok(start)
    }

    fn error_context(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    let Ok(a) = a.canonicalize() else { return false };
    let Ok(b) = b.canonicalize() else { return false };
    a == b
}

fn fill_buffered(file: File, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<File> {
    let mut out = BufWriter::new(file);
    fill(&mut out)?;
    Ok(out.into_inner().map_err(IntoInnerError::into_error)?)
}
