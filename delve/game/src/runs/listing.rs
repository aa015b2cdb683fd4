//! An unfinished run, as a list of them shows it.

use std::fmt;

use super::Summary;

/// An unfinished run.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The host's name for it.
    pub id: String,
    /// Whether it can be resumed.
    pub state: RunState,
    /// Where the host keeps it.
    pub location: String,
    /// Where it stands, unless it is unreadable.
    pub summary: Option<Summary>,
    /// Why it is unreadable.
    pub problem: Option<String>,
}

/// What has become of an unfinished run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunState {
    /// It was put away.
    Suspended,
    /// Its process ended without putting it away. It resumes from its last save.
    Interrupted,
    /// A process has it now.
    Playing,
    /// Its file is damaged, or from a newer Delve.
    Unreadable,
}

impl fmt::Display for RunState {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
