//! `delve simulate`

use std::cmp::Reverse;
use std::io::Write;
use std::time::Instant;

use anyhow::{Context as _, Result};
use delve_framework::grid::Size;
use delve_framework::los::{Radius, Shape};
use delve_framework::plugin::Spec;
use delve_game::pilot::Strategy;
use delve_game::rules::Settings;
use delve_game::simulation::{self, Tally, margin};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::{Context, output};
use crate::choice::NamedVariants;

/// Have a bot play whole games, and print how they went
#[derive(clap::Args)]
#[command(after_help = "Examples:
  delve simulate --games 1000
  delve simulate --los permissive --generator caves --bot reckless --json")]
pub struct Args {
    /// How many games
    #[arg(long, default_value_t = 200, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The first game's seed; the others count up from it
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Who plays
    #[arg(long, value_parser = Strategy::parser(), default_value = "careful")]
    bot: Strategy,
    /// The sight algorithm
    #[arg(long, value_name = "SPEC", default_value_t = Settings::new(0).los)]
    los: Spec,
    /// The level generator
    #[arg(long, value_name = "SPEC", default_value_t = Settings::new(0).generator)]
    generator: Spec,
    /// The size of each floor
    #[arg(long, value_name = "WxH", default_value_t = Settings::new(0).size)]
    size: Size,
    /// How far everyone sees
    #[arg(long, value_name = "N|unlimited", default_value_t = Settings::new(0).radius)]
    radius: Radius,
    /// How distance is measured
    #[arg(long, value_name = "circle|square|diamond", default_value_t = Settings::new(0).shape)]
    shape: Shape,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let Args { games, seed, bot, los, generator, size, radius, shape, json } = args;
    // A wrong name is a mistake in the command, not in one game.
    context.registry.los(&los)?;
    context.registry.generator(&generator)?;
    let settings = Settings { los, generator, size, radius, shape, ..Settings::new(seed) };

    let progress = ProgressBar::new(games.into());
    let start = Instant::now();
    let played = (0..games).into_par_iter().map(|game| {
        let seed = seed.wrapping_add(game.into());
        let tally = simulation::play(&context.registry, Settings { seed, ..settings.clone() }, bot);
        progress.inc(1);
        tally.with_context(|| format!("seed {seed}"))
    });
    let tally = played.try_reduce(Tally::default, |all, one| Ok(all.merged(one)));
    progress.finish_and_clear();
    let tally = tally?;
    if json {
        return output::print_json(&tally);
    }
    output::print(|out| {
        let bot: &str = bot.into();
        writeln!(out, "The {bot} bot, {} on {}, {games} games from seed {seed}\n", settings.los, settings.generator)?;
        write_tally(out, &tally)?;
        let mean_turns = tally.turns / tally.games;
        let seconds = start.elapsed().as_secs_f64();
        Ok(writeln!(out, "\n{mean_turns} turns a game, {seconds:.1} s in all")?)
    })
}

fn write_tally(out: &mut dyn Write, tally: &Tally) -> Result<()> {
    let row = |label: &str, count: u64| {
        let share = 100.0 * count as f64 / tally.games as f64;
        let (low, high) = margin(count, tally.games);
        format!("{label:<18}{count:>6}{share:>7.1}%  {:>4.1} to {:.1}%", 100.0 * low, 100.0 * high)
    };
    writeln!(out, "{:<18}{:>6}{:>8}  95% margin", "", "games", "share")?;
    writeln!(out, "{}", row("won", tally.wins))?;
    writeln!(out, "{}", row("stuck", tally.stuck))?;
    for (depth, &deaths) in (1..).zip(&tally.deaths_by_depth) {
        writeln!(out, "{}", row(&format!("died on floor {depth}"), deaths))?;
    }
    let mut causes: Vec<_> = tally.deaths_by_cause.iter().collect();
    causes.sort_by_key(|&(_, deaths)| Reverse(deaths));
    let worst: Vec<_> = causes.iter().take(5).map(|(cause, deaths)| format!("{cause} ({deaths})")).collect();
    if !worst.is_empty() {
        writeln!(out, "\nMost were killed by {}.", worst.join(", "))?;
    }
    if let Some(seed) = tally.first_stuck_seed {
        writeln!(out, "The first stuck game has seed {seed}.")?;
    }
    Ok(())
}
