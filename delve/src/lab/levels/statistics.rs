//! Generators in figures, averaged over many seeds.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use delve_framework::display::printable;
use delve_framework::generate::{Blueprint, Layout};
use delve_framework::grid::Pos;
use delve_framework::los::{Range, SightMap, Vision};
use delve_framework::path::{Pathfinder, Search, WalkMap};
use delve_framework::plugin::{Fault, Registry, Spec};
use delve_lab::format_duration;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::LevelSeries;

/// About this many views are taken of each level.
const VIEWS: usize = 24;

/// A row of averages for each generator. It displays as a table.
#[derive(Debug)]
pub struct Statistics {
    series: LevelSeries,
    los: Spec,
    range: Range,
    rows: Vec<Averages>,
}

/// One generator's average level.
#[derive(Debug, Serialize)]
pub struct Averages {
    generator: Spec,
    levels: u32,
    open_share: f64,
    loops: f64,
    dead_ends: f64,
    stairs_distance: f64,
    cells_seen: f64,
    ns_per_level: u64,
}

/// Sums over levels. They are whole numbers, so the order in which threads add them cannot show.
#[derive(Debug, Default, PartialEq)]
struct Totals {
    cells: usize,
    open: usize,
    loops: usize,
    dead_ends: usize,
    stairs_distance: usize,
    views: usize,
    seen: usize,
    time: Duration,
}

impl Statistics {
    #[must_use]
    pub fn new(series: LevelSeries, los: Spec, range: Range) -> Self {
        Self { series, los, range, rows: Vec::new() }
    }

    #[must_use]
    pub fn rows(&self) -> &[Averages] {
        &self.rows
    }

    /// Measures a generator on all cores. Fails if any of its levels does.
    ///
    /// # Panics
    /// If the series has no levels.
    pub fn add(&mut self, registry: &Registry, spec: &Spec, progress: &ProgressBar) -> Result<()> {
        // Each thread has its own instances of the two algorithms.
        let start_algorithms = || anyhow::Ok((registry.generator(spec)?, Vision::from(registry.los(&self.los)?)));
        let levels = (0..self.series.count).into_par_iter().map_init(start_algorithms, |algorithms, index| {
            let (generator, vision) = algorithms.as_mut().map_err(|error| anyhow!("{error:#}"))?;
            let start = Instant::now();
            let level = self.series.level(generator, spec, index)?;
            let time = start.elapsed();
            progress.inc(1);
            anyhow::Ok(Totals { time, ..Totals::of(level, vision, self.range)? })
        });
        let totals = levels.try_reduce(Totals::default, |a, b| Ok(a.plus(b)))?;
        let mean = |total: usize| total as f64 / f64::from(self.series.count);
        self.rows.push(Averages {
            generator: spec.clone(),
            levels: self.series.count,
            open_share: totals.open as f64 / totals.cells as f64,
            loops: mean(totals.loops),
            dead_ends: mean(totals.dead_ends),
            stairs_distance: mean(totals.stairs_distance),
            cells_seen: totals.seen as f64 / totals.views as f64,
            ns_per_level: (totals.time / self.series.count).as_nanos() as u64,
        });
        Ok(())
    }
}

impl Totals {
    fn of(layout: Layout, vision: &mut Vision, range: Range) -> Result<Self, Fault> {
        let Layout { up, down, .. } = layout;
        let size = layout.roles.size();
        let sight = SightMap::from_fn(size, |pos| layout.blocks_sight(pos));
        let level = Blueprint::from(layout);
        let open = level.roles().values().iter().filter(|role| role.is_open()).count();
        let viewers = level.interior().cells().filter(|&pos| level.is_open(pos)).step_by(open.div_ceil(VIEWS));
        let mut seen = Vec::new();
        for viewer in viewers {
            seen.push(vision.try_view(&sight, viewer, range)?.count());
        }
        let search = Search::new(WalkMap::from_fn(size, |pos| level.is_open(pos))).straighten(false);
        let path = Pathfinder::default().find(&search, up, down);
        Ok(Self {
            cells: size.area(),
            open,
            loops: loops(&level),
            dead_ends: level.dead_ends().len(),
            stairs_distance: path.map_or(0, |path| path.steps().len()),
            views: seen.len(),
            seen: seen.iter().sum(),
            time: Duration::ZERO,
        })
    }

