use delve_framework::prelude::*;

struct MySight;

impl LosAlgorithm for MySight {
    /// Whether `to` is seen from `from`. The host handles range and bounds, and builds whole views from this.
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        line(from, to).all(|cell| cell == to || !sight.blocks(cell))
    }
}

// The claims are promises: `delve check` and the test below look for a map that breaks them.
export_plugin!(Plugin::los("@name@", "My own rule of sight", |_| Ok(MySight)).claims([Property::NoLeaks]));

#[test]
fn the_claims_hold() {
    delve_framework::lab::assert_claims(plugins());
}
