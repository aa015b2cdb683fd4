//! Running every check on every algorithm, on all cores.

use anyhow::Error;
use delve_framework::grid::{BitGrid, Pos, Rect, Size};
use delve_framework::lab::conformance::{Candidate, Case, Failure};
use delve_framework::lab::{
    Census, Counterexample, Pairs, Scene, SceneFigures, Verdict, ViewCost, ViewerCount, ask_view,
};
use delve_framework::los::{Property, Range, SightMap};
use delve_framework::mapfile::Map;
use delve_framework::plugin::{Kind, Plugin, Registry, Spec};
use delve_lab::viewpoint;
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::plugins::{Reproduction, explained};

/// What was found out about some algorithms.
#[derive(Debug)]
pub struct Report {
    /// The algorithms that could be graded, in the order asked for.
    pub grades: Vec<Grade>,
    /// Why the others could not, with the way to see it.
    pub failures: Vec<Error>,
    /// The names of the user's maps. Without any, the figures are from the built-in scenes.
    pub(super) map_names: Vec<String>,
    /// The range at which views were counted and timed.
    pub(super) range: Range,
    pub(super) exhibits: Vec<Exhibit>,
}

/// What was found out about one algorithm.
#[derive(Debug)]
pub struct Grade {
    /// The algorithm.
    pub spec: Spec,
    pub(super) summary: String,
    pub(super) findings: Vec<Finding>,
    /// Of all the maps together.
    pub(super) pairs: Pairs,
    pub(super) scene_figures: SceneFigures,
    pub(super) cost: ViewCost,
    /// What is seen in the window of each exhibit.
    pub(super) views: Vec<BitGrid>,
}

/// Whether one algorithm has one property.
#[derive(Debug)]
pub(super) struct Finding {
    pub property: Property,
    pub claimed: bool,
    pub verdict: Verdict,
    /// How to see the counterexample.
    pub reproduction: Option<Reproduction>,
    /// What the viewer of the counterexample sees, unless the map is too large for a picture.
    pub view: Option<BitGrid>,
}

/// A scene, or part of a user's map, to be shown under each algorithm.
#[derive(Debug)]
pub(super) struct Exhibit {
    pub name: String,
    pub summary: String,
    pub map: SightMap,
    pub viewer: Pos,
    pub window: Rect,
}

/// The progress bar counts cells. Each viewer of a census adds the area of its map, and each property adds this.
const STEPS_PER_PROPERTY: usize = 500_000;

impl Report {
    /// Grades algorithms on the built-in maps and on the named `maps`. One that fails does not stop the others.
    #[must_use]
    pub fn new(registry: &Registry, specs: &[Spec], maps: Vec<(String, Map)>, range: Range, bar: &ProgressBar) -> Self {
        let map_names: Vec<_> = maps.iter().map(|(name, _)| name.clone()).collect();
        let own_maps: Vec<_> = maps.into_iter().map(|(_, map)| map).collect();
        let own = map_names.iter().zip(&own_maps).map(|(name, map)| Exhibit::of_map(name.clone(), map));
        let exhibits: Vec<_> = own.chain(Scene::all().into_iter().map(Exhibit::of_scene)).collect();
        let measured = if map_names.is_empty() { &exhibits } else { &exhibits[..map_names.len()] };
        let maps: Vec<_> = measured.iter().map(|exhibit| exhibit.map.clone()).collect();
        let censuses: Vec<_> = maps.iter().map(Census::new).collect();
        let cells: usize = censuses.iter().map(|census| census.viewers().len() * census.map().size().area()).sum();
        // The last step of each algorithm is its timing.
        let steps_each = cells + Property::ALL.len() * STEPS_PER_PROPERTY + 1;
        bar.set_length((specs.len() * steps_each) as u64);

        let grader = Grader { registry, own_maps: &own_maps, censuses, exhibits: &exhibits, bar };
        let untimed: Vec<_> = specs.par_iter().map(|spec| grader.grade(spec)).collect();
        let mut grades = Vec::new();
        let mut failures = Vec::new();
        // Timed one at a time, once the other threads are quiet.
        for (spec, grade) in specs.iter().zip(untimed) {
            match grade.and_then(|grade| grader.timed(grade, &maps, range)) {
                Ok(grade) => grades.push(grade),
                Err(failure) => {
                    failures.push(explained(failure, registry, spec).context(format!("`{spec}` cannot be graded")));
                }
            }
            bar.inc(1);
        }
        Self { grades, failures, map_names, range, exhibits }
    }
}

impl Grade {
    /// Each property that fails, with its counterexample.
    pub fn counterexamples(&self) -> impl Iterator<Item = (Property, &Counterexample)> {
        self.findings.iter().filter_map(|finding| Some((finding.property, finding.verdict.counterexample()?)))
    }
}

impl Exhibit {
    fn of_scene(Scene { name, summary, map, viewer }: Scene) -> Self {
        Self { name: name.into(), summary: summary.into(), window: map.size().rect(), map, viewer }
    }

