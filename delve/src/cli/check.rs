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
use crate::plugins::check::{self, BadRequest, Channel, CheckResult, CheckStatus, CheckTarget, Conclusion};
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
    #[arg(long, default_value = "5", value_name = "SECONDS", value_parser = parse_seconds)]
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

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 0.01..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a number of seconds from 0.01 to 86400"),
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let files = files_at(&args.library);
    ensure!(!files.is_empty(), "there is no library in {}", args.library.display());
    let targets = files.into_iter().map(|library| CheckTarget {
        library,
        specs: args.specs.iter().map(Spec::to_string).collect(),
        others: context.plugin_paths.clone(),
        time_limit: args.timeout,
    });
    if let Some(name) = &args.only {
        let channel = args.notes.as_deref().map(|notes| Channel { notes, each_question: args.each_question });
        for target in targets {
            let conclusion = check::run_here(&target, name, &context.home.plugins, channel)?;
            // A child process has reported through the channel, and its parent prints the result.
            if channel.is_none() {
                print_conclusion(name, conclusion)?;
            }
        }
        return Ok(());
    }

    let mut results = Vec::new();
    for target in targets {
        results.extend(check::check(&target, |_| true).map_err(as_usage)?);
    }
    let failed = results.iter().filter(|result| result.outcome.is_failure()).count();
    let printed =
        if args.json { output::print_json(&results) } else { output::print(|out| write_results(out, &results)) };
    // A closed pipe counts as success, so failed checks are reported before any error in printing.
    ensure!(failed == 0, "{}", totals_sentence(&results));
    printed
}

/// How the one check of `--only` ended.
fn print_conclusion(check: &str, conclusion: Conclusion) -> Result<()> {
    match conclusion {
        Conclusion::Passed(Some(detail)) => output::print(|out| Ok(writeln!(out, "{check}: pass: {detail}")?)),
        Conclusion::Passed(None) | Conclusion::Loaded(_) => output::print(|out| Ok(writeln!(out, "{check}: pass")?)),
        Conclusion::Failed(reason, Some(how)) => bail!("{check}: {reason}\n{}", how.to_string().trim_end()),
        Conclusion::Failed(reason, None) | Conclusion::BadDescriptors(reason) => bail!("{check}: {reason}"),
        Conclusion::BadRequest(reason) => Err(Usage(reason).into()),
    }
}

fn as_usage(error: Error) -> Error {
    match error.downcast() {
        Ok(BadRequest(reason)) => Usage(reason).into(),
        Err(other) => other,
    }
}

fn write_results(out: &mut dyn Write, results: &[CheckResult]) -> Result<()> {
    /// The column of the checks' names.
    const INDENT: usize = 11;
    for group in results.chunk_by(|a, b| a.plugin == b.plugin) {
        writeln!(out, "{}", printable(&group[0].plugin))?;
        for result in group {
            let outcome = match result.outcome {
                CheckStatus::Pass => "pass",
                CheckStatus::Fail => "FAIL",
                CheckStatus::Crash => "CRASH",
                CheckStatus::Timeout => "TIMEOUT",
                CheckStatus::Skipped => "skipped",
            };
            let detail = result.detail.as_deref().map(|detail| format!(": {}", printable(detail))).unwrap_or_default();
            writeln!(out, "  {outcome:7}  {}{detail}", result.check)?;
            if let Some(reproduce) = &result.reproduce {
                write!(out, "{reproduce:INDENT$}")?;
            }
            if let Some(command) = &result.whole_check {
                writeln!(out, "{:INDENT$}If that goes well, the calls before it matter: {}", "", printable(command))?;
            }
        }
    }
    if !results.iter().any(|result| result.outcome.is_failure()) {
        writeln!(out, "{}.", totals_sentence(results))?;
    }
    Ok(())
}

fn totals_sentence(results: &[CheckResult]) -> String {
    let all = results.len();
    let failed = results.iter().filter(|result| result.outcome.is_failure()).count();
    let skipped = results.iter().filter(|result| result.outcome == CheckStatus::Skipped).count();
    let were_skipped = format!("{skipped} {} skipped", if skipped == 1 { "was" } else { "were" });
    match (failed, skipped) {
        (0, 0) => format!("All {all} checks pass"),
        (0, _) => format!("{} of {all} checks pass, and {were_skipped}", all - skipped),
        (_, 0) => format!("{failed} of {all} checks did not pass"),
        (_, _) => format!("{failed} of {all} checks did not pass, and {were_skipped}"),
    }
}
