//! What the player knows of a level.

use std::collections::BTreeMap;

use super::{Dungeon, DungeonCell, Field, Tile};
use crate::grid::{Grid, Pos, Size};
use crate::los::Fov;

/// Each cell as it was last seen. Only the universe writes here.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound(serialize = "T: Tile + serde::Serialize, F: serde::Serialize")))]
#[cfg_attr(
    feature = "serde",
    serde(bound(deserialize = "T: Tile + serde::Deserialize<'de>, F: Field + serde::Deserialize<'de>"))
)]
pub(super) struct Memory<T, F> {
    pub tiles: Grid<Option<T>>,
    #[cfg_attr(
        feature = "serde",
        serde(serialize_with = "super::stored::pairs", deserialize_with = "super::stored::fields")
    )]
    fields: BTreeMap<Pos, Vec<F>>,
}

impl<T: Tile, F: Field> Memory<T, F> {
    pub fn blank(size: Size) -> Self {
        Self { tiles: Grid::new(size, None), fields: BTreeMap::new() }
    }

    /// Starts afresh if the game has put a dungeon of another size in the level.
    pub fn fit(&mut self, dungeon: &Dungeon<T, F>) {
        if self.tiles.size() != dungeon.size() {
            *self = Self::blank(dungeon.size());
        }
    }

    #[inline]
    pub fn cell(&self, pos: Pos) -> Option<DungeonCell<'_, T, F>> {
        let tile = (*self.tiles.get(pos)?)?;
        Some(DungeonCell { tile, fields: self.fields.get(&pos).map_or(&[], Vec::as_slice) })
    }

    pub fn reveal(&mut self, dungeon: &Dungeon<T, F>, pos: Pos) {
        if let Some(tile) = self.tiles.get_mut(pos) {
            *tile = dungeon.tile(pos);
        }
    }

    pub fn record(&mut self, dungeon: &Dungeon<T, F>, view: &Fov) {
        // `for_each` runs this nested iterator as nested loops, which a `for` would not.
        view.iter().for_each(|pos| self.reveal(dungeon, pos));
        // Fields are few, so going through them is cheaper than asking of each cell in view. First those that are
        // seen to have changed are forgotten, and then those in view are learnt.
        self.fields.retain(|&pos, fields| !view.contains(pos) || fields == dungeon.fields(pos));
        for (pos, _) in dungeon.all_fields().filter(|&(pos, _)| view.contains(pos)) {
            self.fields.entry(pos).or_insert_with(|| dungeon.fields(pos).to_vec());
        }
    }
}

/// What the player sees and remembers of their level, and nothing else: all that drawing code or a bot should get.
#[derive(Clone, Copy, Debug)]
pub struct Perception<'a, T, F> {
    pub(super) memory: &'a Memory<T, F>,
    /// The cells in view.
    pub view: &'a Fov,
    /// Where the player stands.
    pub player: Pos,
}

impl<'a, T: Tile, F: Field> Perception<'a, T, F> {
    /// The level's width and height.
    #[inline]
    #[must_use]
    pub fn size(self) -> Size {
        self.memory.tiles.size()
    }

    /// The cell as last seen, or `None` if it is unknown.
    #[inline]
    #[must_use]
    pub fn cell(self, pos: Pos) -> Option<DungeonCell<'a, T, F>> {
        self.memory.cell(pos)
    }

    /// The cell's tile as last seen, or `None` if it is unknown.
    #[inline]
    #[must_use]
    pub fn tile(self, pos: Pos) -> Option<T> {
        *self.memory.tiles.get(pos)?
    }

    /// Every field as last seen, with its cell, in reading order.
    pub fn all_fields(self) -> impl Iterator<Item = (Pos, F)> {
        self.memory.fields.iter().flat_map(|(&pos, fields)| fields.iter().map(move |&field| (pos, field)))
    }
}
