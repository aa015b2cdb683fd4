//! Noise, and the cellular automaton that turns it into caves.
//!
//! # A worked example
//!
//! A step needs the number of walls in the 3×3 block round each cell. Neighbouring blocks share two columns, so for each
//! row the columns are summed once, and a block is the sum of three of those. This is row 1 of a small level, under the
//! rule that a block with five walls or more makes a wall:
//!
//! ```text
//! row 0      # # # # #
//! row 1      # . # . #
//! row 2      # . . . #
//! columns    3 1 2 1 3
//! blocks       6 4 6
//! new row 1  # # . # #
//! ```
//!
//! ```
//! use delve_framework::prelude::*;
//!
//! let mut level = Blueprint::new(Size::new(5, 4));
//! level.stamp(&".#.\n...".parse()?, Pos::new(1, 1));
//! level.cellular_step(|wall, around| around + u8::from(wall) >= 5);
//! assert_eq!(level.to_string().lines().nth(1), Some("##.##"));
//! # Ok::<(), GenerateError>(())
//! ```

use super::{Blueprint, Role};
use crate::Rng;
use crate::grid::{Grid, Pos};

impl Blueprint {
    /// Makes each interior cell wall with a chance of `wall_percent` in a hundred, and floor otherwise.
    pub fn noise(&mut self, wall_percent: i32, rng: &mut Rng) {
        self.begin("noise");
        for row in self.spans(self.interior()) {
            for cell in &mut self.roles.values_mut()[row] {
                *cell = if rng.percent(wall_percent) { Role::Wall } else { Role::Floor };
            }
        }
        self.terrain.cells.values_mut().fill(0);
    }

    /// One step of a cellular automaton, for all cells at once. `rule` is told whether a cell is wall and how many of
    /// its eight neighbours are, and says whether it will be wall.
    ///
    /// `|wall, around| around + u8::from(wall) >= 5` smooths noise into caves.
    pub fn cellular_step(&mut self, rule: impl Fn(bool, u8) -> bool) {
        self.begin("smooth");
        if self.has_border() {
            step_within_border(&mut self.roles, rule);
        } else {
            let shift = Pos::new(1, 1);
            let mut bordered = Grid::from_fn(self.size().rect().grown(1).size(), |pos| self.get(pos - shift));
            step_within_border(&mut bordered, rule);
            self.roles = Grid::from_fn(self.size(), |pos| bordered[pos + shift]);
        }
        self.drop_stale_terrain();
    }
}

fn step_within_border(roles: &mut Grid<Role>, rule: impl Fn(bool, u8) -> bool) {
    let width = roles.size().width as usize;
    // The level as it was before the step, with 1 for a wall.
    let walls = roles.map(|role| u8::from(!role.is_open()));
    let old_rows: Vec<_> = walls.rows().collect();
    let new_rows = roles.values_mut().chunks_mut(width.max(1)).skip(1);
    let mut column_sums = vec![0; width];
    for (three_rows, new_row) in old_rows.windows(3).zip(new_rows) {
        let columns = three_rows[0].iter().zip(three_rows[1]).zip(three_rows[2]);
        for (sum, ((above, middle), below)) in column_sums.iter_mut().zip(columns) {
            *sum = above + middle + below;
        }
        for (cell, block) in new_row[1..].iter_mut().zip(column_sums.windows(3)) {
            let is_wall = !cell.is_open();
            let walls_around = block[0] + block[1] + block[2] - u8::from(is_wall);
            // A cell that stays open keeps its role.
            let if_open = if is_wall { Role::Floor } else { *cell };
            *cell = if rule(is_wall, walls_around) { Role::Wall } else { if_open };
        }
    }
}
