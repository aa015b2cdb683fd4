//! Drawn pieces of level, to stamp into a generated one.

use std::str::FromStr;

use super::{Blueprint, GenerateError, Role};
use crate::grid::{Grid, Pos, Size};

/// A drawn piece of a level.
///
/// Parse one from rows of [`Role::symbol`]s, in which a space leaves the level as it is, or convert the roles of a
/// map that was read from a text or REXPaint file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vault {
    cells: Grid<Option<Role>>,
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
        Self { cells: Grid::from_fn(size.transposed(), |pos| self.cells[Pos::new(pos.y, size.height - 1 - pos.x)]) }
    }

    /// The vault with left and right exchanged.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let size = self.size();
        Self { cells: Grid::from_fn(size, |pos| self.cells[Pos::new(size.width - 1 - pos.x, pos.y)]) }
    }
}

impl From<&Grid<Role>> for Vault {
    fn from(roles: &Grid<Role>) -> Self {
        Self { cells: roles.map(|&role| Some(role)) }
    }
}

impl FromStr for Vault {
    type Err = GenerateError;
    fn from_str(text: &str) -> Result<Self, GenerateError> {
        let rows = || text.trim_end().lines().skip_while(|row| row.is_empty());
        let width = rows().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut cells = Grid::new(Size::checked(width as i64, rows().count() as i64)?, None);
        for (y, row) in (0..).zip(rows()) {
            for (x, symbol) in (0..).zip(row.chars()).filter(|&(_, symbol)| symbol != ' ') {
                let pos = Pos::new(x, y);
                let unknown = || GenerateError::Other(format!("a vault has {symbol:?} at {pos}, which is no role"));
                cells[pos] = Some(Role::from_symbol(symbol).ok_or_else(unknown)?);
            }
        }
        Ok(Self { cells })
    }
}

impl Blueprint {
    /// Copies a vault onto the level, with its top left cell at `corner`.
    pub fn stamp(&mut self, vault: &Vault, corner: Pos) {
        for (pos, &cell) in vault.cells.iter() {
            if let Some(role) = cell {
                self.set(corner + pos, role);
            }
        }
    }
}
