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
        assert!(distances.downhill(pos).map_or(best.is_empty(), |next| best.contains(&next)), "{}", context());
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
    let mut threats = DistanceMap::default();
    let mut escape = DistanceMap::default();
    all_cases(|case, rng| {
        let case = Case { footprint: Size::new(1, 1), ..case.clone() };
        let threat = rng.pos_in(case.bounds());
        let percent = [120, 120, 60, 200][rng.below(4) as usize];
        let search = case.search().flee_percent(percent);
        threats.compute(&search, [threat]);
        escape.flee(&search, &threats);

        let mut distances = case.with_goals([threat]).costs_to(&[(threat, 0.0)]);
        distances.remove(&threat);
        let mut confined = Case { limit: None, ..case.clone() };
        for pos in case.bounds().cells().filter(|pos| !distances.contains_key(pos)) {
            confined.prices[pos - case.origin] = None;
        }
        let value = |distance: f64| {
            let scaled = -distance * f64::from(percent) / 100.0;
            if case.moves == Moves::Octile { scaled } else { scaled.trunc() }
        };
        let goals: Vec<_> = distances.iter().map(|(&pos, &distance)| (pos, value(distance))).collect();
        assert_distances(&confined, &escape, &confined.costs_to(&goals));
    });
}
