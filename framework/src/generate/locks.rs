//! Settling the stairs of a level that has locks, other marks or sealed parts.
//!
//! # A worked example
//!
//! The search is breadth-first, but a lock waits until a key of its value has been reached. Here `k` opens `L`.
//!
//! ```text
//! x         1 2 3 4 5 6 7
//! level     . . L . < . k
//! order     6 5 4 2 0 1 3     L is met from x = 4, and waits for the key at x = 7
//! ```
//!
//! The cell reached last is the one for the way down, which so tends to lie behind the locks.

use std::collections::{BTreeMap, BTreeSet};

use super::{Blueprint, GenerateError, Mark, Role};
use crate::grid::Pos;

/// Searches of one level, from one start after another.
struct Search<'a> {
    level: &'a Blueprint,
    /// The values of the keys, and of the locks, by the index of their cell.
    keys: BTreeMap<usize, Vec<i32>>,
    locks: BTreeMap<usize, Vec<i32>>,
    /// For each cell, the number of the last search that reached it, or 0.
    reached_by: Vec<u32>,
    number: u32,
}

/// What can be reached from one start.
struct Reach {
    /// The indices of the cells, in the order in which they were reached.
    cells: Vec<usize>,
    /// The cells of the locks that were met and never opened, by the value of the key that they lack.
    shut: BTreeMap<i32, Vec<usize>>,
}

impl<'a> Search<'a> {
    fn new(level: &'a Blueprint) -> Self {
        let values = |kind| {
            let mut values = BTreeMap::<_, Vec<_>>::new();
            for mark in level.marks.iter().filter(|mark| mark.kind == kind) {
                if let Some(index) = level.size().index(mark.at) {
                    values.entry(index).or_default().push(mark.value);
                }
            }
            values
        };
        let reached_by = vec![0; level.size().area()];
        Self { level, keys: values(Mark::KEY), locks: values(Mark::LOCK), reached_by, number: 0 }
    }

    fn reach(&mut self, start: usize) -> Reach {
        self.number += 1;
        self.reached_by[start] = self.number;
        let mut reach = Reach { cells: vec![start], shut: BTreeMap::new() };
        let mut held = BTreeSet::new();
        let mut head = 0;
        while let Some(&here) = reach.cells.get(head) {
            head += 1;
            for key in self.keys.get(&here).cloned().unwrap_or_default() {
                held.insert(key);
                for lock in reach.shut.remove(&key).unwrap_or_default() {
                    self.enter(lock, &held, &mut reach);
                }
            }
            for next in self.level.beside(here) {
                self.enter(next, &held, &mut reach);
            }
        }
        reach
    }

    fn enter(&mut self, cell: usize, held: &BTreeSet<i32>, reach: &mut Reach) {
        if self.has_reached(cell) || !self.level.roles.values()[cell].is_open() {
            return;
        }
        if let Some(&lacking) = self.locks.get(&cell).into_iter().flatten().find(|value| !held.contains(value)) {
            reach.shut.entry(lacking).or_default().push(cell);
        } else {
            self.reached_by[cell] = self.number;
            reach.cells.push(cell);
        }
    }

    /// Whether the latest search reached the cell.
    fn has_reached(&self, cell: usize) -> bool {
        self.reached_by[cell] == self.number
    }

    /// A start from which most is reached, the way `down` above all.
    fn best_start(&mut self, down: Option<usize>) -> Option<usize> {
        let mut best = None;
        let mut best_rank = (false, 0);
        for start in 0..self.reached_by.len() {
            // A cell that an earlier search reached leads nowhere that that search did not go.
            if self.reached_by[start] == 0 && self.level.may_take_stairs(start) {
                let count = self.reach(start).cells.len();
                let rank = (down.is_some_and(|down| self.has_reached(down)), count);
                if rank > best_rank {
                    best = Some(start);
                    best_rank = rank;
                }
            }
        }
        best
    }

    /// A place for the way up, from which as much is reached as from anywhere.
    fn way_up(&mut self, down: Option<usize>) -> Option<usize> {
        let start = self.best_start(down)?;
        // With no key, a search finds the cells that are as good as its start.
        let keys = std::mem::take(&mut self.keys);
        let mut alike = self.reach(start);
        if let Some(down) = down.filter(|&down| self.has_reached(down)) {
            alike = self.reach(down);
        }
        self.keys = keys;
        self.last_free(&alike)
    }

    fn last_free(&self, reach: &Reach) -> Option<usize> {
        reach.cells.iter().copied().rfind(|&cell| self.level.may_take_stairs(cell))
    }

    /// Why the latest search, which gave `reach`, missed a cell.
    fn why_missed(&mut self, cell: usize, reach: &Reach) -> GenerateError {
        let size = self.level.size();
        self.locks.clear();
        self.reach(reach.cells[0]);
        match reach.shut.first_key_value() {
            Some((&value, locks)) if self.has_reached(cell) => GenerateError::Locked { at: size.pos(locks[0]), value },
            _ => self.level.cut_off(size.pos(cell)),
        }
    }
}

impl Blueprint {
    /// The indices for the stairs, of which the generator may have given either. The way down can be reached from the
    /// way up, and so can every other open cell if the level must be `connected`.
    pub(super) fn stairs_by_keys(
        &self,
        up: Option<usize>,
        down: Option<usize>,
        connected: bool,
    ) -> Result<(usize, usize), GenerateError> {
        let mut search = Search::new(self);
        let up = up.or_else(|| search.way_up(down)).ok_or(GenerateError::Solid)?;
        let reach = search.reach(up);
        let cells = self.roles.values();
        let is_needed = |cell: usize| if connected { cells[cell].is_open() } else { Some(cell) == down };
        if let Some(missed) = (0..cells.len()).find(|&cell| is_needed(cell) && !search.has_reached(cell)) {
            return Err(search.why_missed(missed, &reach));
        }
        Ok((up, down.or_else(|| search.last_free(&reach)).ok_or(GenerateError::Solid)?))
    }

    fn may_take_stairs(&self, index: usize) -> bool {
        let role = self.roles.values()[index];
        let pos = self.size().pos(index);
        role.is_open() && role != Role::StairsDown && !self.marked.get(pos) && !self.encloses_vault(pos)
    }

    /// The error for an open cell that no way leads to.
    pub(super) fn cut_off(&self, pos: Pos) -> GenerateError {
        if self.in_vault.get(pos) { GenerateError::SealedVault(pos) } else { GenerateError::Disconnected(pos) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;

    #[test]
    fn the_worked_example_holds() {
        let mut level = Blueprint::new(Size::new(9, 3));
        level.fill_rect(level.interior(), Role::Floor);
        level.mark(Pos::new(3, 1), Mark::LOCK, 1);
        level.mark(Pos::new(7, 1), Mark::KEY, 1);
        let columns: Vec<_> = Search::new(&level).reach(9 + 5).cells.iter().map(|index| index - 9).collect();
        assert_eq!(columns, [5, 6, 4, 7, 3, 2, 1]);
    }
}
