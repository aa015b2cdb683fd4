//! One sight algorithm at work.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use delve_framework::grid::{Pos, Rect};
use delve_framework::los::{Fov, Range, Vision};
use delve_framework::plugin::{Fault, Registry, Spec, guard};

use super::stage::Stage;

pub struct Eye {
    pub spec: Spec,
    /// A plugin that has failed is not called again.
    vision: Result<Vision, Fault>,
}

/// What an algorithm makes of a stage.
pub struct Look {
    pub view: Fov,
    pub time: Duration,
    /// The cells with which sight goes one way, and whether it is the viewer who sees.
    pub one_way: HashMap<Pos, bool>,
    /// The stage's far cell, and whether it is seen.
    pub far_cell: Option<(Pos, bool)>,
}

impl Eye {
    pub fn new(registry: &Registry, spec: Spec) -> Result<Self> {
        Ok(Self { vision: Ok(guard(|| registry.los(&spec))??.into()), spec })
    }

    /// One-way sight costs a question for each cell, so it is looked for only in `one_way_in`.
    pub fn look(&mut self, stage: &Stage, range: Range, one_way_in: Option<Rect>) -> Result<Look, Fault> {
        let vision = self.vision.as_mut().map_err(|fault| fault.clone())?;
        guard(|| look(vision, stage, range, one_way_in)).inspect_err(|fault| self.vision = Err(fault.clone()))
    }
}

fn look(vision: &mut Vision, stage: &Stage, wanted: Range, one_way_in: Option<Rect>) -> Look {
    const ENOUGH: Duration = Duration::from_millis(10);
    let (map, viewer) = (stage.sight(), stage.viewer());
    let range = stage.range(wanted);
    // The best of a few runs, since the first of a quick algorithm mostly times cold caches.
    let (start, mut time, mut runs_left) = (Instant::now(), Duration::MAX, 3);
    let view = loop {
        let run = Instant::now();
        let view = vision.view(map, viewer, range);
        (time, runs_left) = (time.min(run.elapsed()), runs_left - 1);
        if runs_left == 0 || start.elapsed() >= ENOUGH {
            break view.clone();
        }
    };
    let all_round = Range { cone: None, ..range };
    let others = one_way_in.into_iter().flat_map(Rect::cells);
    let one_way = others
        .filter(|&pos| !map.blocks(pos) && range.contains(pos - viewer))
        .filter(|&pos| vision.sees(map, pos, viewer, all_round) != view.contains(pos))
        .map(|pos| (pos, view.contains(pos)))
        .collect();
    let is_seen = |cell| if range == wanted { view.contains(cell) } else { vision.sees(map, viewer, cell, wanted) };
    let far_cell = stage.far_cell.zip(stage.far_cell.map(is_seen));
    Look { view, time, one_way, far_cell }
}
