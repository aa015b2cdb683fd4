//! Earlier versions of bundled plugins, kept so that the runs that were played with them still go the same way.

use delve_framework::plugin::{Plugin, Registry, Source};

use super::stamp::Stamp;

/// The registry for a stored run: bundled plugins go back to the retired versions that its stamps name.
pub fn registry_for(registry: &Registry, retired: &[Plugin], stamps: &[Stamp]) -> Registry {
    let mut registry = registry.clone();
    for plugin in retired {
        let is_bundled = registry.entry(plugin.kind(), &plugin.name).is_ok_and(|entry| entry.source == Source::Bundled);
        if is_bundled && stamps.iter().any(|stamp| stamp.is_of(plugin)) {
            registry.bundle([plugin.clone()]);
        }
    }
    registry
}
