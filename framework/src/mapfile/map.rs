use std::fmt;

use super::description::Description;
use crate::generate::terrain::TerrainLayer;
use crate::generate::{Blueprint, Mark, Role, Terrain};
use crate::grid::{Grid, Pos, Size};
use crate::los::SightMap;

/// A role, or the one kind of cell that files have and generated levels do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Plain(Role),
    /// Blocks movement, but not sight.
    DeepWater,
}

impl Cell {
    pub const WALL: Self = Self::Plain(Role::Wall);
    pub const FLOOR: Self = Self::Plain(Role::Floor);
    pub const DEEP_WATER_SYMBOL: char = '≈';

    #[inline]
    pub fn role(self) -> Role {
        if let Self::Plain(role) = self { role } else { Role::Wall }
    }
}

/// The terrain of a map file, and where its viewer stands. Everything outside it reads as wall.
///
/// It prints as a text map, each row ending in a line break. That text reads back as the same map, provided that
/// some cell can be walked, the viewer stands on floor, and no legend gave it marks or terrain.
/// If most rows have grass at both ends, they look like rows
/// in quotes, and it takes [`Cells::Characters`](super::Cells::Characters).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(super) cells: Grid<Cell>,
    terrain: TerrainLayer,
    marks: Vec<Mark>,
    /// The `@`.
    pub viewer: Option<Pos>,
}

impl Map {
    /// A map of these roles.
    #[must_use]
    pub fn new(roles: &Grid<Role>, viewer: Option<Pos>) -> Self {
        Self::of_cells(roles.map(|&role| Cell::Plain(role)), viewer)
    }

    pub(super) fn of_cells(cells: Grid<Cell>, viewer: Option<Pos>) -> Self {
        Self { cells, terrain: TerrainLayer::default(), marks: Vec::new(), viewer }
    }

    /// Gives a cell the terrain and the marks that a legend has for it.
    pub(super) fn describe(&mut self, at: Pos, description: &Description) {
        if let Some(terrain) = &description.terrain {
            self.terrain.set(at, terrain, self.cells.size());
        }
        // One mark past the limit is enough for a level to be refused.
        if self.marks.len() <= Blueprint::MOST_MARKS {
            self.marks.extend(description.marks.iter().map(|(kind, value)| Mark {
                at,
                kind: kind.clone(),
                value: *value,
            }));
        }
    }

    /// The marks that its legend gave it, in reading order.
    #[must_use]
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The terrain that its legend gave a cell, if any.
    #[inline]
    #[must_use]
    pub fn terrain(&self, pos: Pos) -> Option<&Terrain> {
        self.terrain.get(pos)
    }

    /// A map with walls where sight is blocked, and floor elsewhere.
    #[must_use]
    pub fn from_sight(sight: &SightMap, viewer: Option<Pos>) -> Self {
        let cell = |pos| if sight.blocks(pos) { Cell::WALL } else { Cell::FLOOR };
        Self::of_cells(Grid::from_fn(sight.size(), cell), viewer)
    }

    /// The width and height.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// The cell's role. Deep water and any terrain that cannot be walked count as wall.
    #[inline]
    #[must_use]
    pub fn role(&self, pos: Pos) -> Role {
        self.cell(pos).role()
    }

    /// Every cell's [`role`](Self::role).
    #[must_use]
    pub fn roles(&self) -> Grid<Role> {
        Grid::from_fn(self.size(), |pos| self.role(pos))
    }

    /// Gives a cell a role. Does nothing outside the map.
    pub fn set(&mut self, pos: Pos, role: Role) {
        if let Some(cell) = self.cells.get_mut(pos) {
            *cell = Cell::Plain(role);
            self.terrain.clear(pos);
        }
    }

    /// Whether the cell can be entered.
    #[inline]
    #[must_use]
    pub fn is_walkable(&self, pos: Pos) -> bool {
        self.role(pos).is_open()
    }

    /// Whether the cell hides what lies behind it.
    #[inline]
    #[must_use]
    pub fn blocks_sight(&self, pos: Pos) -> bool {
        match self.terrain(pos) {
            Some(terrain) => !terrain.transparent,
            None => matches!(self.cell(pos), Cell::Plain(role) if role.blocks_sight()),
        }
    }

    /// The map as sight algorithms read it.
    #[must_use]
    pub fn sight_map(&self) -> SightMap {
        SightMap::from_fn(self.size(), |pos| self.blocks_sight(pos))
    }

    /// The character for the cell's terrain, whether or not the viewer stands there.
    #[inline]
    #[must_use]
    pub fn symbol(&self, pos: Pos) -> char {
        if let Some(terrain) = self.terrain(pos) {
            return terrain.symbol;
        }
        match self.cell(pos) {
            Cell::Plain(role) => role.symbol(),
            Cell::DeepWater => Cell::DEEP_WATER_SYMBOL,
        }
    }

    #[inline]
    fn cell(&self, pos: Pos) -> Cell {
        self.cells.get(pos).copied().unwrap_or(Cell::WALL)
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let symbol = |pos| if Some(pos) == self.viewer { '@' } else { self.symbol(pos) };
        for y in 0..self.size().height {
            let row: String = (0..self.size().width).map(|x| symbol(Pos::new(x, y))).collect();
            writeln!(f, "{row}")?;
        }
        Ok(())
    }
}
