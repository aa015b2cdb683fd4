//! `delve path`

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use delve_framework::generate::Role;
use delve_framework::grid::Pos;
use delve_framework::mapfile::{Map, Scenario, read_scenarios};
use delve_framework::path::{DistanceMap, Moves, Path, Pathfinder, WalkMap};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::excerpt::{self, Ink};
use super::map_file::{MapFileArgs, MapPath, on_map, viewer};
use super::output;

/// Find shortest paths on a map
#[derive(clap::Args)]
#[command(after_help = "Examples:
  delve path cave.txt --from 1,1 --to 40,12
  delve path cave.txt --to 40,12 --moves 8 --cost '~=4' --limit 100
  delve path cave.txt --to 1,1 --to 40,12 --moves 4 --distances
  delve path arena.map --scenarios arena.map.scen --json")]
pub struct Args {
    #[command(flatten)]
    map: MapPath,
    /// The start [default: the map's @]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, conflicts_with_all = ["scenarios", "distances"])]
    from: Option<Pos>,
    /// The goal (repeatable)
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, required_unless_present = "scenarios")]
    to: Vec<Pos>,
    /// Take starts and goals from a Moving AI .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["to", "distances"])]
    scenarios: Option<PathBuf>,
    /// Give every cell's distance to the nearest goal
    #[arg(long)]
    distances: bool,
    /// With 8 a diagonal costs 1; with octile it costs √2 and may not cut a corner
    #[arg(long, value_name = "4|8|octile", default_value = "octile")]
    moves: Moves,
    /// What it costs to enter one kind of cell, in place of 1, such as '~=3' (repeatable)
    #[arg(long, value_name = "CHAR=N")]
    cost: Vec<Toll>,
    /// Look no further than this total cost
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    #[command(flatten)]
    map_file: MapFileArgs,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy)]
struct Toll(Role, u32);

impl FromStr for Toll {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (symbol, price) = text.split_once('=')?;
            let role = Role::from_symbol(symbol.parse().ok()?).filter(|role| role.is_open())?;
            Some(Self(role, price.parse().ok().filter(|price| (1..=100).contains(price))?))
        };
        parse().ok_or("expected one of . + ~ \" < > and a cost from 1 to 100, such as '~=3'")
    }
}

#[derive(Serialize)]
struct Answer {
    from: Pos,
    to: Pos,
    length: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Pos>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    published: Option<f64>,
}

/// A map and the rules of moving on it.
struct Terrain<'a> {
    args: &'a Args,
    map: Map,
    open: WalkMap,
}

pub fn run(args: Args) -> Result<()> {
    let map = args.map_file.read(args.map.path())?;
    args.to.iter().try_for_each(|&to| on_map(&map, "--to", to))?;
    let terrain = Terrain { args: &args, open: WalkMap::from_fn(map.size(), |pos| map.is_walkable(pos)), map };
    match &args.scenarios {
        Some(file) => terrain.scenarios(&read_scenarios(file).with_context(|| file.display().to_string())?),
        None if args.distances => terrain.distances(),
        None => terrain.paths(),
    }
}

