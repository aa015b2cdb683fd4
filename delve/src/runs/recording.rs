//! All that it takes to play a run again, and to tell that it went the same way.

use delve_framework::bounded::Limit;
use serde::{Deserialize, Deserializer, Serialize};

use super::container::SMALL;
use super::stamp::{self, Stamp};
use crate::rules::{Action, RULES_VERSION, Settings, State};

/// The state is hashed after this many actions, and each multiple.
pub const CHECK_EVERY: usize = 64;
/// The shortest action, `Wait`, is written in five bytes, so no more than this fit in a recording.
const MOST_ACTIONS: usize = SMALL as usize / 5;

#[derive(Clone, Serialize, Deserialize)]
pub struct Recording {
    /// The version of the rules when the run started.
    pub rules: u32,
    /// Every plugin that has had a part in the run.
    #[serde(deserialize_with = "stamp::list")]
    pub plugins: Vec<Stamp>,
    pub settings: Settings,
    #[serde(deserialize_with = "actions")]
    pub actions: Vec<Action>,
    /// The hashes of the first state, and of every [`CHECK_EVERY`]th since.
    #[serde(deserialize_with = "digests")]
    pub digests: Vec<u64>,
    /// The hash of the state after the last action.
    pub last_digest: u64,
}

fn actions<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Action>, D::Error> {
    Limit::new(MOST_ACTIONS, "actions").list(from)
}

fn digests<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u64>, D::Error> {
    Limit::new(MOST_ACTIONS / CHECK_EVERY + 1, "hashes").list(from)
}

impl Recording {
    /// It has no actions yet, and no hashes.
    pub fn new(state: &State) -> Self {
        let settings = state.settings().clone();
        Self { rules: RULES_VERSION, plugins: vec![], settings, actions: vec![], digests: vec![], last_digest: 0 }
    }

    pub fn has_every_digest(&self) -> bool {
        self.digests.len() == self.actions.len() / CHECK_EVERY + 1
    }

    /// The hashes that the state must have after this many actions.
    pub fn digests_after(&self, actions: usize) -> impl Iterator<Item = u64> {
        let regular = self.digests.get(actions / CHECK_EVERY).filter(|_| actions.is_multiple_of(CHECK_EVERY));
        regular.copied().into_iter().chain((actions == self.actions.len()).then_some(self.last_digest))
    }
}
