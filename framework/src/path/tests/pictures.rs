//! The paths that are preferred among equal ones.

use std::iter;

use super::oracle::ALL_MOVES;
use crate::grid::{Grid, Pos, Size};
use crate::path::{Closest, DistanceMap, Moves, PathMap, Pathfinder, Search, WalkMap};

/// The way from `from` to `to` as each algorithm finds it, with that algorithm's name.
fn paths_by_every_algorithm(map: &WalkMap, moves: Moves, from: Pos, to: Pos) -> [(&'static str, Vec<Pos>); 4] {
    let uniform = Search::new(map).moves(moves);
    let priced = Search::from_fn(map.size(), |pos| map.price(pos).map(|_| 10)).moves(moves);
    let mut finder = Pathfinder::default();
    [
        ("jump point search", finder.find(&uniform, from, to)),
        ("A*", finder.find(&priced.least_price(10), from, to)),
        ("A* with a weak heuristic", finder.find(&priced, from, Closest(to))),
        ("Dijkstra's", finder.find(&priced, from, |pos| pos == to)),
    ]
    .map(|(name, path)| (name, path.unwrap().steps().to_vec()))
}

fn walk_downhill(distances: &DistanceMap, from: Pos) -> Vec<Pos> {
    iter::successors(distances.downhill(from), |&pos| distances.downhill(pos)).collect()
}

/// Asserts that `walk`, given the map, its `@` and its `>`, takes the steps that are drawn as `*`.
#[track_caller]
fn assert_picture(rows: &[&str], walk: impl Fn(&WalkMap, Pos, Pos) -> Vec<(&'static str, Vec<Pos>)>) {
    let size = Size::new(rows[0].len() as i32, rows.len() as i32);
    let map = Grid::from_fn(size, |pos| char::from(rows[pos.y as usize].as_bytes()[pos.x as usize]));
    let [from, to] = ['@', '>'].map(|symbol| size.cells().find(|&pos| map[pos] == symbol).unwrap());
    for (name, steps) in walk(&WalkMap::from_fn(size, |pos| map[pos] != '#'), from, to) {
        let symbol = |pos| match pos {
            _ if pos == from => '@',
            _ if pos != to && steps.contains(&pos) => '*',
            _ if map[pos] == '*' => '.',
            _ => map[pos],
        };
        let drawn: Vec<_> = Grid::from_fn(map.size(), symbol).rows().map(String::from_iter).collect();
        assert!(drawn == rows, "{name} walks\n{}", drawn.join("\n"));
    }
}

#[track_caller]
fn assert_walks(moves: Moves, rows: &[&str]) {
    assert_picture(rows, |map, from, to| paths_by_every_algorithm(map, moves, from, to).into());
}

#[test]
#[rustfmt::skip]
fn every_algorithm_draws_the_same_straight_lines() {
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
    assert_walks(Moves::Four, &[
        "@**...#........",
        "..***.#........",
        "....**#........",
        ".....*****.....",
        "......#..*****.",
        "......#......*>",
    ]);
}

/// How far the steps stray from the line between `from` and the last of them, in cells.
fn drift(from: Pos, steps: &[Pos]) -> f64 {
    let way = steps[steps.len() - 1] - from;
    let cross = |pos: &Pos| (way.x * (pos.y - from.y) - way.y * (pos.x - from.x)).abs();
    f64::from(steps.iter().map(cross).max().unwrap()) / f64::from(way.x).hypot(way.y.into())
}

#[test]
fn in_the_open_no_way_strays_far_from_the_straight_line() {
    let map = WalkMap::from_fn(Size::new(81, 61), |_| true);
    let to = Pos::new(40, 30);
    let mut distances = [DistanceMap::default(), DistanceMap::default()];
    for moves in ALL_MOVES {
        distances[0].compute(&Search::new(&map).moves(moves), [to]);
        distances[1].compute(&Search::from_fn(map.size(), |_| Some(3)).moves(moves), [to]);
        for from in map.size().rect().edge().step_by(3) {
            for (name, steps) in paths_by_every_algorithm(&map, moves, from, to) {
                assert!(drift(from, &steps) < 1.5, "{name} from {from} with {moves:?}: {steps:?}");
            }
            let search = Search::new(&map).moves(moves);
            let mut finder = Pathfinder::default();
            let replanned: Vec<_> =
                iter::successors(Some(from), |&pos| finder.find(&search, pos, to)?.first_step()).collect();
            assert!(drift(from, &replanned) < 2.5, "planned at each step from {from} with {moves:?}: {replanned:?}");
            for distances in &distances {
                let steps = walk_downhill(distances, from);
                assert!(drift(from, &steps) < 2.5, "downhill from {from} with {moves:?}: {steps:?}");
            }
        }
    }
}

#[test]
#[rustfmt::skip]
fn a_cornered_creature_runs_past_the_threat_to_a_far_refuge() {
    // The threat is at (4, 2). Walking away from it would end in the top left corner.
    let picture = [
        "..@*..######################################",
        "....****************************************",
        "......#####################################>",
    ];
    assert_picture(&picture, |map, from, _| {
        let mut escape = DistanceMap::default();
        escape.flee(&Search::new(map), [Pos::new(4, 2)]);
        vec![("a flee map", walk_downhill(&escape, from))]
    });
}

#[test]
fn a_creature_flees_across_a_small_room_and_down_a_ledge_and_from_a_threat_that_it_cannot_reach() {
    let mut escape = DistanceMap::default();
    escape.flee(&Search::from_fn(Size::new(11, 7), |_| Some(1)), [Pos::new(9, 3)]);
    assert_eq!(walk_downhill(&escape, Pos::new(10, 3)).last().map(|pos| pos.x), Some(0));

    let no_way_back = |from: Pos, to: Pos, price| (from.x != 6 || to.x != 5).then_some(price);
    escape.flee(&Search::from_fn(Size::new(12, 1), |_| Some(1)).step_rule(no_way_back), [Pos::new(4, 0)]);
    assert_eq!(walk_downhill(&escape, Pos::new(5, 0)).last(), Some(&Pos::new(11, 0)));

    let room_and_corridor = WalkMap::from_fn(Size::new(12, 5), |pos| pos.x < 7 || pos.y == 2);
    escape.flee(&Search::new(room_and_corridor).footprint(Size::new(2, 2)), [Pos::new(7, 2)]);
    assert_eq!(walk_downhill(&escape, Pos::new(5, 2)).last().map(|pos| pos.x), Some(0));
}
