//! `delve runs`

use anyhow::Result;
use delve_framework::display::printable;
use delve_game::runs::{Listing, Summary};
use serde_json::{Value, json};

use super::context::Context;
use super::output;
use crate::runs::Store;

/// List the unfinished runs, latest first
#[derive(clap::Args)]
#[command(after_help = "An interrupted run is one whose process was killed. It resumes like a suspended one.

Examples:
  delve runs
  delve runs --json")]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let runs = Store::new(&context.home).unfinished()?;
    if args.json {
        return output::print_json(&Vec::from_iter(runs.iter().map(listing_json)));
    }
    output::print(|out| {
        if runs.is_empty() {
            return Ok(writeln!(out, "There are no unfinished runs. `delve` starts one.")?);
        }
        writeln!(out, "ID      State        Floor   Turn  Dungeon")?;
        for Listing { id, state, location, summary, problem } in &runs {
            let details = match summary {
                Some(Summary { seed, depth, turn, los, generator, practice }) => {
                    let practice = if *practice { ", practice" } else { "" };
                    format!("{depth:5}  {turn:5}  seed {seed}, {los}, {generator}{practice}")
                }
                None => format!("{location}: {}", problem.as_deref().unwrap_or_default()),
            };
            writeln!(out, "{}", printable(&format!("{id:6}  {state:11}  {details}")))?;
        }
        Ok(writeln!(out, "\n`delve --resume` continues the latest, and `delve --resume ID` any other.")?)
    })
}

fn listing_json(run: &Listing) -> Value {
    let summary = json!(run.summary);
    let mut value = json!({
        "id": run.id,
        "state": run.state.to_string(),
        "path": run.location,
        "problem": run.problem,
    });
    for key in ["seed", "depth", "turn", "los", "generator", "practice"] {
        value[key] = summary[key].clone();
    }
    value
}
