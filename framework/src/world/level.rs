//! A dungeon together with everything that persists with it.

use std::fmt;

use super::memory::Memory;
use super::{Dungeon, DungeonStructure, Field, LevelId, Tile};
use crate::generate::{self, GenerateError, LevelSeed};

/// What a game keeps on each level besides cells: its monsters and items. It also names the game's cell types.
pub trait Contents: Clone {
    /// The game's tiles.
    type Tile: Tile;
    /// The game's fields, or `()`.
    type Field: Field;

    /// The most levels that the game has. Loading a snapshot refuses more.
    const MOST_LEVELS: usize = 65_536;

    /// Stocks a new level, and may change its cells. Draw chance from [`LevelSeed::rng`], so that a seed gives the same
    /// level whatever the player did on the way.
    fn populate(dungeon: &mut Dungeon<Self::Tile, Self::Field>, seed: LevelSeed) -> Self;
}

/// A dungeon, the game's contents for it, and the player's memory of it.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "C: serde::Serialize, C::Tile: serde::Serialize, C::Field: serde::Serialize",
        deserialize = "C: serde::Deserialize<'de>, C::Tile: serde::Deserialize<'de>, C::Field: serde::Deserialize<'de>"
    ))
)]
pub struct Level<C: Contents> {
    /// The cells.
    pub dungeon: Dungeon<C::Tile, C::Field>,
    /// The game's monsters, items and the like.
    pub contents: C,
    pub(super) memory: Memory<C::Tile, C::Field>,
}

/// It asks nothing of the game's types, and so leaves them out.
impl<C: Contents> fmt::Debug for Level<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Level").field("size", &self.dungeon.size()).finish_non_exhaustive()
    }
}

impl<C: Contents> Level<C> {
    pub(super) fn generate(structure: &mut dyn DungeonStructure, seed: LevelSeed) -> Result<Self, GenerateError> {
        let id = LevelId { branch: seed.branch, depth: seed.depth };
        let size = structure.size(id);
        let mut dungeon = Dungeon::new(&generate::build(structure.generator(id), size, seed)?);
        let contents = C::populate(&mut dungeon, seed);
        Ok(Self { memory: Memory::blank(dungeon.size()), dungeon, contents })
    }
}
