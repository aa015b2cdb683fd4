//! The group `own-map`: from a game's own grid to a list of the cells seen, each once, in a vector that is reused.
//!
//! The grid may have changed since the last view, so a side that needs a copy makes one of the square in range.

use std::hint::black_box;

use anyhow::Result;
use bracket_pathfinding::prelude::{Point, field_of_view_set};
use delve_framework::prelude::*;
use delve_shadowcast::Shadowcast;
use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, MapData};

use crate::bench::Bench;
use crate::callbacks::{Adam, Cast, Ford, Gridbugs};
use crate::race::Case;
use crate::viewers::Walls;

const POINTS: usize = 4096;

pub fn run(bench: &mut Bench) -> Result<()> {
    if !bench.wants("own-map") {
        return Ok(());
    }
    for map in bench.maps().iter() {
        let points = &map.points(POINTS);
        if points.is_empty() {
            continue;
        }
        let own = &Walls(Grid::from_fn(map.sight.size(), |pos| map.sight.blocks(pos)));
        let walls = &own.0;
        for radius in [8, 20] {
            let case = Case::new(POINTS, listing(points, ours(walls, radius)))
                .peer("shadowcast", listing(points, callback(Gridbugs::default(), walls, radius)))
                .peer("adam_fov_rs", listing(points, callback(Adam, walls, radius)))
                .peer("symmetric-shadowcasting", listing(points, callback(Ford, walls, radius)))
                .peer("doryen-fov", listing(points, doryen(walls, radius)))
                .peer("bracket-pathfinding", listing(points, bracket(own, radius)));
            bench.race("own-map", &format!("{}, radius {radius}", map.name), case.sampled())?;
        }
    }
    Ok(())
}

/// Adds the cells seen from a point to a list.
trait Look: FnMut(Pos, &mut Vec<Pos>) {}
impl<F: FnMut(Pos, &mut Vec<Pos>)> Look for F {}

/// The operation that lists the cells seen from each point.
fn listing(points: &[Pos], mut look: impl Look) -> impl FnMut(usize) {
    let mut seen = Vec::new();
    move |point| {
        seen.clear();
        look(points[point], &mut seen);
        black_box(&seen);
    }
}

fn ours(walls: &Grid<bool>, radius: i32) -> impl Look {
    let mut vision = Vision::new(Shadowcast::default());
    let range = Range::circle(radius as u16);
    move |from, seen: &mut Vec<Pos>| seen.extend(vision.view_with(walls.size(), from, range, |pos| walls[pos]))
}

/// A peer that repeats cells stamps each with the number of the view, and so never clears anything.
fn callback<C: Cast>(mut peer: C, walls: &Grid<bool>, radius: i32) -> impl Look {
    let mut stamps = walls.map(|_| 0);
    let mut view: u32 = 0;
    move |from, seen: &mut Vec<Pos>| {
        view += 1;
        peer.cast(walls, from, radius, |pos| {
            if !C::REPEATS || std::mem::replace(&mut stamps[pos], view) != view {
                seen.push(pos);
            }
        });
    }
}

fn doryen(walls: &Grid<bool>, radius: i32) -> impl Look {
    let width = walls.size().width as usize;
    let mut map = MapData::new(width, walls.size().height as usize);
    let mut algorithm = FovRecursiveShadowCasting::new();
    move |from: Pos, seen: &mut Vec<Pos>| {
        let Rect { min, max } = Rect::around(from, radius).intersection(walls.size().rect());
        let row = |y: i32| y as usize * width + min.x as usize..y as usize * width + max.x as usize + 1;
        for y in min.y..max.y + 1 {
            for (transparent, wall) in map.transparent[row(y)].iter_mut().zip(&walls.values()[row(y)]) {
                *transparent = !wall;
            }
            map.fov[row(y)].fill(false);
        }
        algorithm.compute_fov(&mut map, from.x as usize, from.y as usize, radius as usize, true);
        for y in min.y..max.y + 1 {
            seen.extend((min.x..).zip(&map.fov[row(y)]).filter(|&(_, &lit)| lit).map(|(x, _)| Pos::new(x, y)));
        }
    }
}

fn bracket(walls: &Walls, radius: i32) -> impl Look {
    move |from: Pos, seen: &mut Vec<Pos>| {
        let view = field_of_view_set(Point::new(from.x, from.y), radius, walls);
        seen.extend(view.iter().map(|point| Pos::new(point.x, point.y)));
    }
}
