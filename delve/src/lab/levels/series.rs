//! Which levels to make.

use anyhow::Result;
use delve_framework::generate::{DungeonGenerator, Layout, LevelSeed, draft};
use delve_framework::grid::{Pos, Rect, Size};
use delve_framework::plugin::{Registry, Spec};
use delve_lab::levels::build_level;

/// How far round the cell that cannot be reached a disconnected level is drawn.
const SHOWN_RADIUS: i32 = 100;

/// The levels of one floor and size, for consecutive seeds.
#[derive(Clone, Copy, Debug)]
pub struct LevelSeries {
    pub size: Size,
    pub first: LevelSeed,
    pub count: u32,
}

impl LevelSeries {
    /// The level at an index in the series. `generator` is an instance of `spec`.
    pub fn level(self, generator: &mut dyn DungeonGenerator, spec: &Spec, index: u32) -> Result<Layout> {
        build_level(generator, spec, self.size, self.seed(index))
    }

    /// The level at an index as text, though it is not valid, with `X` on the cell that cannot be reached.
    pub fn picture_of_disconnected(self, registry: &Registry, spec: &Spec, index: u32, cut_off: Pos) -> Result<String> {
        let level = draft(&mut registry.generator(spec)?, self.size, self.seed(index))?;
        let Rect { min, max } = Rect::around(cut_off, SHOWN_RADIUS).intersection(level.size().rect());
        let mut picture = format!("The refused level from {min} to {max}, with X on {cut_off}\n\n");
        for y in min.y..=max.y {
            for x in min.x..=max.x {
                let pos = Pos::new(x, y);
                picture.push(if pos == cut_off {
                    'X'
                } else {
                    level.terrain(pos).map_or(level.get(pos).symbol(), |own| own.symbol)
                });
            }
            picture.push('\n');
        }
        Ok(picture)
    }

    /// The seed of the level at an index.
    #[must_use]
    pub fn seed(self, index: u32) -> LevelSeed {
        LevelSeed { seed: self.first.seed.wrapping_add(index.into()), ..self.first }
    }
}
