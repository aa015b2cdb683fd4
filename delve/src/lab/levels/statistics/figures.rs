//! Making and measuring the levels, on all cores.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, Error, Result};
use delve_framework::display::printable;
use delve_framework::generate::DungeonGenerator;
use delve_framework::los::{Range, Vision};
use delve_framework::plugin::{Registry, Spec};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::distribution::{Distribution, Observation};
use super::floor_plan::FloorPlan;
use super::measure::Measure;
use super::sample::{Sample, cells_seen};
use super::variety::{Overlay, Repeats};
use crate::lab::levels::LevelSeries;

/// The most failed seeds that a message names.
const SEEDS_NAMED: usize = 8;

/// Which levels are measured, and how.
#[derive(Clone, Debug)]
pub struct Method {
    pub series: LevelSeries,
    pub los: Spec,
    pub range: Range,
}

/// Generators side by side.
#[derive(Debug)]
pub struct Statistics {
    pub method: Method,
    /// Each generator that made at least one level.
    pub generators: Vec<Figures>,
    /// One for each generator that failed, for some seeds or for all.
    pub failures: Vec<Error>,
}

/// The figures of one generator.
#[derive(Debug)]
pub struct Figures {
    pub spec: Spec,
    /// How many were measured.
    pub levels: usize,
    pub failed_seeds: Vec<u64>,
    /// Without the measures that say nothing of this generator.
    pub distributions: BTreeMap<Measure, Distribution>,
    /// The levels whose way down needs a key. `None` if no level has a lock.
    pub needing_a_key: Option<usize>,
    pub variety: Option<f64>,
    pub repeats: Repeats,
}

/// What a thread needs of its own.
struct Algorithms {
    generator: Box<dyn DungeonGenerator>,
    vision: Vision,
}

impl Statistics {
    pub fn new(registry: &Registry, specs: &[Spec], method: Method, progress: &ProgressBar) -> Self {
        let mut statistics = Self { method, generators: Vec::new(), failures: Vec::new() };
        for spec in specs {
            match registry.generator(spec) {
                Ok(_) => statistics.add(registry, spec, progress),
                Err(error) => {
                    statistics.failures.push(error.into());
                    progress.inc(statistics.method.series.count.into());
                }
            }
        }
        statistics
    }

    fn add(&mut self, registry: &Registry, spec: &Spec, progress: &ProgressBar) {
        let method = &self.method;
        let series = method.series;
        let overlay = Mutex::default();
        let outcomes = (0..series.count).into_par_iter().map_init(Option::default, |algorithms, index| {
            let outcome = method.sample(registry, spec, index, algorithms, &overlay);
            progress.inc(1);
            outcome
        });
        let outcomes: Vec<_> = outcomes.collect();

        let mut samples = Vec::new();
        let mut failed_seeds = Vec::new();
        let mut first_error = None;
        for (index, outcome) in (0..).zip(outcomes) {
            match outcome {
                Ok(sample) => samples.push(sample),
                Err(error) => {
                    failed_seeds.push(series.seed(index).seed);
                    first_error.get_or_insert(error);
                }
            }
        }
        if let Some(error) = first_error {
            self.failures.push(error.context(describe_failures(spec, &failed_seeds, series.count)));
        }
        if !samples.is_empty() {
            let overlay = overlay.into_inner().expect("no thread panicked");
            self.generators.push(Figures::new(spec, &samples, &overlay, failed_seeds));
        }
    }

    /// The measures that say something of at least one generator.
    pub(super) fn measures(&self) -> impl Iterator<Item = Measure> {
        let is_used = |measure: &Measure| self.generators.iter().any(|one| one.distributions.contains_key(measure));
        Measure::ALL.into_iter().filter(move |measure| *measure == Measure::Rooms || is_used(measure))
    }
}

fn describe_failures(spec: &Spec, seeds: &[u64], count: u32) -> String {
    let named: Vec<_> = seeds.iter().take(SEEDS_NAMED).map(u64::to_string).collect();
    let more = if seeds.len() > SEEDS_NAMED { " and more" } else { "" };
    format!("`{spec}` failed for {} of {count} seeds ({}{more})", seeds.len(), named.join(", "))
}

