//! Cells that lie too far apart for one window.

use std::collections::{BTreeMap, btree_map};
use std::ops::Bound::{Excluded, Unbounded};

use crate::grid::Pos;

/// Words of 64 cells, each under its first cell, whose `x` is a multiple of 64. None is zero.
#[derive(Clone, Debug, Default)]
pub(super) struct Sparse(BTreeMap<Pos, u64>);

/// The first cell of the word that has `pos`, and of the next word unless the world ends there.
fn words_from(pos: Pos) -> [Option<Pos>; 2] {
    let left = pos.x & !63;
    [Some(left), left.checked_add(64)].map(|x| Some(Pos::new(x?, pos.y)))
}

impl Sparse {
    pub fn mark_strip(&mut self, start: Pos, rows: &[u64]) {
        for (y, &bits) in (start.y..=i32::MAX).zip(rows) {
            let shifted = u128::from(bits) << (start.x & 63);
            let halves = [shifted as u64, (shifted >> 64) as u64];
            for (word, bits) in words_from(Pos::new(start.x, y)).into_iter().zip(halves) {
                if let Some(word) = word
                    && bits != 0
                {
                    *self.0.entry(word).or_default() |= bits;
                }
            }
        }
    }

    /// The 64 cells from `start` rightward.
    pub fn bits(&self, start: Pos) -> u64 {
        let [low, high] = words_from(start).map(|word| word.and_then(|word| self.0.get(&word).copied()).unwrap_or(0));
        ((u128::from(high) << 64 | u128::from(low)) >> (start.x & 63)) as u64
    }

    pub fn retain_bits(&mut self, mut mask: impl FnMut(Pos, u64) -> u64) {
        self.0.retain(|&start, bits| {
            *bits &= mask(start, *bits);
            *bits != 0
        });
    }

    /// The words, in reading order.
    pub fn words(&self) -> btree_map::Iter<'_, Pos, u64> {
        self.0.iter()
    }

    /// The first word that starts after `start` in reading order, or the first of all.
    #[cold]
    pub fn word_after(&self, start: Option<Pos>) -> Option<(Pos, u64)> {
        let from = start.map_or(Unbounded, Excluded);
        self.0.range((from, Unbounded)).next().map(|(&start, &bits)| (start, bits))
    }
}
