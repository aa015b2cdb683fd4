//! Sight from a closure, against sight on a `SightMap` of the same cells.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use delve_framework::los::{Radius, Shape};
use delve_framework::plugin::Registry;
use delve_framework::prelude::*;
use delve_tests::oracle::vision;
use delve_tests::rust_library;

/// Those that ask only about cells within the radius.
const WITHIN_RADIUS: [&str; 21] = [
    "line",
    "bresenham",
    "bresenham:walls=raw",
    "shadowcast",
    "recursive",
    "diamond",
    "decent",
    "permissive",
    "permissive:level=0",
    "permissive:level=3",
    "digital",
    "restrictive",
    "patchy",
    "patchy:inner=patchy:inner=recursive",
    "mutual",
    "mutual:inner=bresenham",
    "mutual:inner=restrictive",
    "either",
    "either:inner=bresenham",
    "either:inner=restrictive",
    "either:inner=patchy:inner=permissive:level=0",
];

fn any_range(rng: &mut Rng, size: Size) -> Range {
    let cells = Radius::Cells(rng.range(0..=size.width.max(size.height) / 2) as u16);
    let radius = if rng.one_in(5) { Radius::Unlimited } else { cells };
    let range = Range { radius, shape: *rng.pick(&Shape::ALL).unwrap(), cone: None };
    if rng.one_in(4) { range.toward(rng.pos_in(Rect::around(Pos::ZERO, 5)), rng.range(0..=360) as u16) } else { range }
}

/// Tries random maps at the origin, far from it and at the ends of the world. `may_ask(range, offset)` says which cells
/// the closure may be asked about.
fn assert_same_as_on_a_map(name: &str, mut vision: Vision, may_ask: impl Fn(Range, Pos) -> bool) {
    let mut rng = Rng::new(1, name, 0);
    for (width, height, maps) in [(1, 1, 4), (7, 6, 400), (16, 19, 200), (150, 5, 12), (5, 150, 12), (75, 70, 6)] {
        let size = Size::new(width, height);
        let last = size.rect().max;
        let corners =
            [Pos::ZERO, Pos::new(-1_000_003, -5), Pos::new(i32::MIN, i32::MIN), Pos::new(i32::MAX, i32::MAX) - last];
        for percent in [2, 10, 20, 30, 45, 60].into_iter().cycle().take(maps) {
            let haze = |rng: &mut Rng| if rng.one_in(4) { rng.range(1..=254) as u8 } else { 0 };
            let opacity = Grid::from_fn(size, |_| if rng.percent(percent) { SightMap::OPAQUE } else { haze(&mut rng) });
            let map = SightMap::from_opacity(opacity);
            let corner = *rng.pick(&corners).unwrap();
            let bounds = Rect { min: corner, max: corner + last };
            let from = rng.pos_in(size.rect());
            let range = any_range(&mut rng, size);
            let case = format!("{name} from {from} of {size} at {corner}, {range:?}");
            // A new closure for each question, which fails if it is asked twice or out of bounds.
            let closure = || {
                let mut asked = Grid::new(size, false);
                let (map, case, may_ask) = (&map, &case, &may_ask);
                move |pos: Pos| {
                    let pos = pos - corner;
                    assert!(!std::mem::replace(&mut asked[pos], true), "{case}: asked twice about {pos}");
                    assert!(may_ask(Range { cone: None, ..range }, pos - from), "{case}: asked about {pos}");
                    map.opacity(pos)
                }
            };
            let expected = Fov::from_iter(vision.view(&map, from, range).iter().map(|pos| corner + pos));
            let view = vision.view_with(bounds, corner + from, range, closure());
            assert_eq!(Vec::from_iter(view), Vec::from_iter(&expected), "{case}");
            for _ in 0..20 {
                let to = corner + rng.pos_in(Rect::around(from, range.max_distance()).intersection(size.rect()));
                let seen = vision.sees_with(bounds, corner + from, to, range, closure());
                assert_eq!(seen, expected.contains(to), "{case}, to {}", to - corner);
            }
        }
    }
}

#[test]
fn a_closure_gives_the_same_view_from_the_cells_in_range() {
    for spec in WITHIN_RADIUS {
        assert_same_as_on_a_map(spec, vision(spec), Range::contains);
    }
}

#[test]
fn beveled_walls_need_their_neighbours_too() {
    for spec in ["beveled", "beveled:symmetric=yes", "either:inner=beveled", "patchy:inner=beveled"] {
        assert_same_as_on_a_map(spec, vision(spec), |range, offset| range.contains(offset - offset.signum()));
    }
}

#[test]
fn a_cell_past_the_radius_can_change_a_view_by_beveled() {
    let mut rng = Rng::new(1, "bevels", 0);
    let mut vision = vision("beveled");
    let size = Size::new(11, 11);
    let from = size.rect().centre();
    let range = Range { shape: Shape::Square, ..Range::circle(4) };
    assert!((0..1000).any(|_| {
        let mut map = SightMap::from_fn(size, |_| rng.percent(20));
        let before = vision.view(&map, from, range).clone();
        for pos in size.rect().edge() {
            map.set_blocks(pos, true);
        }
        *vision.view(&map, from, range) != before
    }));
}