impl Terrain<'_> {
    fn price(&self, pos: Pos) -> Option<u32> {
        let role = self.map.role(pos);
        role.is_open().then(|| self.args.cost.iter().rfind(|toll| toll.0 == role).map_or(1, |toll| toll.1))
    }

    fn find(&self, finder: &mut Pathfinder, from: Pos, to: Pos) -> Option<Path> {
        let Args { moves, limit, .. } = *self.args;
        self.price(from)?;
        if self.args.cost.is_empty() {
            finder.find_uniform(&self.open, moves, from, to, limit)
        } else {
            finder.find(self.map.size(), moves, from, to, limit, |pos| self.price(pos))
        }
    }

    fn paths(&self) -> Result<()> {
        let from = self.args.from.map_or_else(|| viewer(&self.map, "--from"), Ok)?;
        on_map(&self.map, "--from", from)?;
        let mut finder = Pathfinder::default();
        let answer = |&to| {
            let path = self.find(&mut finder, from, to);
            let (length, steps) = path.map(|path| (path.length(), path.steps().to_vec())).unzip();
            Answer { from, to, length, steps, published: None }
        };
        // A path can have millions of steps, so each is printed before the next is found.
        let answers = self.args.to.iter().map(answer);
        if self.args.json {
            return output::print_json_list(answers);
        }
        output::print(|out| {
            for (index, answer) in answers.enumerate() {
                write!(out, "{}", if index == 0 { "" } else { "\n" })?;
                self.draw(out, &answer)?;
                out.flush()?;
            }
            Ok(())
        })
    }

    fn draw(&self, out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
        let Some(steps) = &answer.steps else { return writeln!(out, "{}", self.describe(answer)) };
        let (area, steps) = (excerpt::bounds(answer.from, steps.iter().copied()), HashSet::<_>::from_iter(steps));
        excerpt::print(out, &self.describe(answer), self.map.size(), area.grown(2), |pos| match pos {
            _ if pos == answer.from => ('@', Ink::Marked),
            _ if pos == answer.to => ('X', Ink::Marked),
            _ if self.open.is_open(pos) && steps.contains(&pos) => ('*', Ink::Marked),
            _ => (self.map.symbol(pos), Ink::Plain),
        })
    }

    fn describe(&self, &Answer { from, to, length, .. }: &Answer) -> String {
        let blocked = [from, to].into_iter().find(|&pos| !self.open.is_open(pos));
        let outcome = match (length, blocked, self.args.limit) {
            (Some(length), ..) => format!("length {}", (length * 1e5).round() / 1e5),
            (None, Some(pos), _) => format!("no path, since {pos} cannot be walked"),
            (None, None, Some(limit)) => format!("no path within {limit}"),
            (None, None, None) => "no path".into(),
        };
        format!("From {from} to {to}: {outcome}")
    }

    fn scenarios(&self, scenarios: &[Scenario]) -> Result<()> {
        if let Some(other) = scenarios.iter().find(|scenario| scenario.size != self.map.size()) {
            bail!(
                "the scenarios are for a map of {}, but {} is {}",
                other.size,
                self.args.map.path().display(),
                self.map.size()
            );
        }
        let progress = ProgressBar::new(scenarios.len() as u64);
        let answer = |finder: &mut _, &Scenario { from, to, length: published, .. }: &_| {
            let length = self.find(finder, from, to).map(|path| path.length());
            progress.inc(1);
            Answer { from, to, length, steps: None, published: Some(published) }
        };
        let answers: Vec<_> = scenarios.par_iter().map_init(Pathfinder::default, answer).collect();
        progress.finish_and_clear();

        // The published lengths are for these rules alone.
        let is_comparable = self.args.moves == Moves::Octile && self.args.cost.is_empty() && self.args.limit.is_none();
        let differs = |(scenario, answer): &(&Scenario, &Answer)| {
            is_comparable && !answer.length.is_some_and(|length| scenario.agrees_with(length))
        };
        let (total, wrong) = (scenarios.len(), scenarios.iter().zip(&answers).filter(differs).count());
        let write = |out: &mut dyn Write| {
            for pair @ (scenario, answer) in scenarios.iter().zip(&answers) {
                let note = if differs(&pair) { format!(" (published: {})", scenario.length) } else { String::new() };
                writeln!(out, "{}{note}", self.describe(answer))?;
            }
            if is_comparable {
                writeln!(out, "{} of {total} lengths are the published ones", total - wrong)?;
            }
            Ok(())
        };
        let printed = if self.args.json { output::print_json(&answers) } else { output::print(write) };
        // A reader that has left must not turn a failure into success.
        ensure!(wrong == 0, "{wrong} of {total} lengths differ from the published ones");
        printed
    }

    fn distances(&self) -> Result<()> {
        let (Args { to: goals, moves, limit, json, .. }, size) = (self.args, self.map.size());
        if let Some(goal) = goals.iter().find(|&&goal| !self.open.is_open(goal)) {
            bail!("the goal {goal} cannot be walked");
        }
        let mut distances = DistanceMap::default();
        if self.args.cost.is_empty() && limit.is_none() {
            distances.compute_uniform(&self.open, *moves, goals.iter().copied());
        } else {
            distances.compute(size, *moves, goals.iter().copied(), *limit, |pos| self.price(pos));
        }
        if *json {
            let row = |y| Vec::from_iter((0..size.width).map(|x| distances.length(Pos::new(x, y))));
            return output::print_json_list((0..size.height).map(row));
        }
        let reached = || size.cells().filter(|&pos| distances.get(pos).is_some());
        let furthest = reached().filter_map(|pos| distances.get(pos)).max().unwrap_or(0);
        let heading = format!("The last digit of each distance, of which the greatest is {furthest}");
        let cell = |pos| match distances.get(pos) {
            Some(0) => ('X', Ink::Marked),
            Some(far) => (char::from(b'0' + (far % 10) as u8), if far % 10 == 0 { Ink::Marked } else { Ink::Plain }),
            None => (self.map.symbol(pos), Ink::Plain),
        };
        output::print(|out| {
            Ok(excerpt::print(out, &heading, size, excerpt::bounds(goals[0], reached()).grown(1), cell)?)
        })
    }
}
