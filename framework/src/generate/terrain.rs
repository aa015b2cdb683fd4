//! Terrain of a generator's own.

use std::borrow::Cow;

use super::recorder::CARVE;
use super::{Blueprint, Role};
use crate::grid::{Grid, Pos, Size};

/// A kind of cell that is none of the [`Role`]s, such as lava, a chasm or a window.
///
/// ```
/// use delve_framework::generate::{Terrain, ellipse};
/// use delve_framework::prelude::*;
///
/// const LAVA: Terrain = Terrain::new("lava", '=', Role::Water).walkable(false);
/// const WINDOW: Terrain = Terrain::new("window", '0', Role::Wall).transparent(true);
///
/// let mut level = Blueprint::new(Size::new(20, 10));
/// level.paint(ellipse(level.interior()), &LAVA);
/// assert!(!level.is_open(Pos::new(10, 5)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Terrain {
    /// The [name](super#names-and-limits) that a game knows it by.
    pub name: Cow<'static, str>,
    /// Its character in a text map. No role has it, and no other terrain of the level.
    pub symbol: char,
    /// What a game that does not know it uses. It is never stairs, and is not wall if the terrain can be walked.
    pub fallback: Role,
    /// Whether it can be walked.
    pub walkable: bool,
    /// Whether it can be seen through.
    pub transparent: bool,
}

impl Terrain {
    /// Terrain that is walked and seen through as its `fallback` is.
    #[must_use]
    pub const fn new(name: &'static str, symbol: char, fallback: Role) -> Self {
        let name = Cow::Borrowed(name);
        Self { name, symbol, fallback, walkable: fallback.is_open(), transparent: !fallback.blocks_sight() }
    }

    /// Says whether it can be walked.
    #[must_use]
    pub const fn walkable(mut self, walkable: bool) -> Self {
        self.walkable = walkable;
        self
    }

    /// Says whether it can be seen through.
    #[must_use]
    pub const fn transparent(mut self, transparent: bool) -> Self {
        self.transparent = transparent;
        self
    }

    /// What its cells read as in a [`Blueprint`], so that every tool knows where one can walk.
    pub(crate) fn role_while_carving(&self) -> Role {
        if self.walkable { self.fallback } else { Role::Wall }
    }
}

/// The terrain of each cell that has any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TerrainLayer {
    pub kinds: Vec<Terrain>,
    /// 0 for none, or a place in `kinds` counted from 1. It has no cells until there is a kind.
    pub cells: Grid<u8>,
}

impl Default for TerrainLayer {
    fn default() -> Self {
        Self { kinds: Vec::new(), cells: Grid::new(Size::default(), 0) }
    }
}

impl TerrainLayer {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&Terrain> {
        let number = *self.cells.get(pos)?;
        self.kinds.get(usize::from(number).checked_sub(1)?)
    }

    #[inline]
    pub fn clear(&mut self, pos: Pos) {
        if let Some(cell) = self.cells.get_mut(pos) {
            *cell = 0;
        }
    }

    /// Gives terrain to a cell of a map of this size.
    pub fn set(&mut self, pos: Pos, terrain: &Terrain, size: Size) {
        let number = self.number(terrain, size);
        self.cells[pos] = number;
    }

    /// The number that `cells` has for a kind, which is added if it is new.
    fn number(&mut self, terrain: &Terrain, size: Size) -> u8 {
        if self.is_empty() {
            self.cells = Grid::new(size, 0);
        }
        if let Some(place) = self.kinds.iter().position(|known| known == terrain) {
            return place as u8 + 1;
        }
        // One kind past the limit is enough for the level to be refused.
        if self.kinds.len() <= Blueprint::MOST_TERRAINS {
            self.kinds.push(terrain.clone());
        }
        self.kinds.len() as u8
    }
}

impl Blueprint {
    /// Lays terrain on every one of `cells`. Giving a cell a role takes its terrain away.
    ///
    /// Until the level is finished, terrain that cannot be walked reads as [`Role::Wall`], and any other as its
    /// fallback. So a tunnel across lava is a causeway.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = Pos>, terrain: &Terrain) {
        self.begin(CARVE);
        let number = self.terrain.number(terrain, self.size());
        for pos in cells {
            if self.interior().contains(pos) {
                self.roles[pos] = terrain.role_while_carving();
                self.terrain.cells[pos] = number;
            }
        }
    }

    /// The cell's terrain, if it has any.
    #[must_use]
    pub fn terrain(&self, pos: Pos) -> Option<&Terrain> {
        self.terrain.get(pos)
    }

    /// Takes the terrain away from each cell whose role was changed behind the back of [`set`](Self::set).
    pub(crate) fn drop_stale_terrain(&mut self) {
        for (number, &role) in self.terrain.cells.values_mut().iter_mut().zip(self.roles.values()) {
            if *number != 0 && self.terrain.kinds[usize::from(*number) - 1].role_while_carving() != role {
                *number = 0;
            }
        }
    }
}
