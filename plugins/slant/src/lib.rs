//! Dungeons of sheared rooms and diagonal corridors.
//!
//! ```text
//!     ........     ...
//!    ........     .. ..    ......
//!   .........+.....   ...+........
//!  ........                  ......
//! ```
//!
//! A corridor climbs like a staircase, so that it can also be walked without diagonal steps.

use delve_framework::generate::{Decor, Exit, polygon};
use delve_framework::prelude::*;

struct Slant {
    /// Which way rooms lean: 1 as `/` does and -1 as `\` does. Each room takes one of the two.
    leans: [i32; 2],
    loops: i32,
    decor: Decor,
}

impl DungeonGenerator for Slant {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        level.require(Blueprint::SMALLEST)?;
        let rooms = self.scatter(level, rng);
        let centres: Vec<_> = rooms.iter().map(|room| room.centre()).collect();
        level.link_rooms(&centres, self.loops, rng, corridors);
        self.decor.furnish(level, &rooms, rng);
        Ok(())
    }
}

impl Slant {
    /// Carves parallelograms wherever they land in solid rock, and returns the box round each.
    fn scatter(&self, level: &mut Blueprint, rng: &mut Rng) -> Vec<Rect> {
        let mut rooms = Vec::new();
        for _ in 0..level.size().area() / 3 {
            let length = rng.range(8..=13);
            let height = rng.range(4..=5);
            let bounds = rng.rect_in(level.interior(), Size::new(length + height - 1, height));
            let lean = self.leans[rng.below(2) as usize];
            let top_left = bounds.min + Pos::new(lean.max(0) * (height - 1), 0);
            let row_start = |row: i32| top_left + Pos::new(-lean * row, row);
            // A room needs 6 columns of rock on each side, and 3 rows above and below.
            let is_clear =
                |row| level.is_all(Rect::new(row_start(row) - Pos::new(6, 0), Size::new(length + 12, 1)), Role::Wall);
            if (-3..height + 3).all(is_clear) {
                let bottom_left = row_start(height - 1);
                let along = Pos::new(length - 1, 0);
                level.fill(polygon(&[top_left, top_left + along, bottom_left + along, bottom_left]), Role::Floor);
                rooms.push(bounds);
            }
        }
        rooms
    }
}

/// The ways between two porches that run on diagonals: a V either way up, or one slope in the middle.
fn corridors(Exit { porch: from, .. }: Exit, Exit { porch: to, .. }: Exit) -> [Vec<Pos>; 3] {
    let gap = to - from;
    // The gap is so many steps along `\` and so many along `/`.
    let falling = (gap.x + gap.y) / 2;
    let rising = (gap.x - gap.y) / 2;
    let slope = gap.signum() * gap.x.abs().min(gap.y.abs());
    let foot = from + Pos::new((gap.x - slope.x) / 2, (gap.y - slope.y) / 2);
    [
        vec![from, from + Pos::new(falling, falling), to],
        vec![from, from + Pos::new(rising, -rising), to],
        vec![from, foot, foot + slope, to],
    ]
}

fn plugin() -> Plugin {
    let plugin = Plugin::generator("slant", "Sheared rooms joined by diagonal corridors", |setup| {
        let leans = match setup.text("lean") {
            "left" => [-1, -1],
            "right" => [1, 1],
            _ => [-1, 1],
        };
        Ok(Slant { leans, loops: setup.int("loops"), decor: Decor::from_setup(setup) })
    })
    .param(Param::choice("lean", "Which way the rooms lean", &["both", "left", "right"]))
    .param(Param::int("loops", "Percentage of the possible loops that are dug", 50, 0..=100));
    Decor::default().declare(plugin)
}

export_plugin!(plugin());