    fn plus(self, other: Self) -> Self {
        Self {
            cells: self.cells + other.cells,
            open: self.open + other.open,
            loops: self.loops + other.loops,
            dead_ends: self.dead_ends + other.dead_ends,
            stairs_distance: self.stairs_distance + other.stairs_distance,
            views: self.views + other.views,
            seen: self.seen + other.seen,
            time: self.time + other.time,
        }
    }
}

/// The pieces of rock that can be walked round, lone pillars excepted. By Euler's formula, a connected level has
/// `1 - cells + sides shared - squares of four` holes.
fn loops(level: &Blueprint) -> usize {
    let mut count = 1;
    for pos in level.interior().cells() {
        let east = level.is_open(pos + Pos::new(1, 0));
        let south = level.is_open(pos + Pos::new(0, 1));
        let south_east = level.is_open(pos + Pos::new(1, 1));
        if level.is_open(pos) {
            let sides = i32::from(east) + i32::from(south);
            let squares = i32::from(east && south && south_east);
            count += sides - squares - 1;
        } else if south_east && pos.neighbours().into_iter().all(|near| level.is_open(near)) {
            // A lone pillar.
            count -= 1;
        }
    }
    count as usize
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.rows.iter().map(|row| printable(&row.generator.to_string())).collect();
        let width = names.iter().map(|name| name.chars().count()).fold("generator".len(), usize::max);
        writeln!(f, "{:width$}  open     loops  dead ends    stairs      seen      time", "generator")?;
        for (name, row) in names.iter().zip(&self.rows) {
            let Averages { loops, dead_ends, stairs_distance, cells_seen, .. } = row;
            let open = row.open_share * 100.0;
            let time = format_duration(Duration::from_nanos(row.ns_per_level));
            writeln!(
                f,
                "{name:width$} {open:4.0}% {loops:9.1} {dead_ends:10.1} {stairs_distance:9.1} {cells_seen:9.1} {time:>9}"
            )?;
        }
        let LevelSeries { size, first, count } = self.series;
        let Range { radius, shape, .. } = self.range;
        writeln!(f, "\nAverages for {count} × {size}, from seed {} at depth {}.", first.seed, first.depth)?;
        writeln!(f, "loops: rock that can be walked round, lone pillars excepted. stairs: steps apart.")?;
        writeln!(f, "seen: cells in a view by {}, radius {radius}, {shape}.", printable(&self.los.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use delve_framework::Rng;
    use delve_framework::generate::Request;
    use delve_framework::los::Bresenham;
    use delve_framework::mapfile::Map;

    use super::*;

    #[test]
    fn a_level_is_measured() {
        let map = "\
############
#<...#.....#
#.##.#.#...#
#..........#
####.#######
####>#######";
        let roles = format!("{map}\n############").parse::<Map>().unwrap().roles();
        let level = Request::default().finish(roles.into(), &mut Rng::new(1, "stairs", 0)).unwrap();
        let range = Range { radius: "1".parse().unwrap(), shape: "square".parse().unwrap(), cone: None };
        let totals = Totals::of(level, &mut Vision::new(Bresenham::default()), range).unwrap();
        let views = 14;
        let expected = Totals {
            cells: 84,
            open: 27,
            loops: 1,
            dead_ends: 1,
            stairs_distance: 5,
            views,
            seen: 9 * views,
            ..Totals::default()
        };
        assert_eq!(totals, expected);
    }
}
