//! What a generator leaves on a cell for the game.

use super::recorder::MARK;
use super::{Blueprint, Role};
use crate::grid::{BitGrid, Pos};

/// Something that a generator wants on a cell, such as a key or a monster. A game uses the kinds that it knows.
///
/// A key opens every lock of its value, and is not used up. The value of any other kind is for the generator and the
/// game to agree on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    /// The cell.
    pub at: Pos,
    /// One of the constants here, or any other [name](super#names-and-limits).
    pub kind: String,
    /// Which key, which monster, how much treasure.
    pub value: i32,
}

impl Mark {
    /// Opens the locks of its value.
    pub const KEY: &str = "key";
    /// A door that needs the key of its value. To a game without keys it is a door like any other.
    pub const LOCK: &str = "lock";
    /// A place for a monster.
    pub const MONSTER: &str = "monster";
    /// A place for something worth finding.
    pub const TREASURE: &str = "treasure";
    /// A place for a trap.
    pub const TRAP: &str = "trap";
}

impl Blueprint {
    /// Marks a cell, which may have several marks. A [`Mark::LOCK`] also makes its cell a door.
    ///
    /// Furnishing and automatic stairs keep off a marked cell. A mark off the level is an error when that is finished.
    pub fn mark(&mut self, at: Pos, kind: &str, value: i32) {
        self.begin(MARK);
        if kind == Mark::LOCK && self.get(at) != Role::Door {
            self.put(at, Role::Door);
        }
        self.copy_mark(at, kind, value);
    }

    /// Marks a cell and leaves its role as it is.
    pub(crate) fn copy_mark(&mut self, at: Pos, kind: &str, value: i32) {
        if self.marks.is_empty() {
            self.marked = BitGrid::new(self.size());
        }
        self.marked.set(at, true);
        self.marks.push(Mark { at, kind: kind.into(), value });
    }

    /// The marks, in the order in which they were made.
    #[must_use]
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Removes the marks for which `keep` is false. The door of a lock stays.
    pub fn retain_marks(&mut self, keep: impl FnMut(&Mark) -> bool) {
        self.begin(MARK);
        for mark in &self.marks {
            self.marked.set(mark.at, false);
        }
        self.marks.retain(keep);
        for mark in &self.marks {
            self.marked.set(mark.at, true);
        }
    }
}
