//! The cells of one level.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{DungeonCell, Field, Tile};
use crate::generate::{GenerateError, Layout, Role};
use crate::grid::{Grid, Pos, Size, SizeError};
use crate::los::SightMap;

/// A way out of a level. The [`DungeonStructure`](super::DungeonStructure) says where each leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Stairs {
    /// The generator's up stairs.
    Up,
    /// The generator's down stairs.
    Down,
    /// A further way that the game has added, such as the entrance of a branch.
    Side(u16),
}

/// One level: a grid of [`DungeonCell`]s. Every change goes through here, which keeps its sight map up to date.
#[derive(Clone, Debug)]
pub struct Dungeon<T, F> {
    cells: Cells<T, F>,
    sight: SightMap,
    pub(super) layout: Option<Arc<Layout>>,
}

/// All of a dungeon that is saved.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound(serialize = "Grid<T>: serde::Serialize, F: serde::Serialize")))]
#[cfg_attr(
    feature = "serde",
    serde(bound(deserialize = "Grid<T>: serde::Deserialize<'de>, F: Field + serde::Deserialize<'de>"))
)]
struct Cells<T, F> {
    tiles: Grid<T>,
    /// Few cells have any.
    #[cfg_attr(
        feature = "serde",
        serde(serialize_with = "super::stored::pairs", deserialize_with = "super::stored::fields")
    )]
    fields: BTreeMap<Pos, Vec<F>>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "super::stored::stairs"))]
    stairs: Vec<(Stairs, Pos)>,
}

fn opacity<T: Tile, F: Field>(cell: DungeonCell<T, F>) -> u8 {
    let ground = if cell.tile.blocks_sight() { SightMap::OPAQUE } else { 0 };
    cell.fields.iter().map(|field| field.opacity()).fold(ground, u8::saturating_add)
}

/// The characters of a drawing.
fn symbols(rows: &[&str]) -> Result<Grid<char>, GenerateError> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    for (y, row) in rows.iter().enumerate() {
        let length = row.chars().count();
        if length != width {
            return Err(GenerateError::Other(format!("row {y} has {length} cells, but row 0 has {width}")));
        }
    }
    let size = Size::checked(width as i64, rows.len() as i64)?;
    let symbols = rows.iter().flat_map(|row| row.chars()).collect();
    Ok(Grid::from_vec(size, symbols).expect("the rows are of one length"))
}

/// A generated level in the game's tiles, with no fields.
impl<T: Tile, F: Field> From<Layout> for Dungeon<T, F> {
    fn from(layout: Layout) -> Self {
        let mut tiles = layout.roles.map(|&role| T::from_role(role));
        if !layout.terrains().is_empty() {
            for pos in tiles.size().cells() {
                tiles[pos] = layout.terrain(pos).and_then(T::from_terrain).unwrap_or(tiles[pos]);
            }
        }
        let stairs = vec![(Stairs::Up, layout.up), (Stairs::Down, layout.down)];
        Self { layout: Some(Arc::new(layout)), ..Self::from_cells(Cells { tiles, fields: BTreeMap::new(), stairs }) }
    }
}

impl<T: Tile, F: Field> From<&Layout> for Dungeon<T, F> {
    fn from(layout: &Layout) -> Self {
        layout.clone().into()
    }
}

impl<T: Tile, F: Field> Dungeon<T, F> {
    /// Just these tiles: no border is added, and it has no stairs until you [place some](Self::place_stairs).
    ///
    /// # Errors
    /// Unless both sides are from 1 to [`Size::MAX_SIDE`].
    pub fn new(tiles: Grid<T>) -> Result<Self, SizeError> {
        Size::checked(tiles.size().width.into(), tiles.size().height.into())?;
        Ok(Self::from_cells(Cells { tiles, fields: BTreeMap::new(), stairs: Vec::new() }))
    }

