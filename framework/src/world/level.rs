//! A dungeon together with everything that persists with it.

use std::convert::Infallible;
use std::fmt;

use super::memory::Memory;
use super::{Dungeon, DungeonCell, Field, Tile};
use crate::generate::LevelSeed;
use crate::grid::Pos;

/// What a game keeps on each level besides cells: its monsters and items. It also names the game's cell types.
pub trait Contents: Clone {
    /// The game's tiles.
    type Tile: Tile;
    /// The game's fields, or `()`.
    type Field: Field;

    /// The most levels that the game has. Loading a snapshot refuses more.
    const MOST_LEVELS: usize = 65_536;

    /// Stocks a new level, and may change its cells. Draw chance from [`LevelSeed::rng`], so that a seed gives the same
    /// level whatever the player did on the way. The generator's marks and rooms are in [`Dungeon::layout`].
    fn populate(dungeon: &mut Dungeon<Self::Tile, Self::Field>, seed: LevelSeed) -> Self;
}

/// A dungeon, the game's contents for it, and the player's memory of it.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        deserialize = "C: serde::Deserialize<'de>, C::Tile: serde::Deserialize<'de>, C::Field: serde::Deserialize<'de>"
    ))
)]
pub struct Level<C: Contents> {
    /// The cells. If you replace them with a dungeon of another size, the player forgets the level at their next look.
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
    /// A ready-made level, of which the player has seen nothing.
    #[must_use]
    pub fn new(mut dungeon: Dungeon<C::Tile, C::Field>, contents: C) -> Self {
        dungeon.layout = None;
        Self { memory: Memory::blank(dungeon.size()), dungeon, contents }
    }

    /// A cell as the player last saw it, or `None` if it is unknown.
    #[must_use]
    pub fn remembered(&self, pos: Pos) -> Option<DungeonCell<'_, C::Tile, C::Field>> {
        self.memory.cell(pos)
    }
}

/// A ready-made level: a [`Level`] with its contents, or a [`Dungeon`] for [`Contents::populate`] to stock.
pub trait IntoLevel<C: Contents> {
    /// The level, stocked from this seed if it has no contents yet.
    fn into_level(self, seed: LevelSeed) -> Level<C>;
}

impl<C: Contents> IntoLevel<C> for Level<C> {
    fn into_level(self, _seed: LevelSeed) -> Self {
        self
    }
}

impl<C: Contents> IntoLevel<C> for Dungeon<C::Tile, C::Field> {
    fn into_level(mut self, seed: LevelSeed) -> Level<C> {
        let contents = C::populate(&mut self, seed);
        Level::new(self, contents)
    }
}

/// For a structure that has no ready-made levels, and so suits any game.
impl<C: Contents> IntoLevel<C> for Infallible {
    fn into_level(self, _seed: LevelSeed) -> Level<C> {
        match self {}
    }
}

/// Saves a memory that fits the dungeon, since loading refuses any other.
#[cfg(feature = "serde")]
impl<C> serde::Serialize for Level<C>
where
    C: Contents<Tile: serde::Serialize, Field: serde::Serialize> + serde::Serialize,
{
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let size = self.dungeon.size();
        let memory = if self.memory.tiles.size() == size { &self.memory } else { &Memory::blank(size) };
        let mut level = serializer.serialize_struct("Level", 3)?;
        level.serialize_field("dungeon", &self.dungeon)?;
        level.serialize_field("contents", &self.contents)?;
        level.serialize_field("memory", memory)?;
        level.end()
    }
}
