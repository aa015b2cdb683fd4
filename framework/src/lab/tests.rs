//! Faults planted far away. These searches have all the time they want, so that a busy machine changes nothing.

use std::time::Duration;

use super::budget::TimeBudget;
use super::check::check_within;
use super::{Counterexample, Verdict};
use crate::grid::{Pos, Size, line};
use crate::los::{Bresenham, Fov, LosAlgorithm, Property, Sight, Vision};

const SINGLE_ANSWERS_ONLY: TimeBudget = TimeBudget { views: Duration::ZERO, ..ENDLESS };
const ENDLESS: TimeBudget =
    TimeBudget { views: Duration::MAX, has_los: Duration::MAX, has_los_for_views: Duration::MAX };

/// An algorithm that has only `has_los`.
struct Rule<F>(F);

impl<F: FnMut(&Sight, Pos, Pos) -> bool + Send> LosAlgorithm for Rule<F> {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0(sight, from, to)
    }
}

fn is_clear(sight: &Sight, a: Pos, b: Pos) -> bool {
    line(a, b).all(|pos| pos == a || pos == b || !sight.blocks(pos))
}

/// Symmetric, isotropic and tight: what the faults are planted in.
fn sound(sight: &Sight, from: Pos, to: Pos) -> bool {
    is_clear(sight, from, to) || is_clear(sight, to, from)
}

/// The counterexample, once it has been seen to show in a new instance.
#[track_caller]
fn caught(property: Property, rule: impl Fn(&Sight, Pos, Pos) -> bool + Clone + Send + 'static) -> Counterexample {
    let verdict = check_within(SINGLE_ANSWERS_ONLY, &mut Vision::new(Rule(rule.clone())), property, &[]).unwrap();
    let Verdict::Fails(found) = verdict else { panic!("{property} holds: {verdict:?}") };
    assert!(found.shows_in(&mut Vision::new(Rule(rule))).unwrap(), "{found}");
    *found
}

/// The eight octants, each with its axis and its diagonal.
fn octants() -> impl Iterator<Item = impl Fn(Pos) -> bool + Clone + Send> {
    (0..8).map(|octant| {
        move |offset: Pos| {
            let Pos { x, y } = if octant & 1 == 0 { offset } else { offset.transposed() };
            let along = if octant & 2 == 0 { x } else { -x };
            let across = if octant & 4 == 0 { y } else { -y };
            (0..=along).contains(&across)
        }
    })
}

#[test]
fn a_leak_is_caught_at_any_distance_on_the_smallest_map() {
    for distance in [14, 19, 33, 64, 100, 182, 256, 1000, 2049, 4095] {
        let found =
            caught(Property::NoLeaks, move |sight, from, to| from.distance(to) >= distance || sound(sight, from, to));
        assert_eq!(found.map.size().area(), distance as usize + 1, "{found}");
        assert_eq!(found.map.open_count(), distance as usize, "{found}");
    }
}

#[test]
fn a_far_leak_is_caught_in_each_octant_away_from_the_axes() {
    for in_octant in octants() {
        caught(Property::NoLeaks, move |sight, from, to| {
            let offset = to - from;
            in_octant(offset) && offset.x.abs().min(offset.y.abs()) >= 150 || sound(sight, from, to)
        });
    }
}

#[test]
fn far_walls_that_are_ignored_are_caught() {
    for distance in [30, 300, 3000] {
        caught(Property::NoLeaks, move |sight, from, to| {
            line(from, to).take(distance).all(|pos| pos == to || !sight.blocks(pos))
        });
    }
}

#[test]
fn one_way_sight_is_caught_on_long_diagonals_with_few_walls() {
    for (distance, way) in [(20, (1, 1)), (70, (-1, 1)), (200, (1, -1)), (1300, (-1, -1)), (4095, (1, 1))] {
        let found = caught(Property::Symmetric, move |sight, from, to| {
            let steps = from.distance(to);
            sound(sight, from, to) && !(steps >= distance && to - from == Pos::new(way.0, way.1) * steps)
        });
        assert!(found.at.distance(found.cell) >= distance);
        if distance <= 200 {
            assert_eq!(found.map.open_count(), (distance as usize + 1).pow(2), "{found}");
        }
    }
}

#[test]
fn a_tie_that_is_broken_one_way_only_far_off_is_caught() {
    for distance in [25, 130, 900] {
        let rule = move |sight: &Sight, from: Pos, to: Pos| {
            let offset = to - from;
            if offset.x.abs().min(offset.y.abs()) >= distance {
                is_clear(sight, from, to)
            } else {
                sound(sight, from, to)
            }
        };
        caught(Property::Symmetric, rule);
    }
}