    /// A level drawn a character a cell. `tile` gives each cell's tile, and can note who is drawn there on the way.
    /// A `<` or `>` is also the level's up or down stairs.
    ///
    /// ```
    /// # use delve_framework::{prelude::*, world::{Dungeon, Stairs}};
    /// let mut cats = Vec::new();
    /// let yard = Dungeon::<Role, ()>::from_rows(["c.#", "..>"], |pos, symbol| {
    ///     if symbol == 'c' {
    ///         cats.push(pos);
    ///         return Some(Role::Floor);
    ///     }
    ///     Role::from_symbol(symbol)
    /// })?;
    /// assert_eq!(cats, [Pos::new(0, 0)]);
    /// assert_eq!(yard.stairs(Stairs::Down), Some(Pos::new(2, 1)));
    /// # Ok::<(), GenerateError>(())
    /// ```
    ///
    /// # Errors
    /// If the rows differ in length, no map can have their size, a character has no tile, or `<` or `>` is there twice.
    pub fn from_rows<'a>(
        rows: impl IntoIterator<Item = &'a str>,
        mut tile: impl FnMut(Pos, char) -> Option<T>,
    ) -> Result<Self, GenerateError> {
        let symbols = symbols(&Vec::from_iter(rows))?;
        let mut tiles = Vec::new();
        let mut stairs = Vec::new();
        for (pos, &symbol) in symbols.iter() {
            let refusal = |reason| GenerateError::Other(format!("the {symbol:?} at {pos} {reason}"));
            tiles.push(tile(pos, symbol).ok_or_else(|| refusal("stands for no tile"))?);
            let way = match Role::from_symbol(symbol) {
                Some(Role::StairsUp) => Stairs::Up,
                Some(Role::StairsDown) => Stairs::Down,
                _ => continue,
            };
            if stairs.iter().any(|&(other, _)| other == way) {
                return Err(refusal("is the level's second; add further stairs with `place_stairs`"));
            }
            stairs.push((way, pos));
        }
        let tiles = Grid::from_vec(symbols.size(), tiles).expect("each symbol has a tile");
        Ok(Self::from_cells(Cells { tiles, fields: BTreeMap::new(), stairs }))
    }

    fn from_cells(cells: Cells<T, F>) -> Self {
        let mut opacities = cells.tiles.map(|&tile| opacity::<T, F>(DungeonCell { tile, fields: &[] }));
        for (&pos, fields) in &cells.fields {
            opacities[pos] = opacity(DungeonCell { tile: cells.tiles[pos], fields });
        }
        Self { cells, sight: SightMap::from_opacity(opacities), layout: None }
    }

    /// What the generator made, with its marks and rooms, for [`populate`](super::Contents::populate) to read.
    ///
    /// It is `None` for a level that no generator made, and for any level once it has its contents. It is not saved, so
    /// keep in the contents what play needs of it.
    #[must_use]
    pub fn layout(&self) -> Option<Arc<Layout>> {
        self.layout.clone()
    }

    /// The width and height.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Size {
        self.cells.tiles.size()
    }

    /// The cell, or `None` outside the level.
    #[inline]
    #[must_use]
    pub fn cell(&self, pos: Pos) -> Option<DungeonCell<'_, T, F>> {
        Some(DungeonCell { tile: self.tile(pos)?, fields: self.fields(pos) })
    }

    /// The cell's tile, or `None` outside the level.
    #[inline]
    #[must_use]
    pub fn tile(&self, pos: Pos) -> Option<T> {
        self.cells.tiles.get(pos).copied()
    }

    /// Every cell's tile.
    #[inline]
    #[must_use]
    pub fn tiles(&self) -> &Grid<T> {
        &self.cells.tiles
    }

    /// What lies on the cell.
    #[inline]
    #[must_use]
    pub fn fields(&self, pos: Pos) -> &[F] {
        self.cells.fields.get(&pos).map_or(&[], Vec::as_slice)
    }

    /// Every field with its cell, in reading order.
    pub fn all_fields(&self) -> impl Iterator<Item = (Pos, F)> {
        self.cells.fields.iter().flat_map(|(&pos, fields)| fields.iter().map(move |&field| (pos, field)))
    }

    /// What blocks sight, tiles and fields together.
    #[inline]
    #[must_use]
    pub fn sight_map(&self) -> &SightMap {
        &self.sight
    }

    /// Changes a cell's tile. Does nothing outside the level.
    pub fn set_tile(&mut self, pos: Pos, tile: T) {
        self.edit(pos, |ground, _| *ground = tile);
    }

    /// Adds, changes or removes a cell's fields. Does nothing outside the level.
    pub fn edit_fields(&mut self, pos: Pos, edit: impl FnOnce(&mut Vec<F>)) {
        self.edit(pos, |_, fields| edit(fields));
    }

    fn edit(&mut self, pos: Pos, edit: impl FnOnce(&mut T, &mut Vec<F>)) {
        let Some(tile) = self.cells.tiles.get_mut(pos) else { return };
        let fields = self.cells.fields.entry(pos).or_default();
        edit(tile, fields);
        self.sight.set_opacity(pos, opacity(DungeonCell { tile: *tile, fields }));
        if fields.is_empty() {
            self.cells.fields.remove(&pos);
        }
    }

    /// Where these stairs are, if the level has them.
    #[must_use]
    pub fn stairs(&self, stairs: Stairs) -> Option<Pos> {
        self.cells.stairs.iter().find(|(other, _)| *other == stairs).map(|&(_, pos)| pos)
    }

    /// The stairs on a cell.
    #[must_use]
    pub fn stairs_at(&self, pos: Pos) -> Option<Stairs> {
        self.cells.stairs.iter().find(|(_, at)| *at == pos).map(|&(stairs, _)| stairs)
    }

    /// Puts stairs on a cell of the level, or moves them there, and gives the cell their tile.
    ///
    /// # Panics
    /// If `pos` is outside the level.
    pub fn place_stairs(&mut self, stairs: Stairs, pos: Pos, tile: T) {
        assert!(self.size().contains(pos), "stairs at {pos} are outside the level");
        self.cells.stairs.retain(|&(other, at)| other != stairs && at != pos);
        self.cells.stairs.push((stairs, pos));
        self.set_tile(pos, tile);
    }
}

#[cfg(feature = "serde")]
mod stored {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::*;

    impl<T: Tile + Serialize, F: Serialize> Serialize for Dungeon<T, F> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.cells.serialize(serializer)
        }
    }

    impl<'de, T: Tile + Deserialize<'de>, F: Field + Deserialize<'de>> Deserialize<'de> for Dungeon<T, F> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let cells = Cells::<T, F>::deserialize(deserializer)?;
            let mut places = cells.fields.keys().chain(cells.stairs.iter().map(|(_, pos)| pos));
            if let Some(pos) = places.find(|&&pos| !cells.tiles.size().contains(pos)) {
                return Err(D::Error::custom(format!("{pos} is outside its level")));
            }
            Ok(Self::from_cells(cells))
        }
    }
}
