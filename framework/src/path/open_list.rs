//! The queue of A* and of jump point search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::movement::Units;
use crate::grid::Pos;

/// The cells that wait to be expanded, lowest estimate first.
///
/// An entry is packed into one number, so that two compare without a branch. From the highest bits down:
///
/// ```text
///   estimate: 64 | tie-break: 32 | y: 16 | x: 16
/// ```
#[derive(Clone, Debug, Default)]
pub(super) struct OpenList(BinaryHeap<Reverse<u128>>);

impl OpenList {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds a cell with the estimated cost of a whole path through it. Among equals, a lower `tie_break` goes first.
    #[inline]
    pub fn push(&mut self, estimate: Units, tie_break: u32, pos: Pos) {
        let low_half = u64::from(tie_break) << 32 | (pos.y as u64) << 16 | pos.x as u64;
        self.0.push(Reverse(u128::from(estimate) << 64 | u128::from(low_half)));
    }

    /// Takes out the first cell, with its estimate.
    #[inline]
    pub fn pop(&mut self) -> Option<(Units, Pos)> {
        let Reverse(entry) = self.0.pop()?;
        let estimate = (entry >> 64) as Units;
        let y = (entry >> 16) as u16;
        let x = entry as u16;
        Some((estimate, Pos::new(x.into(), y.into())))
    }
}
