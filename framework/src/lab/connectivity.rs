//! Whether eight-way steps lead from one cell to another.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::grid::{BitGrid, Pos, Size};

/// The cells that steps from `start` reach or touch, going on only from those that are `passable`.
pub(super) fn flood_fill(size: Size, start: Pos, passable: impl Fn(Pos) -> bool) -> BitGrid {
    let mut reached = BitGrid::new(size);
    reached.set(start, true);
    let mut waiting = vec![start];
    while let Some(pos) = waiting.pop() {
        for next in pos.neighbours() {
            if size.contains(next) && !reached.get(next) {
                reached.set(next, true);
                if passable(next) {
                    waiting.push(next);
                }
            }
        }
    }
    reached
}

/// Whether a [`flood_fill`] from `a` would have `b`, asking about few cells of a large map.
///
/// A greedy best-first search starts at each end. They take turns until they meet or one is walled in.
pub(super) fn are_joined(size: Size, a: Pos, b: Pos, mut passable: impl FnMut(Pos) -> bool) -> bool {
    let mut searches = [GreedySearch::new(a, b), GreedySearch::new(b, a)];
    loop {
        let [search, other] = &mut searches;
        let Some((_, pos)) = search.waiting.pop() else { return false };
        if pos == other.start || other.passed.contains(&pos) {
            return true;
        }
        if pos == search.start || (size.contains(pos) && passable(pos)) {
            search.go_on_from(pos);
        }
        // The other end goes next.
        searches.reverse();
    }
}

struct GreedySearch {
    start: Pos,
    goal: Pos,
    /// Nearest to the goal first.
    waiting: BinaryHeap<(Reverse<i32>, Pos)>,
    /// Every cell that has been put in `waiting`.
    found: HashSet<Pos>,
    /// Those of them that the search went on from.
    passed: HashSet<Pos>,
}

impl GreedySearch {
    fn new(start: Pos, goal: Pos) -> Self {
        let waiting = BinaryHeap::from([(Reverse(0), start)]);
        Self { start, goal, waiting, found: HashSet::from([start]), passed: HashSet::new() }
    }

    fn go_on_from(&mut self, pos: Pos) {
        self.passed.insert(pos);
        for next in pos.neighbours() {
            if self.found.insert(next) {
                self.waiting.push((Reverse(next.distance_squared(self.goal)), next));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn the_search_from_both_ends_agrees_with_a_flood_fill() {
        let mut rng = Rng::new(1, "joined", 0);
        let size = Size::new(9, 7);
        for _ in 0..100 {
            let open = BitGrid::from_fn(size, |_| rng.percent(40));
            let start = rng.pos_in(size.rect());
            let flooded = flood_fill(size, start, |pos| open.get(pos));
            for cell in size.cells() {
                assert_eq!(are_joined(size, start, cell, |pos| open.get(pos)), flooded.get(cell), "{start} to {cell}");
            }
        }
    }
}
