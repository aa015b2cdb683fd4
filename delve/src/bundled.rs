//! The plugins that are linked into `delve`.

use delve_framework::plugin::{Plugin, Registry};

/// The framework's algorithms and those of every crate under `plugins/`.
#[must_use]
pub fn registry() -> Registry {
    let crates = [
        delve_accretion::plugins(),
        delve_classic::plugins(),
        delve_cyclic::plugins(),
        delve_decent::plugins(),
        delve_file::plugins(),
        delve_mixed::plugins(),
        delve_oval::plugins(),
        delve_patchy::plugins(),
        delve_permissive::plugins(),
        delve_plain::plugins(),
        delve_restrictive::plugins(),
        delve_shadowcast::plugins(),
        delve_slant::plugins(),
        delve_symmetry::plugins(),
        delve_wfc::plugins(),
    ];
    let mut registry = Registry::default();
    registry.bundle(crates.into_iter().flatten());
    registry
}

/// The earlier versions of bundled plugins that stored runs may have been played with.
#[must_use]
pub fn retired() -> Vec<Plugin> {
    delve_file::retired()
}
