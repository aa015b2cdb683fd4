//! `delve path`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use delve_framework::grid::{BitGrid, Pos};
use delve_framework::mapfile::{Map, Scenario, read_scenarios};
use delve_framework::path::{Closest, Corners, DistanceMap, Moves, Path, Pathfinder, Search};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::excerpt::{self, Ink};
use super::map_file::{MapFileArgs, MapPath, on_map, viewer};
use super::output;
use super::priced_map::{PricedMap, RolePrice};

/// Find shortest paths on a map
#[derive(clap::Args)]
#[command(after_help = "Examples:
  delve path cave.txt --from 1,1 --to 40,12
  delve path cave.txt --to 40,12 --moves 8 --cost '~=4' --limit 100
  delve path cave.txt --to 0,0 --closest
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
    /// If a goal cannot be reached, go to the nearest cell that can
    #[arg(long, conflicts_with_all = ["scenarios", "distances"])]
    closest: bool,
    /// With 8 a diagonal costs 1; with octile it costs √2
    #[arg(long, value_name = "4|8|octile", default_value = "octile")]
    moves: Moves,
    /// Whether a diagonal may pass two walls, one or none [default: squeeze with 8, avoid with octile]
    #[arg(long, value_name = "squeeze|cut|avoid")]
    corners: Option<Corners>,
    /// What it costs to enter one kind of cell, in place of 1, such as '~=3' (repeatable)
    #[arg(long, value_name = "CHAR=N")]
    cost: Vec<RolePrice>,
    /// Look no further than this total cost
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    #[command(flatten)]
    map_file: MapFileArgs,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

/// The result of one search, in the shape that `--json` prints.
#[derive(Serialize)]
struct PathResult {
    from: Pos,
    to: Pos,
    /// With `--closest`, where the path ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    closest: Option<Pos>,
    length: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Pos>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    published: Option<f64>,
}

/// A map, and the arguments that say how to move on it and what to look for.
struct PathQuery<'a> {
    args: &'a Args,
    map: Map,
    search: Search<&'a PricedMap>,
}

pub fn run(args: Args) -> Result<()> {
    let map = args.map_file.read(args.map.path())?;
    for &goal in &args.to {
        on_map(&map, "--to", goal)?;
    }
    let priced = PricedMap::new(&map, &args.cost);
    let mut search = Search::new(&priced).moves(args.moves).least_price(priced.least_price());
    if let Some(corners) = args.corners {
        search = search.corners(corners);
    }
    if let Some(limit) = args.limit {
        search = search.limit(limit);
    }
    // Of a scenario, only the length is printed.
    let search = search.straighten(args.scenarios.is_none());
    let query = PathQuery { args: &args, map, search };
    match &args.scenarios {
        Some(file) => query.print_scenarios(&read_scenarios(file).with_context(|| file.display().to_string())?),
        None if args.distances => query.print_distances(),
        None => query.print_paths(),
    }
}

