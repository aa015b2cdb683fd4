//! What a child tells its parent. It goes through a file, which the plugin's own printing cannot corrupt.

use serde::{Deserialize, Serialize};

use crate::plugins::Reproduction;

/// One line of the file.
#[derive(Serialize, Deserialize)]
pub enum Note {
    /// The plugin is about to be asked this.
    Trying(Reproduction),
    /// The same, with the map of the last one: just the command.
    TryingOnSameMap(String),
    /// The plugin is still answering.
    StillGoing,
    /// The check is over. A child that exits without this has crashed, whatever its status says.
    Ended(Ending),
}

/// How a check ended, in the words of the process that ran it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Ending {
    /// The library is sound, and these are the checks of its plugins.
    Loaded(Vec<Subject>),
    /// Nothing was found, though the plugin may have been too slow for this part.
    Passed(Option<String>),
    /// This was wrong, and this shows it, if anything less than the whole check does.
    Failed(String, Option<Reproduction>),
    /// The library loads, but describes itself wrongly.
    BadDescriptors(String),
    /// The user asked for something that cannot be checked.
    BadRequest(String),
}

/// A SPEC, and the names of its plugin's checks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Subject {
    pub spec: String,
    pub checks: Vec<String>,
    /// Those that are claims for the default parameters, which this SPEC does not have.
    pub not_claimed: Vec<String>,
}
