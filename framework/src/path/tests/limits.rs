//! How much a search does, and what it makes of extreme requests.

use std::cell::Cell;

use super::oracle::ALL_MOVES;
use crate::grid::{Pos, Rect, Size};
use crate::path::{Closest, DistanceMap, Moves, PathMap, Pathfinder, Search, WalkMap};

#[test]
fn a_search_asks_about_what_it_explores_however_large_the_map() {
    let from = Pos::new(2000, 2000);
    let wall = from + Pos::new(0, 3);
    let asked = Cell::new(0);
    let search = Search::from_fn(Size::new(4096, 4096), |pos| {
        asked.set(asked.get() + 1);
        (pos != wall).then_some(1)
    });
    let mut finder = Pathfinder::default();
    let mut threats = DistanceMap::default();
    let check = |was_answered: bool| {
        assert!(was_answered);
        let times_asked = asked.take();
        assert!((1..250).contains(&times_asked), "{times_asked}");
    };
    check(finder.find(&search, from, from + Pos::new(10, 4)).is_some());
    check(finder.find(&search, from, |pos: Pos| pos.x == 2003).is_some());
    check(finder.find(&search, from, Closest(wall)).is_some());
    check(finder.reach(&search.limit(2), from).len() == 25);
    threats.compute(&search.limit(3), [from]);
    check(threats.get(from) == Some(0));
    let mut escape = DistanceMap::default();
    escape.flee(&search.limit(2), [from]);
    check(escape.get(from + Pos::new(2, 0)) == Some(-3));
}

#[test]
fn prices_that_start_at_ten_are_asked_for_no_more_often_than_those_that_start_at_one() {
    for moves in ALL_MOVES {
        let times_asked = |price| {
            let asked = Cell::new(0);
            let search = Search::from_fn(Size::new(512, 512), |_| {
                asked.set(asked.get() + 1);
                Some(price)
            });
            let search = search.moves(moves).least_price(price);
            assert!(Pathfinder::default().find(&search, Pos::new(150, 200), Pos::new(330, 290)).is_some());
            asked.get()
        };
        assert_eq!(times_asked(10), times_asked(1));
        assert!(times_asked(10) < 2000);
    }
}

#[test]
fn a_goal_that_is_walled_in_is_given_up_early_and_one_behind_a_gap_is_not() {
    let mut finder = Pathfinder::default();
    let size = Size::new(400, 300);
    let from = Pos::new(3, 150);
    let to = Pos::new(9, 150);
    // The gap is a corner of the ring, which only eight-way moves slip through, and the way to it is long.
    let is_wall = |pos: Pos| pos.distance(to) == 2 && pos != to + Pos::new(2, 2) || pos.x == 5 && pos.y > 100;
    let is_pillar = |pos: Pos| pos.x > 20 && pos.x % 3 == 0 && pos.y % 3 == 0;
    let map = WalkMap::from_fn(size, |pos| !is_wall(pos) && !is_pillar(pos));
    let explored = |finder: &Pathfinder| size.cells().filter(|&pos| finder.tree.cost(pos).is_some()).count();
    for moves in ALL_MOVES {
        let by_a_star = finder.find(&Search::from_fn(size, |pos| map.price(pos)).moves(moves), from, to);
        assert!(explored(&finder) < size.area() / 10);
        let by_jumps = finder.find(&Search::new(&map).moves(moves), from, to);
        assert!(explored(&finder) < size.area() / 10);
        assert_eq!([by_a_star.is_some(), by_jumps.is_some()], [moves == Moves::Eight; 2]);
    }
}

#[test]
fn cells_off_the_map_have_no_path() {
    fn check(search: &Search<impl PathMap>, inside: Pos) {
        let mut finder = Pathfinder::default();
        let mut distances = DistanceMap::default();
        assert_eq!(distances.get(inside), None);
        for off in [Pos::new(-9, 0), Pos::new(2, 2), Pos::new(i32::MAX, i32::MIN), Pos::new(i32::MIN, i32::MAX)] {
            for [from, to] in [[off, inside], [inside, off], [off, off]] {
                assert_eq!(finder.find(search, from, to), None);
            }
            assert_eq!(finder.find(search, off, |_| true), None);
            assert_eq!(finder.find(search, off, Closest(inside)), None);
            assert!(finder.find(search, inside, Closest(off)).is_some());
            assert!(finder.reach(search, off).is_empty());
            distances.compute(search, [off]);
            assert_eq!(distances.get(inside), None);
            assert_eq!(distances.get(off), None);
            assert_eq!(distances.downhill(off), None);
        }
    }
    check(&Search::new(WalkMap::from_fn(Size::new(3, 2), |_| true)), Pos::ZERO);
    let corner = Pos::new(-4, -4);
    check(&Search::from_fn(Rect::new(corner, Size::new(3, 2)), |_| Some(1)).footprint(Size::new(2, 2)), corner);
}

#[test]
fn a_path_may_cost_up_to_the_largest_limit() {
    let mut finder = Pathfinder::default();
    let mut distances = DistanceMap::default();
    let mut escape = DistanceMap::default();
    let cells = [1, 2].map(|x| Pos::new(x, 0));
    for moves in ALL_MOVES {
        let search = Search::from_fn(Size::new(3, 1), |_| Some(u32::MAX)).moves(moves).least_price(u32::MAX);
        let lengths = cells.map(|to| finder.find(&search, Pos::ZERO, to).map(|path| path.length()));
        assert_eq!(lengths, [Some(u32::MAX.into()), None]);
        distances.compute(&search, [Pos::ZERO]);
        assert_eq!(cells.map(|pos| distances.get(pos)), [Some(u32::MAX.into()), None]);
        escape.flee(&search.flee_percent(u16::MAX), [Pos::ZERO]);
        assert!(escape.get(cells[0]).unwrap() < -i64::from(u32::MAX));
        distances.compute(&search, [(Pos::ZERO, i32::MIN)]);
        assert_eq!(cells.map(|pos| distances.get(pos)), [Some(i32::MAX.into()), None]);
    }
}

#[test]
fn a_map_past_the_limit_is_refused() {
    const LONG: Size = Size::new(Size::MAX_SIDE + 1, 1);
    let makers: [fn(); 2] = [|| _ = Search::from_fn(LONG, |_| Some(1)), || drop(WalkMap::from_fn(LONG, |_| true))];
    for make in makers {
        let message = std::panic::catch_unwind(make).unwrap_err().downcast::<String>().unwrap();
        assert!(message.starts_with("a map of 4097x1 is past the limit of 4096x4096 cells"), "{message}");
    }
}
