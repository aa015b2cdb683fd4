//! The searches that games make: eight-way, on a map with mud, doors and crowds. All sides must give the same answers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use anyhow::{Result, ensure};
use delve_framework::path::{DistanceMap, Pathfinder, Search, WalkMap};
use delve_framework::prelude::*;
use pathfinding::prelude::{astar, dijkstra_all};

use crate::bench::Bench;
use crate::maps::BenchMap;
use crate::paths::{searches, walkable};
use crate::race::Case;

const FLEE_MAPS: usize = 4;

/// What it costs to enter each cell; 0 for a wall.
struct Prices(Grid<u8>);

pub fn run(bench: &mut Bench) -> Result<()> {
    if bench.wants("weighted") {
        for map in bench.maps().iter() {
            paths(bench, map, 1)?;
            paths(bench, map, 10)?;
        }
    }
    if bench.wants("flee") {
        bench.maps().iter().try_for_each(|map| flee_maps(bench, map))?;
    }
    Ok(())
}

impl Prices {
    /// Plain floor costs `base`. About a tenth is mud at 3 times that, 1 cell in 100 a door at 2, and 1 in 50 holds a
    /// monster at 8.
    fn new(open: &Grid<bool>, base: u8) -> Self {
        let size = open.size();
        let mut rng = Rng::new(1, "prices", 0);
        let mut factors = Grid::new(size, 1);
        for _ in 0..size.area() / 250 {
            for pos in Rect::around(rng.pos_in(size.rect()), 2).intersection(size.rect()).cells() {
                factors[pos] = 3;
            }
        }
        for (factor, one_in) in [(2, 100), (8, 50)] {
            for _ in 0..size.area() / one_in {
                factors[rng.pos_in(size.rect())] = factor;
            }
        }
        Self(Grid::from_fn(size, |pos| if open[pos] { base * factors[pos] } else { 0 }))
    }

    #[inline]
    fn get(&self, pos: Pos) -> Option<u32> {
        self.0.get(pos).map(|&price| price.into()).filter(|&price| price > 0)
    }

    /// The passable neighbours of a cell, each with its price.
    #[inline]
    fn neighbours(&self, pos: Pos) -> impl Iterator<Item = (Pos, u32)> + use<'_> {
        pos.neighbours().into_iter().filter_map(|next| Some((next, self.get(next)?)))
    }
}

fn paths(bench: &mut Bench, map: &BenchMap, base: u8) -> Result<()> {
    let open = walkable(map)?;
    let searches = searches(map, &WalkMap::from_fn(open.size(), |pos| open[pos]))?;
    let prices = Prices::new(&open, base);
    let search = Search::from_fn(open.size(), |pos| prices.get(pos)).least_price(base.into());
    let mut finder = Pathfinder::default();
    let mut ours = |number: usize| finder.find(&search, searches[number][0], searches[number][1]);
    let theirs = |number: usize| {
        let [from, to] = searches[number];
        let least_left = |pos: &Pos| pos.distance(to) as u32 * u32::from(base);
        astar(&from, |&pos| prices.neighbours(pos), least_left, |&pos| pos == to)
    };
    for (number, [from, to]) in searches.iter().enumerate() {
        let agree = ours(number).map(|path| path.length()) == theirs(number).map(|(_, cost)| cost.into());
        ensure!(agree, "{}: the lengths from {from} to {to} differ", map.name);
    }
    let name = format!("{}, base {base}", map.name);
    bench.race("weighted", &name, Case::new(searches.len(), ours).peer("pathfinding", theirs))
}

fn flee_maps(bench: &mut Bench, map: &BenchMap) -> Result<()> {
    let open = walkable(map)?;
    let prices = Prices::new(&open, 1);
    let threats = Vec::from_iter(map.points(FLEE_MAPS).into_iter().filter(|&pos| open[pos]));
    let search = Search::from_fn(open.size(), |pos| prices.get(pos));
    let mut escape = DistanceMap::default();

    escape.flee(&search, [threats[0]]);
    let by_heap = flee_by_heap(&prices, threats[0]);
    let mut by_pathfinding = open.map(|_| i32::MAX);
    for (pos, value) in flee_by_pathfinding(&prices, threats[0]) {
        by_pathfinding[pos] = value;
    }
    let by_ours = Grid::from_fn(open.size(), |pos| escape.get(pos).map_or(i32::MAX, |value| value as i32));
    ensure!(by_ours == by_heap && by_ours == by_pathfinding, "{}: the flee maps differ", map.name);

    let case = Case::new(threats.len(), |number| {
        escape.flee(&search, [threats[number]]);
        escape.get(threats[0])
    })
    .peer("binary heap", |number| flee_by_heap(&prices, threats[number]))
    .peer("pathfinding", |number| flee_by_pathfinding(&prices, threats[number]).next());
    bench.race("flee", &map.name, case)
}

/// The starting value for a cell at this distance from the threat.
fn flee_value(distance: i32) -> i32 {
    -distance * 16 / 10
}

/// A flee map as a game's author would write it. Cells that are not reached hold `i32::MAX`.
fn flee_by_heap(prices: &Prices, threat: Pos) -> Grid<i32> {
    let scan = |goals: Vec<Reverse<(i32, Pos)>>| {
        let mut values = prices.0.map(|_| i32::MAX);
        for &Reverse((value, pos)) in &goals {
            values[pos] = value;
        }
        let mut heap = BinaryHeap::from(goals);
        while let Some(Reverse((value, pos))) = heap.pop() {
            if value > values[pos] {
                continue;
            }
            let offered = value + i32::from(prices.0[pos]);
            for (next, _) in prices.neighbours(pos) {
                if offered < values[next] && next != threat {
                    values[next] = offered;
                    heap.push(Reverse((offered, next)));
                }
            }
        }
        values
    };
    let distances = scan(vec![Reverse((0, threat))]);
    let reached = distances.iter().filter(|&(pos, &distance)| distance != i32::MAX && pos != threat);
    scan(reached.map(|(pos, &distance)| Reverse((flee_value(distance), pos))).collect())
}

/// The same by two calls of `dijkstra_all`. The second starts from a cell off the map, which leads to every goal.
fn flee_by_pathfinding(prices: &Prices, threat: Pos) -> impl Iterator<Item = (Pos, i32)> {
    const SOURCE: Pos = Pos::new(-9, -9);
    /// Keeps the cost of each step from the source positive.
    const SHIFT: i32 = 1 << 24;
    let steps_into = |pos: Pos| {
        let price = prices.get(pos).unwrap_or(0) as i32;
        prices.neighbours(pos).filter(move |&(next, _)| next != threat).map(move |(next, _)| (next, price))
    };
    let distances = dijkstra_all(&threat, |&pos| steps_into(pos));
    let values = dijkstra_all(&SOURCE, |&pos| {
        let goals = distances.iter().take(if pos == SOURCE { usize::MAX } else { 0 });
        goals.map(|(&goal, &(_, distance))| (goal, SHIFT + flee_value(distance))).chain(steps_into(pos))
    });
    values.into_iter().map(|(pos, (_, value))| (pos, value - SHIFT))
}
