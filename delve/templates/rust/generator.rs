use delve_framework::generate::{Tunnel, ellipse};
use delve_framework::prelude::*;

struct MyLevels {
    chambers: i32,
}

impl DungeonGenerator for MyLevels {
    /// `level` starts as solid wall. The host keeps its border, places the stairs and refuses a disconnected level.
    /// Take every random number from `rng`, so that a seed always gives the same level.
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        level.require(Size::new(20, 10))?;
        for _ in 0..self.chambers {
            let size = Size::new(rng.range(6..=14), rng.range(4..=7));
            // The top left corners at which a chamber of this size fits.
            let corners = Rect { max: level.interior().max - Pos::new(size.width, size.height), ..level.interior() };
            level.fill(ellipse(Rect::new(rng.pos_in(corners), size)), Role::Floor);
        }
        // The other carving tools are methods of `Blueprint` too.
        level.join_regions(Tunnel::Winding, rng);
        Ok(())
    }
}

export_plugin!(
    Plugin::generator("@name@", "My own levels", |setup| Ok(MyLevels { chambers: setup.int("chambers") }))
        .param(Param::int("chambers", "How many chambers to carve", 10, 1..=1000))
);

#[test]
fn every_level_is_valid() {
    use delve_framework::generate::{LevelSeed, build};
    for seed in 0..200 {
        let level = build(&mut MyLevels { chambers: 10 }, Size::new(80, 20), LevelSeed::new(seed, 1));
        assert_eq!(level.err(), None, "seed {seed}");
    }
}
