//! The bundled generators, and `delve map`.

mod catalogue;
mod command;
mod contents;
mod file;
mod steps;
mod typed;
mod validity;
mod wfc;

use delve_framework::generate::{GenerateError, Layout, LevelSeed, build};
use delve_framework::grid::Size;
use delve_framework::plugin::{Kind, Plugin};

const GAME_SIZE: Size = Size::new(80, 20);

/// Every bundled generator that fills the size it is given.
fn generators() -> Vec<Plugin> {
    let registry = delve::bundled::registry();
    registry.entries(Kind::Generator).map(|entry| entry.plugin.clone()).filter(|plugin| plugin.name != "file").collect()
}

/// Makes a SPEC's level for a size, seed and depth.
fn maker(spec: &str) -> impl FnMut(Size, u64, u32) -> Result<Layout, GenerateError> + use<> {
    let mut generator = delve::bundled::registry().generator(&spec.parse().unwrap()).unwrap();
    move |size, seed, depth| build(&mut generator, size, LevelSeed::new(seed, depth))
}