fn loaded(libraries: &[&str], spec: &str) -> Vision {
    let mut registry = Registry::default();
    for library in libraries {
        registry.load(Path::new(&rust_library(library))).unwrap();
    }
    registry.los(&spec.parse().unwrap()).unwrap().into()
}

#[test]
fn a_closure_gives_the_same_view_through_a_library() {
    let in_square = |range: Range, offset: Pos| offset.distance(Pos::ZERO) <= range.max_distance() + 1;
    for spec in ["shadowcast", "beveled", "mutual:inner=bresenham", "haze"] {
        assert_same_as_on_a_map(spec, loaded(&["delve_shadowcast", "delve_symmetry", "delve_haze"], spec), in_square);
    }
}

#[test]
fn a_fault_is_a_value() {
    let mut vision = loaded(&["delve_awkward"], "panic");
    let range = Range::circle(3);
    let fault = (0..1000).find_map(|_| vision.try_view_with(Rect::ENDLESS, Pos::ZERO, range, |_| false).err());
    assert_eq!(fault.as_ref().map(|fault| &*fault.plugin), Some("panic"));
    assert_eq!(vision.try_sees_with(Rect::ENDLESS, Pos::ZERO, Pos::new(1, 0), range, |_| false).err(), fault);
}

#[test]
fn an_endless_world_ends_only_where_the_numbers_do() {
    let mut vision = vision("shadowcast");
    let range = Range::circle(8);
    let first = Rect::ENDLESS.min;
    let last = Rect::ENDLESS.max;
    assert_eq!(vision.view_with(Rect::ENDLESS, Pos::new(-9, 9), range, |_| false).count(), 197);
    assert_eq!(vision.view_with(Rect::ENDLESS, first, range, |_| false).count(), 58);
    assert_eq!(vision.view_with(Rect::ENDLESS, last, range, |_| false).count(), 58);
    assert!(!vision.sees_with(Rect::ENDLESS, first, last, range, |_| false));
    assert!(vision.sees_with(Rect::ENDLESS, Pos::ZERO, Pos::new(1023, 0), Range::circle(1023), |_| false));
}

#[test]
#[should_panic = "the radius is 1024, and in a world of more than 4096 cells a side it can be at most 1023"]
fn too_great_a_radius_is_refused_before_any_cell_is_read() {
    vision("shadowcast").view_with(Rect::ENDLESS, Pos::ZERO, Range::circle(1024), |_| -> bool { unreachable!() });
}

#[test]
fn nothing_is_seen_from_out_of_bounds() {
    let mut vision = vision("shadowcast");
    let size = Size::new(3, 3);
    let outside = Pos::new(-1, 0);
    let never = |_| -> bool { unreachable!() };
    assert!(vision.view_with(size, outside, Range::UNLIMITED, never).is_empty());
    assert!(!vision.sees_with(size, outside, Pos::ZERO, Range::UNLIMITED, never));
    assert!(!vision.sees_with(size, Pos::ZERO, outside, Range::UNLIMITED, never));
}

#[test]
fn a_question_costs_only_the_cells_near_it() {
    let mut vision = vision("shadowcast");
    let largest = Size::new(Size::MAX_SIDE, Size::MAX_SIDE);
    let from = Pos::new(2005, 2005);
    let mut asked = 0;
    vision.view_with(largest, from, Range::UNLIMITED, |pos| {
        asked += 1;
        pos.x % 10 == 0 || pos.y % 10 == 0
    });
    assert_eq!(asked, 11 * 11);
    asked = 0;
    assert!(vision.sees_with(largest, from, from + Pos::new(5, -2), Range::UNLIMITED, |_| {
        asked += 1;
        0
    }));
    assert_eq!(asked, 6 * 3);
}

#[test]
fn a_closure_that_panics_leaves_nothing_behind() {
    let mut vision = vision("shadowcast");
    let range = Range::circle(8);
    let clear_until_it_fails = |pos: Pos| if pos.y < 6 { false } else { panic!("no such chunk") };
    let failed = AssertUnwindSafe(|| _ = vision.view_with(Rect::ENDLESS, Pos::ZERO, range, clear_until_it_fails));
    assert!(catch_unwind(failed).is_err());
    assert_eq!(vision.view_with(Rect::ENDLESS, Pos::ZERO, Range::circle(7), |_| true).count(), 9);
}

#[test]
fn a_view_allocates_nothing_after_the_first() {
    let pillars = |pos: Pos| pos.x % 5 == 0 && pos.y % 3 == 0;
    for spec in ["bresenham", "shadowcast", "beveled", "permissive", "restrictive", "patchy", "mutual"] {
        let mut vision = vision(spec);
        vision.view_with(Rect::ENDLESS, Pos::new(1, 1), Range::circle(20), pillars);
        let later = allocation_counter::measure(|| {
            for from in (-50..50).map(|x| Pos::new(x * 7, x)) {
                vision.view_with(Rect::ENDLESS, from, Range::circle(20), pillars);
                vision.view_with(Rect::ENDLESS, from, Range::circle(8), pillars);
                _ = vision.sees_with(Rect::ENDLESS, from, from + Pos::new(5, 2), Range::circle(8), pillars);
            }
        });
        assert_eq!(later.count_total, 0, "{spec}");
    }
}