impl PathQuery<'_> {
    fn find(&self, finder: &mut Pathfinder, from: Pos, to: Pos) -> Option<Path> {
        if !self.map.is_walkable(from) {
            None
        } else if self.args.closest {
            finder.find(&self.search, from, Closest(to))
        } else {
            finder.find(&self.search, from, to)
        }
    }

    fn print_paths(&self) -> Result<()> {
        let from = match self.args.from {
            Some(from) => from,
            None => viewer(&self.map, "--from")?,
        };
        on_map(&self.map, "--from", from)?;
        let mut finder = Pathfinder::default();
        // A path can have millions of steps, so each is printed before the next is found.
        let results = self.args.to.iter().map(|&to| {
            let path = self.find(&mut finder, from, to);
            let length = path.as_ref().map(Path::length);
            let closest = path.as_ref().map(Path::end).filter(|_| self.args.closest);
            let steps = path.map(|path| path.steps().to_vec());
            PathResult { from, to, closest, length, steps, published: None }
        });
        if self.args.json {
            return output::print_json_list(results);
        }
        output::print(|out| {
            for (index, result) in results.enumerate() {
                if index > 0 {
                    writeln!(out)?;
                }
                self.draw(out, &result)?;
                out.flush()?;
            }
            Ok(())
        })
    }

    fn draw(&self, out: &mut dyn Write, result: &PathResult) -> io::Result<()> {
        let heading = self.describe(result);
        let Some(steps) = &result.steps else { return writeln!(out, "{heading}") };
        let area = excerpt::bounds(result.from, steps.iter().copied().chain([result.to])).grown(2);
        let mut on_path = BitGrid::new(self.map.size());
        for &pos in steps {
            on_path.set(pos, true);
        }
        excerpt::print(out, &heading, self.map.size(), area, |pos| {
            if pos == result.from {
                ('@', Ink::Marked)
            } else if pos == result.to {
                ('X', Ink::Marked)
            } else if on_path.get(pos) {
                ('*', Ink::Marked)
            } else {
                (self.map.symbol(pos), Ink::Plain)
            }
        })
    }

    fn describe(&self, &PathResult { from, to, closest, length, .. }: &PathResult) -> String {
        let length = length.map(|length| (length * 1e5).round() / 1e5);
        let outcome = match (length, closest) {
            (None, _) => self.why_no_path(from, to),
            (Some(length), Some(end)) if end != to => {
                format!("{}; the closest cell is {end}, at length {length}", self.why_no_path(from, to))
            }
            (Some(length), _) => format!("length {length}"),
        };
        format!("From {from} to {to}: {outcome}")
    }

    fn why_no_path(&self, from: Pos, to: Pos) -> String {
        let blocked = [from, to].into_iter().find(|&pos| !self.map.is_walkable(pos));
        match (blocked, self.args.limit) {
            (Some(pos), _) => format!("no path, since {pos} cannot be walked"),
            (None, Some(limit)) => format!("no path within {limit}"),
            (None, None) => "no path".into(),
        }
    }

    fn print_scenarios(&self, scenarios: &[Scenario]) -> Result<()> {
        if let Some(other) = scenarios.iter().find(|scenario| scenario.size != self.map.size()) {
            bail!(
                "the scenarios are for a map of {}, but {} is {}",
                other.size,
                self.args.map.path().display(),
                self.map.size()
            );
        }
        let results = self.solve(scenarios);
        let total = scenarios.len();
        let wrong = scenarios.iter().zip(&results).filter(|(scenario, result)| self.differs(scenario, result)).count();
        let printed = if self.args.json {
            output::print_json(&results)
        } else {
            output::print(|out| Ok(self.write_scenarios(out, scenarios, &results, wrong)?))
        };
        // This comes first because a closed pipe counts as success, and must not hide a wrong length.
        ensure!(wrong == 0, "{wrong} of {total} lengths differ from the published ones");
        printed
    }

    /// Finds the length of each scenario's path, on all cores.
    fn solve(&self, scenarios: &[Scenario]) -> Vec<PathResult> {
        let progress = ProgressBar::new(scenarios.len() as u64);
        let results = scenarios.par_iter().map_init(Pathfinder::default, |finder, scenario| {
            let Scenario { from, to, .. } = *scenario;
            let length = self.find(finder, from, to).map(|path| path.length());
            progress.inc(1);
            PathResult { from, to, closest: None, length, steps: None, published: Some(scenario.length) }
        });
        let results = results.collect();
        progress.finish_and_clear();
        results
    }

    /// The lengths in a scenario file hold for these rules alone.
    fn has_published_rules(&self) -> bool {
        let Args { moves, corners, cost, limit, .. } = self.args;
        *moves == Moves::Octile && matches!(corners, None | Some(Corners::Avoid)) && cost.is_empty() && limit.is_none()
    }

    fn differs(&self, scenario: &Scenario, result: &PathResult) -> bool {
        self.has_published_rules() && !result.length.is_some_and(|length| scenario.agrees_with(length))
    }

    fn write_scenarios(
        &self,
        out: &mut dyn Write,
        scenarios: &[Scenario],
        results: &[PathResult],
        wrong: usize,
    ) -> io::Result<()> {
        for (scenario, result) in scenarios.iter().zip(results) {
            write!(out, "{}", self.describe(result))?;
            if self.differs(scenario, result) {
                write!(out, " (published: {})", scenario.length)?;
            }
            writeln!(out)?;
        }
        if self.has_published_rules() {
            let total = scenarios.len();
            writeln!(out, "{} of {total} lengths are the published ones", total - wrong)?;
        }
        Ok(())
    }

    fn print_distances(&self) -> Result<()> {
        let Args { to: goals, json, .. } = self.args;
        let size = self.map.size();
        if let Some(goal) = goals.iter().find(|&&goal| !self.map.is_walkable(goal)) {
            bail!("the goal {goal} cannot be walked");
        }
        let mut distances = DistanceMap::default();
        distances.compute(&self.search, goals.iter().copied());
        if *json {
            let row = |y| Vec::from_iter((0..size.width).map(|x| distances.length(Pos::new(x, y))));
            return output::print_json_list((0..size.height).map(row));
        }
        let reached = || size.cells().filter(|&pos| distances.get(pos).is_some());
        let furthest = reached().filter_map(|pos| distances.get(pos)).max().unwrap_or(0);
        let heading = format!("The last digit of each distance, of which the greatest is {furthest}");
        let cell = |pos| match distances.get(pos) {
            Some(0) => ('X', Ink::Marked),
            Some(distance) if distance % 10 == 0 => ('0', Ink::Marked),
            Some(distance) => (char::from(b'0' + (distance % 10) as u8), Ink::Plain),
            None => (self.map.symbol(pos), Ink::Plain),
        };
        let area = excerpt::bounds(goals[0], reached()).grown(1);
        output::print(|out| Ok(excerpt::print(out, &heading, size, area, cell)?))
    }
}
