//! The statistics as a web page, with the levels at each extreme drawn.

use std::collections::HashMap;

use anyhow::Result;
use delve_framework::generate::LevelSeed;
use delve_framework::plugin::Registry;
use delve_lab::levels::build_level;
use indicatif::ProgressBar;
use maud::{Markup, html};
use rayon::prelude::*;

use super::distribution::{Distribution, Histogram, Observation, Quantiles};
use super::figures::{Figures, Method, Statistics};
use super::floor_plan::FloorPlan;
use super::measure::{About, Measure, Unit};
use super::{chokepoints, picture, variety};
use crate::lab::page::{Page, failures};

/// What the page says it was made by.
pub const COMMAND: &str = "delve map --stats";
/// With more generators than this, the levels of each start folded away.
const MOST_UNFOLDED: usize = 3;

/// A level to draw.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Subject {
    /// The generator's place in the statistics.
    row: usize,
    seed: u64,
    shows_cuts: bool,
}

impl Subject {
    fn new(row: usize, measure: Measure, extreme: Observation) -> Self {
        Self { row, seed: extreme.seed, shows_cuts: measure == Measure::Chokepoints }
    }
}

type Drawings = HashMap<Subject, Markup>;

/// The whole page. The levels on it are made again, since none was kept.
pub fn html(statistics: &Statistics, registry: &Registry, progress: &ProgressBar) -> Result<String> {
    let drawings = draw_extremes(statistics, registry, progress)?;
    let page = Page { title: "Generators compared", command: COMMAND, style: include_str!("page.css") };
    let introduction = html! {
        p { (statistics.method.summary().join(" ")) }
        nav {
            @for About { key, heading, .. } in statistics.measures().map(Measure::about) {
                a href={ "#" (key) } { (heading) }
            }
        }
    };
    let body = html! {
        (failures(&statistics.failures))
        (overview(statistics))
        @for measure in statistics.measures() { (section(statistics, measure, &drawings)) }
    };
    Ok(page.render(&introduction, &body))
}

fn draw_extremes(statistics: &Statistics, registry: &Registry, progress: &ProgressBar) -> Result<Drawings> {
    let mut subjects = Vec::new();
    for (row, figures) in statistics.generators.iter().enumerate() {
        for (&measure, distribution) in &figures.distributions {
            subjects.push(Subject::new(row, measure, distribution.least));
            subjects.push(Subject::new(row, measure, distribution.greatest));
        }
    }
    subjects.sort_unstable();
    subjects.dedup();
    progress.inc_length(subjects.len() as u64);
    let drawn = subjects.into_par_iter().map(|subject| {
        let drawing = draw(&statistics.generators[subject.row], &statistics.method, registry, subject)?;
        progress.inc(1);
        Ok((subject, drawing))
    });
    drawn.collect()
}

fn draw(figures: &Figures, method: &Method, registry: &Registry, subject: Subject) -> Result<Markup> {
    let Subject { seed, shows_cuts, .. } = subject;
    let series = method.series;
    let mut generator = registry.generator(&figures.spec)?;
    let level = build_level(&mut generator, &figures.spec, series.size, LevelSeed { seed, ..series.first })?;
    let cuts = if shows_cuts { chokepoints::cut_cells(&FloorPlan::of(&level)) } else { Vec::new() };
    let window = picture::window(&level);
    let size = level.roles.size();
    // The paths of plugins are left out, since the page may be shared.
    let command = method.command(&figures.name(), &seed.to_string(), &[]);
    Ok(html! {
        (picture::svg(&level, &cuts, &format!("The level of seed {seed}")))
        @if window.size() != size { small { "The " (window.size()) " cells round the way up, of " (size) "." } }
        code { @for word in command { span { (word) } " " } }
    })
}

fn overview(statistics: &Statistics) -> Markup {
    html! {
        h2 { "Means" }
        div.scrolls { table.figures {
            tr {
                td {}
                @for About { key, heading, meaning, .. } in statistics.measures().map(Measure::about) {
                    th title=(meaning) { a href={ "#" (key) } { (heading) } }
                }
                th title=(variety::MEANING) { "variety" }
            }
            @for figures in &statistics.generators {
                tr {
                    th scope="row" { (figures.name()) }
                    @for measure in statistics.measures() { td { (figures.mean(measure)) } }
                    td { (figures.variety()) }
                }
            }
        } }
        p { small { "Variety is " (variety::MEANING) ". A dash means that there is nothing to measure." } }
        @for figures in &statistics.generators {
            @let remarks = figures.remarks();
            @if !remarks.is_empty() { p.remark { b { (figures.name()) } ": " (remarks.join(" ")) } }
        }
        h3 { "Reading the rest" }
        p {
            "Under each measure, the generators share one scale, from 0. A line runs from the least value to the greatest, "
            "a box holds the middle half of the levels, and a stroke marks the median. The mean follows. "
            "Open a row for its histogram, and for the level at each extreme."
        }
        (picture::legend())
    }
}

