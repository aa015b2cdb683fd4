//! What one sight algorithm sees on one map.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use delve_framework::grid::{Pos, Rect};
use delve_framework::los::{Fov, Range, Vision};
use delve_framework::plugin::{Fault, Registry, Spec};

use super::document::Document;
use crate::host::ComparisonHost;

/// A view is timed as the best of this many runs, since the first run of a quick algorithm mostly times cold caches.
const TIMED_RUNS: u32 = 3;
/// No further run is started after this long.
const TIMING_BUDGET: Duration = Duration::from_millis(10);

/// A sight algorithm, and the SPEC that it was made from.
pub struct NamedVision {
    pub spec: Spec,
    vision: Vision,
}

/// All that a pane shows of an algorithm's work.
pub struct PaneView {
    pub fov: Fov,
    /// How long the field of view took.
    pub time: Duration,
    pub one_way: HashMap<Pos, OneWay>,
    /// The document's far cell, and whether it is seen.
    pub far_cell: Option<(Pos, bool)>,
}

/// Which way sight goes between the viewer and a cell, when it does not go both ways.
#[derive(Clone, Copy)]
pub enum OneWay {
    FromViewer,
    ToViewer,
}

impl NamedVision {
    pub fn new(registry: &Registry, spec: Spec) -> Result<Self> {
        let vision = Vision::from(registry.los(&spec)?);
        Ok(Self { spec, vision })
    }

    /// One-way sight costs a call to the algorithm for each cell, so it is looked for only in `one_way_area`.
    pub fn view(
        &mut self,
        document: &Document,
        wanted: Range,
        one_way_area: Option<Rect>,
        host: &dyn ComparisonHost,
    ) -> Result<PaneView, Fault> {
        let range = document.limit_range(wanted);
        let (fov, time) = self.timed_fov(document, range, host)?;
        let one_way = match one_way_area {
            Some(area) => self.one_way_cells(document, range, &fov, area)?,
            None => HashMap::new(),
        };
        let far_cell = match document.far_cell {
            Some(cell) if range == wanted => Some((cell, fov.contains(cell))),
            // The field of view was cut short, and may not reach the cell.
            Some(cell) => Some((cell, self.vision.try_sees(document.sight(), document.viewer(), cell, wanted)?)),
            None => None,
        };
        Ok(PaneView { fov, time, one_way, far_cell })
    }

    fn timed_fov(
        &mut self,
        document: &Document,
        range: Range,
        host: &dyn ComparisonHost,
    ) -> Result<(Fov, Duration), Fault> {
        let deadline = host.stopwatch() + TIMING_BUDGET;
        let mut best = Duration::MAX;
        let mut runs = 0;
        loop {
            let start = host.stopwatch();
            let fov = self.vision.try_view(document.sight(), document.viewer(), range)?;
            let end = host.stopwatch();
            best = best.min(end.saturating_sub(start));
            runs += 1;
            if runs == TIMED_RUNS || end >= deadline {
                return Ok((fov.clone(), best));
            }
        }
    }

    fn one_way_cells(
        &mut self,
        document: &Document,
        range: Range,
        fov: &Fov,
        area: Rect,
    ) -> Result<HashMap<Pos, OneWay>, Fault> {
        let map = document.sight();
        let viewer = document.viewer();
        // The cone is the viewer's alone: other cells look all round.
        let all_round = Range { cone: None, ..range };
        let mut cells = HashMap::new();
        for pos in area.cells() {
            if map.blocks(pos) || !range.contains(pos - viewer) {
                continue;
            }
            let is_seen = fov.contains(pos);
            let sees_viewer = self.vision.try_sees(map, pos, viewer, all_round)?;
            if is_seen != sees_viewer {
                cells.insert(pos, if is_seen { OneWay::FromViewer } else { OneWay::ToViewer });
            }
        }
        Ok(cells)
    }
}
