//! The coarse grid: where each plot lies on the level.
//!
//! A wall of one cell parts every two plots, and only a link breaks it, so no step leads round a lock. Each column has
//! its own breaks between rows, to hide the grid.
//!
//! ```text
//! .....#.......#.....
//! .....#.......#.....
//! .....#.......######
//! ######.......#.....
//! .....#########.....
//! ```

use delve_framework::prelude::*;

/// The least distance between the walls on either side of a plot.
const LEAST_PITCH: Size = Size::new(6, 4);

#[derive(Debug)]
pub struct Plots {
    /// The x of each wall between columns, and of those at both ends.
    columns: Vec<i32>,
    /// For each column, the y of each wall between its rows, and of those at both ends.
    rows: Vec<Vec<i32>>,
}

impl Plots {
    /// At least 3×2 plots on an interior of at least 18×8. Plots in one row always have a row of cells in common.
    pub fn new(interior: Rect, rng: &mut Rng) -> Self {
        let Rect { min, max } = interior.grown(1);
        let Pos { x: width, y: height } = max - min;
        let across = (width / rng.range(10..=12)).max(3);
        // A low level may have lower plots, to leave more rows for cycles within cycles.
        let fewest_rows = (height / 6).max((height / 4).min(3));
        let most_rows = (height * 2 / 9).min(4).max(fewest_rows);
        let down = if rng.one_in(3) { most_rows } else { fewest_rows };
        let columns = walls(min.x, max.x, across, LEAST_PITCH.width, 2, rng);
        let rows = (0..across).map(|_| walls(min.y, max.y, down, LEAST_PITCH.height, 1, rng)).collect();
        Self { columns, rows }
    }

    /// How many plots there are across and down.
    pub fn size(&self) -> Size {
        Size::new(self.rows.len() as i32, self.rows[0].len() as i32 - 1)
    }

    pub fn cells(&self, plot: Pos) -> Rect {
        let column = plot.x as usize;
        let row = plot.y as usize;
        let min = Pos::new(self.columns[column], self.rows[column][row]);
        let max = Pos::new(self.columns[column + 1], self.rows[column][row + 1]);
        Rect { min, max }.grown(-1)
    }

    /// The greatest box that runs through two plots that are side by side, and the wall between them.
    pub fn joined(&self, a: Pos, b: Pos) -> Rect {
        let first = self.cells(a.min(b));
        let second = self.cells(a.max(b));
        let mut both = Rect { min: first.min, max: second.max };
        if a.y == b.y {
            both.min.y = first.min.y.max(second.min.y);
            both.max.y = first.max.y.min(second.max.y);
        }
        both
    }
}

/// The walls round `count` plots from `first` to `last`: `least` or more apart, and within `play` of even spacing.
fn walls(first: i32, last: i32, count: i32, least: i32, play: i32, rng: &mut Rng) -> Vec<i32> {
    let mut walls = vec![first];
    let mut wall = first;
    for done in 1..count {
        let even = first + (last - first) * done / count;
        let lowest = (even - play).max(wall + least);
        let highest = (even + play).min(last - least * (count - done));
        wall = rng.range(lowest..=highest);
        walls.push(wall);
    }
    walls.push(last);
    walls
}
