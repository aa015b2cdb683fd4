//! The wave: the patterns that each cell of a block may still take, kept consistent with its neighbours'.
//!
//! # A worked example
//!
//! Take one row, and the patterns `##`, `#.` and `.#` of the sample `#.#`. Neighbours overlap by a tile.
//!
//! ```text
//! cell               first       second      third
//! at the start       ## #. .#    ## #. .#    ## #. .#
//! choose `#.`        #.          ## #. .#    ## #. .#
//! tell the second    #.          .#          ## #. .#
//! tell the third     #.          .#          ## #.
//! ```
//!
//! Each set that shrinks is noted in a trail, so that choices can be taken back.

use std::collections::VecDeque;

use delve_framework::prelude::*;

use crate::patterns::{Beside, Patterns, members};

/// After a choice, a set that is still larger than this is not passed on. That would cost the most and rule out the
/// least, and what it misses is found when the set shrinks further.
pub const MOST_TO_TELL: u32 = 64;

/// Some cell has no pattern left.
#[derive(Debug, PartialEq, Eq)]
pub struct Contradiction;

pub struct Wave<'a> {
    patterns: &'a Patterns,
    sets: Sets,
    /// Room for the four sets that may lie beside a cell.
    beside: Vec<Beside>,
}

/// A set of patterns for each cell of a block.
struct Sets {
    block: Rect,
    length: usize,
    /// The sets, in reading order.
    words: Vec<u64>,
    /// The cells whose neighbours have not been told that they shrank.
    pending: VecDeque<Pos>,
    is_pending: Vec<bool>,
    /// The index and old value of each word that has changed.
    trail: Vec<(usize, u64)>,
}

impl<'a> Wave<'a> {
    /// A wave of no cells.
    pub fn new(patterns: &'a Patterns) -> Self {
        let sets = Sets::full(patterns, Size::default().rect());
        Self { patterns, sets, beside: vec![[0; 4]; patterns.words] }
    }

    /// Starts on a block where anything is possible, but for its edge, which has the patterns given.
    pub fn reset(&mut self, block: Rect, edge: impl Fn(Pos) -> usize) -> Result<(), Contradiction> {
        self.sets = Sets::full(self.patterns, block);
        // Every pattern has a neighbour on each side, so a full set rules nothing out.
        for pos in block.edge() {
            self.sets.keep_only(pos, edge(pos));
        }
        self.propagate(u32::MAX)
    }

    /// Rules out, in a box, the patterns that the sample has only at its edge.
    pub fn keep_inner(&mut self, core: Rect) -> Result<(), Contradiction> {
        let inner = self.patterns.tables.map(|table| table.set_of(self.patterns.words, |tally| tally.is_inner));
        for pos in core.cells() {
            if !self.sets.narrow(pos, inner[self.patterns.place(pos)].iter().copied()) {
                return Err(self.sets.give_up());
            }
        }
        self.propagate(u32::MAX)
    }

    /// The patterns that a cell may still take.
    pub fn options(&self, pos: Pos) -> impl Iterator<Item = usize> + Clone {
        members(self.sets.get(pos))
    }

    /// Gives a cell one of its options, and rules out what no longer fits. A contradiction must be undone.
    pub fn choose(&mut self, pos: Pos, pattern: usize) -> Result<(), Contradiction> {
        self.sets.keep_only(pos, pattern);
        self.propagate(MOST_TO_TELL)
    }

    /// A moment to come back to.
    pub fn checkpoint(&self) -> usize {
        self.sets.trail.len()
    }

    pub fn undo(&mut self, checkpoint: usize) {
        for (index, word) in self.sets.trail.drain(checkpoint..).rev() {
            self.sets.words[index] = word;
        }
    }

    /// Narrows the neighbours of each set that has shrunk to `most` patterns or fewer, and so on.
    fn propagate(&mut self, most: u32) -> Result<(), Contradiction> {
        while let Some(pos) = self.sets.next_pending() {
            let set = self.sets.get(pos);
            if set.iter().map(|word| word.count_ones()).sum::<u32>() > most {
                continue;
            }
            self.patterns.tables[self.patterns.place(pos)].beside_any(set, &mut self.beside);
            for (side, direction) in Direction::ORTHOGONAL.into_iter().enumerate() {
                let allowed = self.beside.iter().map(|word| word[side]);
                let next = pos + direction;
                if self.sets.block.contains(next) && !self.sets.narrow(next, allowed) {
                    return Err(self.sets.give_up());
                }
            }
        }
        Ok(())
    }
}

impl Sets {
    fn full(patterns: &Patterns, block: Rect) -> Self {
        let length = patterns.words;
        let everything = patterns.tables.map(|table| table.set_of(length, |_| true));
        let words = block.cells().flat_map(|pos| &everything[patterns.place(pos)]).copied().collect();
        let is_pending = vec![false; block.size().area()];
        Self { block, length, words, pending: VecDeque::new(), is_pending, trail: Vec::new() }
    }

    fn index(&self, pos: Pos) -> usize {
        let Rect { min, max } = self.block;
        ((pos.y - min.y) * (max.x - min.x + 1) + pos.x - min.x) as usize
    }

    fn get(&self, pos: Pos) -> &[u64] {
        &self.words[self.index(pos) * self.length..][..self.length]
    }

    fn keep_only(&mut self, pos: Pos, pattern: usize) {
        let only = (0..self.length).map(|word| u64::from(word == pattern / 64) << (pattern % 64));
        self.narrow(pos, only);
    }

    /// Drops the options that are not `allowed`. Returns whether any is left.
    #[inline]
    fn narrow(&mut self, pos: Pos, allowed: impl Iterator<Item = u64>) -> bool {
        let cell = self.index(pos);
        let start = cell * self.length;
        let before = self.trail.len();
        let mut left = 0;
        for ((index, word), allowed) in (start..).zip(&mut self.words[start..start + self.length]).zip(allowed) {
            if *word & !allowed != 0 {
                self.trail.push((index, *word));
                *word &= allowed;
            }
            left |= *word;
        }
        if self.trail.len() > before && !self.is_pending[cell] {
            self.is_pending[cell] = true;
            self.pending.push_back(pos);
        }
        left != 0
    }

    fn give_up(&mut self) -> Contradiction {
        while self.next_pending().is_some() {}
        Contradiction
    }

    fn next_pending(&mut self) -> Option<Pos> {
        let pos = self.pending.pop_front()?;
        let cell = self.index(pos);
        self.is_pending[cell] = false;
        Some(pos)
    }
}
