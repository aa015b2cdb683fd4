//! Planted faults, and the checks that must catch them.

use delve_framework::lab::{self, Census, Counterexample, DiagonalGap, SceneFigures, Verdict, ViewCost};
use delve_framework::los::Line;
use delve_framework::prelude::*;

/// A rule given as a function.
struct Rule(fn(&Sight, Pos, Pos) -> bool);

impl LosAlgorithm for Rule {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0(sight, from, to)
    }
}

fn one_line(sight: &Sight, from: Pos, to: Pos) -> bool {
    Line.has_los(sight, from, to)
}

/// Symmetric, isotropic and tight: what the faults are planted in.
fn sound(sight: &Sight, from: Pos, to: Pos) -> bool {
    let clear = |a, b| line(a, b).all(|pos| pos == from || pos == to || !sight.blocks(pos));
    clear(from, to) || clear(to, from)
}

fn flaw(rule: fn(&Sight, Pos, Pos) -> bool, property: Property) -> Counterexample {
    lab::check(&mut Vision::new(Rule(rule)), property, &[]).counterexample().expect("the fault is caught").clone()
}

/// Every map that lacks one wall, row or column of this one.
fn smaller_maps(map: &SightMap) -> Vec<SightMap> {
    let Sides { width, height } = *map.size();
    let without_wall = |wall| SightMap::from_fn(map.size(), |pos| pos != wall && map.blocks(pos));
    let without_column =
        |x| SightMap::from_fn(Size::new(width - 1, height), |pos| map.blocks(pos + Pos::new((pos.x >= x).into(), 0)));
    let without_row =
        |y| SightMap::from_fn(Size::new(width, height - 1), |pos| map.blocks(pos + Pos::new(0, (pos.y >= y).into())));
    let walls = map.size().cells().filter(|&pos| map.blocks(pos));
    walls.map(without_wall).chain((0..width).map(without_column)).chain((0..height).map(without_row)).collect()
}

#[test]
fn a_sound_rule_holds_and_the_verdict_says_how_much_was_tried() {
    for property in [Property::Symmetric, Property::NoLeaks, Property::Isotropic, Property::Consistent] {
        let verdict = lab::check(&mut Vision::new(Rule(sound)), property, &[]);
        assert!(matches!(verdict, Verdict::Holds(effort) if effort.viewpoints > 5000), "{property}: {verdict:?}");
    }
}

#[test]
fn one_way_sight_is_caught_and_nothing_more_can_go() {
    let rule = |sight: &Sight, from: Pos, to: Pos| {
        if from.distance(to) > 6 { one_line(sight, from, to) } else { sound(sight, from, to) }
    };
    let found = flaw(rule, Property::Symmetric);
    let mut vision = Vision::new(Rule(rule));
    assert!(vision.sees(&found.map, found.at, found.cell, found.range));
    assert!(!vision.sees(&found.map, found.cell, found.at, found.range));
    for smaller in smaller_maps(&found.map) {
        assert_eq!(Census::new(&smaller).count(&mut vision).unwrap().one_way, 0, "{found}");
    }
}

#[test]
fn a_leak_is_caught() {
    let found = flaw(|sight, from, to| sound(sight, from, to) || to - from == Pos::new(4, 0), Property::NoLeaks);
    assert_eq!((found.map.size(), found.at, found.cell), (Size::new(5, 1), Pos::new(0, 0), Pos::new(4, 0)));
    assert_eq!(found.map_text().matches('#').count(), 1);
}

#[test]
fn a_fault_in_one_octant_is_caught() {
    let rule = |sight: &Sight, from: Pos, to: Pos| {
        let far_in_octant = to.y - from.y > 0 && to.x - from.x > to.y - from.y + 3;
        if far_in_octant { one_line(sight, from, to) } else { sound(sight, from, to) }
    };
    let found = flaw(rule, Property::Isotropic);
    assert_eq!(found.map_text().matches('#').count(), 1, "{found}");
}

#[test]
fn a_view_that_contradicts_has_los_is_caught_even_if_only_in_a_doorway() {
    struct ReadsOwnCell;
    impl LosAlgorithm for ReadsOwnCell {
        fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
            sight.open_rows().get(from) && one_line(sight, from, to)
        }
        fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
            Line.compute_fov(sight, from, view);
        }
    }
    let verdict = lab::check(&mut Vision::new(ReadsOwnCell), Property::Consistent, &[]);
    assert_eq!(verdict.counterexample().unwrap().map_text().replace(['.', '\n'], ""), "+");
}

