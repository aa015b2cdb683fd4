//! Whole games played by a bot, and what they add up to.

use std::collections::BTreeMap;

use anyhow::Result;
use delve_framework::plugin::Registry;
use serde::Serialize;

use crate::content::FLOORS;
use crate::pilot::{Bot, Strategy};
use crate::rules::{ActError, Cause, Game, Outcome, Settings};

/// How some games went.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub games: u64,
    pub wins: u64,
    /// Games in which the bot found no move, had one refused, or got nowhere until the dark took it.
    pub stuck: u64,
    pub turns: u64,
    pub deaths_by_depth: [u64; FLOORS as usize],
    /// The lowest seed of a stuck game.
    pub first_stuck_seed: Option<u64>,
    #[serde(skip)]
    pub deaths_by_cause: BTreeMap<Cause, u64>,
}

/// Plays one game to its end. It has one, since the dungeon's patience is finite.
pub fn play(registry: &Registry, settings: Settings, strategy: Strategy) -> Result<Tally> {
    let seed = settings.seed;
    let mut game = Game::new(registry, settings)?;
    let mut bot = Bot::new(strategy);
    while game.knowledge().outcome().is_none() {
        let Ok(action) = bot.next(game.knowledge()) else { break };
        match game.act(action) {
            Ok(_) => {}
            Err(ActError::Refused(_)) => break,
            Err(error) => return Err(error.into()),
        }
    }
    let known = game.knowledge();
    let mut tally = Tally { games: 1, turns: known.turn().into(), ..Tally::default() };
    match known.outcome() {
        Some(Outcome::Won) => tally.wins = 1,
        Some(Outcome::Died(cause)) if cause != Cause::Dark => {
            tally.deaths_by_depth[known.depth() as usize - 1] = 1;
            tally.deaths_by_cause.insert(cause, 1);
        }
        _ => {
            tally.stuck = 1;
            tally.first_stuck_seed = Some(seed);
        }
    }
    Ok(tally)
}

impl Tally {
    /// Both sets of games together.
    #[must_use]
    pub fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        self.wins += other.wins;
        self.stuck += other.stuck;
        self.turns += other.turns;
        self.first_stuck_seed = self.first_stuck_seed.into_iter().chain(other.first_stuck_seed).min();
        for (ours, theirs) in self.deaths_by_depth.iter_mut().zip(other.deaths_by_depth) {
            *ours += theirs;
        }
        for (cause, deaths) in other.deaths_by_cause {
            *self.deaths_by_cause.entry(cause).or_default() += deaths;
        }
        self
    }
}

/// The range in which the true share lies with 95% confidence. Wilson's interval stays honest near none and all.
#[must_use]
pub fn margin(count: u64, out_of: u64) -> (f64, f64) {
    const Z: f64 = 1.96;
    let count = count as f64;
    let out_of = out_of as f64;
    let spread = Z * (count * (out_of - count) / out_of + Z * Z / 4.0).sqrt();
    let bound = |spread: f64| ((count + Z * Z / 2.0 + spread) / (out_of + Z * Z)).clamp(0.0, 1.0);
    (bound(-spread), bound(spread))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_are_wilsons() {
        let in_tenths_of_a_percent = |(low, high): (f64, f64)| ((low * 1e3).round(), (high * 1e3).round());
        assert_eq!(in_tenths_of_a_percent(margin(0, 100)), (0.0, 37.0));
        assert_eq!(in_tenths_of_a_percent(margin(50, 100)), (404.0, 596.0));
    }
}
