//! The types of cycle. A new type is one more row of [`MAIN`] or [`NESTED`].

use Purpose::{Danger, Goal, Guard, Hall, Key, Plain, Treasure};
use Step::{Barrier, Lock, Room, Rooms, View};

/// What a room is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Plain,
    Entrance,
    Goal,
    /// Where the arcs meet, before the goal.
    Hall,
    /// Holds the key of this number. In the tables, each cycle counts its keys from 1.
    Key(i32),
    /// Holds a strong monster, and no other cycle leads round it.
    Guard,
    /// Holds monsters and traps.
    Danger,
    Treasure,
    /// Holds the best treasure, behind a lock.
    Vault,
}

/// One thing that is met along an arc. Where nothing is said between two rooms, the way is open.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    Room(Purpose),
    /// A share of the rooms that the arc has to spare, which may be none.
    Rooms(Purpose),
    /// The way to the next room needs the key of this number.
    Lock(i32),
    /// There is no way to the next room.
    Barrier,
    /// The next room is seen from this one, through a window or over a chasm.
    View,
}

/// Two arcs from the entrance to one room.
#[derive(Debug)]
pub struct MainCycle {
    /// The tag that the entrance gets.
    pub name: &'static str,
    pub weight: u32,
    pub short: &'static [Step],
    pub long: &'static [Step],
    /// The room where the arcs meet.
    pub meeting: Purpose,
    /// A dead end that leads on from there.
    pub beyond: &'static [Step],
}

/// One new arc between two rooms. The way that joins them already is the other.
#[derive(Debug)]
pub struct NestedCycle {
    pub weight: u32,
    pub arc: &'static [Step],
}

pub const MAIN: &[MainCycle] = &[
    // The quick way is the dangerous one.
    MainCycle {
        name: "two-ways",
        weight: 3,
        short: &[Room(Danger), Rooms(Danger)],
        long: &[Rooms(Plain)],
        meeting: Goal,
        beyond: &[],
    },
    // The goal is in sight from the start, and a long walk away.
    MainCycle {
        name: "long-way-round",
        weight: 1,
        short: &[View, Barrier],
        long: &[Rooms(Plain), Room(Guard)],
        meeting: Goal,
        beyond: &[],
    },
    // The lock is met first. Its key is round the other arc, and also opens a door back to it.
    MainCycle {
        name: "lock-and-key",
        weight: 4,
        short: &[Rooms(Plain)],
        long: &[Rooms(Plain), Room(Danger), Rooms(Plain), Room(Key(1)), Lock(1)],
        meeting: Hall,
        beyond: &[Lock(1), Room(Goal)],
    },
    // Both doors of the goal are locked, and the only way to the key is past a guard.
    MainCycle {
        name: "guarded-key",
        weight: 2,
        short: &[Rooms(Plain), Lock(1)],
        long: &[Rooms(Plain), Room(Guard), Room(Key(1)), Lock(1)],
        meeting: Goal,
        beyond: &[],
    },
    // The short arc opens only from its far side, as a quick way home.
    MainCycle {
        name: "shortcut",
        weight: 3,
        short: &[Lock(2), Rooms(Plain), Room(Key(2))],
        long: &[Rooms(Plain), Room(Key(1)), Rooms(Plain), Room(Danger)],
        meeting: Hall,
        beyond: &[Lock(1), Room(Goal)],
    },
    // The key is seen from beside its lock, and reached round the other arc.
    MainCycle {
        name: "key-in-sight",
        weight: 3,
        short: &[Rooms(Plain)],
        long: &[Rooms(Plain), Room(Danger), Room(Key(1)), View, Barrier],
        meeting: Hall,
        beyond: &[Lock(1), Room(Goal)],
    },
    // The goal is seen through the windows beside its locked door.
    MainCycle {
        name: "goal-in-sight",
        weight: 2,
        short: &[Rooms(Plain), View, Lock(1)],
        long: &[Rooms(Plain), Room(Key(1)), Rooms(Danger), Lock(1)],
        meeting: Goal,
        beyond: &[],
    },
    // Each arc has a key, and the goal needs both.
    MainCycle {
        name: "two-keys",
        weight: 3,
        short: &[Rooms(Danger), Room(Key(1)), Rooms(Plain)],
        long: &[Rooms(Plain), Room(Key(2)), Rooms(Plain)],
        meeting: Hall,
        beyond: &[Lock(1), Room(Guard), Lock(2), Room(Goal)],
    },
];

pub const NESTED: &[NestedCycle] = &[
    // Another way round.
    NestedCycle { weight: 4, arc: &[Rooms(Plain)] },
    // A bridge.
    NestedCycle { weight: 3, arc: &[Rooms(Plain), Room(Danger), View, Room(Plain), Rooms(Plain)] },
    // Treasure with a fight on either side.
    NestedCycle { weight: 3, arc: &[Rooms(Plain), Room(Guard), Room(Treasure), Room(Danger)] },
    // Treasure that is seen first, and reached the long way.
    NestedCycle { weight: 2, arc: &[Rooms(Plain), Room(Danger), Room(Treasure), View, Barrier] },
    // A door that opens from its far side.
    NestedCycle { weight: 2, arc: &[Rooms(Plain), Room(Treasure), Room(Key(1)), Lock(1)] },
];

impl MainCycle {
    pub fn keys(&self) -> i32 {
        keys(self.short).max(keys(self.long)).max(keys(self.beyond))
    }
}

/// How many different keys the locks of an arc need.
pub fn keys(arc: &[Step]) -> i32 {
    arc.iter().map(|step| if let Lock(key) = step { *key } else { 0 }).max().unwrap_or(0)
}

/// The fewest rooms that an arc can have between its ends.
pub fn least_rooms(arc: &[Step]) -> usize {
    arc.iter().filter(|step| matches!(step, Room(_))).count()
}

/// How many of an arc's steps share its spare rooms.
pub fn stretches(arc: &[Step]) -> usize {
    arc.iter().filter(|step| matches!(step, Rooms(_))).count()
}

/// Whether an arc can have just so many rooms between its ends.
pub fn fits(arc: &[Step], rooms: usize) -> bool {
    rooms == least_rooms(arc) || (rooms > least_rooms(arc) && stretches(arc) > 0)
}
