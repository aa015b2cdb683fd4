//! The `caves` generator.

use delve_framework::generate::{Decor, IntParam, Tunnel, ellipse};
use delve_framework::prelude::*;

/// A cave of fewer cells is not worth a tunnel.
const LEAST_CAVE: usize = 12;
/// A shortcut must save a walk of more steps than this.
const DETOUR: usize = 40;

const FILL: IntParam = IntParam::new("fill", "Percentage of rock before smoothing", 20..=60);
const STEPS: IntParam = IntParam::new("steps", "Rounds of smoothing", 0..=12);
const LOOPS: IntParam = IntParam::new("loops", "How hard shortcuts are looked for", 0..=100);

/// Caves from a cellular automaton: random rock is smoothed by the vote of each cell's neighbours, the smallest
/// pockets are filled in, and the rest are joined.
///
/// ```text
/// #.#..##.#      ###..####
/// .#...#.##      ##....###
/// #..#...#.  ->  #.......#
/// ##..#.#.#      ##....###
/// ```
///
/// Each field is the parameter of the same name, and `delve list` shows its default and range. A value out of range
/// gives [`GenerateError::OutOfRange`].
///
/// ```
/// use delve_classic::Caves;
/// use delve_framework::generate::{LevelSeed, build};
/// use delve_framework::prelude::*;
///
/// let mut caves = Caves { fill: 45, ..Caves::default() };
/// let level = build(&mut caves, Size::new(80, 20), LevelSeed::new(7, 1))?;
/// println!("{level}");
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caves {
    /// Percentage of rock before smoothing.
    pub fill: i32,
    /// Rounds of smoothing.
    pub steps: i32,
    /// How hard shortcuts are looked for.
    pub loops: i32,
    /// How richly the level is furnished.
    pub decor: Decor,
}

impl Default for Caves {
    fn default() -> Self {
        Self { fill: 48, steps: 3, loops: 30, decor: Decor { doors: 0, pillars: 30, vaults: 30, water: 18, grass: 28 } }
    }
}

impl DungeonGenerator for Caves {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        FILL.check(self.fill)?;
        STEPS.check(self.steps)?;
        LOOPS.check(self.loops)?;
        self.decor.check()?;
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
            level.step("grotto");
        }
        level.join_regions(Tunnel::Winding, rng);
        level.add_loops(self.loops, DETOUR, rng);
        self.decor.furnish_anywhere(level, rng);
        Ok(())
    }
}

pub fn plugin() -> Plugin {
    let usual = Caves::default();
    let plugin = Plugin::generator("caves", "Natural caverns from a cellular automaton", |setup| {
        Ok(Caves {
            fill: setup.int(FILL.name),
            steps: setup.int(STEPS.name),
            loops: setup.int(LOOPS.name),
            decor: Decor::from_setup(setup),
        })
    })
    .param(FILL.with_default(usual.fill))
    .param(STEPS.with_default(usual.steps))
    .param(LOOPS.with_default(usual.loops));
    usual.decor.declare(plugin)
}
