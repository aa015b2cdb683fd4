//! The framework's own source, so that a new plugin can be built with nothing published to a registry.

mod manifest;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, DirEntry, include_dir};

/// `delve.h`, all that a C plugin needs.
pub const C_HEADER: &str = include_str!("../../include/delve.h");

static MANIFEST: LazyLock<String> = LazyLock::new(manifest::for_copy);
static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

/// Each file of a crate that is this framework without its optional features: its path there, and its contents.
#[must_use]
pub fn files() -> Vec<(PathBuf, &'static [u8])> {
    let mut files = vec![
        ("Cargo.toml".into(), MANIFEST.as_bytes()),
        ("LICENSE-APACHE".into(), include_bytes!("../../LICENSE-APACHE")),
        ("LICENSE-MIT".into(), include_bytes!("../../LICENSE-MIT")),
    ];
    let mut pending = Vec::from_iter(SOURCE.entries());
    while let Some(entry) = pending.pop() {
        match entry {
            DirEntry::Dir(folder) => pending.extend(folder.entries()),
            DirEntry::File(file) => files.push((Path::new("src").join(file.path()), file.contents())),
        }
    }
    files
}