fn section(statistics: &Statistics, measure: Measure, drawings: &Drawings) -> Markup {
    let About { key, heading, meaning, .. } = measure.about();
    let generators = &statistics.generators;
    let distributions = generators.iter().filter_map(|figures| figures.distributions.get(&measure));
    let scale = distributions.map(|distribution| distribution.greatest.value).fold(f64::MIN_POSITIVE, f64::max);
    let without = generators.iter().filter(|figures| !figures.distributions.contains_key(&measure));
    let without: Vec<_> = without.map(Figures::name).collect();
    let is_unfolded = generators.len() - without.len() <= MOST_UNFOLDED;
    html! {
        h2.capital id=(key) { (heading) }
        p.capital { (meaning) "." @if measure == Measure::Chokepoints { " Their cells are dotted." } }
        @for (row, figures) in generators.iter().enumerate() {
            @if let Some(distribution) = figures.distributions.get(&measure) {
                details open[is_unfolded] {
                    summary {
                        b title=(figures.name()) { (figures.name()) }
                        (box_plot(distribution, scale))
                        span { (measure.average(distribution.mean)) }
                    }
                    (details(row, measure, distribution, drawings))
                }
            }
        }
        @if !without.is_empty() { p.capital.remark { small { (measure.absence()) ": " (without.join(", ")) "." } } }
    }
}

/// From 0 at the left to `scale` at the right.
fn box_plot(distribution: &Distribution, scale: f64) -> Markup {
    let Quantiles { p25, median, p75, .. } = distribution.quantiles;
    let x = |value: f64| format!("{:.1}%", value / scale * 100.0);
    html! {
        svg.box-plot aria-hidden="true" {
            line.track x1="0" x2="100%" y1="50%" y2="50%" {}
            line.range x1=(x(distribution.least.value)) x2=(x(distribution.greatest.value)) y1="50%" y2="50%" {}
            line.box x1=(x(p25)) x2=(x(p75)) y1="50%" y2="50%" {}
            line.median x1=(x(median)) x2=(x(median)) y1="0" y2="100%" {}
        }
    }
}

fn details(row: usize, measure: Measure, distribution: &Distribution, drawings: &Drawings) -> Markup {
    let Distribution { mean, deviation, least, greatest, quantiles, histogram } = distribution;
    let Quantiles { p5, median, p95, .. } = *quantiles;
    let extreme = |name: &str, extreme: Observation| {
        html! {
            figure {
                figcaption { (name) " " b { (measure.value(extreme.value)) } " " small { "seed " (extreme.seed) } }
                (drawings[&Subject::new(row, measure, extreme)])
            }
        }
    };
    html! {
        div.extremes {
            figure {
                figcaption { "Mean " b { (measure.average(*mean)) } " " small { "s.d. " (measure.average(*deviation)) } }
                (bars(measure, histogram))
                @if least != greatest {
                    div.axis { span { (measure.value(least.value)) } span { (measure.value(greatest.value)) } }
                    small {
                        "The median is " (measure.value(median)) ", and nine in ten have "
                        (measure.value(p5)) " to " (measure.value(p95)) "."
                    }
                }
            }
            @if least == greatest {
                (extreme("Always", *least))
            } @else {
                (extreme("Least", *least))
                (extreme("Greatest", *greatest))
            }
        }
    }
}

fn bars(measure: Measure, histogram: &Histogram) -> Markup {
    let Histogram { start, bin_width, counts } = histogram;
    let span = if measure.about().unit == Unit::Count { bin_width - 1.0 } else { *bin_width };
    html! {
        div.histogram role="img" aria-label={ "Levels in each bin: " (format!("{counts:?}")) } {
            @for (bin, height) in histogram.heights(100).enumerate() {
                @let from = start + bin as f64 * bin_width;
                @let to = if span > 0.0 { format!(" to {}", measure.value(from + span)) } else { String::new() };
                div style={ "height:" (height) "%" } title={ (counts[bin]) " with " (measure.value(from)) (to) } {}
            }
        }
    }
}
