//! What a child tells its parent. It goes through a file, which the plugin's own printing cannot corrupt.

use serde::{Deserialize, Serialize};

use crate::plugins::Reproduction;

/// One line of the file.
#[derive(Serialize, Deserialize)]
pub enum Note {
    /// The plugin is about to be asked this.
    Trying(Reproduction),
    /// Like `Trying`, on the same map as the last note. It holds only the command.
    TryingOnSameMap(String),
    /// The plugin is still answering.
    StillGoing,
    /// The check is over. A child that exits without this has crashed, whatever its status says.
    Ended(Conclusion),
}

/// How a check ended, in the words of the process that ran it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Conclusion {
    /// The library is sound, and these are the checks of its plugins.
    Loaded(Vec<Subject>),
    /// Nothing was found. The text says what was left out because the plugin was too slow.
    Passed(Option<String>),
    /// What was wrong, and a way to see it if there is a shorter one than the whole check.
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
