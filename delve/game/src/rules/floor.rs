//! What is on a floor besides its cells.

use std::collections::BTreeMap;

use delve_framework::bounded::Limit;
use delve_framework::grid::Pos;
use delve_framework::world::{self, Stairs};
use serde::{Deserialize, Deserializer, Serialize};

use super::monster::{Mind, Monster, MonsterId};
use crate::content::{Breed, Field, Item, Tile};

pub(super) type Dungeon = world::Dungeon<Tile, Field>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct FloorContents {
    #[serde(deserialize_with = "monsters")]
    pub monsters: BTreeMap<Pos, Monster>,
    #[serde(deserialize_with = "items")]
    pub items: Vec<GroundItem>,
}

fn monsters<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<Pos, Monster>, D::Error> {
    // The largest floors are stocked with under 3,000, and none are added later.
    Limit::new(4096, "monsters on a floor").map(from)
}

fn items<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<GroundItem>, D::Error> {
    // Every item of twelve of the largest floors, carried to one of them, is under 15,000.
    Limit::new(65_536, "items on a floor").list(from)
}

/// Only the player moves items, so one that has been seen is known to be there still.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct GroundItem {
    pub pos: Pos,
    pub item: Item,
    pub seen: bool,
    /// The player left it here, so exploring does not fetch it again.
    pub dropped: bool,
}

pub(super) fn is_walkable(dungeon: &Dungeon, pos: Pos) -> bool {
    dungeon.tile(pos).is_some_and(Tile::is_walkable)
}

impl FloorContents {
    /// Adds a new monster, unless the cell has one.
    pub fn place(&mut self, pos: Pos, breed: Breed) {
        let id = MonsterId(self.monsters.len() as u32);
        self.monsters.entry(pos).or_insert(Monster::new(id, breed));
    }

    /// Whether play could have led to these contents in this dungeon.
    pub fn is_possible(&self, dungeon: &Dungeon) -> bool {
        let walkable = |pos| is_walkable(dungeon, pos);
        let monster_is_possible = |(&pos, monster): (&Pos, &Monster)| {
            walkable(pos)
                && (1..=monster.breed.row().health).contains(&monster.health)
                && !matches!(monster.mind, Mind::Hunting(goal) if !walkable(goal))
        };
        [Stairs::Up, Stairs::Down].into_iter().all(|stairs| dungeon.stairs(stairs).is_some_and(walkable))
            && dungeon.size().rect().edge().all(|pos| !walkable(pos))
            && dungeon.all_fields().all(|(pos, field)| walkable(pos) && field.strength > 0)
            && self.monsters.iter().all(monster_is_possible)
            && self.items.iter().all(|ground| walkable(ground.pos) && ground.item.count > 0)
    }
}
