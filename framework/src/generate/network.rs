//! Choosing which rooms to join: a spanning tree by Kruskal's algorithm, and some edges of the Gabriel graph for loops.

use super::union_find::UnionFind;
use crate::Rng;
use crate::grid::{Pos, Rect};

/// Pairs of indices into `points` to dig between: short links that join them all, and `loop_percent` in a hundred of the other
/// links between neighbours, each of which closes a loop.
///
/// Lengths are taken as they look on a screen, where a cell is twice as tall as it is wide.
///
/// # Panics
/// It may if the points are too far apart to be cells of one map.
pub fn network(points: &[Pos], loop_percent: i32, rng: &mut Rng) -> Vec<(usize, usize)> {
    let on_screen: Vec<_> = points.iter().map(|pos| Pos::new(pos.x, 2 * pos.y)).collect();
    let length_squared = |a: usize, b: usize| on_screen[a].distance_squared(on_screen[b]);
    let mut pairs = candidates(&on_screen);
    pairs.sort_by_cached_key(|&(a, b)| (length_squared(a, b), a, b));
    pairs.dedup();

    let mut joined = UnionFind::new(points.len());
    // For each point, its partners in the pairs so far, which are the shorter ones.
    let mut nearer = vec![Vec::new(); points.len()];
    let mut links = Vec::new();
    for (a, b) in pairs {
        // Gabriel and Sokal's rule: two points are neighbours if no other is in the circle that they span.
        let is_between = |&other: &usize| length_squared(a, other) + length_squared(other, b) <= length_squared(a, b);
        let were_apart = joined.join(a as u32, b as u32);
        if were_apart {
            links.push((a, b));
        } else {
            let are_neighbours = !nearer[a].iter().chain(&nearer[b]).any(is_between);
            if are_neighbours && rng.percent(loop_percent) {
                links.push((a, b));
            }
        }
        nearer[a].push(b);
        nearer[b].push(a);
    }
    links
}

/// A few near pairs for each point, without measuring every pair: the points are lined up along lanes, first across
/// and then down, and each is paired with the next few in line.
fn candidates(points: &[Pos]) -> Vec<(usize, usize)> {
    let Some(&first) = points.first() else { return Vec::new() };
    let low = points.iter().fold(first, |low, pos| Pos::new(low.x.min(pos.x), low.y.min(pos.y)));
    let high = points.iter().fold(first, |high, pos| Pos::new(high.x.max(pos.x), high.y.max(pos.y)));
    let lane_width = 2 * (Rect::spanning(low, high).size().area() / points.len()).isqrt() as i32 + 1;
    let mut pairs = Vec::new();
    for turned in [false, true] {
        let mut order: Vec<_> = (0..points.len()).collect();
        order.sort_by_cached_key(|&index| {
            let pos = if turned { (points[index] - low).transposed() } else { points[index] - low };
            let lane = pos.y / lane_width;
            // Lanes run in turns forth and back, so that the end of one is near the start of the next.
            (lane, if lane % 2 == 0 { pos.x } else { -pos.x })
        });
        for (place, &a) in order.iter().enumerate() {
            pairs.extend(order[place + 1..].iter().take(4).map(|&b| (a.min(b), a.max(b))));
        }
    }
    pairs
}
