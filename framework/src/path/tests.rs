//! Every search against a plain oracle, and pictures of the paths that they prefer.

use std::f64::consts::SQRT_2;

use super::*;
use crate::Rng;
use crate::grid::{Direction, Grid, Pos, Size};
use crate::mapfile;

const ALL_MOVES: [Moves; 3] = [Moves::Four, Moves::Eight, Moves::Octile];

type Prices = Grid<Option<u32>>;

/// The rules of movement, as the documentation gives them.
fn step_cost(prices: &Prices, moves: Moves, from: Pos, to: Pos) -> Option<f64> {
    let price = |pos| prices.get(pos).copied().flatten().map(f64::from);
    match (from.distance_squared(to), moves) {
        (1, _) | (2, Moves::Eight) => price(to),
        (2, Moves::Octile) => {
            price(Pos::new(from.x, to.y)).and(price(Pos::new(to.x, from.y))).and(price(to)).map(|price| price * SQRT_2)
        }
        _ => None,
    }
}

/// Dijkstra's algorithm at its plainest: the cost from `from` to each cell.
fn oracle(prices: &Prices, moves: Moves, from: Pos) -> Grid<Option<f64>> {
    let mut costs = prices.map(|_| None);
    let mut waiting = std::collections::BTreeSet::from([(0, from)]);
    // Positive floats sort as their bits do.
    while let Some((bits, pos)) = waiting.pop_first() {
        if costs[pos].is_none() {
            costs[pos] = Some(f64::from_bits(bits));
            let onward = |next| Some(((f64::from_bits(bits) + step_cost(prices, moves, pos, next)?).to_bits(), next));
            waiting.extend(pos.neighbours().into_iter().filter_map(onward));
        }
    }
    costs
}

#[track_caller]
fn assert_close(actual: Option<f64>, expected: Option<f64>, case: impl Fn() -> String) {
    let agree = actual.zip(expected).map_or(actual == expected, |(a, b)| (a - b).abs() < 1e-6);
    assert!(agree, "{actual:?} is not {expected:?}: {}", case());
}

/// Asserts that the path is legal, ends at `to`, and costs both what it says and `expected`.
#[track_caller]
fn assert_path(prices: &Prices, moves: Moves, [from, to]: [Pos; 2], path: Option<Path>, expected: Option<f64>) {
    let case = || format!("{moves:?} from {from} to {to}, {path:?} on {prices:?}");
    assert_close(path.as_ref().map(Path::length), expected, case);
    if let Some(path) = &path {
        let cells = [&[from], path.steps()].concat();
        assert_eq!(cells.last(), Some(&to));
        assert_close(cells.windows(2).map(|pair| step_cost(prices, moves, pair[0], pair[1])).sum(), expected, case);
    }
}

/// Borderless maps from empty to crowded. The last ones take several words to a row or a column.
fn seeded_maps(dearest: i32, mut visit: impl FnMut(&Prices, Moves, &mut Rng)) {
    let mut rng = Rng::new(1, "paths", 0);
    for (width, height, maps) in
        [(1, 1, 2), (1, 9, 7), (9, 7, 140), (24, 31, 42), (200, 5, 14), (5, 200, 14), (90, 70, 7)]
    {
        for walls in [0, 1, 5, 15, 25, 35, 45].into_iter().cycle().take(maps) {
            let price =
                |_| (!rng.percent(walls)).then(|| if rng.one_in(4) { rng.range(1..=dearest) as u32 } else { 1 });
            let prices = Grid::from_fn(Size::new(width, height), price);
            for moves in ALL_MOVES {
                visit(&prices, moves, &mut rng);
            }
        }
    }
}

fn some_limit(rng: &mut Rng) -> Option<u32> {
    rng.one_in(3).then(|| rng.range(0..=30) as u32)
}

fn within(limit: Option<u32>, cost: Option<f64>) -> Option<f64> {
    cost.filter(|&cost| limit.is_none_or(|limit| cost <= limit.into()))
}

#[test]
fn a_star_finds_the_cheapest_path() {
    let mut finder = Pathfinder::default();
    seeded_maps(9, |prices, moves, rng| {
        let size = prices.size();
        let from = rng.pos_in(prices.size().rect());
        let costs = oracle(prices, moves, from);
        for _ in 0..12 {
            let to = rng.pos_in(size.rect());
            let limit = some_limit(rng);
            let path = finder.find(size, moves, from, to, limit, |pos| prices[pos]);
            assert_path(prices, moves, [from, to], path, within(limit, costs[to]));
        }
    });
}