impl Method {
    /// Measures the level at an index. `kept` holds the algorithms between calls, but not after a failure, which may
    /// have broken them: no seed must fail for having followed another on its thread.
    fn sample(
        &self,
        registry: &Registry,
        spec: &Spec,
        index: u32,
        kept: &mut Option<Algorithms>,
        overlay: &Mutex<Overlay>,
    ) -> Result<Sample> {
        let mut algorithms = match kept.take() {
            Some(algorithms) => algorithms,
            None => Algorithms { generator: registry.generator(spec)?, vision: registry.los(&self.los)?.into() },
        };
        let seed = self.series.seed(index).seed;
        let start = Instant::now();
        let level = self.series.level(&mut algorithms.generator, spec, index)?;
        let time = start.elapsed();
        let plan = FloorPlan::of(&level);
        let seen = cells_seen(&level, &plan, &mut algorithms.vision, self.range)
            .with_context(|| format!("sight failed on the level of seed {seed}"))?;
        overlay.lock().expect("no thread panicked").add(&plan);
        *kept = Some(algorithms);
        Ok(Sample::new(seed, &level, &plan, seen, time))
    }

    /// The words of the command that shows a level, each quoted for a shell.
    pub(super) fn command(&self, generator: &str, seed: &str, plugins: &[String]) -> Vec<String> {
        let LevelSeries { size, first, .. } = self.series;
        let mut words = vec![
            "delve map".into(),
            format!("--generator {}", shell_words::quote(generator)),
            format!("--seed {seed}"),
            format!("--size {size}"),
        ];
        if first.depth != 1 {
            words.push(format!("--depth {}", first.depth));
        }
        words.extend(plugins.iter().map(|path| format!("--plugin {}", shell_words::quote(path))));
        words
    }

    /// Which levels were measured, and how they were seen.
    pub(super) fn summary(&self) -> [String; 2] {
        let LevelSeries { size, first, count } = self.series;
        let Range { radius, shape, .. } = self.range;
        let levels = if count == 1 { "level" } else { "levels" };
        [
            format!("{count} {levels} of {size}, from seed {} at depth {}.", first.seed, first.depth),
            format!("Views are by {}, radius {radius}, {shape}.", printable(&self.los.to_string())),
        ]
    }
}

impl Figures {
    fn new(spec: &Spec, samples: &[Sample], overlay: &Overlay, failed_seeds: Vec<u64>) -> Self {
        let having = |measure| samples.iter().filter(|sample| sample.get(measure) > 0.0).count();
        let mut distributions = BTreeMap::new();
        for measure in Measure::ALL {
            if measure.needs().is_none_or(|needed| having(needed) > 0) {
                let values = samples.iter().map(|sample| Observation { value: sample.get(measure), seed: sample.seed });
                distributions.insert(measure, Distribution::new(values.collect(), measure.about().unit));
            }
        }
        Self {
            spec: spec.clone(),
            levels: samples.len(),
            failed_seeds,
            needing_a_key: distributions.contains_key(&Measure::Keys).then(|| having(Measure::Keys)),
            distributions,
            variety: overlay.variety(),
            repeats: Repeats::among(samples),
        }
    }

    pub(super) fn name(&self) -> String {
        printable(&self.spec.to_string())
    }

    /// The mean as text, or a dash.
    pub(super) fn mean(&self, measure: Measure) -> String {
        self.distributions.get(&measure).map_or("-".into(), |distribution| measure.average(distribution.mean))
    }

    /// The variety as text, or a dash.
    pub(super) fn variety(&self) -> String {
        self.variety.map_or("-".into(), |variety| format!("{variety:.2}"))
    }

    /// What no measure tells, a sentence each.
    pub(super) fn remarks(&self) -> Vec<String> {
        let levels = self.levels;
        let mut remarks = Vec::new();
        if !self.failed_seeds.is_empty() {
            let failed = self.failed_seeds.len();
            remarks.push(format!("{failed} of {} seeds failed, and are left out.", failed + levels));
        }
        if let Some(count) = self.needing_a_key {
            remarks.push(format!("The way down needs a key in {count} of {levels} levels."));
        }
        if let Repeats { count, first: Some([original, repeat]) } = self.repeats {
            remarks.push(format!(
                "Floor plans repeat in {count} of {levels} levels, first in seeds {original} and {repeat}."
            ));
        }
        remarks
    }
}
