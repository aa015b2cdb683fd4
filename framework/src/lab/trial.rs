//! One map to try an algorithm on, and the choice of places to look from.

use std::collections::BTreeSet;

use super::orientation::Orientation;
use super::sparse_map::SparseMap;
use crate::Rng;
use crate::grid::{Pos, Size};
use crate::los::{Range, SightMap};

/// Which of an algorithm's two methods is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    View,
    /// A view can cost a line to each of sixteen million cells. A few single answers never do.
    HasLos,
}

/// A map, and where, how far and how to look on it.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub map: SparseMap,
    pub viewers: Vec<Pos>,
    /// The cells that `has_los` is asked about. An empty list stands for every cell.
    pub targets: Vec<Pos>,
    pub range: Range,
    pub method: Method,
}

impl Trial {
    /// Whole views at unlimited range.
    pub fn new(map: SparseMap, viewers: Vec<Pos>) -> Self {
        Self { map, viewers, targets: Vec::new(), range: Range::UNLIMITED, method: Method::View }
    }

    /// From every open cell.
    pub fn everywhere(map: SparseMap) -> Self {
        let viewers = map.to_sight_map().open_cells().collect();
        Self::new(map, viewers)
    }

    pub fn sampled(map: SparseMap, count: usize) -> Self {
        let viewers = sample(&map.to_sight_map(), count);
        Self::new(map, viewers)
    }

    /// The same with a blocking cell, such as a doorway, under the first viewer. The map must be open ground.
    pub fn in_a_doorway(mut self) -> Self {
        self.viewers.truncate(1);
        self.map.exceptions.extend(&self.viewers);
        self
    }

    pub fn turned(&self, turn: Orientation) -> Self {
        let moved = |cells: &[Pos]| cells.iter().map(|&pos| turn.pos(self.map.size, pos)).collect();
        Self { map: self.map.turned(turn), viewers: moved(&self.viewers), targets: moved(&self.targets), ..*self }
    }

    pub fn in_all_orientations(self) -> [Self; 8] {
        Orientation::ALL.map(|turn| self.turned(turn))
    }

    /// The cells that `has_los` is asked about.
    pub fn asked_cells(&self) -> impl Iterator<Item = Pos> {
        let whole_map = if self.targets.is_empty() { self.map.size } else { Size::default() };
        self.targets.iter().copied().chain(whole_map.cells())
    }
}

/// Up to `count` different open cells in a seeded order.
pub(super) fn sample(map: &SightMap, count: usize) -> Vec<Pos> {
    choose(map.open_cells(), map.open_count(), count, &mut Rng::new(1, "viewers", 0))
}

/// Up to `count` different ones of `total` cells, in a random order, without holding them all.
pub(super) fn choose(mut cells: impl Iterator<Item = Pos>, total: usize, count: usize, rng: &mut Rng) -> Vec<Pos> {
    // Floyd's algorithm: one draw for each place chosen.
    let mut places = BTreeSet::new();
    for last in total.saturating_sub(count)..total {
        if !places.insert(rng.below(last as u32 + 1) as usize) {
            places.insert(last);
        }
    }
    let mut passed = 0;
    let mut chosen = Vec::new();
    for place in places {
        chosen.extend(cells.nth(place - passed));
        passed = place + 1;
    }
    rng.shuffle(&mut chosen);
    chosen
}
