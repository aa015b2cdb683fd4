//! Vaults with marks and terrain.

use super::legend::Entry;
use super::symbol::Symbol;
use super::{Legend, LegendError, Map};
use crate::generate::{GenerateError, Mark, Role, Vault};

impl Legend {
    /// Parses a [`Vault`] in which the characters that the legend names stand for what it says.
    ///
    /// ```
    /// use delve_framework::{mapfile::Legend, prelude::*};
    ///
    /// let legend: Legend = "L=lock:1,$=treasure:50,==terrain:lava:water:solid".parse()?;
    /// let mut level = Blueprint::new(Size::new(20, 10));
    /// level.stamp(&legend.vault("#####\nL.$=#\n#####")?, Pos::new(5, 3));
    /// assert_eq!(level.marks()[1].at, Pos::new(7, 4));
    /// # Ok::<(), GenerateError>(())
    /// ```
    ///
    /// # Errors
    /// If a character is neither named nor a role's, or if no map can have the size.
    pub fn vault(&self, text: &str) -> Result<Vault, GenerateError> {
        Vault::parse(text, |vault, at, character| {
            let Some(description) = self.description(&Symbol::Character(character)) else { return false };
            vault.cells[at] = Some(match description.entry {
                Entry::Terrain(cell) => cell.role(),
                Entry::Viewer => Role::Floor,
            });
            vault.terrain.extend(description.terrain.clone().map(|terrain| (at, terrain)));
            vault.marks.extend(description.marks.iter().map(|(kind, value)| Mark {
                at,
                kind: kind.clone(),
                value: *value,
            }));
            true
        })
    }
}

impl From<&Map> for Vault {
    fn from(map: &Map) -> Self {
        let terrain = map.size().cells().filter_map(|pos| Some((pos, map.terrain(pos)?.clone()))).collect();
        Self { terrain, marks: map.marks().into(), ..Self::from(&map.roles()) }
    }
}

/// So that a generator can parse its legend with `?`.
impl From<LegendError> for GenerateError {
    fn from(error: LegendError) -> Self {
        Self::Other(format!("in a legend, {error}"))
    }
}
