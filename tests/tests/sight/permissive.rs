//! `permissive` and `digital`, as a question about lines: can one pass between two sets of points?

use delve_framework::prelude::*;
use delve_tests::oracle::{assert_matches_oracle, vision};

/// A point that a line must pass, in sixteenths of a cell.
#[derive(Clone, Copy)]
struct Post {
    at: Pos,
    may_touch: bool,
}

fn post(cell: Pos, x: i32, y: i32, may_touch: bool) -> Post {
    Post { at: cell * 16 + Pos::new(x, y), may_touch }
}

/// Whether some line `x = a + slope · y` has one set on its left and the other on its right. Each pair of posts bounds
/// the slope, and `a` can be chosen if some slope is within all bounds (Fourier–Motzkin elimination).
fn a_line_passes(left: &[Post], right: &[Post]) -> bool {
    // A fraction as `x / y`, and whether the slope may equal it.
    let mut least = (Pos::new(-1_000_000, 1), true);
    let mut most = (Pos::new(1_000_000, 1), true);
    let order = |a: Pos, b: Pos| (i64::from(a.x) * i64::from(b.y)).cmp(&(i64::from(b.x) * i64::from(a.y)));
    for (l, r) in left.iter().flat_map(|l| right.iter().map(move |r| (l, r))) {
        let gap = r.at - l.at;
        let may_equal = l.may_touch && r.may_touch;
        if gap.y > 0 && order(gap, most.0).then(may_equal.cmp(&most.1)).is_lt() {
            most = (gap, may_equal);
        } else if gap.y < 0 && order(least.0, -gap).then(may_equal.cmp(&least.1)).is_lt() {
            least = (-gap, may_equal);
        } else if gap.y == 0 && (gap.x < 0 || gap.x == 0 && !may_equal) {
            return false;
        }
    }
    order(least.0, most.0).is_lt() || order(least.0, most.0).is_eq() && least.1 && most.1
}

/// The target and the walls near the way to it, turned so that the viewer is at 0,0 and `0 ≤ x ≤ y` at the target.
fn turned(sight: &Sight, from: Pos, to: Pos) -> (Pos, Vec<Pos>) {
    let offset = to - from;
    let sign = (to - from).signum();
    let turn = |cell: Pos| if offset.x.abs() <= offset.y.abs() { cell } else { cell.transposed() };
    let target = turn(Pos::new(offset.x.abs(), offset.y.abs()));
    let near = (0..=target.y).flat_map(|y| (-2..=3).map(move |aside| Pos::new(target.x * y / target.y + aside, y)));
    let between = near.filter(|&cell| (0..=target.x).contains(&cell.x) && cell != target);
    let blocks = |cell: Pos| sight.blocks(from + Pos::new(cell.x * sign.x, cell.y * sign.y));
    (target, between.filter(|&cell| blocks(turn(cell))).collect())
}

/// Positive if `cell` is right of the line from 0,0 to `target`.
fn rightward(cell: Pos, target: Pos) -> i32 {
    cell.x * target.y - target.x * cell.y
}

/// Whether a line crosses the viewer's and the target's shape and passes each wall's. `ends(cell, is a wall)` gives
/// the two points of a shape that lie farthest to the left and right.
fn sees(sight: &Sight, from: Pos, to: Pos, ends: impl Fn(Pos, bool) -> [Post; 2]) -> bool {
    let (target, walls) = turned(sight, from, to);
    let (mut left, mut right): (Vec<_>, Vec<_>) =
        [Pos::ZERO, target].into_iter().map(|cell| <(Post, Post)>::from(ends(cell, false))).unzip();
    // No wall is narrower than the viewer or the target, so there is only one way round it.
    for wall in walls {
        if rightward(wall, target) < 0 {
            left.push(ends(wall, true)[1]);
        } else {
            right.push(ends(wall, true)[0]);
        }
    }
    a_line_passes(&left, &right)
}

fn permissive(level: i32) -> impl Fn(&Sight, Pos, Pos) -> bool {
    move |sight, from, to| {
        sees(sight, from, to, |cell, wall| {
            let half = if cell == Pos::ZERO { level } else { 8 };
            [-half, half].map(|side| post(cell, side, -side, wall || half == 0))
        })
    }
}

fn digital(sight: &Sight, from: Pos, to: Pos) -> bool {
    sees(sight, from, to, |cell, _| [-8, 8].map(|side| post(cell, side, 0, false)))
}

#[test]
fn permissive_joins_the_insides_of_two_squares_and_may_graze() {
    for level in [8, 7, 4, 1, 0] {
        assert_matches_oracle(&format!("permissive:level={level}"), permissive(level));
    }
}

#[test]
fn digital_joins_the_insides_of_two_diamonds_and_may_not_graze() {
    assert_matches_oracle("digital", digital);
}

/// Lines the way across the largest map with walls, keeping each that leaves the target seen, until only a sliver of
/// light is left and every further wall is a close call.
fn assert_exact_across_the_largest_map(spec: &str, oracle: impl Fn(&Sight, Pos, Pos) -> bool) {
    let mut map = SightMap::from_opacity(Grid::new(Size::new(Size::MAX_SIDE, Size::MAX_SIDE), 0));
    let mut rng = Rng::new(1, spec, 0);
    let mut vision = vision(spec);
    let from = Pos::ZERO;
    let mut hidden = 0;
    for to in [Pos::new(4095, 4094), Pos::new(2531, 4095), Pos::new(4095, 2048), Pos::new(3, 4095)] {
        let way = Vec::from_iter(line(from, to));
        for _ in 0..150 {
            let wall = *rng.pick(&way).unwrap() + *rng.pick(&Direction::ORTHOGONAL).unwrap();
            map.set_blocks(wall, true);
            let seen = oracle(&map.sight(from, Size::MAX_SIDE), from, to);
            assert_eq!(vision.sees(&map, from, to, Range::UNLIMITED), seen, "{spec} to {to} past {wall}");
            map.set_blocks(wall, seen);
            hidden += i32::from(!seen);
        }
        assert!(vision.view(&map, from, Range::UNLIMITED).contains(to), "{spec} to {to}");
        way.iter().flat_map(|cell| cell.orthogonal_neighbours()).for_each(|cell| map.set_blocks(cell, false));
    }
    assert!((50..550).contains(&hidden), "{hidden} of 600 walls hid the target");
}

#[test]
fn close_calls_are_exact_across_the_largest_map() {
    assert_exact_across_the_largest_map("permissive", permissive(8));
    assert_exact_across_the_largest_map("permissive:level=3", permissive(3));
    assert_exact_across_the_largest_map("digital", digital);
}
