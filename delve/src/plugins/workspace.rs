//! What Cargo makes of a new package: the workspace that it is in, and where it will be built.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

/// The workspace of one package.
pub struct Workspace {
    /// The package's folder.
    package: PathBuf,
    metadata: Metadata,
}

#[derive(Deserialize)]
struct Metadata {
    workspace_root: PathBuf,
    target_directory: PathBuf,
}

impl Workspace {
    /// Asks Cargo, which writes nothing and needs no network. `None` if it is missing, or would not build the package.
    pub fn of(package: &str) -> Option<Self> {
        let mut cargo = Command::new("cargo");
        cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).current_dir(package);
        let metadata = serde_json::from_slice(&cargo.output().ok()?.stdout).ok()?;
        Some(Self { package: std::path::absolute(package).ok()?, metadata })
    }

    /// Whether its root is a folder further up, and not the package's own.
    pub fn encloses_package(&self) -> bool {
        fs::canonicalize(&self.metadata.workspace_root).ok() != fs::canonicalize(&self.package).ok()
    }

    /// The target folder, relative to the package if it is inside.
    pub fn target_from_package(&self) -> PathBuf {
        let target: &Path = &self.metadata.target_directory;
        target.strip_prefix(&self.package).unwrap_or(target).into()
    }
}