#[test]
fn jump_point_search_finds_the_shortest_path() {
    let mut finder = Pathfinder::default();
    seeded_maps(1, |prices, moves, rng| {
        let size = prices.size();
        let from = rng.pos_in(prices.size().rect());
        let map = WalkMap::from_fn(size, |pos| prices[pos].is_some());
        let costs = oracle(prices, moves, from);
        for _ in 0..60 {
            let to = rng.pos_in(size.rect());
            let limit = some_limit(rng);
            let path = finder.find_uniform(&map, moves, from, to, limit);
            assert_path(prices, moves, [from, to], path, within(limit, costs[to]));
        }
    });
}

#[test]
fn jump_point_search_is_right_on_every_small_map_as_its_cells_change() {
    let mut finder = Pathfinder::default();
    let size = Size::new(4, 3);
    let mut map = WalkMap::from_fn(size, |_| true);
    for walls in 0..1 << size.area() {
        let prices = Grid::from_fn(size, |pos| (walls >> (pos.y * 4 + pos.x) & 1 == 0).then_some(1));
        for (pos, price) in prices.iter() {
            map.set_open(pos, price.is_some());
        }
        for (moves, from) in ALL_MOVES.into_iter().flat_map(|moves| [(moves, Pos::ZERO), (moves, Pos::new(2, 1))]) {
            for (to, &cost) in oracle(&prices, moves, from).iter() {
                assert_path(&prices, moves, [from, to], finder.find_uniform(&map, moves, from, to, None), cost);
            }
        }
    }
}

#[test]
fn nearest_stops_at_the_cheapest_goal() {
    let mut finder = Pathfinder::default();
    seeded_maps(9, |prices, moves, rng| {
        let size = prices.size();
        let [from, goals @ ..] = [(); 4].map(|()| rng.pos_in(size.rect()));
        let costs = oracle(prices, moves, from);
        let path = finder.nearest(size, moves, from, |pos| prices[pos], |pos| goals.contains(&pos));
        let to = path.as_ref().and_then(|path| path.steps().last().copied()).unwrap_or(from);
        assert!(path.is_none() || goals.contains(&to));
        assert_path(prices, moves, [from, to], path, goals.iter().filter_map(|&goal| costs[goal]).reduce(f64::min));
    });
}

#[test]
fn a_distance_map_gives_each_cell_its_cheapest_goal_and_the_step_toward_it() {
    let mut distances = DistanceMap::default();
    seeded_maps(9, |prices, moves, rng| {
        let size = prices.size();
        let limit = some_limit(rng);
        let goals = [(); 3].map(|()| rng.pos_in(size.rect()));
        distances.compute(size, moves, goals, limit, |pos| prices[pos]);
        let prices = &Grid::from_fn(size, |pos| prices[pos].or(goals.contains(&pos).then_some(1)));
        for from in [(); 3].map(|()| rng.pos_in(size.rect())) {
            let costs = oracle(prices, moves, from);
            let expected =
                within(limit, prices[from].and(goals.iter().filter_map(|&goal| costs[goal]).reduce(f64::min)));
            let steps: Vec<_> =
                std::iter::successors(distances.downhill(from), |&pos| distances.downhill(pos)).collect();
            let to = steps.last().copied().unwrap_or(from);
            assert_eq!(distances.get(from), expected.map(|cost| cost as u32));
            assert!(if expected.is_some() { goals.contains(&to) } else { steps.is_empty() });
            assert_path(
                prices,
                moves,
                [from, to],
                distances.length(from).map(|length| Path { steps, length }),
                expected,
            );
        }
    });
}

