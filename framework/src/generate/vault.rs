//! Drawn pieces of level, to stamp into a generated one.

use std::str::FromStr;

use super::{Blueprint, GenerateError, Mark, Role, Room, Terrain};
use crate::grid::{Direction, Grid, Pos, Rect, Size};

/// A drawn piece of a level.
///
/// Parse one from rows of [`Role::symbol`]s, in which a space leaves the level as it is. For one with marks or terrain,
/// use [`Legend::vault`](crate::mapfile::Legend::vault), or convert a [`Map`](crate::mapfile::Map) from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vault {
    pub(crate) cells: Grid<Option<Role>>,
    pub(crate) terrain: Vec<(Pos, Terrain)>,
    pub(crate) marks: Vec<Mark>,
}

impl Vault {
    /// The width and height.
    #[must_use]
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// The vault after a quarter turn clockwise.
    #[must_use]
    pub fn turned(&self) -> Self {
        let size = self.size();
        self.moved(size.transposed(), |pos| Pos::new(size.height - 1 - pos.y, pos.x))
    }

    /// The vault with left and right exchanged.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let size = self.size();
        self.moved(size, |pos| Pos::new(size.width - 1 - pos.x, pos.y))
    }

    /// A vault of another `size`, in which each cell has gone to its `new_place`.
    fn moved(&self, size: Size, new_place: impl Fn(Pos) -> Pos) -> Self {
        let mut cells = Grid::new(size, None);
        self.cells.size().cells().for_each(|pos| cells[new_place(pos)] = self.cells[pos]);
        Self {
            cells,
            terrain: self.terrain.iter().map(|(pos, terrain)| (new_place(*pos), terrain.clone())).collect(),
            marks: self.marks.iter().map(|mark| Mark { at: new_place(mark.at), ..mark.clone() }).collect(),
        }
    }

    /// Reads rows of characters. `draw` puts each on the vault, which starts blank, and says whether it knew it.
    pub(crate) fn parse(text: &str, mut draw: impl FnMut(&mut Self, Pos, char) -> bool) -> Result<Self, GenerateError> {
        let text = text.trim_start_matches('\u{feff}').trim_end();
        let rows = || text.lines().map(str::trim_end).skip_while(|row| row.is_empty());
        let width = rows().map(|row| row.chars().count()).max().unwrap_or(0);
        let cells = Grid::new(Size::checked(width as i64, rows().count() as i64)?, None);
        let mut vault = Self { cells, terrain: Vec::new(), marks: Vec::new() };
        for (y, row) in (0..).zip(rows()) {
            for (x, symbol) in (0..).zip(row.chars()) {
                let pos = Pos::new(x, y);
                let is_drawn = draw(&mut vault, pos, symbol);
                if !is_drawn && symbol != ' ' {
                    let unknown = || GenerateError::Other(format!("a vault has {symbol:?} at {pos}, which is no role"));
                    vault.cells[pos] = Some(Role::from_symbol(symbol).ok_or_else(unknown)?);
                }
            }
        }
        Ok(vault)
    }

    /// The cells that it draws, when its top left cell is at `corner`.
    fn extent(&self, corner: Pos) -> Room {
        if self.cells.values().contains(&None) {
            self.cells.iter().filter(|(_, cell)| cell.is_some()).map(|(pos, _)| corner + pos).collect()
        } else {
            Rect::new(corner, self.size()).into()
        }
    }
}

impl From<&Grid<Role>> for Vault {
    fn from(roles: &Grid<Role>) -> Self {
        Self { cells: roles.map(|&role| Some(role)), terrain: Vec::new(), marks: Vec::new() }
    }
}

impl FromStr for Vault {
    type Err = GenerateError;
    fn from_str(text: &str) -> Result<Self, GenerateError> {
        Self::parse(text, |_, _, _| false)
    }
}

impl Blueprint {
    /// Copies a vault onto the level, with its top left cell at `corner`, in place of the terrain and marks there.
    /// If a door would face the level's edge, the vault moves one cell away from that, where it has the room.
    ///
    /// It becomes the last of the [`rooms`](Self::rooms), tagged [`Room::VAULT`], which the carving tools keep whole.
    pub fn stamp(&mut self, vault: &Vault, corner: Pos) {
        let room = self.copy_vault(vault, self.clear_of_edge(vault, corner));
        if room.boxes().iter().any(|part| part.overlaps(self.interior())) {
            self.add_room(room);
        }
    }

    /// Draws a vault, and returns the room that it makes.
    pub(super) fn copy_vault(&mut self, vault: &Vault, corner: Pos) -> Room {
        self.begin("vault");
        // The tools that draw it make no steps of their own.
        let recorder = self.recorder.take();
        let extent = vault.extent(corner);
        // Going through all the marks for each of many vaults would take too long on a large level.
        if extent.boxes().iter().flat_map(|part| part.cells()).any(|pos| self.marked.get(pos)) {
            self.retain_marks(|mark| !extent.contains(mark.at));
        }
        for (pos, &cell) in vault.cells.iter() {
            if let Some(role) = cell {
                self.put(corner + pos, role);
            }
        }
        for (pos, terrain) in &vault.terrain {
            self.paint([corner + *pos], terrain);
        }
        for mark in &vault.marks {
            if self.interior().contains(corner + mark.at) {
                self.mark(corner + mark.at, &mark.kind, mark.value);
            }
        }
        self.recorder = recorder;
        extent.tagged(Room::VAULT)
    }

    /// The corner, moved so that there is room to dig before each door of the vault.
    fn clear_of_edge(&self, vault: &Vault, mut corner: Pos) -> Pos {
        let interior = self.interior();
        let fits = |corner| {
            let bounds = Rect::new(corner, vault.size());
            bounds.intersection(interior) == bounds
        };
        let doors = || vault.cells.iter().filter(|(_, cell)| **cell == Some(Role::Door));
        for outward in Direction::ORTHOGONAL.map(Direction::offset) {
            let leads_in = |door: Pos| matches!(vault.cells.get(door - outward), Some(Some(role)) if role.is_open());
            let faces_edge = doors().any(|(door, _)| leads_in(door) && !interior.contains(corner + door + outward));
            if faces_edge && fits(corner) && fits(corner - outward) {
                corner = corner - outward;
            }
        }
        corner
    }
}
