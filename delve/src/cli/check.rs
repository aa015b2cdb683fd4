//! `delve check`

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Error, Result, bail, ensure};
use delve_framework::display::printable;
use delve_framework::plugin::Spec;

use super::context::Context;
use super::exit::Usage;
use super::output;
use crate::plugins::check::{self, BadRequest, Channel, Ending, Finding, Outcome, Target};
use crate::plugins::files_at;

/// Test a plugin library, each check in a child process with a time limit
///
/// This is a checker, not a sandbox: a plugin is native code, and runs with your rights.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  delve check target/release/libkeyhole.so
  delve check libwarrens.so warrens:rooms=1 warrens:rooms=1000 --json")]
pub struct Args {
    /// The library, or a folder of them
    library: PathBuf,
    /// Check only these; otherwise every plugin in the library, with its defaults
    #[arg(value_name = "SPEC")]
    specs: Vec<Spec>,
    /// How long a plugin may take over one answer; a whole check may take 20 times that
    #[arg(long, default_value = "5", value_name = "SECONDS", value_parser = seconds)]
    timeout: Duration,
    /// Run one check in this process, with no time limit: for a debugger, or to see what the plugin prints
    #[arg(long, value_name = "CHECK", conflicts_with = "json")]
    only: Option<String>,
    /// Where a child reports to its parent
    #[arg(long, hide = true, requires = "only")]
    notes: Option<PathBuf>,
    /// Whether a child reports each question
    #[arg(long, hide = true, requires = "notes")]
    each_question: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 0.01..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a number of seconds from 0.01 to 86400"),
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let files = files_at(&args.library);
    ensure!(!files.is_empty(), "there is no library in {}", args.library.display());
    let targets = files.into_iter().map(|library| Target {
        library,
        specs: args.specs.iter().map(Spec::to_string).collect(),
        others: context.plugin_paths.clone(),
        time_limit: args.timeout,
    });
    if let Some(name) = &args.only {
        let channel = args.notes.as_deref().map(|notes| Channel { notes, each_question: args.each_question });
        for target in targets {
            let ending = check::run_here(&target, name, &context.home.plugins, channel)?;
            // A child has told its parent, who does the printing.
            if channel.is_none() {
                print_ending(name, ending)?;
            }
        }
        return Ok(());
    }

    let mut findings = Vec::new();
    for target in targets {
        findings.extend(check::check(&target, |_| true).map_err(as_usage)?);
    }
    let failed = findings.iter().filter(|finding| finding.outcome.is_failure()).count();
    let printed = if args.json { output::print_json(&findings) } else { output::print(|out| write(out, &findings)) };
    // A reader that has left must not turn a failure into success.
    ensure!(failed == 0, "{}", tally(&findings));
    printed
}

/// How the one check of `--only` ended.
fn print_ending(check: &str, ending: Ending) -> Result<()> {
    match ending {
        Ending::Passed(Some(detail)) => output::print(|out| Ok(writeln!(out, "{check}: pass: {detail}")?)),
        Ending::Passed(None) | Ending::Loaded(_) => output::print(|out| Ok(writeln!(out, "{check}: pass")?)),
        Ending::Failed(reason, Some(how)) => bail!("{check}: {reason}\n{}", how.to_string().trim_end()),
        Ending::Failed(reason, None) | Ending::BadDescriptors(reason) => bail!("{check}: {reason}"),
        Ending::BadRequest(reason) => Err(Usage(reason).into()),
    }
}

fn as_usage(error: Error) -> Error {
    match error.downcast() {
        Ok(BadRequest(reason)) => Usage(reason).into(),
        Err(other) => other,
    }
}

fn write(out: &mut dyn Write, findings: &[Finding]) -> Result<()> {
    /// The column of the checks' names.
    const INDENT: usize = 11;
    for group in findings.chunk_by(|a, b| a.plugin == b.plugin) {
        writeln!(out, "{}", printable(&group[0].plugin))?;
        for finding in group {
            let outcome = match finding.outcome {
                Outcome::Pass => "pass",
                Outcome::Fail => "FAIL",
                Outcome::Crash => "CRASH",
                Outcome::Timeout => "TIMEOUT",
                Outcome::Skipped => "skipped",
            };
            let detail = finding.detail.as_deref().map(|detail| format!(": {}", printable(detail))).unwrap_or_default();
            writeln!(out, "  {outcome:7}  {}{detail}", finding.check)?;
            if let Some(reproduce) = &finding.reproduce {
                write!(out, "{reproduce:INDENT$}")?;
            }
            if let Some(command) = &finding.whole_check {
                writeln!(out, "{:INDENT$}If that goes well, the calls before it matter: {}", "", printable(command))?;
            }
        }
    }
    if !findings.iter().any(|finding| finding.outcome.is_failure()) {
        writeln!(out, "{}.", tally(findings))?;
    }
    Ok(())
}

fn tally(findings: &[Finding]) -> String {
    let all = findings.len();
    let failed = findings.iter().filter(|finding| finding.outcome.is_failure()).count();
    let skipped = findings.iter().filter(|finding| finding.outcome == Outcome::Skipped).count();
    let were_skipped = format!("{skipped} {} skipped", if skipped == 1 { "was" } else { "were" });
    match (failed, skipped) {
        (0, 0) => format!("All {all} checks pass"),
        (0, _) => format!("{} of {all} checks pass, and {were_skipped}", all - skipped),
        (_, 0) => format!("{failed} of {all} checks did not pass"),
        (_, _) => format!("{failed} of {all} checks did not pass, and {were_skipped}"),
    }
}
