//! The walk between the stairs, in eight-way steps.

use std::collections::BTreeSet;

use delve_framework::generate::{Layout, Mark};
use delve_framework::grid::{BitGrid, Pos};
use delve_framework::path::{Pathfinder, Search, WalkMap};

/// The walk of one who goes to the nearest key that fits a lock, again and again, until the way down is open.
///
/// It need not be the shortest: to find that is a travelling salesman's problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Walk {
    /// The fewest steps if every lock stood open.
    pub direct_steps: usize,
    pub steps: usize,
    pub keys: usize,
}

impl Walk {
    /// # Panics
    /// If the level is not valid.
    pub fn of(level: &Layout) -> Self {
        let map = WalkMap::from_fn(level.roles.size(), |pos| level.is_walkable(pos));
        let direct = Pathfinder::default().find(&Search::new(&map).straighten(false), level.up, level.down);
        let direct_steps = direct.expect("the stairs of a valid level are connected").steps().len();
        let mut walk = Self { direct_steps, steps: direct_steps, keys: 0 };
        if level.marks_of(Mark::LOCK).next().is_none() {
            return walk;
        }

        walk.steps = 0;
        let mut walker = Walker::new(level, map);
        while !walker.reachable.get(level.down) {
            walk.steps += walker.fetch_nearest_key();
            walk.keys += 1;
        }
        walk.steps += walker.go_to_nearest(|pos| pos == level.down);
        walk
    }
}

/// A level may have a thousand locks, so no key costs a search of all of it: what can be reached only grows, and each
/// leg stops at its goal.
struct Walker {
    here: Pos,
    /// Locks that are shut cannot be walked.
    map: WalkMap,
    reachable: BitGrid,
    /// The cells and values of the locks that are shut, and of the keys to them.
    locks: BTreeSet<(Pos, i32)>,
    keys: BTreeSet<(Pos, i32)>,
}

impl Walker {
    fn new(level: &Layout, mut map: WalkMap) -> Self {
        let locks: BTreeSet<_> = level.marks_of(Mark::LOCK).map(|lock| (lock.at, lock.value)).collect();
        let values: BTreeSet<_> = locks.iter().map(|&(_, value)| value).collect();
        let keys = level.marks_of(Mark::KEY).filter(|key| values.contains(&key.value));
        let keys = keys.map(|key| (key.at, key.value)).collect();
        for &(at, _) in &locks {
            map.set_open(at, false);
        }
        let mut walker = Self { here: level.up, reachable: BitGrid::new(map.size()), map, locks, keys };
        walker.flood(level.up);
        walker
    }

    fn flood(&mut self, start: Pos) {
        self.reachable.set(start, true);
        let mut ring = vec![start];
        while !ring.is_empty() {
            ring = next_ring(&self.map, &ring, &mut self.reachable);
        }
    }

    /// Returns the steps taken.
    fn fetch_nearest_key(&mut self) -> usize {
        let mut has_key = BitGrid::new(self.map.size());
        for &(at, _) in &self.keys {
            has_key.set(at, true);
        }
        let steps = self.go_to_nearest(|pos| has_key.get(pos));
        let fetched = least_value(&self.keys, self.here).expect("the walk ended on a key");
        self.keys.retain(|&(_, value)| value != fetched);
        let opened: Vec<_> = self.locks.iter().copied().filter(|&(_, value)| value == fetched).collect();
        for (at, value) in opened {
            self.locks.remove(&(at, value));
            // A cell may have several locks, and is shut while any is.
            if least_value(&self.locks, at).is_none() {
                self.map.set_open(at, true);
                if at.neighbours().into_iter().any(|near| self.reachable.get(near)) {
                    self.flood(at);
                }
            }
        }
        steps
    }

    /// Of goals that are equally near, it takes the first in reading order. Returns the steps taken.
    fn go_to_nearest(&mut self, is_goal: impl Fn(Pos) -> bool) -> usize {
        let mut visited = BitGrid::new(self.map.size());
        visited.set(self.here, true);
        let mut ring = vec![self.here];
        let mut steps = 0;
        loop {
            assert!(!ring.is_empty(), "the locks of a valid level can be opened");
            if let Some(goal) = ring.iter().copied().filter(|&pos| is_goal(pos)).min() {
                self.here = goal;
                return steps;
            }
            ring = next_ring(&self.map, &ring, &mut visited);
            steps += 1;
        }
    }
}

fn least_value(marks: &BTreeSet<(Pos, i32)>, at: Pos) -> Option<i32> {
    marks.range((at, i32::MIN)..=(at, i32::MAX)).next().map(|&(_, value)| value)
}

/// The cells one step on from `ring` that were not yet `visited`, and now are.
fn next_ring(map: &WalkMap, ring: &[Pos], visited: &mut BitGrid) -> Vec<Pos> {
    let mut next = Vec::new();
    for pos in ring {
        for near in pos.neighbours() {
            if map.is_open(near) && !visited.get(near) {
                visited.set(near, true);
                next.push(near);
            }
        }
    }
    next
}
