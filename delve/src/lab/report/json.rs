//! The report for scripts.

use std::collections::BTreeMap;

use delve_framework::grid::Pos;
use delve_framework::lab::{Counterexample, Effort, Verdict};
use delve_framework::los::Radius;
use serde::Serialize;
use serde_json::Value;

use super::grade::{Finding, Grade, Report};
use crate::plugins::Reproduction;

#[derive(Serialize)]
struct GradeJson {
    los: String,
    visible_pairs: u64,
    one_way_pairs: u64,
    pairs_exact: bool,
    open_cells: usize,
    viewers: usize,
    ns_per_view: u64,
    cells_per_view: f64,
    peek: usize,
    beam: usize,
    diagonal_gap: String,
    properties: BTreeMap<&'static str, FindingJson>,
}

#[derive(Serialize)]
struct FindingJson {
    holds: bool,
    claimed: bool,
    tried: Option<EffortJson>,
    counterexample: Option<CounterexampleJson>,
    reproduce: Option<Reproduction>,
}

#[derive(Serialize)]
struct EffortJson {
    maps: usize,
    viewpoints: usize,
    own_viewpoints: usize,
    reach: i32,
    view_reach: i32,
}

/// A counterexample as `report` and `diff` print it.
#[derive(Debug, Serialize)]
pub struct CounterexampleJson {
    map: String,
    at: Pos,
    cell: Pos,
    /// As `--radius` takes it.
    radius: Value,
    shape: String,
    reason: String,
}

/// One object for each algorithm.
#[must_use]
pub fn json(report: &Report) -> impl Serialize {
    report.grades.iter().map(GradeJson::from).collect::<Vec<_>>()
}

impl From<&Grade> for GradeJson {
    fn from(Grade { spec, findings, pairs, scene_figures, cost, .. }: &Grade) -> Self {
        Self {
            los: spec.to_string(),
            visible_pairs: pairs.visible,
            one_way_pairs: pairs.one_way,
            pairs_exact: pairs.is_exact(),
            open_cells: pairs.open_cells,
            viewers: pairs.viewers,
            ns_per_view: cost.time.as_nanos() as u64,
            cells_per_view: cost.cells_seen,
            peek: scene_figures.peek,
            beam: scene_figures.beam,
            diagonal_gap: scene_figures.diagonal_gap.to_string(),
            properties: findings.iter().map(|finding| (finding.property.name(), finding.into())).collect(),
        }
    }
}

impl From<&Finding> for FindingJson {
    fn from(Finding { claimed, verdict, reproduction, .. }: &Finding) -> Self {
        let tried = match *verdict {
            Verdict::Holds(Effort { maps, viewpoints, own_viewpoints, reach, view_reach }) => {
                Some(EffortJson { maps, viewpoints, own_viewpoints, reach, view_reach })
            }
            Verdict::Fails(_) => None,
        };
        let counterexample = verdict.counterexample().map(Into::into);
        Self { holds: verdict.holds(), claimed: *claimed, tried, counterexample, reproduce: reproduction.clone() }
    }
}

impl From<&Counterexample> for CounterexampleJson {
    fn from(found: &Counterexample) -> Self {
        let radius = match found.range.radius {
            Radius::Cells(cells) => cells.into(),
            unlimited => unlimited.to_string().into(),
        };
        let shape = found.range.shape.to_string();
        Self { map: found.map_text(), at: found.at, cell: found.cell, radius, shape, reason: found.reason.clone() }
    }
}
