//! Starting and resuming runs, with the plugins that they need.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{self, Path, PathBuf};

use anyhow::{Result, anyhow};
use delve_framework::plugin::{Kind, Registry};
use delve_game::rules::Settings;
use delve_game::runs::{Listing, Playback, Run, Save, Score};
use delve_game::ui::Host;

use super::disk_saver::DiskSaver;
use super::files::{self, Files, Part};
use super::{Store, inputs, libraries};
use crate::bundled;
use crate::plugins::with_absolute_paths;

/// The host of the `delve` command.
#[derive(Debug)]
pub struct DiskHost {
    store: Store,
    registry: Registry,
    /// The paths given with `--plugin`, now or when a resumed run was started. Resuming a run loads them again.
    libraries: Vec<PathBuf>,
}

impl DiskHost {
    /// `libraries` are the paths given with `--plugin`, which the registry has loaded.
    #[must_use]
    pub fn new(store: Store, registry: Registry, libraries: &[PathBuf]) -> Self {
        let libraries = libraries.iter().filter_map(|path| path::absolute(path).ok()).collect();
        Self { store, registry, libraries }
    }

    /// Loads the libraries that this user gave the run before. Returns a sentence for each that is lost.
    fn load_libraries_of(&mut self, files: &Files) -> String {
        let mut lost = String::new();
        let remembered = fs::read(files.path(Part::Libraries)).unwrap_or_default();
        for path in libraries::decode(&remembered) {
            match self.registry.load(&path) {
                Ok(_) if self.libraries.contains(&path) => {}
                Ok(_) => self.libraries.push(path),
                Err(error) => lost += &format!(" It was played with {}: {}.", error.path.display(), error.problem),
            }
        }
        lost
    }

    fn play(&self, files: Files, mut save: Save) -> Result<Run> {
        let inputs = inputs::checksums(&self.registry, save.game.knowledge().settings());
        save.notices.extend(inputs.changes_since(&save.inputs));
        let saver = DiskSaver::start(files, save.recording.clone(), inputs, self.libraries.clone())?;
        Run::new(save, Box::new(saver))
    }
}

impl Host for DiskHost {
    fn registry(&self) -> &Registry {
        &self.registry
    }

    /// It is short enough to read out to a friend.
    fn random_seed(&mut self) -> u64 {
        RandomState::new().hash_one(()) % 1_000_000_000
    }

    fn start(&mut self, mut settings: Settings) -> Result<Run> {
        settings.los = with_absolute_paths(&self.registry, Kind::Los, &settings.los)?;
        settings.generator = with_absolute_paths(&self.registry, Kind::Generator, &settings.generator)?;
        let save = Save::new(&self.registry, settings)?;
        self.play(self.store.create(), save)
    }

    fn resume(&mut self, id: Option<&str>) -> Result<Run> {
        let mut files = self.store.claim(id)?;
        let lost = self.load_libraries_of(&files);
        let path = files.path(files.save_part());
        let read = || Save::decode(&self.registry, &bundled::retired(), &files::read(&path)?);
        let save = read().map_err(|error| {
            anyhow!("the run {} cannot be resumed: {error:#}.{lost} {} is untouched.", files.id, path.display())
        })?;
        // If this fails, so does the first save, which says why.
        let _ = files.mark_live();
        self.play(files, save)
    }

    fn unfinished(&self) -> Result<Vec<Listing>> {
        self.store.unfinished()
    }

    fn scores(&self) -> Result<Vec<Score>> {
        Ok(self.store.finished()?.into_iter().map(|run| run.score).collect())
    }
}

/// Opens a recording, or the one inside a save.
pub fn open_recording(registry: &Registry, path: &Path) -> Result<Playback> {
    let open = || Playback::decode(registry, &bundled::retired(), &files::read(path)?);
    // Formatted here, so that a plugin that the file names is never taken for a mistake on the command line.
    open().map_err(|error| anyhow!("{} cannot be played: {error:#}", path.display()))
}
