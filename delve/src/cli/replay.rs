//! `delve replay`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use delve_game::ui::Replay;

use super::context::Context;
use super::screen::ScreenArgs;
use super::{exit, output};
use crate::config::Config;
use crate::runs::{Store, open_recording, run_id};

/// Play a recording back, or check it without a screen
#[derive(clap::Args)]
#[command(after_help = "`delve scores` lists the ids of finished runs, and `delve runs` those of unfinished ones.

Keys: Space pauses, . steps, + and - change the speed, > skips to the next floor, e to the end, and q leaves.

Examples:
  delve replay k7mq2x
  delve replay k7mq2x.replay --verify")]
pub struct Args {
    /// The id of a run, or the file of a recording or a save
    #[arg(value_name = "ID|FILE")]
    run: PathBuf,
    /// Play it through against its state hashes, and say whether it matches
    #[arg(long, conflicts_with = "ScreenArgs")]
    verify: bool,
    #[command(flatten)]
    screen: ScreenArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let file = find(args.run, context)?;
    let mut playback = open_recording(&context.registry, &file)?;
    if !args.verify {
        let config = Config::read(&context.home.config)?;
        let (mut interface, preferences) = args.screen.open(&context.registry, &config)?;
        let mut replay = Replay::new(playback, preferences)?;
        interface.run(&mut replay)?;
        return replay.close();
    }
    for notice in playback.notices() {
        exit::warn(notice);
    }
    playback.verify().map_err(|error| anyhow!("{}: {error:#}", file.display()))?;
    let known = playback.game().knowledge();
    let end = match known.outcome() {
        Some(outcome) => outcome.to_string(),
        None => "unfinished".into(),
    };
    let actions = playback.action_count();
    let depth = known.depth();
    let turn = known.turn();
    output::print(|out| {
        Ok(writeln!(out, "The recording matches. Actions: {actions}. Floor {depth}, turn {turn}: {end}.")?)
    })
}

/// The file of that name if there is one, otherwise the recording of the run with that id.
fn find(name: PathBuf, context: &Context) -> Result<PathBuf> {
    if name.try_exists().unwrap_or(true) {
        return Ok(name);
    }
    Store::new(&context.home).recording(&run_id(name.as_os_str()))?.ok_or_else(|| {
        anyhow!("{} cannot be played: there is no such file or run; `delve scores` lists the ids", name.display())
    })
}
