//! Making one level of the parts that collapse leaves, with as few scars as can be.

use delve_framework::generate::Tunnel;
use delve_framework::prelude::*;

/// Joins all parts: by a `doorway` where a thin wall divides two, and otherwise by a tunnel.
pub fn join(level: &mut Blueprint, doorway: Role, rng: &mut Rng) {
    open_doorways(level, doorway, rng);
    level.join_regions(Tunnel::Elbow, rng);
    for pos in level.interior().cells() {
        if level.get(pos) == Role::Door && way_through(level, pos).is_none() {
            level.set(pos, Role::Floor);
            level.step("stray door");
        }
    }
}

fn open_doorways(level: &mut Blueprint, doorway: Role, rng: &mut Rng) {
    let regions = level.regions();
    let mut region_of = Grid::new(level.size(), None);
    for (number, region) in (0_u32..).zip(&regions) {
        for &pos in region {
            region_of[pos] = Some(number);
        }
    }
    let mut walls: Vec<_> = level.interior().cells().filter(|&pos| is_thin_wall(level, pos)).collect();
    rng.shuffle(&mut walls);
    let mut leaders: Vec<_> = (0..regions.len()).collect();
    for pos in walls {
        // An earlier doorway may have spoilt the place.
        let Some(step) = way_through(level, pos) else { continue };
        let (Some(near), Some(far)) = (region_of[pos - step], region_of[pos + step]) else { continue };
        let near = leader(&mut leaders, near as usize);
        let far = leader(&mut leaders, far as usize);
        if near != far {
            leaders[near] = far;
            level.set(pos, doorway);
            level.step("doorway");
        }
    }
}

/// The region that stands for all those joined to this one.
fn leader(leaders: &mut [usize], mut region: usize) -> usize {
    while leaders[region] != region {
        leaders[region] = leaders[leaders[region]];
        region = leaders[region];
    }
    region
}

fn is_thin_wall(level: &Blueprint, pos: Pos) -> bool {
    let is_wall = !level.is_open(pos) && level.terrain(pos).is_none();
    is_wall && way_through(level, pos).is_some() && !level.has(Rect::around(pos, 1), Role::Door)
}

/// The direction in which a cell is crossed, if it is open on two opposite sides and walled on the others.
fn way_through(level: &Blueprint, pos: Pos) -> Option<Pos> {
    match Direction::ORTHOGONAL.map(|side| level.is_open(pos + side)) {
        [true, false, true, false] => Some(Pos::new(0, 1)),
        [false, true, false, true] => Some(Pos::new(1, 0)),
        _ => None,
    }
}
