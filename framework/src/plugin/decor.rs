//! The parameters that generators share for furnishing.

use super::{Param, Plugin, Setup};
use crate::generate::Decor;

impl Decor {
    /// Gives a generator the parameters `doors`, `pillars`, `vaults`, `water` and `grass`, with these defaults.
    #[must_use]
    pub fn declare(self, mut plugin: Plugin) -> Plugin {
        let params = [
            ("doors", "Percentage of doorways with a door", self.doors),
            ("pillars", "Percentage of rooms with pillars", self.pillars),
            ("vaults", "Percentage of rooms with a vault, where one fits", self.vaults),
            ("water", "Amount of shallow water", self.water),
            ("grass", "Amount of tall grass", self.grass),
        ];
        for (name, summary, default) in params {
            plugin.params.push(Param::int(name, summary, default, 0..=100));
        }
        plugin
    }

    /// Reads the parameters that [`declare`](Self::declare) added.
    ///
    /// # Panics
    /// If the plugin does not have them.
    #[must_use]
    pub fn from_setup(setup: &Setup) -> Self {
        Self {
            doors: setup.int("doors"),
            pillars: setup.int("pillars"),
            vaults: setup.int("vaults"),
            water: setup.int("water"),
            grass: setup.int("grass"),
        }
    }
}
