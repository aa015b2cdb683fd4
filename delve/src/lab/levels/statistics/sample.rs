//! The figures of one level.

use std::time::Duration;

use delve_framework::generate::{Layout, Mark};
use delve_framework::los::{Range, SightMap, Vision};
use delve_framework::plugin::Fault;

use super::chokepoints;
use super::floor_plan::FloorPlan;
use super::measure::Measure;
use super::walk::Walk;

/// At most this many views are taken of each level.
const VIEWS: usize = 24;

/// All that is kept of a level.
#[derive(Clone, Debug)]
pub struct Sample {
    pub seed: u64,
    /// Of its floor plan.
    pub digest: u64,
    values: [f64; Measure::ALL.len()],
}

impl Sample {
    /// Measures a level that took `time` to make, and in whose views `seen` cells are.
    pub fn new(seed: u64, level: &Layout, plan: &FloorPlan, seen: f64, time: Duration) -> Self {
        let walk = Walk::of(level);
        let values = Measure::ALL.map(|measure| match measure {
            Measure::Open => plan.open_cells.len() as f64 / plan.size().area() as f64,
            Measure::Rooms => level.rooms.len() as f64,
            Measure::Loops => plan.loops() as f64,
            Measure::DeadEnds => plan.dead_ends() as f64,
            Measure::Chokepoints => chokepoints::count(plan) as f64,
            Measure::Stairs => walk.direct_steps as f64,
            Measure::Locks => level.marks_of(Mark::LOCK).count() as f64,
            Measure::Keys => walk.keys as f64,
            Measure::Walk => walk.steps as f64,
            Measure::Seen => seen,
            Measure::Time => time.as_nanos() as f64,
        });
        Self { seed, digest: plan.digest(), values }
    }

    pub fn get(&self, measure: Measure) -> f64 {
        self.values[measure as usize]
    }
}

/// The mean count of cells in a view, from open cells that are evenly spaced in reading order.
pub fn cells_seen(level: &Layout, plan: &FloorPlan, vision: &mut Vision, range: Range) -> Result<f64, Fault> {
    let sight = SightMap::from_fn(plan.size(), |pos| level.blocks_sight(pos));
    let viewers = plan.open_cells.iter().step_by(plan.open_cells.len().div_ceil(VIEWS));
    let views = viewers.len();
    let mut seen = 0;
    for &viewer in viewers {
        seen += vision.try_view(&sight, plan.size().pos(viewer), range)?.count();
    }
    Ok(seen as f64 / views as f64)
}
