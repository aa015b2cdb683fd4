//! Where a level can be walked, and the measures that need no more than that.

use std::hash::{DefaultHasher, Hash, Hasher};

use delve_framework::generate::Layout;
use delve_framework::grid::{Grid, Size};

/// The cells that can be walked, by their index in reading order. They are connected by orthogonal steps, and none is
/// on the border, so each has all its neighbours.
#[derive(Debug)]
pub struct FloorPlan {
    pub is_open: Grid<bool>,
    pub open_cells: Vec<usize>,
}

impl FloorPlan {
    /// The plan of a level that was made for the default request.
    pub fn of(level: &Layout) -> Self {
        let is_open = if level.terrains().is_empty() {
            level.roles.map(|role| role.is_open())
        } else {
            Grid::from_fn(level.roles.size(), |pos| level.is_walkable(pos))
        };
        let open_cells = (0..is_open.size().area()).filter(|&cell| is_open.values()[cell]).collect();
        Self { is_open, open_cells }
    }

    pub fn size(&self) -> Size {
        self.is_open.size()
    }

    /// The four cells beside an open one.
    #[inline]
    pub fn sides(&self, cell: usize) -> [usize; 4] {
        let width = self.size().width as usize;
        [cell + 1, cell - 1, cell + width, cell - width]
    }

    /// How many of them are open.
    #[inline]
    pub fn exits(&self, cell: usize) -> usize {
        self.sides(cell).into_iter().map(|side| usize::from(self.is_open.values()[side])).sum()
    }

    pub fn dead_ends(&self) -> usize {
        self.open_cells.iter().filter(|&&cell| self.exits(cell) == 1).count()
    }

    /// The obstacles that can be walked round, lone pillars excepted. By Euler's formula, a connected level has
    /// `1 - cells + sides shared - squares of four` holes.
    pub fn loops(&self) -> usize {
        let is_open = self.is_open.values();
        let width = self.size().width as usize;
        let mut count = 1;
        for &cell in &self.open_cells {
            let east = is_open[cell + 1];
            let south = is_open[cell + width];
            let south_east = cell + width + 1;
            count += i32::from(east) + i32::from(south) - 1;
            // A lone pillar at the south-east fills its hole as an open cell there would.
            if east && south && (is_open[south_east] || self.is_ringed(south_east)) {
                count -= 1;
            }
        }
        count as usize
    }

    fn is_ringed(&self, cell: usize) -> bool {
        self.size().pos(cell).neighbours().into_iter().all(|near| self.is_open.get(near) == Some(&true))
    }

    /// Equal for equal plans.
    pub fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.size().width.hash(&mut hasher);
        self.open_cells.hash(&mut hasher);
        hasher.finish()
    }
}
