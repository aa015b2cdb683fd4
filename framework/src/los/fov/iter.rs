//! Going through a view: by cells, by words, or by strips of words.

use std::iter::FusedIterator;
use std::slice;

use super::Fov;
use crate::grid::{Pos, ones};

impl Fov {
    /// The cells seen, in reading order.
    #[inline]
    pub fn iter(&self) -> Cells<'_> {
        Cells { start: Pos::ZERO, bits: 0, rest: Chunks::of(self) }
    }

    /// The view in pieces that [`mark_bits`](Self::mark_bits) takes, in reading order.
    #[inline]
    pub fn chunks(&self) -> impl Iterator<Item = (Pos, u64)> {
        Chunks::of(self)
    }

    /// The view in pieces that [`mark_strip`](Self::mark_strip) takes. Those of one viewer come from left to right.
    #[inline]
    pub fn strips(&self) -> impl Iterator<Item = (Pos, &[u64])> {
        let sparse = self.sparse.iter().flat_map(|sparse| sparse.words());
        self.window_strips().chain(sparse.map(|(&start, bits)| (start, slice::from_ref(bits))))
    }

    /// [`strips`](Self::strips), for a view that is known not to be sparse.
    #[inline]
    pub(crate) fn window_strips(&self) -> impl Iterator<Item = (Pos, &[u64])> {
        self.marked_strips().map(|(start, indices)| (start, &self.words[indices]))
    }

    /// The number of cells seen.
    #[must_use]
    pub fn count(&self) -> usize {
        let count = |bits: &u64| bits.count_ones() as usize;
        match &self.sparse {
            None => self.window_strips().flat_map(|(_, rows)| rows).map(count).sum(),
            Some(sparse) => sparse.words().map(|(_, bits)| count(bits)).sum(),
        }
    }

    /// Whether no cell is seen.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

/// The words of a view, each with its first cell, in reading order.
#[derive(Clone, Debug)]
struct Chunks<'a> {
    view: &'a Fov,
    /// The strip and the row of the window's next word.
    word: Pos,
    /// The last word given of a sparse view.
    last_sparse: Option<Pos>,
}

impl<'a> Chunks<'a> {
    #[inline]
    fn of(view: &'a Fov) -> Self {
        Self { view, word: Pos::new(view.marked.min.x >> 6, view.marked.min.y), last_sparse: None }
    }
}

impl Iterator for Chunks<'_> {
    type Item = (Pos, u64);

    #[inline]
    fn next(&mut self) -> Option<(Pos, u64)> {
        let Self { view, word, .. } = *self;
        if word.y > view.marked.max.y {
            let (start, bits) = view.sparse.as_ref()?.word_after(self.last_sparse)?;
            self.last_sparse = Some(start);
            return Some((start, bits));
        }
        self.word = if word.x < view.marked.max.x >> 6 {
            Pos::new(word.x + 1, word.y)
        } else {
            Pos::new(view.marked.min.x >> 6, word.y + 1)
        };
        Some((view.window.min + Pos::new(word.x * 64, word.y), view.words[view.index(word)]))
    }
}

/// The cells of a [`Fov`], in reading order.
#[derive(Clone, Debug)]
#[must_use]
pub struct Cells<'a> {
    /// The first cell of the present word.
    start: Pos,
    /// What is left of that word.
    bits: u64,
    rest: Chunks<'a>,
}

impl Iterator for Cells<'_> {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        while self.bits == 0 {
            (self.start, self.bits) = self.rest.next()?;
        }
        let bit = self.bits.trailing_zeros() as i32;
        // This clears the lowest set bit.
        self.bits &= self.bits - 1;
        Some(self.start + Pos::new(bit, 0))
    }

    /// Exact, so that collecting the cells allocates once.
    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let later: usize = self.rest.clone().map(|(_, bits)| bits.count_ones() as usize).sum();
        let count = self.bits.count_ones() as usize + later;
        (count, Some(count))
    }

    #[inline]
    fn fold<B, F: FnMut(B, Pos) -> B>(self, init: B, mut step: F) -> B {
        let mut word = |so_far, (start, bits)| ones(bits).map(|bit| start + Pos::new(bit, 0)).fold(so_far, &mut step);
        let so_far = word(init, (self.start, self.bits));
        self.rest.fold(so_far, word)
    }
}

impl FusedIterator for Cells<'_> {}

impl<'a> IntoIterator for &'a Fov {
    type Item = Pos;
    type IntoIter = Cells<'a>;

    #[inline]
    fn into_iter(self) -> Cells<'a> {
        self.iter()
    }
}
