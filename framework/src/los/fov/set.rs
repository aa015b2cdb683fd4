//! Views as sets: comparing, uniting, intersecting and collecting them, whatever their windows.

use std::mem;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::Fov;
use crate::grid::{Pos, Rect, Size};

/// A widened window may have this many cells, and 8 more for each cell seen. Past that it would be nearly all empty.
const FREE_AREA: usize = 512 * 512;

impl Fov {
    /// Whether `other` has every cell of this view.
    #[must_use]
    pub fn is_subset(&self, other: &Self) -> bool {
        self.chunks().all(|(start, bits)| bits & !other.bits(start) == 0)
    }

    /// The 64 cells from `start` rightward, with `start` in the lowest bit.
    fn bits(&self, start: Pos) -> u64 {
        if let Some(sparse) = &self.sparse {
            return sparse.bits(start);
        }
        let Rect { min, max } = self.window;
        if !(min.y..=max.y).contains(&start.y) {
            return 0;
        }
        let x = i64::from(start.x) - i64::from(min.x);
        let strips = 0..=(i64::from(max.x) - i64::from(min.x)) >> 6;
        let word = |strip: i64| {
            if strips.contains(&strip) { self.words[self.index(Pos::new(strip as i32, start.y - min.y))] } else { 0 }
        };
        ((u128::from(word((x >> 6) + 1)) << 64 | u128::from(word(x >> 6))) >> (x & 63)) as u64
    }

    /// Adds words of cells, wherever they are. No set bit may lie past the greatest `x`.
    pub(super) fn add_chunks(&mut self, chunks: &[(Pos, u64)]) {
        let span = |&(start, bits): &(Pos, u64)| {
            let last = bits.checked_ilog2()? as i32;
            Some(Rect { min: start, max: start + Pos::new(last, 0) })
        };
        if let Some(cells) = chunks.iter().filter_map(span).reduce(hull) {
            self.make_room(cells, || chunks.iter().map(|(_, bits)| bits.count_ones() as usize).sum());
        }
        for &(start, bits) in chunks {
            self.mark_bits(start, bits);
        }
    }

    /// Sees to it that no mark in `cells` will be dropped. `count` says how many are to come.
    fn make_room(&mut self, cells: Rect, count: impl FnOnce() -> usize) {
        let window = if self.window.is_empty() { cells } else { hull(self.window, cells) };
        if window == self.window {
            return;
        }
        let old = mem::take(self);
        let longest_side = window.min.x.abs_diff(window.max.x).max(window.min.y.abs_diff(window.max.y));
        if longest_side < Size::MAX_SIDE as u32 && window.size().area() <= FREE_AREA + 8 * (old.count() + count()) {
            self.reset(window);
        } else {
            self.window = Rect::ENDLESS;
            self.sparse = Some(Box::default());
        }
        self.mark_all(&old);
    }

    /// Moves the view to `window`, and drops the cells outside it.
    #[cold]
    pub(crate) fn confine(&mut self, window: Rect) {
        let old = mem::take(self);
        self.reset(window);
        self.mark_all(&old);
    }

    fn mark_all(&mut self, other: &Self) {
        for (start, rows) in other.strips() {
            self.mark_strip(start, rows);
        }
    }
}

/// The smallest box round both.
fn hull(a: Rect, b: Rect) -> Rect {
    Rect { min: Rect::spanning(a.min, b.min).min, max: Rect::spanning(a.max, b.max).max }
}

impl PartialEq for Fov {
    fn eq(&self, other: &Self) -> bool {
        self.is_subset(other) && other.is_subset(self)
    }
}

impl Eq for Fov {}

/// Adds the cells of `other`. It allocates nothing if they are in this view's window, as all those of a map are after
/// `reset(size.rect())`.
impl BitOrAssign<&Fov> for Fov {
    fn bitor_assign(&mut self, other: &Fov) {
        if other.sparse.is_some() {
            self.add_chunks(&Vec::from_iter(other.chunks()));
        } else if !other.marked.is_empty() {
            self.make_room(other.bounds(), || other.count());
            self.mark_all(other);
        }
    }
}

/// Keeps only the cells that `other` has too.
impl BitAndAssign<&Fov> for Fov {
    fn bitand_assign(&mut self, other: &Fov) {
        self.retain_bits(|start, _| other.bits(start));
    }
}

