//! `DistanceMap` against the oracle.

use std::collections::{BTreeMap, BTreeSet};

use super::oracle::*;
use crate::grid::{Pos, Size};
use crate::path::{DistanceMap, Moves, PathMap};

/// Asserts the distance of every cell, and that its best steps are all of those that keep to that distance.
#[track_caller]
fn assert_distances(case: &Case, distances: &DistanceMap, expected: &BTreeMap<Pos, f64>) {
    for pos in case.bounds().grown(1).cells() {
        let context = || format!("at {pos} on {case:?}");
        let distance = expected.get(&pos).copied();
        assert_close(distances.length(pos), distance, context);
        assert_eq!(distances.get(pos), distances.length(pos).map(|length| length.floor() as i64));

        let by_way_of = |next| Some(case.step_cost(pos, next)? + expected.get(&next)?);
        let is_best =
            |&next: &Pos| distance.is_some_and(|here| by_way_of(next).is_some_and(|via| via < here + EPSILON));
        let best: BTreeSet<_> = pos.neighbours().into_iter().filter(is_best).collect();
        assert_eq!(distances.best_steps(pos).collect::<BTreeSet<_>>(), best, "{}", context());
        assert_eq!(distances.downhill(pos), distances.best_steps(pos).next(), "{}", context());
        assert_eq!(distances.downhill(pos).is_none(), best.is_empty(), "{}", context());
    }
}

#[test]
fn a_distance_map_gives_each_cell_its_best_goal_and_every_step_toward_it() {
    let mut distances = DistanceMap::default();
    all_cases(|case, rng| {
        let spread = if rng.one_in(2) { 0 } else { 12 };
        let goals = [(); 3].map(|()| (rng.pos_in(case.bounds().grown(1)), rng.range(-spread..=spread)));
        distances.compute(&case.search(), goals);

        let mut starts = Vec::new();
        for (goal, value) in goals {
            let can_stand = |cell| cell == goal || case.price(cell).is_some();
            let on_goal = |&pos: &Pos| case.body(pos).contains(goal) && case.is_on_map(pos);
            let positions = case.bounds().cells().filter(on_goal).filter(|&pos| case.body(pos).cells().all(can_stand));
            starts.extend(positions.map(|pos| (pos, f64::from(value))));
        }
        let case = case.with_goals(starts.iter().map(|&(pos, _)| pos));
        assert_distances(&case, &distances, &case.costs_to(&starts));
    });
}

#[test]
fn a_flee_map_is_the_scaled_distances_scanned_again() {
    let mut escape = DistanceMap::default();
    all_cases(|case, rng| {
        let threat = rng.pos_in(case.bounds());
        let percent = [160, 120, 60, 200][rng.below(4) as usize];
        escape.flee(&case.search().flee_percent(percent), [threat]);

        // With the heights upside down, each step is the opposite one.
        let heights = case.heights.map(|height| 2 - height);
        let pursuer = Case { footprint: Size::new(1, 1), heights, ..case.with_goals([threat]) };
        let distances = pursuer.costs_to(&[(threat, 0.0)]);
        let mut refuges = Vec::new();
        let mut confined = Case { limit: None, ..case.clone() };
        for pos in case.bounds().cells() {
            let body = case.body(pos);
            if !distances.contains_key(&pos) || body.contains(threat) || case.position_price(pos).is_none() {
                confined.barred.insert(pos);
                continue;
            }
            let distance = body.cells().filter_map(|cell| distances.get(&cell).copied()).fold(f64::MAX, f64::min);
            let scaled = -distance * f64::from(percent) / 100.0;
            refuges.push((pos, if case.moves == Moves::Octile { scaled } else { scaled.trunc() }));
        }
        assert_distances(&confined, &escape, &confined.costs_to(&refuges));
    });
}
