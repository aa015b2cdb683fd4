use std::fmt;

use crate::generate::Role;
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
}

/// The terrain of a map file, and where its viewer stands. Everything outside it reads as wall.
///
/// It prints as a text map, each row ending in a line break. That text reads back as the same map, provided that
/// some cell can be walked and the viewer stands on floor. If most rows have grass at both ends, they look like rows
/// in quotes, and it takes [`Cells::Characters`](super::Cells::Characters).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(super) cells: Grid<Cell>,
    /// The `@`.
    pub viewer: Option<Pos>,
}

impl Map {
    /// A map of these roles.
    #[must_use]
    pub fn new(roles: &Grid<Role>, viewer: Option<Pos>) -> Self {
        Self { cells: roles.map(|&role| Cell::Plain(role)), viewer }
    }

    /// A map with walls where sight is blocked, and floor elsewhere.
    #[must_use]
    pub fn from_sight(sight: &SightMap, viewer: Option<Pos>) -> Self {
        let cell = |pos| if sight.blocks(pos) { Cell::WALL } else { Cell::FLOOR };
        Self { cells: Grid::from_fn(sight.size(), cell), viewer }
    }

    /// The width and height.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// The cell's role. Deep water counts as wall, since every other role can be walked.
    #[inline]
    #[must_use]
    pub fn role(&self, pos: Pos) -> Role {
        if let Cell::Plain(role) = self.cell(pos) { role } else { Role::Wall }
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
        matches!(self.cell(pos), Cell::Plain(role) if role.blocks_sight())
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
