//! Making one level.

use anyhow::{Context, Result};
use delve_framework::generate::{DungeonGenerator, Layout, LevelSeed, Recording, build, record};
use delve_framework::grid::Size;
use delve_framework::plugin::Spec;

/// Makes a level with `generator`, which is an instance of `spec`.
///
/// # Errors
///
/// A [`GenerateError`](delve_framework::generate::GenerateError), with the SPEC, seed and depth that give it again.
pub fn build_level(generator: &mut dyn DungeonGenerator, spec: &Spec, size: Size, seed: LevelSeed) -> Result<Layout> {
    build(generator, size, seed).with_context(|| no_level(spec, seed))
}

/// What [`build_level`] gives, and the steps that led to it.
pub fn record_level(
    generator: &mut dyn DungeonGenerator,
    spec: &Spec,
    size: Size,
    seed: LevelSeed,
) -> (Recording, Result<Layout>) {
    let (steps, level) = record(generator, size, seed);
    (steps, level.with_context(|| no_level(spec, seed)))
}

fn no_level(spec: &Spec, seed: LevelSeed) -> String {
    format!("`{spec}` made no level for seed {}, depth {}", seed.seed, seed.depth)
}
