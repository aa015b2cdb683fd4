//! Checking a library that may crash or hang: each check runs in a child process, with a time limit.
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
pub use notes::Conclusion;
use notes::Subject;
use process::{ChildReport, NoConclusion};
pub use reporter::Channel;
pub use target::CheckTarget;
use target::LOADS;

use super::Reproduction;

/// The check of what a library says of itself. It is made while the library is loaded.
const DESCRIPTORS: &str = "descriptors";

/// How a check ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckStatus {
    /// Nothing was found.
    Pass,
    /// Something was wrong, and the child process reported it.
    Fail,
    /// The process died or exited.
    Crash,
    /// The process had to be killed.
    Timeout,
    /// It was not run.
    Skipped,
}

impl CheckStatus {
    /// Whether something is wrong with the plugin.
    #[must_use]
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Pass | Self::Skipped)
    }
}

/// One check of one plugin.
#[derive(Debug, Serialize)]
pub struct CheckResult {
    /// The SPEC, or for the checks of the library as a whole, its path.
    pub plugin: String,
    /// The check's name.
    pub check: String,
    /// How it ended.
    pub outcome: CheckStatus,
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
pub fn check(target: &CheckTarget, wanted: impl Fn(&str) -> bool + Sync) -> Result<Vec<CheckResult>> {
    let library = target.library.to_string_lossy();
    let loading = process::run(target, LOADS)?;
    match loading.conclusion {
        Ok(Conclusion::Loaded(subjects)) => {
            let check_one = |subject| check_subject(target, subject, &wanted);
            let of_plugins: Vec<_> = subjects.par_iter().map(check_one).collect::<Result<_>>()?;
            let of_library = [LOADS, DESCRIPTORS].map(|check| CheckResult::pass(&library, check));
            let mut results = Vec::from(of_library);
            results.extend(of_plugins.into_iter().flatten());
            Ok(results)
        }
        Ok(Conclusion::BadRequest(reason)) => Err(BadRequest(reason).into()),
        Ok(Conclusion::BadDescriptors(_)) => Ok(vec![
            CheckResult::pass(&library, LOADS),
            CheckResult::of(&library, DESCRIPTORS, loading, target.repeat_check(LOADS)),
        ]),
        _ => Ok(vec![CheckResult::of(&library, LOADS, loading, target.repeat_check(LOADS))]),
    }
}

fn check_subject(target: &CheckTarget, subject: &Subject, wanted: impl Fn(&str) -> bool) -> Result<Vec<CheckResult>> {
    let Subject { spec, checks, not_claimed } = subject;
    let alone = CheckTarget { specs: vec![spec.clone()], ..target.clone() };
    let mut results: Vec<CheckResult> = Vec::new();
    for check in checks.iter().filter(|check| wanted(check)) {
        let result = if let Some(fatal) = results.iter().find(|result| result.is_fatal()) {
            CheckResult::skipped(spec, check, format!("`{}` must pass first", fatal.check))
        } else if not_claimed.contains(check) {
            let why = "it is claimed for the default parameters only; `delve report` grades any";
            CheckResult::skipped(spec, check, why.into())
        } else {
            CheckResult::of(spec, check, process::run(&alone, check)?, alone.repeat_check(check))
        };
        results.push(result);
    }
    Ok(results)
}

impl CheckResult {
    fn pass(plugin: &str, check: &str) -> Self {
        Self {
            plugin: plugin.into(),
            check: check.into(),
            outcome: CheckStatus::Pass,
            detail: None,
            reproduce: None,
            whole_check: None,
        }
    }

    fn skipped(plugin: &str, check: &str, why: String) -> Self {
        Self { outcome: CheckStatus::Skipped, detail: Some(why), ..Self::pass(plugin, check) }
    }

    /// `whole` is the way to repeat the whole check.
    fn of(plugin: &str, check: &str, child: ChildReport, whole: Reproduction) -> Self {
        let (outcome, detail, case) = match child.conclusion {
            Ok(Conclusion::Loaded(_)) => return Self::pass(plugin, check),
            Ok(Conclusion::Passed(detail)) => return Self { detail, ..Self::pass(plugin, check) },
            Ok(Conclusion::Failed(why, case)) => (CheckStatus::Fail, why, case),
            Ok(Conclusion::BadDescriptors(why) | Conclusion::BadRequest(why)) => (CheckStatus::Fail, why, None),
            Err(NoConclusion::Crash(how)) => (CheckStatus::Crash, how, child.last_case),
            Err(NoConclusion::Stuck(limit)) => {
                (CheckStatus::Timeout, format!("it gave no answer for {limit:?}"), child.last_case)
            }
            Err(NoConclusion::Slow(limit)) => {
                (CheckStatus::Timeout, format!("it answers, but took over {limit:?}; --timeout allows more"), None)
            }
        };
        // A child that reports a failure has confirmed that its case fails alone. One that crashed or hung could not.
        let is_unconfirmed = outcome != CheckStatus::Fail && case.is_some();
        let whole_check = if is_unconfirmed { Some(whole.command.clone()) } else { None };
        let reproduce = Some(case.unwrap_or(whole));
        Self { outcome, detail: Some(detail), reproduce, whole_check, ..Self::pass(plugin, check) }
    }

    /// Whether later checks would only find the same again, or find what does not repeat.
    fn is_fatal(&self) -> bool {
        match self.outcome {
            CheckStatus::Crash | CheckStatus::Timeout => true,
            CheckStatus::Fail => {
                [Check::Starts, Check::Deterministic].iter().any(|check| check.to_string() == self.check)
            }
            CheckStatus::Pass | CheckStatus::Skipped => false,
        }
    }
}
