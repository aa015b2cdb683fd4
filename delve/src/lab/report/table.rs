//! The wording that the text and the page have in common.

use delve_framework::grid::Size;
use delve_framework::lab::{Effort, Verdict};
use delve_framework::los::Property;
use delve_lab::format_duration;

use super::grade::{Finding, Grade, Report};
use crate::lab::figures::count;

/// A measured figure.
pub struct Column {
    pub heading: &'static str,
    pub meaning: &'static str,
    pub value: fn(&Grade) -> String,
}

pub const COLUMNS: [Column; 7] = [
    Column {
        heading: "visible",
        meaning: "Ordered pairs of open cells where the first sees the second.",
        value: |grade| pair_count(grade, grade.pairs.visible),
    },
    Column {
        heading: "one-way",
        meaning: "Those of them where the second does not see the first.",
        value: |grade| pair_count(grade, grade.pairs.one_way),
    },
    Column {
        heading: "peek",
        meaning: "Cells of a crossing corridor (of 35) seen one step before a T-junction.",
        value: |grade| grade.scene_figures.peek.to_string(),
    },
    Column {
        heading: "beam",
        meaning: "Width of the view ten cells past a doorway, from two steps before it.",
        value: |grade| grade.scene_figures.beam.to_string(),
    },
    Column {
        heading: "gap",
        meaning: "What passes between diagonal walls: nothing, a line or a cone.",
        value: |grade| grade.scene_figures.diagonal_gap.to_string(),
    },
    Column {
        heading: "seen",
        meaning: "Cells in the average view.",
        value: |grade| format!("{:.1}", grade.cost.cells_seen),
    },
    Column { heading: "time", meaning: "Time for the average view.", value: |grade| format_duration(grade.cost.time) },
];

fn pair_count(grade: &Grade, pairs: u64) -> String {
    format!("{}{}", if grade.pairs.is_exact() { "" } else { "~" }, count(pairs))
}

/// What the figures were measured on.
pub fn method(report: &Report) -> [String; 3] {
    let maps = if report.map_names.is_empty() { "the built-in scenes".into() } else { report.map_names.join(", ") };
    let pairs = report.grades.first().map(|grade| grade.pairs).unwrap_or_default();
    let viewers = count(pairs.viewers as u64);
    let open = count(pairs.open_cells as u64);
    let counted = if pairs.is_exact() {
        format!("Pairs: exact, from all {open} open cells, at unlimited range.")
    } else {
        format!("Pairs: estimated from a seeded sample of {viewers} of {open} open cells, at unlimited range.")
    };
    let range = format!("Seen and time: radius {}, {}.", report.range.radius, report.range.shape);
    [format!("Maps: {maps}."), counted, range]
}

impl Grade {
    /// How much was tried for each property that holds.
    fn efforts(&self) -> impl Iterator<Item = (Property, Effort)> {
        self.findings.iter().filter_map(|finding| match finding.verdict {
            Verdict::Holds(effort) => Some((finding.property, effort)),
            Verdict::Fails(_) => None,
        })
    }
}

/// The least that was tried where a property holds.
pub fn tried(report: &Report, property: Property) -> Option<String> {
    let efforts = report.grades.iter().flat_map(Grade::efforts).filter(|&(of, _)| of == property);
    let (_, Effort { maps, viewpoints, .. }) = efforts.min_by_key(|(_, effort)| effort.maps)?;
    Some(format!("{} viewpoints on {} maps", count(viewpoints as u64), count(maps as u64)))
}

/// How far out each algorithm was tried, and how much of the user's maps.
pub fn coverage(report: &Report) -> Vec<String> {
    let limit = Size::MAX_SIDE;
    let mut lines = vec![format!("The maps are up to {limit} cells long, in all directions.")];
    let mut short_views = Vec::new();
    for grade in &report.grades {
        let reach = grade.efforts().map(|(_, effort)| effort.view_reach).min().unwrap_or(limit);
        if reach < limit {
            short_views.push(format!("{} past {reach}", grade.spec));
        }
    }
    if !short_views.is_empty() {
        lines.push(format!("Where whole views grew too slow, has_los was asked instead: {}.", short_views.join(", ")));
    }
    for grade in &report.grades {
        let mut untried = Vec::new();
        for (property, effort) in grade.efforts() {
            if effort.reach < limit {
                untried.push(format!("{property} past {}", effort.reach));
            }
        }
        if !untried.is_empty() {
            lines.push(format!("{} is too slow to try {}.", grade.spec, untried.join(", ")));
        }
    }
    if let Some(line) = own_coverage(report) {
        lines.push(line);
    }
    lines
}

fn own_coverage(report: &Report) -> Option<String> {
    let efforts = report.grades.iter().flat_map(Grade::efforts);
    let fewest = efforts.map(|(_, effort)| effort.own_viewpoints).filter(|&tried| tried > 0).min()?;
    let open = report.grades.first()?.pairs.open_cells;
    let viewers = if fewest >= open {
        format!("all {} open cells", count(open as u64))
    } else {
        format!("any @ and a seeded sample: at least {} of {} open cells", count(fewest as u64), count(open as u64))
    };
    Some(format!("Your maps were searched from {viewers}."))
}

pub fn answer(finding: &Finding) -> &'static str {
    match (finding.verdict.holds(), finding.claimed) {
        (true, _) => "yes",
        (false, false) => "no",
        (false, true) => "NO!",
    }
}

pub const FALSE_CLAIM: &str = "NO! marks a property that the algorithm claims.";

pub fn has_false_claim(report: &Report) -> bool {
    report.grades.iter().flat_map(|grade| &grade.findings).any(|finding| finding.claimed && !finding.verdict.holds())
}
