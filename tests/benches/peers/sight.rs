//! The groups for sight: one for each algorithm that has peers, `has_los` and `huge`.

use anyhow::Result;
use delve_framework::los::Radius;
use delve_framework::plugin::Registry;
use delve_framework::prelude::*;

use crate::bench::Bench;
use crate::maps::BenchMap;
use crate::race::Case;
use crate::viewers::{Peer, peers};

/// Each races the peers that run the same algorithm, except that `shadowcast` races them all.
pub const SPECS: [&str; 6] =
    ["shadowcast", "bresenham", "recursive", "beveled:symmetric=yes", "permissive", "restrictive"];

const RADII: [Radius; 4] = [Radius::Cells(8), Radius::Cells(20), Radius::Cells(60), Radius::Unlimited];
const POINTS: usize = 4096;

pub fn vision(spec: &str) -> Result<Vision> {
    let mut registry = Registry::default();
    registry.bundle([delve_shadowcast::plugins(), delve_permissive::plugins(), delve_restrictive::plugins()].concat());
    Ok(registry.los(&spec.parse()?)?.into())
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let maps = bench.maps();
    for spec in SPECS {
        let group = spec.split_once(':').map_or(spec, |(name, _)| name);
        if bench.wants(group) {
            maps.iter().try_for_each(|map| race_peers(bench, group, spec, map))?;
        }
    }
    if bench.wants("has_los") {
        ["shadowcast", "bresenham"].into_iter().try_for_each(|spec| race_by_distance(bench, spec))?;
    }
    if bench.wants("huge") {
        maps.iter().try_for_each(|map| race_on_the_largest_map(bench, map))?;
    }
    Ok(())
}

/// The operation that computes our view from each point.
fn views<'a>(spec: &str, map: &'a SightMap, points: &'a [Pos], radius: Radius) -> Result<impl FnMut(usize) + use<'a>> {
    let mut vision = vision(spec)?;
    let range = Range { radius, ..Range::UNLIMITED };
    Ok(move |point: usize| _ = std::hint::black_box(vision.view(map, points[point], range)))
}

fn race_peers(bench: &mut Bench, group: &str, spec: &str, map: &BenchMap) -> Result<()> {
    let points = &map.points(POINTS);
    let mut peers = peers(&map.sight);
    peers.retain(|peer| spec == "shadowcast" || peer.like == Some(spec));
    if peers.is_empty() || points.is_empty() {
        return Ok(());
    }
    for radius in RADII {
        let mut case = Case::new(POINTS, views(spec, &map.sight, points, radius)?).sampled();
        for Peer { name, viewer, .. } in &mut peers {
            case = case.peer(name, move |point| viewer.look(points[point], radius));
        }
        bench.race(group, &format!("{}, radius {radius}", map.name), case)?;
    }
    Ok(())
}

/// One cell against the whole view that reaches it, among pillars so few that most lines get there.
fn race_by_distance(bench: &mut Bench, spec: &str) -> Result<()> {
    let mut rng = Rng::new(1, "has_los", 0);
    let size = Size::new(1200, 1200);
    let map = SightMap::from_fn(size, |_| rng.one_in(2000));
    let points: Vec<_> = (0..POINTS).map(|_| rng.pos_in(size.rect().grown(-512))).collect();
    for distance in [2, 8, 32, 128, 512] {
        let ring: Vec<_> = Rect::around(Pos::ZERO, distance).edge().collect();
        let targets: Vec<_> = points.iter().filter_map(|&from| Some(from + *rng.pick(&ring)?)).collect();
        let mut vision = vision(spec)?;
        let case = Case::new(POINTS, |point| vision.sees(&map, points[point], targets[point], Range::UNLIMITED))
            .peer("our whole view", views(spec, &map, &points, Radius::Cells(distance as u16))?);
        bench.race("has_los", &format!("{spec}, distance {distance}"), case.sampled())?;
    }
    Ok(())
}

/// A map in the middle of the largest one, against that map alone. A ratio of 1 means that size costs nothing.
fn race_on_the_largest_map(bench: &mut Bench, map: &BenchMap) -> Result<()> {
    let size = Size::new(Size::MAX_SIDE, Size::MAX_SIDE);
    let corner = size.rect().centre() - map.sight.size().rect().centre();
    let huge = SightMap::from_fn(size, |pos| map.sight.blocks(pos - corner));
    let points = map.points(POINTS);
    let moved: Vec<_> = points.iter().map(|&point| point + corner).collect();
    for radius in [Radius::Cells(8), Radius::Unlimited].into_iter().filter(|_| !points.is_empty()) {
        let case = Case::new(POINTS, views("shadowcast", &huge, &moved, radius)?)
            .peer("the map alone", views("shadowcast", &map.sight, &points, radius)?);
        bench.race("huge", &format!("{}, radius {radius}", map.name), case.sampled())?;
    }
    Ok(())
}