#[test]
fn each_property_of_fixtures_can_fail_and_can_hold() {
    let sees_all: fn(&Sight, Pos, Pos) -> bool = |_, _, _| true;
    let skips_a_ring = |_: &Sight, from: Pos, to: Pos| from.distance(to) != 2;
    lab::assert_properties(
        Rule(sees_all),
        [Property::ExpansiveWalls, Property::NoBlindCorners, Property::ConnectedView, Property::ConnectedShadows],
    );
    lab::assert_properties(Line, [Property::ExpandingShadows]);
    assert_eq!(flaw(skips_a_ring, Property::ExpansiveWalls).map.size().area(), 12);
    assert_eq!(flaw(skips_a_ring, Property::NoBlindCorners).map.size().area(), 6);
    assert_eq!(flaw(skips_a_ring, Property::ConnectedView).map.size().area(), 4);
    assert!(flaw(skips_a_ring, Property::ExpandingShadows).reason.contains("narrows"));
    assert!(flaw(sees_all, Property::ExpandingShadows).reason.contains("has not grown"));
    assert!(flaw(|_, from, to| to - from != Pos::new(5, 0), Property::ConnectedShadows).reason.contains("no chain"));
}

#[test]
#[should_panic(expected = "boast breaks `symmetric`")]
fn a_false_claim_fails_the_authors_test() {
    lab::assert_claims(vec![Plugin::los("boast", "", |_| Ok(Line)).claims([Property::Symmetric])]);
}

#[test]
fn diff_finds_a_difference_that_needs_a_long_map() {
    let mut whole = Vision::new(Line);
    let mut short = Vision::new(Rule(|sight, from, to| to.x - from.x < 64 && one_line(sight, from, to)));
    let verdict = lab::diff([("whole", &mut whole), ("short", &mut short)], &[Range::UNLIMITED], &[]);
    let found = verdict.counterexample().unwrap();
    assert_eq!(found.map_text(), format!("@{}\n", ".".repeat(64)));
    assert_eq!(found.reason, "From 0,0, whole sees 64,0 and short does not");
}

#[test]
fn pairs_are_exact_on_a_small_map_and_close_on_a_large_one() {
    let mut eastward = Vision::new(Rule(|_, from, to| to.y == from.y && to.x - from.x < 3 && to.x - from.x > -2));
    let plain = |width, height| SightMap::from_fn(Size::new(width, height), |_| false);
    let small = Census::new(&plain(10, 7)).count(&mut eastward).unwrap();
    assert_eq!((small.visible, small.one_way, small.is_exact()), (7 * (10 + 9 + 9 + 8), 7 * 8, true));
    let map = plain(100, 100);
    let census = Census::new(&map);
    let large = census.count(&mut eastward).unwrap();
    assert!(!large.is_exact() && large.visible.abs_diff(39_600) < 100 && large.one_way.abs_diff(9800) < 100);
    assert_eq!(census.counterexample(&mut eastward, &large).unwrap().unwrap().map_text(), "@..\n");
}

#[test]
fn character_spans_from_blind_to_all_seeing() {
    let of = |rule| SceneFigures::of(&mut Vision::new(Rule(rule))).unwrap();
    assert_eq!(of(|_, _, _| false), SceneFigures { peek: 0, beam: 0, diagonal_gap: DiagonalGap::Nothing });
    assert_eq!(of(|_, _, _| true), SceneFigures { peek: 35, beam: 15, diagonal_gap: DiagonalGap::Cone });
    assert_eq!(of(|_, from, to| to.x - from.x == to.y - from.y).diagonal_gap, DiagonalGap::Line);
}

/// Sound, but fails when asked about a cell 40 steps away.
fn fails_far_off(sight: &Sight, from: Pos, to: Pos) -> bool {
    if from.distance(to) == 40 {
        sight.fail(Fault::new("brittle", "that is too far"));
    }
    sound(sight, from, to)
}

#[test]
fn a_fault_comes_back_with_its_question_and_never_as_a_verdict() {
    let brittle = || Vision::new(Rule(fails_far_off));
    let corridor = SightMap::from_fn(Size::new(50, 1), |_| false);
    let mut sound_side = Vision::new(Rule(sound));
    let mut brittle_side = brittle();
    for unanswered in [
        lab::try_check(&mut brittle(), Property::Symmetric, &[]).unwrap_err(),
        lab::try_check(&mut brittle(), Property::NoLeaks, &[]).unwrap_err(),
        lab::try_diff([("a", &mut sound_side), ("b", &mut brittle_side)], &[Range::UNLIMITED], &[]).unwrap_err(),
        Census::new(&corridor).count(&mut brittle()).unwrap_err(),
        ViewCost::of(&mut brittle(), std::slice::from_ref(&corridor), Range::UNLIMITED).unwrap_err(),
    ] {
        assert_eq!(unanswered.fault, Fault::new("brittle", "that is too far"));
        assert_eq!(unanswered.question.ask(&mut brittle()).as_ref(), Err(&unanswered));
    }
    assert_eq!(sound_side.fault(), None);
    assert!(brittle_side.fault().is_some());
}

#[test]
#[should_panic(expected = "the plugin `brittle` failed: that is too far (in the view from")]
fn a_fault_fails_the_authors_test() {
    lab::assert_properties(Rule(fails_far_off), [Property::Symmetric]);
}

#[test]
#[should_panic(expected = "the algorithm panicked in the view from 0,0 at radius unlimited")]
fn a_panic_fails_the_authors_test_with_its_question() {
    lab::assert_properties(Rule(|_, _, _| panic!("a bug")), [Property::Symmetric]);
}