#[test]
fn a_uniform_distance_map_is_the_general_one() {
    let mut general = DistanceMap::default();
    let mut distances = DistanceMap::default();
    seeded_maps(1, |prices, moves, rng| {
        let size = prices.size();
        let goals = [(); 2].map(|()| rng.pos_in(prices.size().rect().grown(1)));
        general.compute(size, moves, goals, None, |pos| prices[pos]);
        let expected = Grid::from_fn(size, |pos| general.length(pos));
        distances.compute_uniform(&WalkMap::from_fn(size, |pos| prices[pos].is_some()), moves, goals);
        assert_eq!(Grid::from_fn(size, |pos| distances.length(pos)), expected);

        let prices = &Grid::from_fn(size, |pos| prices[pos].or(goals.contains(&pos).then_some(1)));
        let from = rng.pos_in(size.rect());
        let steps: Vec<_> = std::iter::successors(distances.downhill(from), |&pos| distances.downhill(pos)).collect();
        let to = steps.last().copied().unwrap_or(from);
        assert_path(prices, moves, [from, to], expected[from].map(|length| Path { steps, length }), expected[from]);
    });
}

/// Asserts that the path from `@` to `>` is the one drawn in `*`.
#[track_caller]
fn assert_walks(moves: Moves, rows: &[&str]) {
    let map = mapfile::parse(&rows.join("\n"), Some("#")).unwrap();
    let from = map.viewer.unwrap();
    let to = map.size().cells().find(|&pos| map.symbol(pos) == '>').unwrap();
    let cost = |pos| map.is_walkable(pos).then_some(1);
    let path = Pathfinder::default().find(map.size(), moves, from, to, None, cost).unwrap();
    let symbol = |pos| match pos {
        _ if pos == from => '@',
        _ if pos != to && path.steps().contains(&pos) => '*',
        _ => map.symbol(pos),
    };
    assert_eq!(Grid::from_fn(map.size(), symbol).rows().map(String::from_iter).collect::<Vec<_>>(), rows);
}

#[test]
#[rustfmt::skip]
fn paths_look_natural() {
    for moves in [Moves::Eight, Moves::Octile] {
        assert_walks(moves, &[
            "@*........",
            "..***.....",
            ".....***..",
            "........*>",
        ]);
    }
    assert_walks(Moves::Eight, &[
        "@#.......#>",
        "*#.......#*",
        "*#.......#*",
        ".*********.",
    ]);
    assert_walks(Moves::Four, &[
        "@*...",
        ".***.",
        "...*>",
    ]);
}

#[test]
fn a_search_asks_about_what_it_explores_however_large_the_map() {
    let size = Size::new(4096, 4096);
    let from = Pos::new(2000, 2000);
    let mut asked = 0;
    let mut cost = |_| {
        asked += 1;
        Some(1)
    };
    let mut finder = Pathfinder::default();
    assert!(finder.find(size, Moves::Eight, from, from + Pos::new(10, 4), None, &mut cost).is_some());
    assert!(finder.nearest(size, Moves::Eight, from, &mut cost, |pos| pos.x == 2003).is_some());
    DistanceMap::default().compute(size, Moves::Eight, [from], Some(3), &mut cost);
    assert!(asked < 400, "{asked}");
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
        let by_a_star = finder.find(size, moves, from, to, None, |pos| map.is_open(pos).then_some(1));
        assert!(explored(&finder) < size.area() / 10);
        let by_jumps = finder.find_uniform(&map, moves, from, to, None);
        assert!(explored(&finder) < size.area() / 10);
        assert_eq!([by_a_star.is_some(), by_jumps.is_some()], [moves == Moves::Eight; 2]);
    }
}

#[test]
fn cells_off_the_map_have_no_path() {
    let mut finder = Pathfinder::default();
    let size = Size::new(3, 2);
    let mut distances = DistanceMap::default();
    assert_eq!(distances.get(Pos::ZERO), None);
    for off in [Pos::new(-1, 0), Pos::new(2, 2), Pos::new(i32::MAX, i32::MIN)] {
        for [from, to] in [[off, Pos::ZERO], [Pos::ZERO, off], [off, off]] {
            assert_eq!(finder.find(size, Moves::Eight, from, to, None, |_| Some(1)), None);
            assert_eq!(finder.find_uniform(&WalkMap::from_fn(size, |_| true), Moves::Eight, from, to, None), None);
        }
        assert_eq!(finder.nearest(size, Moves::Eight, off, |_| Some(1), |_| true), None);
        distances.compute(size, Moves::Eight, [off], None, |_| Some(1));
        assert_eq!((distances.get(Pos::ZERO), distances.get(off), distances.downhill(off)), (None, None, None));
    }
}

