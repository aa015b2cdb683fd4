//! Sight algorithms with planted faults.

use delve_framework::plugin::{Fault, Registry};
use delve_framework::prelude::*;

struct Rule(fn(&Sight, Pos, Pos) -> bool);

impl LosAlgorithm for Rule {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0(sight, from, to)
    }
}

/// Symmetric, isotropic and tight.
fn sound(sight: &Sight, from: Pos, to: Pos) -> bool {
    let clear = |a, b| line(a, b).all(|pos| pos == from || pos == to || !sight.blocks(pos));
    clear(from, to) || clear(to, from)
}

pub const MARKUP: &str = "<script>alert(1)</script>\x1b[31m";

/// The bundled plugins, with `sound`, `one-way`, `leaking`, `octant` and `crashing`.
pub fn registry() -> Registry {
    let plugin = |name, rule| {
        Plugin::los(name, MARKUP, move |_| Ok(Rule(rule))).param(Param::text("note", "", "")).claims([
            Property::Symmetric,
            Property::NoLeaks,
            Property::Isotropic,
        ])
    };
    let mut registry = delve::bundled::registry();
    registry.bundle([
        plugin("sound", sound),
        plugin("one-way", |sight, from, to| sound(sight, from, to) && to - from != Pos::new(3, 0)),
        plugin("leaking", |sight, from, to| sound(sight, from, to) || from.distance_squared(to) == 9),
        plugin("octant", |sight, from, to| {
            let step = (to - from) * (to.x - from.x).signum();
            sound(sight, from, to) && !(0 < step.y && step.y < step.x && step.x > 4)
        }),
        plugin("crashing", |sight, _, _| {
            sight.fail(Fault::new("crashing", MARKUP));
            false
        }),
    ]);
    registry
}
