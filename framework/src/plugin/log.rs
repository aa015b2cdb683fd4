//! The debug log: where a plugin can print while the screen belongs to the game.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::display::printable_lines;

/// A log that has grown past this many bytes starts again, so that a line in an inner loop cannot fill the disk.
const LARGEST_LOG: u64 = 8 << 20;

type Sink = Box<dyn Fn(&str) + Send + Sync>;

static SINK: OnceLock<Sink> = OnceLock::new();

/// Adds a line to the host's debug log. Where the host keeps none, as in a plugin's own tests, it goes to stderr.
pub fn debug_log(line: impl Display) {
    let line = line.to_string();
    if let Some(sink) = SINK.get() {
        sink(&line);
    } else {
        let _ = writeln!(io::stderr(), "{}", printable_lines(&line));
    }
}

/// Has a host keep the debug log in this file, which is created by the first line. Only the first choice counts.
pub fn keep_debug_log(path: PathBuf) {
    let file = OnceLock::new();
    set_sink(move |line| {
        // A log that cannot be written must not stop the work, and there is nowhere to say so.
        if let Ok(file) = file.get_or_init(|| open(&path)) {
            let _ = append(file, line);
        }
    });
}

pub(super) fn set_sink(sink: impl Fn(&str) + Send + Sync + 'static) {
    SINK.get_or_init(|| Box::new(sink));
}

fn open(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::options().create(true).append(true).open(path)
}

/// Unbuffered, so that the last line before a crash is there.
fn append(mut file: &File, line: &str) -> io::Result<()> {
    if file.metadata()?.len() > LARGEST_LOG {
        file.set_len(0)?;
    }
    file.write_all((printable_lines(line) + "\n").as_bytes())
}

#[cfg(all(test, feature = "loader"))]
mod tests {
    use super::*;

    #[test]
    fn a_full_log_starts_again_and_holds_no_escape_codes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/debug.log");
        let file = open(&path).unwrap();
        file.set_len(LARGEST_LOG).unwrap();
        append(&file, "last").unwrap();
        append(&file, "\x1b[2Jfirst").unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), "\u{fffd}[2Jfirst\n");
    }
}
