//! The parent's side of one check.

use std::env;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use delve_framework::los::Property;
use wait_timeout::ChildExt;

use super::notes::{Conclusion, Note};
use super::target::CheckTarget;
use crate::plugins::Reproduction;

/// A whole check may take this many times the limit for one answer.
const WHOLE_CHECK_FACTOR: u32 = 20;

/// What became of a child.
pub struct ChildReport {
    pub conclusion: Result<Conclusion, NoConclusion>,
    /// The last thing that it tried, if it said.
    pub last_case: Option<Reproduction>,
}

/// Why a child could not say how its check ended.
pub enum NoConclusion {
    /// It ended, in this way.
    Crash(String),
    /// It gave no answer for this long.
    Stuck(Duration),
    /// It kept answering, but had not finished after this long.
    Slow(Duration),
}

pub fn run(target: &CheckTarget, check: &str) -> Result<ChildReport> {
    // A property takes too many questions to note each. Only if the child crashes or hangs is it run again with notes.
    if Property::ALL.iter().any(|property| property.name() == check) {
        let quiet = run_child(target, check, false)?;
        if !matches!(quiet.conclusion, Err(NoConclusion::Crash(_) | NoConclusion::Stuck(_))) {
            return Ok(quiet);
        }
        let noted = run_child(target, check, true)?;
        let died_again = matches!(noted.conclusion, Err(NoConclusion::Crash(_) | NoConclusion::Stuck(_)));
        return Ok(if died_again { noted } else { quiet });
    }
    run_child(target, check, true)
}

fn run_child(target: &CheckTarget, check: &str, each_question: bool) -> Result<ChildReport> {
    let notes = tempfile::NamedTempFile::new().context("cannot create a temporary file")?;
    let mut command = Command::new(env::current_exe()?);
    command.arg("check");
    command.arg("--timeout").arg(target.time_limit.as_secs_f64().to_string());
    command.arg("--notes").arg(notes.path());
    if each_question {
        command.arg("--each-question");
    }
    command.args(target.arguments(check));
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().context("cannot start a child process")?;
    let status = wait(&mut child, notes.as_file(), target.time_limit)?;
    if status.is_err() {
        child.kill()?;
        child.wait()?;
    }

    let mut last_case: Option<Reproduction> = None;
    let mut conclusion = None;
    for line in BufReader::new(notes).lines().map_while(Result::ok) {
        match serde_json::from_str(&line) {
            Ok(Note::Trying(case)) => last_case = Some(case),
            Ok(Note::TryingOnSameMap(command)) => last_case = last_case.map(|last| Reproduction { command, ..last }),
            Ok(Note::Ended(end)) => conclusion = Some(end),
            Ok(Note::StillGoing) => {}
            // The child died in the middle of a line.
            Err(_) => break,
        }
    }
    let conclusion = match (status, conclusion) {
        (Err(cause), _) => Err(cause),
        (Ok(status), Some(conclusion)) if status.success() => Ok(conclusion),
        (Ok(status), _) => Err(NoConclusion::Crash(match status.code() {
            Some(code) => format!("it made the process exit, with status {code}"),
            None => format!("it brought the process down with {status}"),
        })),
    };
    Ok(ChildReport { conclusion, last_case })
}

/// Waits while the notes grow, so that a slow plugin or a busy machine is not taken for an endless loop.
fn wait(child: &mut Child, notes: &File, limit: Duration) -> Result<Result<ExitStatus, NoConclusion>> {
    let start = Instant::now();
    let mut length = 0;
    let mut last_growth = start;
    loop {
        if let Some(status) = child.wait_timeout(limit / 20)? {
            return Ok(Ok(status));
        }
        let new_length = notes.metadata()?.len();
        if new_length > length {
            length = new_length;
            last_growth = Instant::now();
        }
        if last_growth.elapsed() > limit {
            return Ok(Err(NoConclusion::Stuck(limit)));
        }
        if start.elapsed() > limit * WHOLE_CHECK_FACTOR {
            return Ok(Err(NoConclusion::Slow(limit * WHOLE_CHECK_FACTOR)));
        }
    }
}