#[test]
fn a_path_may_cost_up_to_the_largest_limit() {
    let mut finder = Pathfinder::default();
    let size = Size::new(3, 1);
    for moves in ALL_MOVES {
        let mut length =
            |x| finder.find(size, moves, Pos::ZERO, Pos::new(x, 0), None, |_| Some(u32::MAX)).map(|path| path.length());
        assert_eq!([length(1), length(2)], [Some(u32::MAX.into()), None]);
    }
}

#[test]
fn a_map_past_the_limit_is_refused_by_every_search() {
    const LONG: Size = Size::new(Size::MAX_SIDE + 1, 1);
    let searches: [fn(); 4] = [
        || drop(Pathfinder::default().find(LONG, Moves::Four, Pos::ZERO, LONG.rect().max, None, |_| Some(1))),
        || drop(Pathfinder::default().nearest(LONG, Moves::Four, Pos::ZERO, |_| Some(1), |_| false)),
        || DistanceMap::default().compute(LONG, Moves::Four, [Pos::ZERO], None, |_| Some(1)),
        || drop(WalkMap::from_fn(LONG, |_| true)),
    ];
    for search in searches {
        let message = std::panic::catch_unwind(search).unwrap_err().downcast::<String>().unwrap();
        assert_eq!(*message, "a map of 4097x1 is past the limit of 4096x4096 cells");
    }
}

#[test]
fn the_worked_examples_of_a_star_and_dijkstra_hold() {
    let size = Size::new(3, 2);
    let goal = Pos::new(2, 0);
    let price = |pos| Some(if pos == Pos::new(1, 0) { 5 } else { 1 });
    let mut finder = Pathfinder::default();
    let path = finder.find(size, Moves::Four, Pos::ZERO, goal, None, price).unwrap();
    assert_eq!(path.steps(), [Pos::new(0, 1), Pos::new(1, 1), Pos::new(2, 1), goal]);
    let spent = Grid::from_fn(size, |pos| Moves::Four.length(finder.tree.cost(pos).unwrap()));
    assert_eq!(spent.values(), [0.0, 5.0, 4.0, 1.0, 2.0, 3.0]);

    let mut distances = DistanceMap::default();
    let rounded = |distances: &DistanceMap, size: Size| Grid::from_fn(size, |pos| distances.get(pos));
    distances.compute(size, Moves::Four, [goal], None, price);
    assert_eq!(rounded(&distances, size).values(), [4, 1, 0, 3, 2, 1].map(Some));
    distances.compute_uniform(&WalkMap::from_fn(size, |pos| pos != Pos::new(1, 1)), Moves::Four, [Pos::ZERO]);
    assert_eq!(rounded(&distances, size).values(), [Some(0), Some(1), Some(2), Some(1), None, Some(3)]);

    let square = Size::new(3, 3);
    distances.compute(square, Moves::Octile, [Pos::ZERO], None, |_| Some(1));
    let hundredths = Grid::from_fn(square, |pos| (distances.length(pos).unwrap() * 100.0).round() as u32);
    assert_eq!(hundredths.values(), [0, 100, 200, 100, 141, 241, 200, 241, 283]);
}

#[test]
fn the_worked_examples_of_jump_point_search_hold() {
    let map = WalkMap::from_fn(Size::new(6, 4), |pos| pos.x != 4 || pos.y > 1);
    let mut finder = Pathfinder::default();
    let path = finder.find_uniform(&map, Moves::Octile, Pos::new(0, 3), Pos::new(5, 0), None).unwrap();
    assert_close(Some(path.length()), Some(SQRT_2 + 6.0), String::new);
    let recorded = map.size().cells().filter(|&pos| finder.tree.cost(pos).is_some());
    let recorded: Vec<_> = recorded.map(|pos| (pos.x, pos.y)).collect();
    assert_eq!(recorded, [(3, 0), (5, 0), (2, 1), (1, 2), (5, 2), (0, 3)]);

    let map = WalkMap::from_fn(Size::new(5, 2), |pos| pos.y == 1 || pos.x > 2);
    let scan = |moves| map.scan(moves, Pos::new(0, 1), Direction::East).length;
    assert_eq!([Moves::Eight, Moves::Octile].map(scan), [2, 3]);
}
