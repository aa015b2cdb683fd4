//! Shortest paths and distance maps.
//!
//! Delve's octile moves never cut a corner, as the Moving AI scenarios demand. libtcod and grid_pathfinding have no
//! such rule, so they run with their own, under which paths are a little shorter.
#![allow(unsafe_code, reason = "libtcod is a C library")]

use std::f32::consts::SQRT_2;
use std::ffi::{c_int, c_void};

use anyhow::{Context, Result, ensure};
use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use delve_framework::mapfile;
use delve_framework::path::{DistanceMap, Moves, Pathfinder, Search, WalkMap};
use delve_framework::prelude::*;
use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};

use crate::bench::Bench;
use crate::libtcod::{self, function};
use crate::maps::BenchMap;
use crate::race::Case;

const SEARCHES: usize = 64;
const DISTANCE_MAPS: usize = 8;

pub fn run(bench: &mut Bench) -> Result<()> {
    if bench.wants("path") {
        bench.maps().iter().try_for_each(|map| paths(bench, map))?;
    }
    if bench.names("straighten") {
        bench.maps().iter().try_for_each(|map| straightening(bench, map))?;
    }
    for (group, moves) in
        [("distances-4", Moves::Four), ("distances-8", Moves::Eight), ("distances-octile", Moves::Octile)]
    {
        if bench.wants(group) {
            bench.maps().iter().try_for_each(|map| distances(bench, group, map, moves))?;
        }
    }
    Ok(())
}

pub fn walkable(map: &BenchMap) -> Result<Grid<bool>> {
    Ok(match &map.file {
        Some(file) => mapfile::read(file, None)?.roles().map(|role| role.is_open()),
        None => Grid::from_fn(map.sight.size(), |pos| !map.sight.blocks(pos)),
    })
}

