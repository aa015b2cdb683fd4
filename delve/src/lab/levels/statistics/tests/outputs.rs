//! Whole runs, and what is written of them.

use delve_framework::Rng;
use delve_framework::generate::{Blueprint, DungeonGenerator, GenerateError, LevelSeed, Mark, Role, build};
use delve_framework::grid::{Pos, Size};
use delve_framework::los::Range;
use delve_framework::plugin::{Plugin, Registry};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::lab::levels::LevelSeries;
use crate::lab::levels::statistics::{Method, Statistics, html, json, text};

const SIZE: Size = Size::new(40, 12);
const COUNT: u32 = 40;

/// A corridor with a lock, which is often in the way. It fails for some seeds, and is broken from then on.
#[derive(Default)]
struct Brittle {
    is_broken: bool,
}

impl DungeonGenerator for Brittle {
    fn generate(&mut self, level: &mut Blueprint, _: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        self.is_broken |= rng.one_in(4);
        if self.is_broken {
            return Err(GenerateError::Other("<script>".into()));
        }
        level.fill((1..=20).map(|x| Pos::new(x, 1)), Role::Floor);
        level.mark(Pos::new(1, 1), Mark::KEY, 1);
        level.set(Pos::new(3, 1), Role::StairsUp);
        level.set(Pos::new(10, 1), Role::StairsDown);
        level.mark(Pos::new(if rng.one_in(2) { 5 } else { 15 }, 1), Mark::LOCK, 1);
        Ok(())
    }
}

fn registry() -> Registry {
    let mut registry = crate::bundled::registry();
    registry.bundle([Plugin::generator("brittle", "", |_| Ok(Brittle::default()))]);
    registry
}

fn measure(specs: &[&str], seed: u64, threads: usize) -> Statistics {
    let specs: Vec<_> = specs.iter().map(|spec| spec.parse().unwrap()).collect();
    let series = LevelSeries { size: SIZE, first: LevelSeed::new(seed, 1), count: COUNT };
    let method = Method { series, los: "bresenham".parse().unwrap(), range: Range::circle(8) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| Statistics::new(&registry(), &specs, method, &ProgressBar::hidden()))
}

#[test]
fn failed_seeds_are_named_and_the_rest_are_measured() {
    let level = |seed| build(&mut Brittle::default(), SIZE, LevelSeed::new(seed, 1));
    let seeds = 1..=u64::from(COUNT);
    let failed: Vec<_> = seeds.clone().filter(|&seed| level(seed).is_err()).collect();
    let levels: Vec<_> = seeds.flat_map(level).collect();
    let locked = levels.iter().filter(|level| level.marks[1].at.x == 5).count();

    let statistics = measure(&["brittle", "rooms"], 1, 2);
    let rows = json(&statistics, &[]);
    assert_eq!(rows[0]["failed_seeds"], json!(failed));
    assert_eq!(rows[0]["levels"], levels.len());
    assert_eq!(rows[0]["needs_key_share"], locked as f64 / levels.len() as f64);
    assert_eq!(rows[0]["distributions"]["walk_with_keys"]["greatest"]["value"], 11.0);
    assert_eq!(rows[0]["variety"], 0.0);
    assert!(rows[0]["rooms"].is_null() && rows[1]["rooms"].is_number() && rows[1]["locks"].is_null());
    let message = statistics.failures[0].to_string();
    assert!(message.contains(&format!("{} of {COUNT} seeds ({}, ", failed.len(), failed[0])), "{message}");
}

#[test]
fn only_times_depend_on_the_threads() {
    let without_times = |threads| {
        let mut rows = json(&measure(&["brittle", "caves"], 1, threads), &[]);
        for row in &mut rows {
            row["ns_per_level"] = Value::Null;
            row["distributions"]["ns_per_level"] = Value::Null;
        }
        rows
    };
    assert_eq!(without_times(1), without_times(5));
}

#[test]
fn text_fits_80_columns_and_says_who_reports_no_rooms() {
    for specs in [&["brittle"][..], &["brittle", "maze:braid=100,rooms=3", "caves"]] {
        for seed in [1, u64::MAX - 20] {
            let mut out = Vec::new();
            text(&measure(specs, seed, 2), &["a folder/of plugins".into()], &mut out).unwrap();
            let out = String::from_utf8(out).unwrap();
            assert!(out.lines().all(|line| line.chars().count() <= 80), "{out}");
            assert!(out.contains("reports no rooms") && out.contains("--plugin 'a folder/of plugins'"), "{out}");
        }
    }
}

#[test]
fn the_page_draws_both_extremes_and_keeps_a_plugins_text_as_text() {
    let statistics = measure(&["brittle", "rooms"], 1, 2);
    let page = html(&statistics, &registry(), &ProgressBar::hidden()).unwrap();
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("http"));
    for distribution in statistics.generators[1].distributions.values() {
        for extreme in [distribution.least, distribution.greatest] {
            assert!(page.contains(&format!("\"The level of seed {}\"", extreme.seed)));
        }
    }
}
