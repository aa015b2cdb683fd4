//! The ground.

use delve_framework::generate::Role;
use delve_framework::world;

use super::appearance::{Appearance, appearance};

table! {
    /// The ground of a cell.
    Tile: Appearance {
        Wall => appearance("wall", '#', 0xb0a898, "Solid rock."),
        Floor => appearance("floor", '.', 0xa09c90, "Bare stone."),
        Door => appearance("closed door", '+', 0xe0a050, "It blocks sight, smoke and gas. Walking through opens it."),
        OpenDoor => appearance("open door", '\'', 0xe0a050, "It can be closed from next to it."),
        Water => appearance("shallow water", '~', 0x50a0ff, "Nothing burns here."),
        Grass => appearance("tall grass", '"', 0x58c050, "It blocks sight and burns. Whoever is in it is seen only from next to it."),
        StairsUp => appearance("stairs up", '<', 0xffffff, "The way you came."),
        StairsDown => appearance("stairs down", '>', 0xffffff, "The way on. Monsters do not follow."),
        Bottom => appearance("bottom of the dungeon", '*', 0xffe040, "Step here to win."),
    }
}

impl Tile {
    #[inline]
    #[must_use]
    pub fn is_walkable(self) -> bool {
        self != Self::Wall
    }
}

impl world::Tile for Tile {
    fn from_role(role: Role) -> Self {
        match role {
            Role::Wall => Self::Wall,
            Role::Floor => Self::Floor,
            Role::Door => Self::Door,
            Role::Water => Self::Water,
            Role::Grass => Self::Grass,
            Role::StairsUp => Self::StairsUp,
            Role::StairsDown => Self::StairsDown,
        }
    }

    fn blocks_sight(self) -> bool {
        matches!(self, Self::Wall | Self::Door | Self::Grass)
    }
}
