//! `--watch`: loading the plugins again when a library is rebuilt.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow, bail};
use delve_framework::display::{Frame, Input, Response, Screen, printable};
use delve_framework::lab::conformance::Check;
use delve_framework::plugin::Registry;
use delve_lab::Reloadable;

use super::check::{self, CheckStatus, CheckTarget};
use crate::bundled;

/// How long to wait for input between polls.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// How long a new build may take over its first view or level.
const TRIAL_TIME: Duration = Duration::from_secs(2);

/// Each library's time of change and length, or `None` while it is missing.
type FileStates = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

/// Watches the user's plugins folder and the paths given with `--plugin`.
#[derive(Debug)]
pub struct Watch {
    installed: PathBuf,
    named: Vec<PathBuf>,
    /// The files at the last poll.
    seen: FileStates,
    /// The files at the last attempt to load them.
    tried: FileStates,
    /// The files when they were last loaded.
    loaded: FileStates,
}

impl Watch {
    /// Starts from the files as they are now.
    #[must_use]
    pub fn new(installed: &Path, named: &[PathBuf]) -> Self {
        let now = file_states(installed, named);
        Self { installed: installed.into(), named: named.into(), seen: now.clone(), tried: now.clone(), loaded: now }
    }

    /// The same screen, which is given each new build while it is shown.
    pub fn wrap(self, screen: &mut dyn Reloadable) -> impl Screen {
        ReloadingScreen { screen, watch: self }
    }

    /// Loads every plugin again if a library has changed. An error is one line, and is given once for each change.
    fn poll(&mut self) -> Option<Result<Registry>> {
        let now = file_states(&self.installed, &self.named);
        // A file that has changed since the last poll may still be being written.
        let settled = now == self.seen;
        self.seen = now;
        if !settled || self.seen == self.tried {
            return None;
        }
        self.tried = self.seen.clone();
        match self.load() {
            Ok(registry) => {
                self.loaded = self.seen.clone();
                Some(Ok(registry))
            }
            Err(error) => Some(Err(anyhow!(printable(&error.to_string())))),
        }
    }

    /// Fails if a library that has changed is unusable. Others that were skipped before are skipped again.
    fn load(&self) -> Result<Registry> {
        let changed = self.seen.iter().filter(|file| !self.loaded.contains(file));
        let changed: Vec<_> = changed.map(|(path, _)| path).collect();
        for library in &changed {
            try_in_child(library)?;
        }
        let mut registry = bundled::registry();
        let mut skipped = registry.load_installed(&self.installed);
        skipped.extend(super::add(&mut registry, &self.named)?);
        match skipped.into_iter().find(|error| changed.contains(&&error.path)) {
            Some(error) => Err(error.into()),
            None => Ok(registry),
        }
    }
}

/// Has a child process find out whether a build crashes or hangs at once. This process survives any other fault.
fn try_in_child(library: &Path) -> Result<()> {
    let target = CheckTarget { library: library.into(), specs: vec![], others: vec![], time_limit: TRIAL_TIME };
    let results = check::check(&target, |name| name == Check::Starts.to_string())?;
    match results.into_iter().find(|result| matches!(result.outcome, CheckStatus::Crash | CheckStatus::Timeout)) {
        Some(fatal) => bail!("`{}` was not loaded: {}", fatal.plugin, fatal.detail.unwrap_or_default()),
        None => Ok(()),
    }
}

fn file_states(installed: &Path, named: &[PathBuf]) -> FileStates {
    let mut states = Vec::new();
    for path in super::files(installed, named) {
        let state = time_and_length(&path);
        states.push((path, state));
    }
    states
}

fn time_and_length(path: &Path) -> Option<(SystemTime, u64)> {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

/// Polls a [`Watch`] whenever the user is idle. The screen inside gets every input but the timeouts that it did not ask for.
struct ReloadingScreen<'a> {
    screen: &'a mut dyn Reloadable,
    watch: Watch,
}

impl Screen for ReloadingScreen<'_> {
    fn paint(&mut self, frame: &mut Frame) {
        self.screen.paint(frame);
    }

    fn handle(&mut self, input: Input) -> Response {
        if input != Input::Timeout {
            return self.screen.handle(input);
        }
        let response = if self.screen.timeout().is_some() { self.screen.handle(input) } else { Response::Unchanged };
        let Some(build) = self.watch.poll() else { return response };
        let notice = match build.and_then(|registry| self.screen.reload(registry)) {
            Ok(()) => "reloaded the plugins".into(),
            Err(error) => format!("kept the last good build: {error:#}"),
        };
        self.screen.show_notice(notice);
        Response::Repaint
    }

    fn timeout(&self) -> Option<Duration> {
        self.screen.timeout().or(Some(POLL_INTERVAL))
    }

    fn take_announcements(&mut self) -> Vec<String> {
        self.screen.take_announcements()
    }
}
