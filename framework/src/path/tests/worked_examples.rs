//! The examples with which the algorithms' files open.

use std::f64::consts::SQRT_2;

use super::oracle::assert_close;
use crate::grid::{Direction, Grid, Pos, Size};
use crate::path::straighten::straighten;
use crate::path::{DistanceMap, Moves, PathMap, Pathfinder, Search, WalkMap};

/// Three cells by two, with mud in the middle of the top row.
fn muddy() -> Search<impl PathMap> {
    Search::from_fn(Size::new(3, 2), |pos| Some(if pos == Pos::new(1, 0) { 5 } else { 1 })).moves(Moves::Four)
}

#[test]
fn a_star() {
    let goal = Pos::new(2, 0);
    let mut finder = Pathfinder::default();
    let path = finder.find(&muddy(), Pos::ZERO, goal).unwrap();
    assert_eq!(path.steps(), [Pos::new(0, 1), Pos::new(1, 1), Pos::new(2, 1), goal]);
    let spent = Grid::from_fn(Size::new(3, 2), |pos| muddy().movement().length(finder.tree.cost(pos).unwrap()));
    assert_eq!(spent.values(), [0.0, 5.0, 4.0, 1.0, 2.0, 3.0]);
}

#[test]
fn dijkstra() {
    let costs: Vec<_> = Pathfinder::default().reach(&muddy(), Pos::ZERO).into_values().collect();
    assert_eq!(costs, [0.0, 5.0, 4.0, 1.0, 2.0, 3.0]);

    let size = Size::new(3, 2);
    let mut distances = DistanceMap::default();
    distances.compute(&muddy(), [Pos::new(2, 0)]);
    assert_eq!(Grid::from_fn(size, |pos| distances.get(pos)).values(), [4, 1, 0, 3, 2, 1].map(Some));

    let map = WalkMap::from_fn(size, |pos| pos != Pos::new(1, 1));
    distances.compute(&Search::new(map).moves(Moves::Four), [Pos::ZERO]);
    let expected = [Some(0), Some(1), Some(2), Some(1), None, Some(3)];
    assert_eq!(Grid::from_fn(size, |pos| distances.get(pos)).values(), expected);

    let square = Size::new(3, 3);
    distances.compute(&Search::from_fn(square, |_| Some(1)).moves(Moves::Octile), [Pos::ZERO]);
    let hundredths = Grid::from_fn(square, |pos| (distances.length(pos).unwrap() * 100.0).round() as u32);
    assert_eq!(hundredths.values(), [0, 100, 200, 100, 141, 241, 200, 241, 283]);
}

#[test]
fn string_pulling() {
    let map = WalkMap::from_fn(Size::new(9, 5), |pos| pos.x != 3 || pos.y > 2);
    let search = Search::new(&map).moves(Moves::Four);
    let mut cells: Vec<_> = (0..5).map(|y| Pos::new(0, y)).chain((1..9).map(|x| Pos::new(x, 4))).collect();
    straighten(&search.graph(), search.movement(), &mut cells);
    let drawn = Grid::from_fn(map.size(), |pos| if cells.contains(&pos) { '*' } else { '.' });
    let rows: Vec<_> = drawn.rows().map(String::from_iter).collect();
    assert_eq!(rows, ["**.......", ".*.......", ".**......", "..*****..", "......***"]);
}

#[test]
fn jump_point_search() {
    let map = WalkMap::from_fn(Size::new(6, 4), |pos| pos.x != 4 || pos.y > 1);
    let mut finder = Pathfinder::default();
    let path = finder.find(&Search::new(&map).moves(Moves::Octile), Pos::new(0, 3), Pos::new(5, 0)).unwrap();
    assert_close(Some(path.length()), Some(SQRT_2 + 6.0), String::new);
    let recorded = map.size().cells().filter(|&pos| finder.tree.cost(pos).is_some());
    let recorded: Vec<_> = recorded.map(|pos| (pos.x, pos.y)).collect();
    assert_eq!(recorded, [(3, 0), (5, 0), (2, 1), (1, 2), (5, 2), (0, 3)]);

    let map = WalkMap::from_fn(Size::new(5, 2), |pos| pos.y == 1 || pos.x > 2);
    let scan = |moves| map.scan(Search::new(&map).moves(moves).movement(), Pos::new(0, 1), Direction::East).length;
    assert_eq!([Moves::Eight, Moves::Octile].map(scan), [2, 3]);
}