/// Removes the cells of `other`.
impl SubAssign<&Fov> for Fov {
    fn sub_assign(&mut self, other: &Fov) {
        self.retain_bits(|start, _| !other.bits(start));
    }
}

/// The cells in either view.
impl BitOr for &Fov {
    type Output = Fov;
    fn bitor(self, other: Self) -> Fov {
        let mut union = self.clone();
        union |= other;
        union
    }
}

/// The cells in both views.
impl BitAnd for &Fov {
    type Output = Fov;
    fn bitand(self, other: Self) -> Fov {
        let mut intersection = self.clone();
        intersection &= other;
        intersection
    }
}

/// The cells in the first view and not in the second.
impl Sub for &Fov {
    type Output = Fov;
    fn sub(self, other: Self) -> Fov {
        let mut difference = self.clone();
        difference -= other;
        difference
    }
}

impl Extend<Pos> for Fov {
    fn extend<I: IntoIterator<Item = Pos>>(&mut self, cells: I) {
        self.add_chunks(&Vec::from_iter(cells.into_iter().map(|pos| (pos, 1))));
    }
}

impl FromIterator<Pos> for Fov {
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        let mut view = Self::default();
        view.extend(cells);
        view
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Rng;

    /// Some patches of cells, near each other or at the ends of the world, as a view and as a plain set.
    pub fn scattered(rng: &mut Rng) -> (Fov, BTreeSet<Pos>) {
        let patch = Size::new(150, 4);
        let last = Pos::new(i32::MAX - 149, i32::MAX - 3);
        let near = [Pos::new(-70, -2), Pos::new(-3, 0), Pos::new(64, 1)];
        let far = [Pos::new(1_000_000, 0), Pos::new(i32::MIN, i32::MIN), last];
        let mut view = Fov::default();
        let mut set = BTreeSet::new();
        for _ in 0..rng.range(0..=3) {
            let corners = if rng.one_in(3) { far } else { near };
            let corner = *rng.pick(&corners).unwrap();
            let mut part = Fov::default();
            part.reset(Rect { min: corner, max: corner + patch.rect().max });
            for offset in patch.cells().filter(|_| rng.one_in(2)) {
                part.mark(corner + offset);
                set.insert(corner + offset);
            }
            view |= &part;
        }
        (view, set)
    }

    #[track_caller]
    fn assert_same(view: &Fov, set: &BTreeSet<Pos>) {
        assert!(view.iter().eq(set.iter().copied()));
        assert_eq!(view.iter().size_hint(), (set.len(), Some(set.len())));
        assert_eq!(view.iter().skip(1).last(), set.iter().skip(1).last().copied());
        assert_eq!(view.count(), set.len());
        assert_eq!(view.is_empty(), set.is_empty());
        assert_eq!(*view, set.iter().copied().collect());
    }

    #[test]
    fn views_combine_as_sets_do_anywhere_in_the_world() {
        let mut rng = Rng::new(1, "sets", 0);
        for _ in 0..300 {
            let (a, a_set) = scattered(&mut rng);
            let (b, b_set) = scattered(&mut rng);
            assert_same(&(&a | &b), &(&a_set | &b_set));
            assert_same(&(&a & &b), &(&a_set & &b_set));
            assert_same(&(&a - &b), &(&a_set - &b_set));
            assert_eq!(a == b, a_set == b_set);
            assert!((&a & &b).is_subset(&a));
            assert_eq!(a.is_subset(&b), a_set.is_subset(&b_set));
            assert!(b_set.iter().all(|&pos| a.contains(pos) == a_set.contains(&pos)));
        }
    }

    #[test]
    fn the_space_between_far_cells_takes_no_memory() {
        for far in [4000, 1_000_000] {
            let mut view = Fov::from_iter([Pos::ZERO]);
            view |= &Fov::from_iter([Pos::new(far, far)]);
            view.mark(Pos::new(1, 0));
            assert!(view.iter().eq([Pos::ZERO, Pos::new(1, 0), Pos::new(far, far)]));
            assert!(view.words.is_empty());
            view.reset(Size::new(2, 2).rect());
            assert!(view.is_empty());
        }
    }
}
