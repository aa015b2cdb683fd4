//! `Pathfinder` against the oracle.

use std::collections::BTreeMap;

use super::oracle::*;
use crate::grid::{Grid, Pos, Size};
use crate::path::{Closest, Path, PathMap, Pathfinder};

/// The lowest of the costs of the positions that pass a test.
fn cheapest(costs: &BTreeMap<Pos, f64>, is_goal: impl Fn(Pos) -> bool) -> Option<f64> {
    costs.iter().filter(|(pos, _)| is_goal(**pos)).map(|(_, &cost)| cost).reduce(f64::min)
}

#[test]
fn a_path_to_a_cell_is_a_cheapest_one() {
    let mut finder = Pathfinder::default();
    all_cases(|case, rng| {
        let from = rng.pos_in(case.bounds());
        let costs = case.costs_from(from);
        for _ in 0..16 {
            let to = rng.pos_in(case.bounds());
            let covers_goal = |pos| case.body(pos).contains(to);
            let path = finder.find(&case.search().straighten(!rng.one_in(4)), from, to);
            case.assert_path(from, path.as_ref(), cheapest(&costs, covers_goal));
            assert!(path.is_none_or(|path| covers_goal(path.end())));
        }
    });
}

#[test]
fn jump_point_search_is_right_on_every_small_map_as_its_cells_change() {
    let mut finder = Pathfinder::default();
    let size = Size::new(4, 3);
    for moves in ALL_MOVES {
        for corners in ALL_CORNERS {
            let mut case = Case::uniform(&Grid::new(size, true), moves, corners);
            for walls in 0..1 << size.area() {
                for (index, pos) in size.cells().enumerate() {
                    let is_open = walls >> index & 1 == 0;
                    case.prices[pos] = is_open.then_some(1);
                    case.walk_map.as_mut().unwrap().set_open(pos, is_open);
                }
                for from in [Pos::ZERO, Pos::new(2, 1)] {
                    let costs = case.costs_from(from);
                    for to in size.cells() {
                        let length = finder.find(&case.search(), from, to).as_ref().map(Path::length);
                        assert_close(length, costs.get(&to).copied(), || format!("{from} to {to} on {case:?}"));
                    }
                }
            }
        }
    }
}

#[test]
fn a_path_to_any_of_many_goals_stops_at_the_cheapest() {
    let mut finder = Pathfinder::default();
    all_cases(|case, rng| {
        let [from, goals @ ..] = [(); 4].map(|()| rng.pos_in(case.bounds()));
        let is_goal = |pos| goals.contains(&pos);
        let path = finder.find(&case.search(), from, is_goal);
        case.assert_path(from, path.as_ref(), cheapest(&case.costs_from(from), is_goal));
        assert!(path.is_none_or(|path| is_goal(path.end())));
    });
}

#[test]
fn a_path_to_the_closest_cell_ends_as_near_as_can_be_and_is_the_cheapest_that_does() {
    let mut finder = Pathfinder::default();
    let mut fell_short = 0;
    all_cases(|case, rng| {
        let from = rng.pos_in(case.bounds());
        let costs = case.costs_from(from);
        for _ in 0..3 {
            let to = rng.pos_in(case.bounds().grown(2));
            let distance = |pos| case.body(pos).clamp(to).distance_squared(to);
            let least = costs.keys().map(|&pos| distance(pos)).min();
            let path = finder.find(&case.search(), from, Closest(to));
            case.assert_path(from, path.as_ref(), cheapest(&costs, |pos| Some(distance(pos)) == least));
            assert_eq!(path.map(|path| distance(path.end())), least);
            fell_short += usize::from(least > Some(0));
        }
    });
    assert!(fell_short > 1000, "{fell_short}");
}

#[test]
fn reach_is_every_cell_within_the_limit() {
    let mut finder = Pathfinder::default();
    all_cases(|case, rng| {
        let from = rng.pos_in(case.bounds());
        let expected = case.costs_from(from);
        let reached = finder.reach(&case.search(), from);
        assert!(reached.keys().eq(expected.keys()), "from {from} on {case:?}");
        for (pos, cost) in reached {
            assert_close(Some(cost), Some(expected[&pos]), || format!("{from} to {pos} on {case:?}"));
        }
    });
}
