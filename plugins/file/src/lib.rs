//! [`FixedMap`]: a generator that plays your own map. Its plugin, `file`, reads a text, Moving AI or REXPaint file.

#![warn(missing_debug_implementations)]

mod fixed_map;

use delve_framework::mapfile::{Cells, Options, Reading};
use delve_framework::plugin::SetupError;
use delve_framework::prelude::*;

pub use fixed_map::{FixedMap, Islands};

impl Islands {
    /// The default is first, as a plugin declares it.
    const ALL: [Self; 4] = [Self::Refuse, Self::Join, Self::Fill, Self::Keep];

    fn name(self) -> &'static str {
        match self {
            Self::Refuse => "refuse",
            Self::Join => "join",
            Self::Fill => "fill",
            Self::Keep => "keep",
        }
    }

    fn named(name: &str) -> Self {
        Self::ALL.into_iter().find(|islands| islands.name() == name).expect("the host allows only the declared words")
    }
}

fn make(setup: &Setup) -> Result<FixedMap, SetupError> {
    let mut options = walls_option(setup);
    options.legend = setup.text("legend").parse().map_err(|error| format!("in the legend, {error}"))?;
    options.cells = setup.text("cells").parse()?;
    load(setup, &options)
}

fn walls_option(setup: &Setup) -> Options {
    Options::with_walls(Some(setup.text("walls")).filter(|walls| !walls.is_empty()))
}

/// The map is read once, so every floor is the same whatever becomes of the file.
fn load(setup: &Setup, options: &Options) -> Result<FixedMap, SetupError> {
    let path = setup.text("path");
    let islands = Islands::named(setup.text("islands"));
    if path.is_empty() {
        return Ok(FixedMap::default());
    }
    let advice = |reading: &Reading| spec_for(reading, path, islands);
    let map = options.read(path).map_err(|error| format!("{path}: {}", error.with_advice(advice)))?;
    match FixedMap::new(&map, islands) {
        Ok(generator) => Ok(generator),
        Err(GenerateError::Disconnected(cell)) => {
            let advice = "add islands=join to dig a way there, or islands=fill to wall it up";
            Err(format!("{path}: the cell {cell} cannot be reached by orthogonal steps; {advice}").into())
        }
        Err(error) => Err(format!("{path}: {error}").into()),
    }
}

/// The whole SPEC that asks for a reading, quoted for a shell.
fn spec_for(reading: &Reading, path: &str, islands: Islands) -> String {
    let mut settings = vec![("path", path.into())];
    settings.extend(reading.settings());
    if islands != Islands::default() {
        settings.push(("islands", islands.name().into()));
    }
    let param = |(name, value): (_, String)| {
        let needs_brackets = value.contains(',') || value.starts_with('(');
        if needs_brackets { format!("{name}=({value})") } else { format!("{name}={value}") }
    };
    let spec = format!("file:{}", Vec::from_iter(settings.into_iter().map(param)).join(","));
    format!("'{}'", spec.replace('\'', r"'\''"))
}

fn plugin(make: fn(&Setup) -> Result<FixedMap, SetupError>) -> Plugin {
    Plugin::generator("file", "Your own map, at its own size: file:path=my.txt", make)
        .param(Param::text("path", "A text, Moving AI or REXPaint map; without one, a sample", ""))
        .param(Param::text("walls", "All the characters or numbers that are walls, where the map leaves a doubt", ""))
        .param(Param::choice(
            "islands",
            "What to do with parts that cannot be reached",
            &Islands::ALL.map(Islands::name),
        ))
}

/// The earlier versions of this plugin, for the runs that were played with them.
#[must_use]
pub fn retired() -> Vec<Plugin> {
    // Version 0.1.0 takes every character for a cell, and guesses where later ones ask.
    let first = plugin(|setup| {
        let mut options = walls_option(setup);
        options.cells = Cells::Characters;
        options.trusting = true;
        load(setup, &options)
    });
    vec![first.version("0.1.0")]
}

export_plugin!(
    plugin(make)
        .param(Param::text("legend", "What characters or numbers stand for: (x=wall,space=floor)", ""))
        .param(Param::choice("cells", "How rows are cut into cells", &Cells::ALL.map(Cells::name)))
);
