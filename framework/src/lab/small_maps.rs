//! The small maps that checks begin with, smallest first so that a violation shows early and shrinks quickly.

use std::collections::BTreeSet;

use super::Scene;
use super::sparse_map::SparseMap;
use super::trial::Trial;
use crate::Rng;
use crate::grid::{Direction, Pos, Rect, Size};
use crate::los::{Range, Shape};

/// Every map of up to `area` cells.
pub(super) fn every_small_map(area: i32) -> impl Iterator<Item = Trial> {
    (2..=area).flat_map(sizes_of_area).flat_map(every_map_of_size)
}

fn sizes_of_area(area: i32) -> impl Iterator<Item = Size> {
    let heights = (1..=area).filter(move |height| area % height == 0);
    heights.map(move |height| Size::new(area / height, height))
}

/// Counts up in binary, with a bit for each cell that blocks. The last map, all wall, is left out.
fn every_map_of_size(size: Size) -> impl Iterator<Item = Trial> {
    let all_walls = (1u32 << size.area()) - 1;
    (0..all_walls).map(move |walls| {
        let blocks = |pos: Pos| walls >> (pos.y * size.width + pos.x) & 1 == 1;
        Trial::everywhere(SparseMap::from_fn(size, blocks))
    })
}

fn scatter(size: Size, percent: i32, rng: &mut Rng) -> SparseMap {
    SparseMap::from_fn(size, |_| rng.percent(percent))
}

/// Borderless maps with scattered walls. Every 20th is large, and may be longer than a 64-bit word or two.
pub(super) fn random_maps(count: u64) -> impl Iterator<Item = Trial> {
    const LARGE: [Size; 5] =
        [Size::new(30, 24), Size::new(70, 9), Size::new(9, 70), Size::new(135, 4), Size::new(4, 135)];
    let small = (0..count - count / 20).map(|index| {
        let mut rng = Rng::new(1, "small map", index);
        let size = Size::new(rng.range(3..=13), rng.range(3..=11));
        Trial::everywhere(scatter(size, rng.range(4..=45), &mut rng))
    });
    let large = (0..count / 20).map(|index| {
        let mut rng = Rng::new(1, "large map", index);
        Trial::sampled(scatter(LARGE[index as usize % LARGE.len()], rng.range(1..=8), &mut rng), 12)
    });
    small.chain(large)
}

pub(super) fn scenes() -> impl Iterator<Item = Trial> {
    let trial = |scene: Scene| Trial::new(SparseMap::of(&scene.map), vec![scene.viewer]);
    Scene::all().into_iter().map(trial).flat_map(Trial::in_all_orientations)
}

/// A plain with a few walls at each radius that a game might have, since an algorithm may switch method at one.
pub(super) fn each_radius() -> impl Iterator<Item = Trial> {
    (1..=40).chain([63, 64, 65]).map(|radius| {
        let mut rng = Rng::new(1, "each radius", radius as u64);
        let size = Size::new(2 * radius + 3, 2 * radius + 3);
        let viewer = size.rect().centre();
        let in_range = Rect::around(viewer, radius);
        let walls = BTreeSet::from_iter((0..radius / 2).map(|_| rng.pos_in(in_range)).filter(|&pos| pos != viewer));
        let rim: Vec<_> = in_range.edge().collect();
        let mut targets = Vec::from(Direction::ALL.map(|direction| viewer + direction.offset() * radius));
        for _ in 0..8 {
            targets.extend(rng.pick(&rim));
        }
        for _ in 0..16 {
            targets.push(rng.pos_in(in_range));
        }
        let range = Range { shape: Shape::Square, ..Range::circle(radius as u16) };
        Trial { targets, range, ..Trial::new(SparseMap::open(size, walls), vec![viewer]) }
    })
}

/// Empty rooms and straight corridors. Looking from every floor cell covers the mirror images.
pub(super) fn rooms() -> impl Iterator<Item = Trial> {
    let small = (1..=8).flat_map(|width| (1..=width).map(move |height| Size::new(width, height)));
    let long = [Size::new(20, 12), Size::new(30, 3), Size::new(40, 2), Size::new(70, 1)];
    small.chain(long).flat_map(|floor| [floor, floor.transposed()]).map(|floor| {
        let walls = Rect::new(Pos::new(1, 1), floor).grown(1);
        Trial::everywhere(SparseMap::open(walls.size(), walls.edge()))
    })
}

/// An open plain with one pillar, at each place within `distance` of the viewer.
pub(super) fn lone_pillars(distance: i32) -> impl Iterator<Item = Trial> {
    let size = Size::new(33, 33);
    let viewer = size.rect().centre();
    let mut pillars: Vec<_> = Rect::around(viewer, distance).cells().filter(|&pos| pos != viewer).collect();
    pillars.sort_by_key(|pillar| pillar.distance_squared(viewer));
    pillars.into_iter().map(move |pillar| Trial::new(SparseMap::open(size, [pillar]), vec![viewer]))
}

/// A bend, a T-junction, a crossroads, and a corridor that opens into a room.
pub(super) fn corners() -> impl Iterator<Item = Trial> {
    let floors: [fn(Pos) -> bool; 4] = [
        |at| at.x == 0 && at.y >= 0 || at.y == 0 && at.x >= 0,
        |at| at.x == 0 && at.y >= 0 || at.y == 0,
        |at| at.x == 0 || at.y == 0,
        |at| at.x == 0 || at.y <= 0,
    ];
    let size = Size::new(9, 9);
    floors.into_iter().flat_map(move |floor| {
        Trial::everywhere(SparseMap::from_fn(size, |pos| !floor(pos - size.rect().centre()))).in_all_orientations()
    })
}

/// Cluttered rooms with a wall one cell thick, in open ground.
pub(super) fn sealed_rooms(count: u64) -> impl Iterator<Item = Trial> {
    (0..count).map(|index| {
        let mut rng = Rng::new(1, "sealed room", index);
        let floor = Rect::new(Pos::new(4, 4), Size::new(rng.range(1..=9), rng.range(1..=9)));
        let clutter = rng.range(0..=20);
        let is_wall = |pos| floor.grown(1).contains(pos) && !floor.contains(pos);
        let map = SparseMap::from_fn(floor.grown(4).size(), |pos| rng.percent(clutter) || is_wall(pos));
        let viewers = floor.cells().filter(|pos| !map.exceptions.contains(pos)).collect();
        Trial::new(map, viewers)
    })
}