/// Scenarios spread evenly over the map's file, or else random pairs of cells that are joined.
pub fn searches(map: &BenchMap, open: &WalkMap) -> Result<Vec<[Pos; 2]>> {
    let mut finder = Pathfinder::default();
    let search = Search::new(open).moves(Moves::Octile);
    let mut length = |from, to| finder.find(&search, from, to).map(|path| path.length());
    let Some(file) = map.file.as_ref().map(|file| file.with_extension("map.scen")).filter(|file| file.exists()) else {
        let points = map.points(16 * SEARCHES);
        let joined = |&[from, to]: &[Pos; 2]| from != to && length(from, to).is_some();
        return Ok(points.as_chunks().0.iter().copied().filter(joined).take(SEARCHES).collect());
    };
    let scenarios = mapfile::read_scenarios(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let checked = |scenario: &mapfile::Scenario| {
        let is_right = length(scenario.from, scenario.to).is_some_and(|length| scenario.agrees_with(length));
        ensure!(is_right, "{}: not the published length: {scenario:?}", map.name);
        Ok([scenario.from, scenario.to])
    };
    scenarios.iter().step_by(scenarios.len().div_ceil(SEARCHES).max(1)).map(checked).collect()
}

fn paths(bench: &mut Bench, map: &BenchMap) -> Result<()> {
    let cells = walkable(map)?;
    let size = cells.size();
    let open = WalkMap::from_fn(size, |pos| cells[pos]);
    let searches = searches(map, &open)?;
    ensure!(!searches.is_empty(), "{} has no path to search for", map.name);

    let mut grid = PathingGrid::new(size.width as usize, size.height as usize, false);
    cells.iter().for_each(|(pos, &open)| grid.set(pos.x, pos.y, !open));
    grid.generate_components();
    let theirs = Libtcod::new(&cells, "TCOD_path_new_using_map", "TCOD_path_delete", SQRT_2);
    let point = |pos: Pos| Point::new(pos.x, pos.y);

    let mut finder = Pathfinder::default();
    // No peer straightens its paths. The group `straighten` has what that costs.
    let search = Search::new(&open).moves(Moves::Octile).straighten(false);
    let ours = |number: usize| finder.find(&search, searches[number][0], searches[number][1]);
    let mut case = Case::new(searches.len(), ours).peer("grid_pathfinding", |number| {
        let [from, to] = searches[number].map(point);
        grid.get_path_single_goal(from, to, false).expect("grid_pathfinding finds a path")
    });
    type Compute = unsafe extern "C" fn(*mut c_void, c_int, c_int, c_int, c_int) -> bool;
    // SAFETY: the type is that of libtcod's path.h.
    if let Some((theirs, compute)) = theirs.as_ref().zip(unsafe { function::<Compute>("TCOD_path_compute") }) {
        let searches = &searches;
        case = case.peer("libtcod", move |number| {
            let [from, to] = searches[number];
            // SAFETY: the handle is a live path, and both cells are on its map.
            assert!(unsafe { compute(theirs.handle, from.x, from.y, to.x, to.y) }, "libtcod finds a path");
        });
    }
    bench.race("path", &map.name, case)
}

/// Our default paths against our own unstraightened ones.
fn straightening(bench: &mut Bench, map: &BenchMap) -> Result<()> {
    let cells = walkable(map)?;
    let open = WalkMap::from_fn(cells.size(), |pos| cells[pos]);
    let searches = &searches(map, &open)?;
    let side = |straighten| {
        let mut finder = Pathfinder::default();
        let search = Search::new(&open).moves(Moves::Octile).straighten(straighten);
        move |number: usize| finder.find(&search, searches[number][0], searches[number][1])
    };
    bench.race("straighten", &map.name, Case::new(searches.len(), side(true)).peer("unstraightened", side(false)))
}

fn distances(bench: &mut Bench, group: &str, map: &BenchMap, moves: Moves) -> Result<()> {
    let cells = &walkable(map)?;
    let size = cells.size();
    let goals = &Vec::from_iter(map.points(DISTANCE_MAPS).into_iter().filter(|&pos| cells[pos]));
    let diagonal_cost = match moves {
        Moves::Four => 0.0,
        Moves::Eight => 1.0,
        Moves::Octile => SQRT_2,
    };
    let mut ours = DistanceMap::default();
    let search = Search::new(WalkMap::from_fn(size, |pos| cells[pos])).moves(moves);
    let mut bracket = DijkstraMap::new_empty(size.width, size.height, f32::MAX);
    let theirs = Libtcod::new(cells, "TCOD_dijkstra_new", "TCOD_dijkstra_delete", diagonal_cost);
    let exits = Exits { cells, moves, diagonal_cost };
    let mut case = Case::new(goals.len(), |number| {
        ours.compute(&search, [goals[number]]);
        ours.get(goals[0])
    })
    .peer("bracket-pathfinding", |number| {
        DijkstraMap::clear(&mut bracket);
        DijkstraMap::build(&mut bracket, size.index(goals[number]).as_slice(), &exits);
    });
    type Compute = unsafe extern "C" fn(*mut c_void, c_int, c_int);
    // SAFETY: the type is that of libtcod's path.h.
    if let Some((theirs, compute)) = theirs.as_ref().zip(unsafe { function::<Compute>("TCOD_dijkstra_compute") }) {
        // SAFETY: the handle is a live Dijkstra map, and the goal is on it.
        case = case.peer("libtcod", move |number| unsafe { compute(theirs.handle, goals[number].x, goals[number].y) });
    }
    bench.race(group, &map.name, case)
}

/// The map as bracket-pathfinding asks for it.
struct Exits<'a> {
    cells: &'a Grid<bool>,
    moves: Moves,
    diagonal_cost: f32,
}

impl BaseMap for Exits<'_> {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let size = self.cells.size();
        let mut exits = SmallVec::new();
        let from = size.pos(index);
        let mut exit = |direction: Direction, cost| {
            let open = size.index(from + direction).filter(|&index| self.cells.values()[index]);
            open.inspect(|&index| exits.push((index, cost))).is_some()
        };
        let open = Direction::ORTHOGONAL.map(|direction| exit(direction, 1.0));
        for (side, direction) in Direction::ORTHOGONAL.into_iter().enumerate() {
            if self.moves == Moves::Eight || self.moves == Moves::Octile && open[side] && open[(side + 1) % 4] {
                exit(direction.turned(1), self.diagonal_cost);
            }
        }
        exits
    }
}

/// A `TCOD_Path` or a `TCOD_Dijkstra`, with the map that it reads.
struct Libtcod {
    handle: *mut c_void,
    delete: unsafe extern "C" fn(*mut c_void),
    _map: libtcod::Map,
}

impl Libtcod {
    fn new(cells: &Grid<bool>, new: &str, delete: &str, diagonal_cost: f32) -> Option<Self> {
        let map = libtcod::Map::new(cells.size(), |pos| cells[pos])?;
        // SAFETY: both kinds are made and deleted by functions of these types, and the map outlives the handle.
        unsafe {
            let new: unsafe extern "C" fn(*mut c_void, f32) -> *mut c_void = function(new)?;
            Some(Self { handle: new(map.handle, diagonal_cost), delete: function(delete)?, _map: map })
        }
    }
}

impl Drop for Libtcod {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and never used again.
        unsafe { (self.delete)(self.handle) }
    }
}