    fn of_map(name: String, map: &Map) -> Self {
        let viewer = viewpoint(map);
        let window = Rect::new(viewer - Pos::new(30, 14), Size::new(61, 29)).intersection(map.size().rect());
        Self { name, summary: format!("The view from {viewer}."), map: map.sight_map(), viewer, window }
    }
}

/// What all the jobs share.
struct Grader<'a> {
    registry: &'a Registry,
    own_maps: &'a [Map],
    censuses: Vec<Census<'a>>,
    exhibits: &'a [Exhibit],
    bar: &'a ProgressBar,
}

/// A counterexample up to this size gets a picture.
const PICTURE_AREA: usize = 128 * 128;

impl Grader<'_> {
    /// All of a grade but its cost.
    fn grade(&self, spec: &Spec) -> Result<Grade, Failure> {
        let plugin = &self.registry.entry(Kind::Los, spec.name())?.plugin;
        let candidate = Candidate::new(self.registry, spec);
        candidate.check_deterministic()?;
        let mut counts = Vec::new();
        for census in &self.censuses {
            counts.push(self.count(&candidate, census)?);
        }
        let findings = Property::ALL.par_iter().map(|&property| {
            let verdict = self.verdict(&candidate, property, &counts)?;
            self.finding(&candidate, plugin, spec, property, verdict)
        });
        let findings = findings.collect::<Result<_, Failure>>()?;

        let mut views = Vec::new();
        let scene_figures = candidate.run(|vision| {
            for Exhibit { map, viewer, window, .. } in self.exhibits {
                let view = ask_view(vision, map, *viewer, Range::UNLIMITED)?;
                views.push(BitGrid::from_fn(window.size(), |pos| view.contains(pos + window.min)));
            }
            SceneFigures::of(vision)
        })?;
        Ok(Grade {
            spec: spec.clone(),
            summary: plugin.summary.clone(),
            findings,
            views,
            pairs: counts.into_iter().sum(),
            scene_figures,
            cost: ViewCost::default(),
        })
    }

    /// The grade with its cost.
    fn timed(&self, grade: Grade, maps: &[SightMap], range: Range) -> Result<Grade, Failure> {
        let cost = Candidate::new(self.registry, &grade.spec).run(|vision| ViewCost::of(vision, maps, range))?;
        Ok(Grade { cost, ..grade })
    }

    /// A verdict with what the report shows beside it.
    fn finding(
        &self,
        candidate: &Candidate,
        plugin: &Plugin,
        spec: &Spec,
        property: Property,
        verdict: Verdict,
    ) -> Result<Finding, Failure> {
        let mut reproduction = None;
        let mut view = None;
        if let Some(found) = verdict.counterexample() {
            reproduction = Some(Reproduction::of_los(&Case::Questions(found.questions()), self.registry, spec));
            if found.map.size().area() <= PICTURE_AREA {
                view = Some(view_in(candidate, found)?);
            }
        }
        self.bar.inc(STEPS_PER_PROPERTY as u64);
        let claimed = plugin.is_default(spec) && plugin.claims.contains(&property);
        Ok(Finding { property, claimed, verdict, reproduction, view })
    }

    fn verdict(&self, candidate: &Candidate, property: Property, counts: &[Pairs]) -> Result<Verdict, Failure> {
        let verdict = candidate.check(property, self.own_maps)?;
        if property != Property::Symmetric || !verdict.holds() {
            return Ok(verdict);
        }
        // A census may have come across a one-way pair where the check did not look.
        for (census, pairs) in self.censuses.iter().zip(counts) {
            if let Some(found) = candidate.run(|vision| census.counterexample(vision, pairs))? {
                candidate.confirm(&found)?;
                return Ok(Verdict::Fails(found));
            }
        }
        Ok(verdict)
    }

    /// A census, in four batches of viewers for each thread.
    fn count(&self, candidate: &Candidate, census: &Census) -> Result<Pairs, Failure> {
        let batch_size = census.viewers().len().div_ceil(4 * rayon::current_num_threads()).max(1);
        let batches = census.viewers().par_chunks(batch_size);
        let counted = batches.map(|viewers| self.count_batch(candidate, census, viewers));
        let counts: Vec<_> = counted.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        Ok(census.total(&counts))
    }

    fn count_batch(
        &self,
        candidate: &Candidate,
        census: &Census,
        viewers: &[Pos],
    ) -> Result<Vec<ViewerCount>, Failure> {
        candidate.run(|vision| {
            let mut counts = Vec::new();
            for &viewer in viewers {
                self.bar.inc(census.map().size().area() as u64);
                counts.push(census.count_from(vision, viewer)?);
            }
            Ok(counts)
        })
    }
}

/// What the viewer of a counterexample sees.
fn view_in(candidate: &Candidate, found: &Counterexample) -> Result<BitGrid, Failure> {
    candidate.run(|vision| {
        let view = ask_view(vision, &found.map, found.at, found.range)?;
        Ok(BitGrid::from_fn(found.map.size(), |pos| view.contains(pos)))
    })
}
