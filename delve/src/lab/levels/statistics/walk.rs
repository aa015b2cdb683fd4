//! The walk between the stairs, in eight-way steps.

use std::collections::BTreeSet;

use delve_framework::generate::{Layout, Mark};
use delve_framework::path::{DistanceMap, Pathfinder, Search, WalkMap};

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
        let mut map = WalkMap::from_fn(level.roles.size(), |pos| level.is_walkable(pos));
        let direct = Pathfinder::default().find(&Search::new(&map).straighten(false), level.up, level.down);
        let direct_steps = direct.expect("the stairs of a valid level are connected").steps().len();
        let locks: Vec<_> = level.marks_of(Mark::LOCK).collect();
        if locks.is_empty() {
            return Self { direct_steps, steps: direct_steps, keys: 0 };
        }

        let mut walk = Self { direct_steps, steps: 0, keys: 0 };
        let mut lacking: BTreeSet<_> = locks.iter().map(|lock| lock.value).collect();
        let mut distances = DistanceMap::default();
        let mut here = level.up;
        loop {
            // A cell may have several locks, and is shut while any is.
            for lock in &locks {
                map.set_open(lock.at, true);
            }
            for lock in locks.iter().filter(|lock| lacking.contains(&lock.value)) {
                map.set_open(lock.at, false);
            }
            distances.compute(&Search::new(&map), [here]);
            if let Some(steps) = distances.get(level.down) {
                walk.steps += steps as usize;
                return walk;
            }
            let wanted = level.marks_of(Mark::KEY).filter(|key| lacking.contains(&key.value));
            let nearest = wanted.filter_map(|key| Some((distances.get(key.at)?, key.at, key.value))).min();
            let (steps, at, value) = nearest.expect("the locks of a valid level can be opened");
            walk.steps += steps as usize;
            walk.keys += 1;
            lacking.remove(&value);
            here = at;
        }
    }
}
