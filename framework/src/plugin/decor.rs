//! The parameters that generators share for furnishing.

use super::{Plugin, Setup};
use crate::generate::Decor;

impl Decor {
    /// Gives a generator the parameters `doors`, `pillars`, `vaults`, `water` and `grass`, with these defaults.
    #[must_use]
    pub fn declare(self, mut plugin: Plugin) -> Plugin {
        for (param, default) in self.params() {
            plugin.params.push(param.with_default(default));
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
