//! How much the levels of one generator differ.
//!
//! Variety is the number of cells that are open in one level of a pair and not in the other, summed over all pairs,
//! divided by what that sum would be if each level's open cells were scattered at random inside its border. For one
//! pair this is 1 minus Cohen's kappa.
//!
//! No pair is visited. A cell that is open in 3 levels of 10 differs in 3 × 7 pairs, so a count for each cell is enough.

use std::collections::HashMap;

use delve_framework::grid::{Grid, Size};

use super::floor_plan::FloorPlan;
use super::sample::Sample;

/// What the figure says, in a line.
pub const MEANING: &str = "0 if all seeds give one floor plan, near 1 if plans are unrelated";

/// Floor plans laid over one another. It holds only sums of whole numbers, so their order cannot show.
#[derive(Debug)]
pub struct Overlay {
    /// For each cell, the number of levels in which it is open.
    times_open: Grid<u32>,
    levels: u128,
    /// The sum of each level's open cells, and of the squares of those.
    open: u128,
    open_squared: u128,
}

impl Default for Overlay {
    fn default() -> Self {
        Self { times_open: Grid::new(Size::default(), 0), levels: 0, open: 0, open_squared: 0 }
    }
}

impl Overlay {
    /// Plans of different sizes meet at their top left corners.
    pub fn add(&mut self, plan: &FloorPlan) {
        let old = self.times_open.size();
        let size = Size::new(old.width.max(plan.size().width), old.height.max(plan.size().height));
        if size != old {
            self.times_open = Grid::from_fn(size, |pos| self.times_open.get(pos).copied().unwrap_or(0));
        }
        let rows = self.times_open.values_mut().chunks_mut(size.width as usize);
        for (counts, row) in rows.zip(plan.is_open.rows()) {
            for (count, &is_open) in counts.iter_mut().zip(row) {
                *count += u32::from(is_open);
            }
        }
        let open = plan.open_cells.len() as u128;
        self.levels += 1;
        self.open += open;
        self.open_squared += open * open;
    }

    /// 0 if all plans are equal, and near 1 if one tells nothing of another. `None` without a pair.
    pub fn variety(&self) -> Option<f64> {
        if self.levels < 2 {
            return None;
        }
        let counts = self.times_open.values().iter().map(|&count| u128::from(count));
        let differing: u128 = counts.map(|count| count * (self.levels - count)).sum();
        if differing == 0 {
            return Some(0.0);
        }
        // By chance, a × (area - b) / area cells are open in a level that has a, and not in one that has b.
        let area = self.times_open.size().rect().grown(-1).size().area() as u128;
        let products = self.open * self.open - self.open_squared;
        let by_chance_times_area = (self.levels - 1) * self.open * area - products;
        Some((differing * area) as f64 / by_chance_times_area as f64)
    }
}

/// The levels whose floor plan an earlier seed gave too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Repeats {
    pub count: usize,
    /// The seed of the original, and that of the first repeat.
    pub first: Option<[u64; 2]>,
}

impl Repeats {
    pub fn among(samples: &[Sample]) -> Self {
        let mut repeats = Self::default();
        let mut originals = HashMap::new();
        for sample in samples {
            let original = *originals.entry(sample.digest).or_insert(sample.seed);
            if original != sample.seed {
                repeats.count += 1;
                repeats.first.get_or_insert([original, sample.seed]);
            }
        }
        repeats
    }
}
