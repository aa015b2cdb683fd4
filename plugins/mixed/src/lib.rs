//! A compound generator that changes style with depth.

use delve_framework::prelude::*;

struct Mixed {
    /// From the top down. The last goes on for ever.
    styles: [Box<dyn DungeonGenerator>; 3],
    floors_each: u32,
}

impl DungeonGenerator for Mixed {
    fn generate(&mut self, level: &mut Blueprint, depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        let band = (depth.saturating_sub(1) / self.floors_each) as usize;
        let last = self.styles.len() - 1;
        self.styles[band.min(last)].generate(level, depth, rng)
    }
}

export_plugin!(
    Plugin::generator("mixed", "One style near the top, another below it and a third in the deep", |setup| {
        let styles = [setup.generator("top")?, setup.generator("middle")?, setup.generator("deep")?];
        Ok(Mixed { styles, floors_each: setup.int("floors") as u32 })
    })
    .param(Param::generator("top", "Makes the first floors", "rooms"))
    .param(Param::generator("middle", "Makes the floors below those", "accretion"))
    .param(Param::generator("deep", "Makes all the rest", "caves"))
    .param(Param::int("floors", "Floors in each of the first two styles", 4, 1..=1000))
);
