//! All that it takes to play a run again, and to tell that it went the same way.

use delve_framework::bounded::Limit;
use serde::{Deserialize, Deserializer, Serialize};

use super::Changes;
use super::container::SMALL;
use super::stamp::{self, Stamp};
use crate::rules::{Action, RULES_VERSION, Settings};

/// The state is hashed after this many actions, and each multiple.
pub const CHECK_EVERY: usize = 64;
/// The shortest action, `Wait`, is written in five bytes, so no more than this fit in a recording.
const MOST_ACTIONS: usize = SMALL as usize / 5;

/// The settings and actions of a run, with hashes of its state along the way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recording {
    /// The version of the rules when the run started.
    pub(super) rules: u32,
    /// Every plugin that has had a part in the run.
    #[serde(deserialize_with = "stamp::list")]
    pub(super) plugins: Vec<Stamp>,
    pub(super) settings: Settings,
    #[serde(deserialize_with = "actions")]
    pub(super) actions: Vec<Action>,
    /// The hashes of the first state, and of every [`CHECK_EVERY`]th since.
    #[serde(deserialize_with = "digests")]
    pub(super) digests: Vec<u64>,
    /// The hash of the state after the last action.
    pub(super) last_digest: u64,
}

fn actions<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Action>, D::Error> {
    Limit::new(MOST_ACTIONS, "actions").list(from)
}

fn digests<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u64>, D::Error> {
    Limit::new(MOST_ACTIONS / CHECK_EVERY + 1, "hashes").list(from)
}

impl Recording {
    /// It has no actions yet, and no hashes.
    pub(super) fn new(settings: Settings) -> Self {
        Self { rules: RULES_VERSION, plugins: vec![], settings, actions: vec![], digests: vec![], last_digest: 0 }
    }

    /// Brings it up to date. This hashes whole states, which is slow on large floors.
    pub fn extend(&mut self, changes: &Changes) {
        self.actions.extend_from_slice(&changes.actions);
        self.digests.extend(changes.to_hash.iter().map(|state| state.digest()));
        stamp::merge(&mut self.plugins, &changes.all_plugins_used);
        self.last_digest = changes.latest.state.digest();
    }

    pub(super) fn has_every_digest(&self) -> bool {
        self.digests.len() == self.actions.len() / CHECK_EVERY + 1
    }

    /// The hashes that the state must have after this many actions.
    pub(super) fn digests_after(&self, actions: usize) -> Vec<u64> {
        let mut digests = Vec::new();
        if actions.is_multiple_of(CHECK_EVERY) {
            digests.extend(self.digests.get(actions / CHECK_EVERY));
        }
        if actions == self.actions.len() {
            digests.push(self.last_digest);
        }
        digests
    }
}
