//! How far each peer's unlimited views differ from those of our version of its algorithm.

use anyhow::Result;
use delve_framework::los::Radius;
use delve_framework::prelude::*;

use crate::bench::Bench;
use crate::sight::vision;
use crate::viewers::{Peer, peers};

/// A map with more open cells than this is seen from a sample of them.
const EVERY_CELL: usize = 3000;
const SAMPLE: usize = 200;

pub fn run(bench: &mut Bench) -> Result<()> {
    if !bench.names("agreement") {
        return Ok(());
    }
    for map in bench.maps().iter() {
        let open: Vec<_> = map.sight.open_cells().collect();
        let points = if open.len() <= EVERY_CELL { open } else { map.points(SAMPLE) };
        bench.say(&format!("\n{} from {} cells: seen by both / only ours / only theirs", map.name, points.len()))?;
        for Peer { name, like, mut viewer } in peers(&map.sight) {
            let Some(spec) = like else { continue };
            let mut vision = vision(spec)?;
            let [mut floors, mut walls] = [[0; 4]; 2];
            for &from in &points {
                let view = vision.view(&map.sight, from, Range::UNLIMITED);
                viewer.look(from, Radius::Unlimited);
                for pos in map.sight.size().cells() {
                    let counts = if map.sight.blocks(pos) { &mut walls } else { &mut floors };
                    counts[usize::from(view.contains(pos)) + 2 * usize::from(viewer.sees(pos))] += 1;
                }
            }
            let [floors, walls] = [floors, walls].map(|[_, ours, theirs, both]| format!("{both} / {ours} / {theirs}"));
            bench.say(&format!("  {spec:<22}{name:<31}floors {floors:<28}walls {walls}"))?;
        }
    }
    Ok(())
}
