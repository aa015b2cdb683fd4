//! `delve scores`

use anyhow::Result;
use delve_framework::display::printable;
use delve_game::runs::Score;
use serde_json::{Value, json};

use super::context::Context;
use super::{exit, output};
use crate::runs::{FinishedRun, Store};

/// List the finished runs, best first
#[derive(clap::Args)]
#[command(after_help = "Practice runs are not scored.

Examples:
  delve scores
  delve scores --json")]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let scores = Store::new(&context.home).finished_reporting(|error| exit::warn(&format!("{error:#}")))?;
    if args.json {
        return output::print_json(&Vec::from_iter(scores.iter().map(score_json)));
    }
    output::print(|out| {
        if scores.is_empty() {
            return Ok(writeln!(out, "There are no finished runs. `delve` starts one.")?);
        }
        let width = scores.iter().map(|run| run.score.cause.len()).max().unwrap_or(0).clamp(3, 40);
        writeln!(out, "Score  Floor  Turns  {:width$}  ID      Dungeon", "End")?;
        for FinishedRun { id, score, .. } in &scores {
            let Score { score, depth, turns, cause, seed, los, generator, .. } = score;
            let line =
                format!("{score:5}  {depth:5}  {turns:5}  {cause:width$}  {id:6}  seed {seed}, {los}, {generator}");
            writeln!(out, "{}", printable(&line))?;
        }
        let folder = printable(&context.home.runs.to_string_lossy());
        Ok(writeln!(out, "\nEach has a morgue file ID.txt and a recording ID.replay in {folder}")?)
    })
}

fn score_json(FinishedRun { id, score, replay, morgue }: &FinishedRun) -> Value {
    let mut value = json!(score);
    value["id"] = json!(id);
    value["replay"] = json!(replay.to_string_lossy());
    value["morgue"] = json!(morgue.to_string_lossy());
    value
}
