//! A run in play.

use std::cell::Cell;
use std::fs;
use std::path::{self, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use delve_framework::crash::LastWords;
use delve_framework::light::LightMap;
use delve_framework::plugin::{Fault, Kind, Registry, guard};

use super::ending::{self, Ending};
use super::files::{self, Files, Part};
use super::inputs::Inputs;
use super::recording::Recording;
use super::save::{Moment, Notes, Save};
use super::saver::{Remains, Saver};
use super::score::{Feat, Score};
use super::stamp::Stamp;
use super::{Store, libraries, morgue, retired};
use crate::plugins::anchored;
use crate::rules::{self, Action, Event, Game, Settings, State};

/// A game that is recorded and saved as it is played, with the notes that its screens keep. Dropping it suspends it.
pub struct Run<N: Notes> {
    game: Game,
    notes: N,
    notes_changed: bool,
    /// The state after the last action that was completed. A fault can leave `game` halfway through a turn.
    sound: Arc<State>,
    fault: Option<Fault>,
    registry: Registry,
    plugins: Vec<Stamp>,
    inputs: Inputs,
    libraries: Vec<PathBuf>,
    /// For its names only: the saver has the lock.
    files: Files,
    saver: Saver<N>,
    /// A write may have ended since the screen last asked for the problem.
    was_busy: Cell<bool>,
    notices: Vec<String>,
    ending: Option<Ending>,
    last_words: LastWords,
}

/// Why an action did not happen.
#[derive(Debug, thiserror::Error)]
pub enum ActError {
    /// Play can go on.
    #[error(transparent)]
    Rules(#[from] rules::ActError),
    /// Play cannot go on in this process. The run is kept as it was before the action.
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl<N: Notes> Run<N> {
    /// Starts a run. `libraries` are the paths given with `--plugin`, which resuming it loads again.
    pub fn start(store: &Store, registry: &Registry, mut settings: Settings, libraries: &[PathBuf]) -> Result<Self> {
        settings.los = anchored(registry, Kind::Los, &settings.los)?;
        settings.generator = anchored(registry, Kind::Generator, &settings.generator)?;
        // Reports a mistake in a SPEC as such, and not as a game that could not start.
        Stamp::all(registry, &settings)?;
        let game = guard(|| Game::new(registry, settings))??;
        let recording = Recording::new(&game.state());
        let save = Save { game, notes: N::default(), notices: Vec::new(), recording };
        Self::play(store.create(), registry, save, absolute(libraries))
    }

    /// Continues the run with this id, or the latest. A save that cannot be played is left as it is.
    ///
    /// `libraries` are the paths given with `--plugin` this time. Those that this user gave before are loaded too.
    pub fn resume(store: &Store, registry: &mut Registry, id: Option<&str>, libraries: &[PathBuf]) -> Result<Self> {
        let mut files = store.claim(id)?;
        let (mut libraries, mut lost) = (absolute(libraries), String::new());
        let remembered = fs::read(files.path(Part::Libraries)).unwrap_or_default();
        for path in libraries::decode(&remembered) {
            match registry.load(&path) {
                Ok(_) if libraries.contains(&path) => {}
                Ok(_) => libraries.push(path),
                Err(error) => lost += &format!(" It was played with {}: {}.", error.path.display(), error.problem),
            }
        }
        let path = files.path(files.save());
        let read = || Save::decode(registry, &files::read(&path)?);
        let save = read().map_err(|error| {
            anyhow!("the run {} cannot be resumed: {error:#}.{lost} {} is untouched.", files.id, path.display())
        })?;
        // If this fails, so does the first save, which says why.
        let _ = files.consume();
        let registry = retired::registry_for(registry, &save.recording.plugins);
        Self::play(files, &registry, save, libraries)
    }

    fn play(files: Files, registry: &Registry, save: Save<N>, libraries: Vec<PathBuf>) -> Result<Self> {
        let Save { game, notes, notices, recording } = save;
        let sound = Arc::new(game.state());
        let plugins = Stamp::all(registry, sound.settings())?;
        let inputs = Inputs::of(registry, sound.settings());
        let now =
            Moment { state: sound.clone(), notes: notes.clone(), plugins: plugins.clone(), inputs: inputs.clone() };
        Ok(Self {
            last_words: last_words(&files.id, &plugins),
            files: files.unlocked(),
            saver: Saver::start(files, recording, now, libraries.clone())?,
            game,
            notes,
            notes_changed: false,
            sound,
            fault: None,
            registry: registry.clone(),
            plugins,
            inputs,
            libraries,
            was_busy: Cell::new(true),
            notices,
            ending: None,
        })
    }

    /// What `--resume` takes.
    pub fn id(&self) -> &str {
        &self.files.id
    }

    /// The paths that resuming it would load.
    pub fn libraries(&self) -> &[PathBuf] {
        &self.libraries
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// See [`Game::shine`].
    pub fn shine(&mut self, onto: &mut LightMap) {
        self.game.shine(onto);
    }

    /// What the screens keep.
    pub fn notes(&self) -> &N {
        &self.notes
    }

    /// What the screens keep, to change. It is saved with the next action, or on suspending.
    pub fn notes_mut(&mut self) -> &mut N {
        self.notes_changed = true;
        &mut self.notes
    }

    /// What has changed since the run was saved, such as a plugin.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// How the run ended, once it has. It is on disk, unless there is a [`problem`](Self::problem).
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Why the last write failed, for as long as none has succeeded since.
    pub fn problem(&self) -> Option<String> {
        self.saver.problem()
    }

    /// How long to wait for a key before looking at the [`problem`](Self::problem) again. `None` once all is written.
    pub fn patience(&self) -> Option<Duration> {
        let is_busy = self.saver.is_busy();
        (self.was_busy.replace(is_busy) || is_busy).then_some(Duration::from_millis(125))
    }

    /// Plays an action, has `narrate` note what came of it, and saves in the background.
    ///
    /// Only an action that ends the run waits for the disk.
    pub fn act(
        &mut self,
        action: Action,
        narrate: impl FnOnce(&Game, &[Event], &mut N),
    ) -> Result<Vec<Event>, ActError> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let events =
            guard(|| self.game.act(action.clone())).inspect_err(|fault| self.fault = Some(fault.clone()))??;
        narrate(&self.game, &events, &mut self.notes);
        self.sound = Arc::new(self.game.state());
        if matches!(action, Action::SwitchLos(_)) {
            self.plugins = Stamp::all(&self.registry, self.sound.settings()).map_err(rules::ActError::Los)?;
            self.last_words = last_words(&self.files.id, &self.plugins);
        }
        let remains = self.end();
        self.note(Some(action), remains);
        if self.ending.is_some() {
            // A failure is the problem from now on, and suspending tries again.
            let _ = self.saver.settle();
        }
        Ok(events)
    }

    /// Puts the run away, and waits for the disk. If that fails, the run can be played on.
    pub fn suspend(&mut self) -> Result<()> {
        if self.notes_changed && self.ending.is_none() {
            self.note(None, None);
        }
        self.saver.settle()
    }

    fn note(&mut self, action: Option<Action>, remains: Option<Remains>) {
        let now = Moment {
            state: self.sound.clone(),
            notes: self.notes.clone(),
            plugins: self.plugins.clone(),
            inputs: self.inputs.clone(),
        };
        self.saver.note(action, now, remains);
        self.notes_changed = false;
        self.was_busy.set(true);
    }

    /// Sums the run up, if it is over.
    fn end(&mut self) -> Option<Remains> {
        let known = self.game.knowledge();
        let feat = Feat::new(known, known.outcome()?);
        let command = ending::command(known.settings(), &self.libraries);
        let ending = self.ending.insert(Ending { score: Score::new(&self.files, feat.clone()), command });
        let morgue = morgue::text(known, ending, &self.notes.last_messages());
        Some(Remains { morgue, score: (!known.settings().practice).then_some(feat) })
    }
}

impl<N: Notes> Drop for Run<N> {
    fn drop(&mut self) {
        let _ = self.suspend();
    }
}

fn last_words(id: &str, plugins: &[Stamp]) -> LastWords {
    let suspects = String::from_iter(plugins.iter().filter_map(Stamp::loaded_name).map(|name| format!(" `{name}`")));
    let blame = if suspects.is_empty() { suspects } else { format!(", perhaps by a plugin:{suspects}") };
    LastWords::prepare(&format!("delve: the game was cut short{blame}. `delve --resume {id}` continues it."))
}

fn absolute(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().filter_map(|path| path::absolute(path).ok()).collect()
}
