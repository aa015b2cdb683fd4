//! The plugins that a screen chooses from.

use anyhow::Result;
use delve_framework::display::Screen;
use delve_framework::plugin::{Kind, Registry, Spec};

/// A screen whose host can give it rebuilt plugins while it is shown.
pub trait Reloadable: Screen {
    /// Changes to the plugins of `registry`.
    ///
    /// # Errors
    ///
    /// If they cannot make what is on the screen. The old plugins then stay in use.
    fn reload(&mut self, registry: Registry) -> Result<()>;

    /// Shows the user a line of text, such as how a reload went.
    fn show_notice(&mut self, notice: String);
}

/// A SPEC for every algorithm of a kind, with its default parameters.
#[must_use]
pub fn default_specs(registry: &Registry, kind: Kind) -> Vec<Spec> {
    registry.entries(kind).filter_map(|entry| entry.plugin.name.parse().ok()).collect()
}
