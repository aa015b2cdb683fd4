//! Where the user's files are kept.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

/// The user's settings, plugins and runs. Nothing is created until it is written.
#[derive(Clone, Debug)]
pub struct Home {
    /// The settings file.
    pub config: PathBuf,
    /// The folder whose libraries are always loaded.
    pub plugins: PathBuf,
    /// The file that plugins write their debug lines to.
    pub debug_log: PathBuf,
    /// The folder of saves, recordings and scores.
    pub runs: PathBuf,
    /// The folder that keeps maps which were edited and not saved.
    pub maps: PathBuf,
    /// The folder that remembers which libraries each unfinished run was started with.
    pub run_libraries: PathBuf,
}

impl Home {
    /// Everything under `DELVE_HOME` if that is set, else in the platform's usual folders.
    pub fn find() -> Result<Self> {
        if let Some(folder) = env::var_os("DELVE_HOME")
            && !folder.is_empty()
        {
            return Ok(Self::at(Path::new(&folder)));
        }
        let usual = etcetera::choose_base_strategy().context("there is no home folder; set DELVE_HOME")?;
        let config = usual.config_dir().join("delve/config.toml");
        let data = usual.data_dir().join("delve");
        Ok(Self { config, ..Self::at(&data) })
    }

    /// Everything under one folder.
    #[must_use]
    pub fn at(folder: &Path) -> Self {
        Self {
            config: folder.join("config.toml"),
            plugins: folder.join("plugins"),
            debug_log: folder.join("debug.log"),
            runs: folder.join("runs"),
            maps: folder.join("maps"),
            run_libraries: folder.join("run-libraries"),
        }
    }
}
