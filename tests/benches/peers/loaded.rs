//! The group `loaded`: the fastest algorithm through its shared library, against the linked copy. A ratio of 1 means
//! that the boundary costs nothing.

use std::hint::black_box;
use std::path::Path;

use anyhow::Result;
use delve_framework::plugin::Registry;
use delve_framework::prelude::*;

use crate::bench::Bench;
use crate::race::Case;

const POINTS: usize = 4096;

pub fn run(bench: &mut Bench) -> Result<()> {
    if !bench.wants("loaded") {
        return Ok(());
    }
    let mut linked = Registry::default();
    let mut loaded = Registry::default();
    linked.bundle(delve_shadowcast::plugins());
    loaded.load(Path::new(&delve_tests::rust_library("delve_shadowcast")))?;
    let vision = |registry: &Registry| anyhow::Ok(Vision::from(registry.los(&"shadowcast".parse()?)?));

    for map in bench.maps().iter() {
        let points = &map.points(POINTS);
        let mut rng = Rng::new(1, "targets", 0);
        if points.is_empty() {
            continue;
        }
        for range in [Range::circle(8), Range::circle(20), Range::circle(60), Range::UNLIMITED] {
            let views =
                |mut vision: Vision| move |point: usize| _ = black_box(vision.view(&map.sight, points[point], range));
            let case = Case::new(POINTS, views(vision(&loaded)?)).peer("linked", views(vision(&linked)?));
            bench.race("loaded", &format!("{}, radius {}", map.name, range.radius), case.sampled())?;
        }
        let targets = &Vec::from_iter(points.iter().map(|&from| rng.pos_in(Rect::around(from, 5))));
        let asks =
            |mut vision: Vision| move |at: usize| vision.sees(&map.sight, points[at], targets[at], Range::circle(8));
        let case = Case::new(POINTS, asks(vision(&loaded)?)).peer("linked", asks(vision(&linked)?));
        bench.race("loaded", &format!("{}, has_los", map.name), case)?;
    }
    Ok(())
}
