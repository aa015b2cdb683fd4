//! What a cell is made of.

use crate::generate::{Role, Terrain};

/// The ground of a cell, such as wall, floor or door. Each game defines its own.
pub trait Tile: Copy + PartialEq {
    /// The tile that stands for a generator's role.
    fn from_role(role: Role) -> Self;

    /// The tile for terrain of a generator's own, if the game knows it: `(terrain.name == "lava").then_some(Lava)`.
    /// For any other, as by default, the game gets the tile of the role that stands in for it.
    fn from_terrain(terrain: &Terrain) -> Option<Self> {
        let _ = terrain;
        None
    }

    /// Whether it hides what lies behind it.
    fn blocks_sight(self) -> bool;
}

/// A game that needs no more than the generators' roles can use them as its tiles.
impl Tile for Role {
    fn from_role(role: Role) -> Self {
        role
    }

    fn blocks_sight(self) -> bool {
        Role::blocks_sight(self)
    }
}

/// Something that lies on a cell, such as smoke, fire or a stain. Each game defines its own.
pub trait Field: Copy + PartialEq {
    /// The most that one cell can hold. Loading a snapshot refuses more.
    const MOST_PER_CELL: usize = 256;

    /// How much it hinders sight. A cell's fields add up, and block at [`OPAQUE`](crate::los::SightMap::OPAQUE).
    fn opacity(self) -> u8 {
        0
    }
}

/// For a game without fields.
impl Field for () {}

/// One cell, as it is or as it is remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DungeonCell<'a, T, F> {
    /// Its ground.
    pub tile: T,
    /// What lies on it.
    pub fields: &'a [F],
}
