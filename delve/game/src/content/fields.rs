//! What lies on the ground or hangs over it.

use delve_framework::los::SightMap;
use delve_framework::world;
use serde::{Deserialize, Serialize};

use super::appearance::{Appearance, appearance};

table! {
    /// A kind of field. Of several on one cell, the first here matters most.
    FieldKind: Appearance {
        Fire => appearance("fire", '^', 0xff6820, "It burns whoever stands in it, and runs through grass and webs."),
        Gas => appearance("poison gas", ':', 0xb0e020, "It chokes whoever stands in it, spreads and thins."),
        Smoke => appearance("smoke", '%', 0xb8b8c8, "Thick smoke blocks sight. Whoever is in smoke is seen only from next to it."),
        Web => appearance("web", '&', 0xe8e8e8, "Leaving it takes an extra turn. It burns."),
        Blood => appearance("blood", '.', 0xd03030, "Someone had a bad day here."),
        Ash => appearance("ash", ',', 0x787068, "It was grass once."),
    }
}

impl FieldKind {
    /// Whether standing in it hurts.
    #[must_use]
    pub fn is_harmful(self) -> bool {
        matches!(self, Self::Fire | Self::Gas)
    }
}

/// A field on a cell, which holds at most one of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub kind: FieldKind,
    /// How thick a cloud is, or how many turns a fire has left.
    pub strength: u8,
}

impl Field {
    /// Smoke of this strength or more blocks sight.
    const THICK: u8 = 3;

    #[must_use]
    pub const fn new(kind: FieldKind, strength: u8) -> Self {
        Self { kind, strength }
    }
}

impl world::Field for Field {
    const MOST_PER_CELL: usize = FieldKind::ALL.len();

    fn opacity(self) -> u8 {
        match self.kind {
            FieldKind::Smoke => self.strength.min(Self::THICK) * (SightMap::OPAQUE / Self::THICK),
            _ => 0,
        }
    }
}
