//! A short stealth game: rob the three vaults of a dark house, and leave the way you came.

mod heist;
mod house;
mod screen;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use delve_framework::display::{Input, Interface, Key};
use delve_framework::plugin::{Registry, Spec};

use heist::Heist;

/// Rob the three vaults of a dark house, and leave the way you came
#[derive(Parser)]
struct Options {
    /// The sight algorithm, for you, the guards and the lamps
    #[arg(long, default_value = "shadowcast")]
    los: Spec,
    /// The level generator
    #[arg(long, default_value = "bsp")]
    generator: Spec,
    /// Load a plugin library (repeatable)
    #[arg(long)]
    plugin: Vec<PathBuf>,
    /// Which house
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let registry = registry(&options)?;
    let heist = Heist::new(registry.generator(&options.generator)?, registry.los(&options.los)?, options.seed)?;
    play(heist, Interface::new(registry.display(&"terminal".parse()?)?))
}

fn registry(options: &Options) -> Result<Registry> {
    let mut registry = Registry::default();
    registry.bundle([delve_shadowcast::plugins(), delve_classic::plugins()].concat());
    for path in &options.plugin {
        // This runs the library's code, which the user has asked for by naming it.
        for skipped in registry.load(path)? {
            eprintln!("{skipped}");
        }
    }
    Ok(registry)
}

fn play(mut heist: Heist, mut interface: Interface) -> Result<()> {
    loop {
        interface.draw(|frame| screen::draw(frame, &heist))?;
        match interface.input(None)? {
            Input::End | Input::Key(Key::Char('q')) => return Ok(()),
            Input::Key(Key::Char('<' | '>')) => heist.take_stairs()?,
            Input::Key(Key::Char('.' | '5')) => heist.step(None)?,
            Input::Key(key) if key.direction().is_some() => heist.step(key.direction())?,
            _ => {}
        }
    }
}
