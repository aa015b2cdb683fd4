//! The largest map, and the cost of a view in memory.

use std::sync::LazyLock;

use delve_framework::grid::Grid;
use delve_framework::prelude::*;
use delve_tests::oracle::vision;

const SWEPT: [&str; 11] = [
    "bresenham",
    "shadowcast",
    "recursive",
    "diamond",
    "beveled",
    "beveled:symmetric=yes",
    "decent",
    "patchy",
    "permissive",
    "digital",
    "restrictive",
];
const LARGEST: Size = Size::new(Size::MAX_SIDE, Size::MAX_SIDE);

static OPEN: LazyLock<SightMap> = LazyLock::new(|| SightMap::from_opacity(Grid::new(LARGEST, 0)));

fn walled_pillars(size: Size) -> SightMap {
    let mut rng = Rng::new(1, "pillars", 0);
    SightMap::from_fn(size, |pos| !size.rect().grown(-1).contains(pos) || rng.percent(6))
}

#[test]
fn the_same_surroundings_give_the_same_view_on_the_largest_map() {
    let small = walled_pillars(Size::new(90, 70));
    let mut large = OPEN.clone();
    for corner in [Pos::ZERO, Pos::new(2001, 1999), Pos::new(4096 - 90, 4096 - 70)] {
        small.size().cells().for_each(|pos| large.set_blocks(corner + pos, small.blocks(pos)));
        for spec in SWEPT {
            // The rays of `bresenham` go to the edge of the map, if that is in range.
            let far = if spec == "bresenham" { Range::circle(25) } else { Range::UNLIMITED };
            let mut vision = vision(spec);
            for (from, range) in small.size().rect().grown(-25).edge().zip([Range::circle(8), far].iter().cycle()) {
                let expected: Vec<_> = vision.view(&small, from, *range).iter().map(|pos| corner + pos).collect();
                assert!(vision.view(&large, corner + from, *range).iter().eq(expected), "{spec} from {from}");
            }
        }
    }
}

#[test]
fn an_open_map_is_seen_whole_however_large() {
    for (spec, from) in SWEPT.into_iter().flat_map(|spec| [Pos::ZERO, Pos::new(4095, 1000)].map(|from| (spec, from))) {
        assert_eq!(vision(spec).view(&OPEN, from, Range::UNLIMITED).count(), LARGEST.area(), "{spec}");
    }
}

#[test]
fn has_los_agrees_with_the_view_at_the_greatest_distances() {
    let mut rng = Rng::new(1, "far", 0);
    let mut map = OPEN.clone();
    (0..4000).for_each(|_| map.set_blocks(rng.pos_in(LARGEST.rect()), true));
    for spec in SWEPT {
        let mut vision = vision(spec);
        let from = Pos::new(3, 700);
        let view = vision.view(&map, from, Range::UNLIMITED).clone();
        let targets = (1000..1300).map(|y| Pos::new(4095, y));
        let seen = targets.filter(|&to| {
            assert_eq!(vision.sees(&map, from, to, Range::UNLIMITED), view.contains(to), "{spec} to {to}");
            view.contains(to)
        });
        assert!((1..300).contains(&seen.count()), "{spec} should meet both light and shadow");
    }
}

#[test]
fn a_view_allocates_nothing_once_one_as_large_has_been_made() {
    let map = walled_pillars(Size::new(150, 100));
    for spec in SWEPT.into_iter().chain(["line", "mutual", "either"]) {
        let mut vision = vision(spec);
        let first = allocation_counter::measure(|| _ = vision.view(&map, Pos::new(1, 1), Range::UNLIMITED));
        let later = allocation_counter::measure(|| {
            for from in map.open_cells().step_by(499) {
                for range in [Range::circle(8), Range::circle(40).facing(Direction::East, 90), Range::UNLIMITED] {
                    vision.view(&map, from, range);
                    std::hint::black_box(vision.sees(&map, from, from + Pos::new(5, 2), range));
                }
            }
        });
        assert!(first.count_total > 0 && later.count_total == 0, "{spec}: {first:?}, then {later:?}");
    }
}

#[test]
fn an_algorithm_can_add_to_a_view_on_another_window() {
    let map = walled_pillars(Size::new(90, 30));
    let mut both = Fov::default();
    let mut shadowcast = delve_shadowcast::Shadowcast::default();
    let mut expected = std::collections::BTreeSet::new();
    both.reset(map.size().rect());
    for from in [Pos::new(20, 10), Pos::new(65, 20)] {
        shadowcast.compute_fov(&map.sight(from, 9), from, &mut both);
        let square = Range { shape: delve_framework::los::Shape::Square, ..Range::circle(9) };
        expected.extend(vision("shadowcast").view(&map, from, square).iter());
    }
    assert!(both.iter().eq(expected));
}
