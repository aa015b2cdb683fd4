//! Making one level.

use anyhow::{Context, Result};
use delve_framework::generate::{DungeonGenerator, Layout, LevelSeed, build};
use delve_framework::grid::Size;
use delve_framework::plugin::Spec;

/// Makes a level with `generator`, which is an instance of `spec`.
///
/// # Errors
///
/// A [`GenerateError`](delve_framework::generate::GenerateError), with the SPEC, seed and depth that give it again.
pub fn build_level(generator: &mut dyn DungeonGenerator, spec: &Spec, size: Size, seed: LevelSeed) -> Result<Layout> {
    build(generator, size, seed)
        .with_context(|| format!("`{spec}` made no level for seed {}, depth {}", seed.seed, seed.depth))
}
