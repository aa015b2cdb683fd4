//! The queue of Dijkstra's algorithm: cells in buckets by cost, so that few need sorting.
//!
//! A bucket spans the cost of the cheapest step. So no cell can offer a cheaper way to another in its own bucket, and
//! they may be expanded in any order. With octile moves from the corner of an open map, the buckets are waves:
//!
//! ```text
//!   costs                 buckets
//!   0     1     2         0  1  2
//!   1     1.41  2.41      1  1  2
//!   2     2.41  2.83      2  2  2
//! ```
//!
//! A step at the least price lands in one of the next two buckets, which are plain lists. Whatever lands farther on waits in a
//! heap until its bucket comes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use super::movement::Units;
use crate::grid::Pos;

/// Cells with their costs, in no order.
type Bucket = Vec<(Units, Pos)>;

/// The cells that wait to be expanded.
#[derive(Clone, Debug, Default)]
pub(super) struct BucketQueue {
    /// The range of costs in one bucket.
    width: Units,
    /// The least cost that belongs in `next`.
    next_starts_at: Units,
    next: Bucket,
    after_next: Bucket,
    /// The cells that were too costly for either bucket when they were pushed.
    overflow: BinaryHeap<Reverse<(Units, Pos)>>,
    /// The cells that the search starts from, dearest first. A flee map has too many of them for the heap.
    starts: Vec<(Units, Pos)>,
    /// An empty bucket, kept for its memory.
    spare: Bucket,
}

impl BucketQueue {
    /// Empties the queue, and adds `starts`, each at its cost. No step may cost less than `width`.
    pub fn reset(&mut self, width: Units, starts: impl IntoIterator<Item = (Units, Pos)>) {
        self.width = width;
        self.next_starts_at = 0;
        self.next.clear();
        self.after_next.clear();
        self.overflow.clear();
        self.starts.clear();
        self.starts.extend(starts);
        self.starts.sort_unstable_by_key(|&(cost, _)| Reverse(cost));
    }

    /// Adds a cell that is one step on from a cell of the bucket last popped.
    #[inline(always)]
    pub fn push(&mut self, cost: Units, pos: Pos) {
        let excess = cost - self.next_starts_at;
        if excess < self.width {
            self.next.push((cost, pos));
        } else if excess < 2 * self.width {
            self.after_next.push((cost, pos));
        } else {
            self.overflow.push(Reverse((cost, pos)));
        }
    }

    /// Takes out the cheapest bucket, unless all that is left costs more than `budget`.
    #[inline(always)]
    pub fn pop_bucket(&mut self, budget: Units) -> Option<Bucket> {
        if self.next.is_empty() && self.after_next.is_empty() {
            // Skip the empty buckets before the cheapest cell that waits elsewhere.
            let in_overflow = self.overflow.peek().map(|&Reverse((cost, _))| cost);
            let in_starts = self.starts.last().map(|&(cost, _)| cost);
            self.next_starts_at = in_overflow.into_iter().chain(in_starts).min()?;
        }
        if self.next_starts_at > budget {
            return None;
        }
        // Each bucket moves up one place.
        let empty = mem::take(&mut self.spare);
        let new_next = mem::replace(&mut self.after_next, empty);
        let mut bucket = mem::replace(&mut self.next, new_next);
        self.next_starts_at += self.width;
        while let Some(&Reverse((cost, pos))) = self.overflow.peek()
            && cost < self.next_starts_at
        {
            bucket.push((cost, pos));
            self.overflow.pop();
        }
        while let Some(start) = self.starts.pop_if(|(cost, _)| *cost < self.next_starts_at) {
            bucket.push(start);
        }
        Some(bucket)
    }

    /// Takes back a popped bucket, to use its memory again.
    pub fn recycle(&mut self, mut bucket: Bucket) {
        bucket.clear();
        self.spare = bucket;
    }
}
