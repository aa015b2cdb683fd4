//! The command line: one file for each subcommand.

mod check;
mod compare;
mod context;
mod diff;
mod excerpt;
mod exit;
mod fov;
mod list;
mod manual;
mod map;
mod map_file;
mod map_statistics;
mod map_steps;
mod new;
mod output;
mod output_file;
mod path;
mod play;
mod priced_map;
mod range;
mod replay;
mod report;
mod runs;
mod scores;
mod screen;
mod simulate;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};
use delve_framework::terminal::ColorDepth;

use context::Context;

/// A twelve-floor terminal roguelike, and a lab for sight and dungeon algorithms
#[derive(Parser)]
#[command(name = "delve", version, max_term_width = 100, after_help = play::EXAMPLES)]
struct Cli {
    /// Load a plugin library, or every library in a folder (repeatable)
    #[arg(long, global = true, value_name = "PATH", display_order = 900)]
    plugin: Vec<PathBuf>,
    #[command(flatten)]
    play: play::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

// In the order of `--help`: playing, exploring, writing plugins, the manual. Each command's help is on its `Args`.
#[derive(Subcommand)]
enum Command {
    Runs(runs::Args),
    Scores(scores::Args),
    Replay(replay::Args),
    Simulate(simulate::Args),
    List(list::Args),
    Map(map::Args),
    Fov(fov::Args),
    Path(path::Args),
    Compare(compare::Args),
    Report(report::Args),
    Diff(diff::Args),
    New(new::Args),
    Check(check::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Runs the command that the process was started with.
#[must_use]
pub fn main() -> ExitCode {
    // Left to itself, clap writes colour to a dumb terminal whenever `CI` is set.
    let color = if ColorDepth::detect() == ColorDepth::None { ColorChoice::Never } else { ColorChoice::Auto };
    let matches = Cli::command().color(color).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    exit::status_of(run(cli))
}

fn run(cli: Cli) -> Result<()> {
    let mut context = Context::new(cli.plugin)?;
    // A library that crashes as it is loaded must not take down the command that would say so.
    let _last_words = match cli.command {
        Some(Command::Check(_) | Command::New(_)) => None,
        _ => context.load_plugins()?,
    };
    if cli.command.is_some() {
        cli.play.ensure_unset()?;
    }
    match cli.command {
        Some(Command::Runs(args)) => runs::run(args, &context),
        Some(Command::Scores(args)) => scores::run(args, &context),
        Some(Command::Replay(args)) => replay::run(args, &context),
        Some(Command::Simulate(args)) => simulate::run(args, &context),
        Some(Command::List(args)) => list::run(args, &context),
        Some(Command::Map(args)) => map::run(args, &context),
        Some(Command::Fov(args)) => fov::run(args, &context),
        Some(Command::Path(args)) => path::run(args),
        Some(Command::Compare(args)) => compare::run(args, &context),
        Some(Command::Report(args)) => report::run(args, &context),
        Some(Command::Diff(args)) => diff::run(args, &context),
        Some(Command::New(args)) => new::run(args),
        Some(Command::Check(args)) => check::run(args, &context),
        Some(Command::Completions(args)) => manual::completions(args, Cli::command()),
        Some(Command::Man(args)) => manual::man(args, Cli::command()),
        None => play::run(cli.play, context),
    }
}
