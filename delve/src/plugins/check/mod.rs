//! Checking a library from a safe distance: each check runs in a child process, with a time limit.
//!
//! The child is `delve check --only`, which is also how a user repeats one check under a debugger.

mod child;
mod notes;
mod process;
mod reporter;
mod target;

use anyhow::Result;
use delve_framework::lab::conformance::Check;
use rayon::prelude::*;
use serde::Serialize;

pub use child::run_here;
pub use notes::Ending;
use notes::Subject;
use process::{ChildReport, Death};
pub use reporter::Channel;
use target::LOADS;
pub use target::Target;

use super::Reproduction;

/// The check of what a library says of itself. It is made while the library is loaded.
const DESCRIPTORS: &str = "descriptors";

/// How a check ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Nothing was found.
    Pass,
    /// Something was wrong, and the process lived to say so.
    Fail,
    /// The process died or exited.
    Crash,
    /// The process had to be killed.
    Timeout,
    /// It was not run.
    Skipped,
}

impl Outcome {
    /// Whether something is wrong with the plugin.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Pass | Self::Skipped)
    }
}

/// One check of one plugin.
#[derive(Debug, Serialize)]
pub struct Finding {
    /// The SPEC, or for the checks of the library as a whole, its path.
    pub plugin: String,
    /// The check's name.
    pub check: String,
    /// How it ended.
    pub outcome: Outcome,
    /// What went wrong, why it was skipped, or what a pass leaves out.
    pub detail: Option<String>,
    /// How to see that again.
    pub reproduce: Option<Reproduction>,
    /// For a crash or a timeout in one call: the command for the whole check, should the earlier calls matter too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub whole_check: Option<String>,
}

/// A SPEC that names nothing in the library or sets it up wrongly, or a path beside it that cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadRequest(pub String);

/// Runs the library's checks, then those of its plugins whose names are `wanted`. Once a plugin has failed
/// in a way that would make the rest meaningless, they are skipped.
pub fn check(target: &Target, wanted: impl Fn(&str) -> bool + Sync) -> Result<Vec<Finding>> {
    let library = target.library.to_string_lossy();
    let loading = process::run(target, LOADS)?;
    match loading.ending {
        Ok(Ending::Loaded(subjects)) => {
            let check_one = |subject| check_subject(target, subject, &wanted);
            let of_plugins: Vec<_> = subjects.par_iter().map(check_one).collect::<Result<_>>()?;
            let of_library = [LOADS, DESCRIPTORS].map(|check| Finding::pass(&library, check));
            Ok(of_library.into_iter().chain(of_plugins.into_iter().flatten()).collect())
        }
        Ok(Ending::BadRequest(reason)) => Err(BadRequest(reason).into()),
        Ok(Ending::BadDescriptors(_)) => Ok(vec![
            Finding::pass(&library, LOADS),
            Finding::of(&library, DESCRIPTORS, loading, target.repeat_check(LOADS)),
        ]),
        _ => Ok(vec![Finding::of(&library, LOADS, loading, target.repeat_check(LOADS))]),
    }
}

fn check_subject(target: &Target, subject: &Subject, wanted: impl Fn(&str) -> bool) -> Result<Vec<Finding>> {
    let Subject { spec, checks, not_claimed } = subject;
    let alone = Target { specs: vec![spec.clone()], ..target.clone() };
    let mut findings: Vec<Finding> = Vec::new();
    for check in checks.iter().filter(|check| wanted(check)) {
        let finding = if let Some(fatal) = findings.iter().find(|finding| finding.is_fatal()) {
            Finding::skipped(spec, check, format!("`{}` must pass first", fatal.check))
        } else if not_claimed.contains(check) {
            let why = "it is claimed for the default parameters only; `delve report` grades any";
            Finding::skipped(spec, check, why.into())
        } else {
            Finding::of(spec, check, process::run(&alone, check)?, alone.repeat_check(check))
        };
        findings.push(finding);
    }
    Ok(findings)
}

impl Finding {
    fn pass(plugin: &str, check: &str) -> Self {
        Self {
            plugin: plugin.into(),
            check: check.into(),
            outcome: Outcome::Pass,
            detail: None,
            reproduce: None,
            whole_check: None,
        }
    }

    fn skipped(plugin: &str, check: &str, why: String) -> Self {
        Self { outcome: Outcome::Skipped, detail: Some(why), ..Self::pass(plugin, check) }
    }

    /// `whole` is the way to repeat the whole check.
    fn of(plugin: &str, check: &str, child: ChildReport, whole: Reproduction) -> Self {
        let (outcome, detail, case) = match child.ending {
            Ok(Ending::Loaded(_)) => return Self::pass(plugin, check),
            Ok(Ending::Passed(detail)) => return Self { detail, ..Self::pass(plugin, check) },
            Ok(Ending::Failed(why, case)) => (Outcome::Fail, why, case),
            Ok(Ending::BadDescriptors(why) | Ending::BadRequest(why)) => (Outcome::Fail, why, None),
            Err(Death::Crash(how)) => (Outcome::Crash, how, child.last_case),
            Err(Death::Stuck(limit)) => (Outcome::Timeout, format!("it gave no answer for {limit:?}"), child.last_case),
            Err(Death::Slow(limit)) => {
                (Outcome::Timeout, format!("it answers, but took over {limit:?}; --timeout allows more"), None)
            }
        };
        // A child that lived has confirmed that its case fails by itself. One that died could not.
        let is_unconfirmed = outcome != Outcome::Fail && case.is_some();
        let whole_check = if is_unconfirmed { Some(whole.command.clone()) } else { None };
        let reproduce = Some(case.unwrap_or(whole));
        Self { outcome, detail: Some(detail), reproduce, whole_check, ..Self::pass(plugin, check) }
    }

    /// Whether later checks would only find the same again, or find what does not repeat.
    fn is_fatal(&self) -> bool {
        match self.outcome {
            Outcome::Crash | Outcome::Timeout => true,
            Outcome::Fail => [Check::Starts, Check::Deterministic].iter().any(|check| check.to_string() == self.check),
            Outcome::Pass | Outcome::Skipped => false,
        }
    }
}
