//! The inside of saves and recordings. A recording is a header and the actions; a save goes on with the game's state
//! and the journal.

use std::fmt;
use std::sync::Arc;

use anyhow::{Result, ensure};
use delve_framework::plugin::{Plugin, Registry, Spec};
use serde::{Deserialize, Serialize};

use super::container::{FileKind, FormatError, LARGE, Reader, SMALL, Writer};
use super::inputs::Inputs;
use super::recording::Recording;
use super::retired;
use super::stamp::{self, Stamp};
use crate::journal::Journal;
use crate::rules::{Game, RULES_VERSION, Settings, State};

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
    /// Reads only the start of a save.
    pub fn of_save(bytes: &[u8]) -> Result<Self, FormatError> {
        let (header, _) = Header::of_save(bytes)?;
        Ok(header.summary)
    }

    fn of(state: &State) -> Self {
        let settings = state.settings();
        Self {
            seed: settings.seed,
            depth: state.depth(),
            turn: state.turn(),
            los: settings.los.clone(),
            generator: settings.generator.clone(),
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
        if reader.kind != FileKind::Save {
            return Err(FormatError::NotASave);
        }
        Ok((Self::read(&mut reader)?, reader))
    }
}

/// One moment of a run.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub(super) state: Arc<State>,
    pub(super) journal: Journal,
    /// The plugins in use.
    pub plugins: Vec<Stamp>,
}

impl Checkpoint {
    /// The bytes of a save or a recording. `recording` must have been extended up to this moment.
    pub fn encode(&self, kind: FileKind, recording: &Recording, inputs: &Inputs) -> Result<Vec<u8>, FormatError> {
        let header = Header {
            rules: RULES_VERSION,
            plugins: self.plugins.clone(),
            summary: Summary::of(&self.state),
            inputs: inputs.clone(),
        };
        let writer = Writer::new(kind).part(&header, SMALL)?.part(recording, SMALL)?;
        match kind {
            FileKind::Recording => writer.finish(),
            FileKind::Save => writer.part(&*self.state, LARGE)?.part(&self.journal, SMALL)?.finish(),
        }
    }
}

/// A run that is ready to be played: a new one, or a save that has been read and found possible.
pub struct Save {
    pub game: Game,
    pub recording: Recording,
    /// The files that its SPECs name, as they were when it was saved.
    pub inputs: Inputs,
    /// What has changed since it was saved, such as a plugin.
    pub notices: Vec<String>,
    pub(super) journal: Journal,
    /// The plugins in the versions that it is played with.
    pub(super) registry: Registry,
}

impl Save {
    /// The start of a run.
    pub fn new(registry: &Registry, settings: Settings) -> Result<Self> {
        // Reports a mistake in a SPEC as such, and not as a game that could not start.
        Stamp::all(registry, &settings)?;
        Ok(Self {
            game: Game::new(registry, settings.clone())?,
            recording: Recording::new(settings),
            inputs: Inputs::default(),
            notices: Vec::new(),
            journal: Journal::default(),
            registry: registry.clone(),
        })
    }

    /// Reads a save from anywhere, trusting none of it. It uses only the plugins that the registry already has, and
    /// the `retired` versions of bundled ones.
    pub fn decode(registry: &Registry, retired: &[Plugin], bytes: &[u8]) -> Result<Self> {
        let (header, mut reader) = Header::of_save(bytes)?;
        let registry = retired::registry_for(registry, retired, &header.plugins);
        let notices = stamp::changes(&registry, header.rules, &header.plugins)?;
        let recording = read_recording(&mut reader)?;
        let state = reader.part(LARGE)?;
        let journal = reader.part(SMALL)?;
        let game = Game::resume(&registry, state)?;
        ensure!(game.knowledge().outcome().is_none(), "the run in it has already ended");
        Ok(Self { game, recording, inputs: header.inputs, notices, journal, registry })
    }
}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Save").field("game", &self.game).field("notices", &self.notices).finish_non_exhaustive()
    }
}

/// The part after the header.
pub(super) fn read_recording(reader: &mut Reader) -> Result<Recording, FormatError> {
    let recording: Recording = reader.part(SMALL)?;
    if !recording.has_every_digest() {
        return Err(FormatError::Damaged("its actions and hashes do not go together".into()));
    }
    Ok(recording)
}
