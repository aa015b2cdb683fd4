//! The inside of saves and recordings. A recording is a header and the actions; a save goes on with the game's state
//! and the screens' notes.

use std::sync::Arc;

use anyhow::{Result, ensure};
use delve_framework::plugin::{Registry, Spec, guard};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::container::{Contents, FormatError, LARGE, Reader, SMALL, Writer};
use super::inputs::Inputs;
use super::recording::Recording;
use super::retired;
use super::stamp::{self, Stamp};
use crate::rules::{Game, RULES_VERSION, State};

/// What the screens keep with a run, such as the message log. It is cloned after every action.
pub trait Notes: Clone + Default + Serialize + DeserializeOwned + Send + 'static {
    /// The end of the log, for the morgue file.
    fn last_messages(&self) -> Vec<String>;
}

/// For a run that has no screens.
impl Notes for () {
    fn last_messages(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Enough to tell runs apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub seed: u64,
    pub depth: u32,
    pub turn: u32,
    pub los: Spec,
    pub generator: Spec,
    #[serde(default)]
    pub practice: bool,
}

impl Summary {
    pub(super) fn of(state: &State) -> Self {
        let settings = state.settings();
        let (los, generator) = (settings.los.clone(), settings.generator.clone());
        Self {
            seed: settings.seed,
            depth: state.depth(),
            turn: state.turn(),
            los,
            generator,
            practice: settings.practice,
        }
    }
}

/// The first part, which stays readable whatever becomes of the rules.
#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub rules: u32,
    #[serde(deserialize_with = "stamp::list")]
    pub plugins: Vec<Stamp>,
    pub summary: Summary,
    #[serde(default, skip_serializing_if = "Inputs::is_empty")]
    pub inputs: Inputs,
}

impl Header {
    pub fn read(reader: &mut Reader) -> Result<Self, FormatError> {
        let header: Self = reader.part(SMALL)?;
        if header.rules > RULES_VERSION {
            return Err(FormatError::Newer { what: "rules", found: header.rules, known: RULES_VERSION });
        }
        Ok(header)
    }

    /// Reads as far as the header of a save.
    pub fn of_save(bytes: &[u8]) -> Result<(Self, Reader<'_>), FormatError> {
        let mut reader = Reader::new(bytes)?;
        if reader.contents != Contents::Save {
            return Err(FormatError::NotASave);
        }
        Ok((Self::read(&mut reader)?, reader))
    }
}

/// One moment of a run.
#[derive(Clone)]
pub(super) struct Moment<N> {
    pub state: Arc<State>,
    pub notes: N,
    /// The plugins in use.
    pub plugins: Vec<Stamp>,
    pub inputs: Inputs,
}

impl<N: Notes> Moment<N> {
    pub fn encode(&self, contents: Contents, recording: &Recording) -> Result<Vec<u8>, FormatError> {
        let header = Header {
            rules: RULES_VERSION,
            plugins: self.plugins.clone(),
            summary: Summary::of(&self.state),
            inputs: self.inputs.clone(),
        };
        let writer = Writer::new(contents).part(&header, SMALL)?.part(recording, SMALL)?;
        match contents {
            Contents::Recording => writer.finish(),
            Contents::Save => writer.part(&*self.state, LARGE)?.part(&self.notes, SMALL)?.finish(),
        }
    }
}

/// A save that has been read and found possible.
pub struct Save<N> {
    /// The game, ready to go on.
    pub game: Game,
    /// What the screens kept.
    pub notes: N,
    /// What has changed since it was saved.
    pub notices: Vec<String>,
    pub(super) recording: Recording,
}

impl<N: Notes> Save<N> {
    /// Reads a save from anywhere, trusting none of it. It uses only the plugins that the registry already has.
    pub fn decode(registry: &Registry, bytes: &[u8]) -> Result<Self> {
        let (header, mut reader) = Header::of_save(bytes)?;
        let registry = &retired::registry_for(registry, &header.plugins);
        let mut notices = stamp::changes(registry, header.rules, &header.plugins)?;
        let recording = read_recording(&mut reader)?;
        let (state, notes) = (reader.part(LARGE)?, reader.part(SMALL)?);
        let game = guard(|| Game::resume(registry, state))??;
        ensure!(game.knowledge().outcome().is_none(), "the run in it has already ended");
        notices.extend(Inputs::of(registry, game.knowledge().settings()).changes_since(&header.inputs));
        Ok(Self { game, notes, notices, recording })
    }
}

/// The part after the header.
pub(super) fn read_recording(reader: &mut Reader) -> Result<Recording, FormatError> {
    let recording = Some(reader.part(SMALL)?).filter(Recording::has_every_digest);
    recording.ok_or(FormatError::Damaged("its actions and hashes do not go together".into()))
}
