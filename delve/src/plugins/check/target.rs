//! What is to be checked, and the commands that name it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::plugins::Reproduction;

/// The check that a file is a library with an entry of our version.
pub const LOADS: &str = "loads";

/// What is to be checked.
#[derive(Clone, Debug)]
pub struct CheckTarget {
    /// The library.
    pub library: PathBuf,
    /// The SPECs to check; none stands for every plugin in the library.
    pub specs: Vec<String>,
    /// Other libraries, whose algorithms a compound may wrap.
    pub others: Vec<PathBuf>,
    /// How long a plugin may take over one answer.
    pub time_limit: Duration,
}

impl CheckTarget {
    /// What follows `delve check` to run one check in that process itself.
    pub(super) fn arguments(&self, check: &str) -> Vec<OsString> {
        let mut arguments = vec!["--only".into(), check.into()];
        for path in &self.others {
            arguments.extend(["--plugin".into(), path.into()]);
        }
        arguments.extend(["--".into(), self.library.clone().into()]);
        arguments.extend(self.specs.iter().map(Into::into));
        arguments
    }

    /// The way to repeat a whole check.
    pub(super) fn repeat_check(&self, check: &str) -> Reproduction {
        let arguments = self.arguments(check).into_iter().map(|argument| argument.to_string_lossy().into_owned());
        Reproduction::by_command(["check".into()].into_iter().chain(arguments))
    }

    /// Every library that a command needs.
    pub(super) fn libraries(&self) -> Vec<PathBuf> {
        [std::slice::from_ref(&self.library), &self.others].concat()
    }
}
