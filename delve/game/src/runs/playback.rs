//! Playing a recording again.

use anyhow::{Result, anyhow, ensure};
use delve_framework::grid::Size;
use delve_framework::light::LightMap;
use delve_framework::plugin::{Fault, Plugin, Registry};

use super::container::Reader;
use super::recording::Recording;
use super::retired;
use super::save::{Header, read_recording};
use super::stamp;
use crate::rules::{ActError, Event, Game};

/// A recorded run, at some point between its start and its end. It stops with an error rather than drift.
#[derive(Debug)]
pub struct Playback {
    recording: Recording,
    game: Game,
    position: usize,
    /// The last position at which the state was seen to match.
    checked: usize,
    notices: Vec<String>,
}

impl Playback {
    /// Reads a recording from anywhere, trusting none of it. It uses only the plugins that the registry already has,
    /// and the `retired` versions of bundled ones.
    ///
    /// If the rules or a plugin have changed, it is first played through, and refused unless it comes out the same.
    pub fn decode(registry: &Registry, retired: &[Plugin], bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes)?;
        Header::read(&mut reader)?;
        let recording = read_recording(&mut reader)?;
        let registry = &retired::registry_for(registry, retired, &recording.plugins);
        let notices = stamp::changes(registry, recording.rules, &recording.plugins)?;
        if !notices.is_empty() {
            let trial = Self::start(registry, recording.clone(), Vec::new()).and_then(|mut trial| trial.verify());
            trial.map_err(|error| anyhow!("{error:#}. {}", notices.join(" ")))?;
        }
        Self::start(registry, recording, notices)
    }

    fn start(registry: &Registry, recording: Recording, notices: Vec<String>) -> Result<Self> {
        let settings = recording.settings.clone();
        Size::checked(settings.size.width.into(), settings.size.height.into())?;
        let game = Game::new(registry, settings)?;
        let mut playback = Self { recording, game, position: 0, checked: 0, notices };
        playback.check()?;
        Ok(playback)
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// See [`Game::shine`].
    pub fn shine(&mut self, onto: &mut LightMap) -> Result<(), Fault> {
        self.game.shine(onto)
    }

    /// What has changed since the recording was made, without changing how it goes.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// How many actions have been played.
    pub fn position(&self) -> usize {
        self.position
    }

    /// How many actions there are.
    pub fn action_count(&self) -> usize {
        self.recording.actions.len()
    }

    /// Plays the next action, if there is one.
    pub fn step(&mut self) -> Result<Option<Vec<Event>>> {
        let Some(action) = self.recording.actions.get(self.position).cloned() else { return Ok(None) };
        self.position += 1;
        let events = self.game.act(action).map_err(|error| match error {
            ActError::Fault(fault) => fault.into(),
            refusal => {
                anyhow!(refusal).context(format!("the game differs from the recording by action {}", self.position))
            }
        })?;
        self.check()?;
        Ok(Some(events))
    }

    /// Plays all that is left.
    pub fn verify(&mut self) -> Result<()> {
        while self.step()?.is_some() {}
        Ok(())
    }

    fn check(&mut self) -> Result<()> {
        let from = self.checked + 1;
        let to = self.position;
        for recorded in self.recording.digests_after(to) {
            let same = self.game.state().digest() == recorded;
            ensure!(same || to > 0, "the first floor differs from the recording");
            ensure!(same, "the game differs from the recording between actions {} and {to}", from.min(to));
            self.checked = to;
        }
        Ok(())
    }
}
