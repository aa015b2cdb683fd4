//! Caves from a cellular automaton: random rock is smoothed by the vote of each cell's neighbours, the smallest
//! pockets are filled in, and the rest are joined.
//!
//! ```text
//! #.#..##.#      ###..####
//! .#...#.##      ##....###
//! #..#...#.  ->  #.......#
//! ##..#.#.#      ##....###
//! ```

use delve_framework::generate::{Decor, Tunnel, ellipse};
use delve_framework::prelude::*;

/// A cave of fewer cells is not worth a tunnel.
const LEAST_CAVE: usize = 12;
/// A shortcut must save a walk of more steps than this.
const DETOUR: usize = 40;

struct Caves {
    fill: i32,
    steps: i32,
    loops: i32,
    decor: Decor,
}

impl DungeonGenerator for Caves {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        level.require(Blueprint::SMALLEST)?;
        level.noise(self.fill, rng);
        for _ in 0..self.steps {
            level.cellular_step(|wall, around| around + u8::from(wall) >= 5);
        }
        level.fill_pockets(LEAST_CAVE);
        // The vote can close a small level altogether, so there is always a grotto near each end.
        let interior = level.interior();
        let grotto = Size::new(7, 4);
        let end = Size::new(interior.size().width / 6 + grotto.width, interior.size().height);
        for corner in [interior.min, Pos::new(interior.max.x + 1 - end.width, interior.min.y)] {
            level.dig(ellipse(rng.rect_in(Rect::new(corner, end), grotto)));
        }
        level.join_regions(Tunnel::Winding, rng);
        level.add_loops(self.loops, DETOUR, rng);
        self.decor.furnish_anywhere(level, rng);
        Ok(())
    }
}

pub fn plugin() -> Plugin {
    let plugin = Plugin::generator("caves", "Natural caverns from a cellular automaton", |setup| {
        Ok(Caves {
            fill: setup.int("fill"),
            steps: setup.int("steps"),
            loops: setup.int("loops"),
            decor: Decor::from_setup(setup),
        })
    })
    .param(Param::int("fill", "Percentage of rock before smoothing", 48, 20..=60))
    .param(Param::int("steps", "Rounds of smoothing", 3, 0..=12))
    .param(Param::int("loops", "How hard shortcuts are looked for", 30, 0..=100));
    Decor { doors: 0, pillars: 30, vaults: 30, water: 18, grass: 28 }.declare(plugin)
}