#[test]
fn a_slope_that_drifts_in_fixed_point_is_caught() {
    // Right on short lines, where the error has not yet added up.
    let rule = |sight: &Sight, from: Pos, to: Pos| {
        let steps = from.distance(to);
        let step = |delta: i32| delta * 1024 / steps;
        let cell = |index| {
            from + Pos::new((step(to.x - from.x) * index + 512) >> 10, (step(to.y - from.y) * index + 512) >> 10)
        };
        if steps < 200 { sound(sight, from, to) } else { (1..steps).all(|index| !sight.blocks(cell(index))) }
    };
    caught(Property::Symmetric, rule);
}

#[test]
fn a_square_that_overflows_sixteen_bits_is_caught() {
    let rule = |sight: &Sight, from: Pos, to: Pos| from.distance_squared(to) as i16 >= 0 && sound(sight, from, to);
    assert!(caught(Property::ExpansiveWalls, rule).map.size().area() < 1000);
}

#[test]
fn a_far_fault_in_any_one_octant_is_not_isotropic() {
    for in_octant in octants() {
        caught(Property::Isotropic, move |sight, from, to| {
            sound(sight, from, to) && !(in_octant(to - from) && from.distance(to) > 100)
        });
    }
}

#[test]
fn the_properties_of_whole_regions_are_tried_far_off_by_has_los_alone() {
    for distance in [40, 400] {
        let skips_a_ring = move |_: &Sight, from: Pos, to: Pos| from.distance(to) != distance;
        assert!(caught(Property::ConnectedView, skips_a_ring).reason.contains("no chain of seen cells"));
        let shadow_ends =
            move |sight: &Sight, from: Pos, to: Pos| from.distance(to) > distance || is_clear(sight, from, to);
        assert!(caught(Property::ExpandingShadows, shadow_ends).reason.contains("narrows"));
        let shadow_breaks =
            move |sight: &Sight, from: Pos, to: Pos| from.distance(to) == distance || is_clear(sight, from, to);
        assert!(caught(Property::ConnectedShadows, shadow_breaks).reason.contains("no chain of hidden cells"));
    }
}

#[test]
fn a_corner_is_tried_at_large_coordinates() {
    caught(Property::NoBlindCorners, |_, from, _| from.x < 3000);
}

/// Right in `has_los`, but its view shows one cell through anything.
struct LeakingView(Bresenham, Pos);

impl LosAlgorithm for LeakingView {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0.has_los(sight, from, to)
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.0.compute_fov(sight, from, view);
        view.mark(from + self.1);
    }
}

#[test]
fn a_fault_of_the_view_alone_is_caught_at_the_limit() {
    for offset in [Pos::new(0, -4095), Pos::new(-255, 255)] {
        for property in [Property::NoLeaks, Property::Consistent] {
            let leaking = || Vision::new(LeakingView(Bresenham::default(), offset));
            let verdict = check_within(ENDLESS, &mut leaking(), property, &[]).unwrap();
            let found = verdict.counterexample().expect("the fault is caught");
            assert_eq!(found.cell - found.at, offset);
            assert!(found.shows_in(&mut leaking()).unwrap());
        }
    }
}

/// Its view lacks the east rim at one radius.
struct ShortView(Bresenham, i32);

impl LosAlgorithm for ShortView {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0.has_los(sight, from, to)
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.0.compute_fov(sight, from, view);
        if sight.max_distance() == self.1 {
            view.retain(|pos| pos.x - from.x < self.1);
        }
    }
}

#[test]
fn a_fault_at_one_radius_is_caught() {
    for radius in [12, 20, 31, 64] {
        let mut vision = Vision::new(ShortView(Bresenham::default(), radius));
        let verdict = check_within(ENDLESS, &mut vision, Property::Consistent, &[]).unwrap();
        assert_eq!(verdict.counterexample().expect("the fault is caught").range.max_distance(), radius);
    }
}

#[test]
fn a_verdict_says_how_far_each_method_was_tried() {
    let reaches =
        |budget| match check_within(budget, &mut Vision::new(Bresenham::default()), Property::NoLeaks, &[]).unwrap() {
            Verdict::Holds(effort) => [effort.view_reach, effort.reach],
            Verdict::Fails(found) => panic!("{found}"),
        };
    assert_eq!(reaches(ENDLESS), [Size::MAX_SIDE; 2]);
    assert_eq!(reaches(SINGLE_ANSWERS_ONLY), [16, Size::MAX_SIDE]);
    assert_eq!(reaches(TimeBudget { has_los: Duration::ZERO, ..SINGLE_ANSWERS_ONLY }), [16, 16]);
}
