//! A run in play.

use std::fmt;
use std::sync::Arc;

use anyhow::Result;
use delve_framework::light::LightMap;
use delve_framework::plugin::{Fault, Registry, RegistryError};

use super::recording::CHECK_EVERY;
use super::{Changes, Checkpoint, Ending, Save, Saver, Stamp, morgue};
use crate::journal::Narrator;
use crate::rules::{ActError, Action, Event, Game, State};

/// A game that is narrated, recorded and saved as it is played. Dropping it suspends it.
pub struct Run {
    game: Game,
    narrator: Narrator,
    /// Whether the journal may have changed since the saver was last told.
    has_unsaved_messages: bool,
    /// The state after the last action that was completed. A fault can leave `game` halfway through a turn.
    last_whole_state: Arc<State>,
    /// How many actions it has had, in all its sittings.
    action_count: usize,
    registry: Registry,
    /// The plugins in use.
    plugins: Vec<Stamp>,
    saver: Box<dyn Saver>,
    notices: Vec<String>,
    ending: Option<Ending>,
}

impl Run {
    /// Puts a run into play, and has it saved at once.
    pub fn new(save: Save, saver: Box<dyn Saver>) -> Result<Self> {
        let Save { game, recording, notices, journal, registry, .. } = save;
        let mut run = Self {
            narrator: Narrator::new(journal),
            has_unsaved_messages: false,
            last_whole_state: Arc::new(game.state()),
            action_count: recording.actions.len(),
            plugins: Stamp::all(&registry, game.knowledge().settings())?,
            game,
            registry,
            saver,
            notices,
            ending: None,
        };
        let mut changes = run.take_changes();
        if recording.digests.is_empty() {
            changes.to_hash.push(Arc::clone(&run.last_whole_state));
        }
        run.saver.note(changes);
        Ok(run)
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// See [`Game::shine`].
    pub fn shine(&mut self, onto: &mut LightMap) -> Result<(), Fault> {
        self.game.shine(onto)
    }

    pub fn narrator(&self) -> &Narrator {
        &self.narrator
    }

    /// What it says is saved with the next action, or on suspending.
    pub(crate) fn narrator_mut(&mut self) -> &mut Narrator {
        self.has_unsaved_messages = true;
        &mut self.narrator
    }

    /// Tells of the monsters in view, as a sitting begins.
    pub(crate) fn tell_newcomers(&mut self) {
        self.narrator.tell_newcomers(self.game.knowledge());
    }

    /// See [`Narrator::take_unannounced`]. It changes nothing that is saved.
    pub(crate) fn take_unannounced(&mut self) -> Vec<String> {
        self.narrator.take_unannounced()
    }

    /// The algorithms that it can use.
    pub(crate) fn registry(&self) -> &Registry {
        &self.registry
    }

    pub fn saver(&self) -> &dyn Saver {
        &*self.saver
    }

    /// The host's name for it.
    pub fn id(&self) -> &str {
        self.saver.id()
    }

    /// What has changed since the run was saved, such as a plugin.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// How the run ended, once it has. That is written, unless the saver has a [problem](Saver::problem).
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Plays an action, tells of it in the journal, and has it saved. Only one that ends the run waits for the saver.
    ///
    /// After a [fault](ActError::Fault), the run is kept as it was before the action.
    pub fn act(&mut self, action: Action) -> Result<Vec<Event>, ActError> {
        // All that can fail comes before the run changes.
        let new_plugins = self.plugins_after(&action)?;
        let events = self.game.act(action.clone())?;

        self.narrator.tell_turn(self.game.knowledge(), &events);
        self.last_whole_state = Arc::new(self.game.state());
        self.action_count += 1;
        if let Some(plugins) = new_plugins {
            self.plugins = plugins;
        }

        let mut changes = self.take_changes();
        changes.actions.push(action);
        if self.action_count.is_multiple_of(CHECK_EVERY) {
            changes.to_hash.push(Arc::clone(&self.last_whole_state));
        }
        let known = self.game.knowledge();
        let Some(outcome) = known.outcome() else {
            self.saver.note(changes);
            return Ok(events);
        };

        let ending = self.saver.ending(known, outcome);
        changes.morgue = Some(morgue::text(self.id(), known, &ending, self.narrator.journal()));
        if !known.settings().practice {
            changes.score = Some(ending.score.clone());
        }
        self.ending = Some(ending);
        self.saver.note(changes);
        // A failure stays with the saver as its problem, and suspending tries again.
        let _ = self.saver.write_and_suspend();
        Ok(events)
    }

    /// Puts the run away, and waits for the saver. If that fails, the run can be played on.
    pub fn suspend(&mut self) -> Result<()> {
        if self.has_unsaved_messages && self.ending.is_none() {
            let changes = self.take_changes();
            self.saver.note(changes);
        }
        self.saver.write_and_suspend()
    }

    /// The plugins that would be in use after an action, if it changes them.
    fn plugins_after(&self, action: &Action) -> Result<Option<Vec<Stamp>>, RegistryError> {
        let Action::SwitchLos(los) = action else { return Ok(None) };
        let mut settings = self.game.knowledge().settings().clone();
        settings.los = los.clone();
        Stamp::all(&self.registry, &settings).map(Some)
    }

    /// The run as it is now, with no actions yet.
    fn take_changes(&mut self) -> Changes {
        self.has_unsaved_messages = false;
        let latest = Checkpoint {
            state: Arc::clone(&self.last_whole_state),
            journal: self.narrator.journal().clone(),
            plugins: self.plugins.clone(),
        };
        Changes {
            actions: Vec::new(),
            to_hash: Vec::new(),
            // So far the same as `latest.plugins`. Appending adds to this list, and replaces that one.
            all_plugins_used: self.plugins.clone(),
            latest,
            morgue: None,
            score: None,
        }
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Run").field("id", &self.id()).finish_non_exhaustive()
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let _ = self.suspend();
    }
}
