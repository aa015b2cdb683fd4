//! A generator that plays your own map: text, Moving AI or REXPaint.
//!
//! The level keeps the map's own size. The `@` becomes the up stairs, where the player arrives, and a map whose edge is
//! open gets a wall round it. The host adds any stairs that are missing.

use delve_framework::generate::Tunnel;
use delve_framework::mapfile::{Cells, Map, Options, Reading};
use delve_framework::plugin::SetupError;
use delve_framework::prelude::*;

const ISLANDS: [&str; 3] = ["refuse", "join", "fill"];

/// The map is read once, so every floor is the same whatever becomes of the file.
struct File {
    level: Blueprint,
}

impl DungeonGenerator for File {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, _rng: &mut Rng) -> Result<(), GenerateError> {
        level.clone_from(&self.level);
        Ok(())
    }
}

impl File {
    fn new(map: &Map, islands: &str) -> Result<Self, SetupError> {
        let has_border = !map.size().rect().edge().any(|pos| map.is_walkable(pos));
        let margin = if has_border { 0 } else { 1 };
        let shift = Pos::new(margin, margin);
        let Sides { width, height } = *map.size().rect().grown(margin).size();
        let size =
            Size::checked(width.into(), height.into()).map_err(|error| format!("with a wall round it, {error}"))?;
        let role = |pos| match map.role(pos) {
            _ if map.viewer == Some(pos) => Role::StairsUp,
            Role::StairsUp if map.viewer.is_some() => Role::Floor,
            role => role,
        };
        let mut level = Blueprint::from(Grid::from_fn(size, |pos| role(pos - shift)));
        match islands {
            "join" => level.join_regions(Tunnel::Straight, &mut Rng::new(0, "file", 0)),
            "fill" => level.fill(islands_of(&level), Role::Wall),
            _ => {
                if let Some(pos) = islands_of(&level).next() {
                    let advice = "add islands=join to dig a way there, or islands=fill to wall it up";
                    let problem = format!("the cell {} cannot be reached by orthogonal steps; {advice}", pos - shift);
                    return Err(problem.into());
                }
            }
        }
        Ok(Self { level })
    }
}

/// The open cells outside the main region: that of the up stairs, or else the largest.
fn islands_of(level: &Blueprint) -> impl Iterator<Item = Pos> + use<> {
    let mut regions = level.regions();
    let start = level.roles().iter().find(|(_, role)| **role == Role::StairsUp).map(|(pos, _)| pos);
    let rank = |&index: &usize| {
        let has_start = start.is_some_and(|start| regions[index].contains(&start));
        (has_start, regions[index].len())
    };
    // In reverse, so that the first wins a tie.
    if let Some(main) = (0..regions.len()).rev().max_by_key(rank) {
        regions.remove(main);
    }
    regions.into_iter().flatten()
}

fn make(setup: &Setup) -> Result<File, SetupError> {
    let mut options = walls_option(setup);
    options.legend = setup.text("legend").parse().map_err(|error| format!("in the legend, {error}"))?;
    options.cells = setup.text("cells").parse()?;
    load(setup, &options)
}

fn walls_option(setup: &Setup) -> Options {
    Options::with_walls(Some(setup.text("walls")).filter(|walls| !walls.is_empty()))
}

fn load(setup: &Setup, options: &Options) -> Result<File, SetupError> {
    let path = setup.text("path");
    let islands = setup.text("islands");
    if path.is_empty() {
        return File::new(&include_str!("sample.txt").parse()?, islands);
    }
    let advice = |reading: &Reading| spec_for(reading, path, islands);
    let map = options.read(path).map_err(|error| format!("{path}: {}", error.with_advice(advice)))?;
    File::new(&map, islands).map_err(|error| format!("{path}: {error}").into())
}

/// The whole SPEC that asks for a reading, quoted for a shell.
fn spec_for(reading: &Reading, path: &str, islands: &str) -> String {
    let mut settings = vec![("path", path.into())];
    settings.extend(reading.settings());
    if islands != ISLANDS[0] {
        settings.push(("islands", islands.into()));
    }
    let param = |(name, value): (_, String)| {
        let needs_brackets = value.contains(',') || value.starts_with('(');
        if needs_brackets { format!("{name}=({value})") } else { format!("{name}={value}") }
    };
    let spec = format!("file:{}", Vec::from_iter(settings.into_iter().map(param)).join(","));
    format!("'{}'", spec.replace('\'', r"'\''"))
}

fn plugin(make: fn(&Setup) -> Result<File, SetupError>) -> Plugin {
    Plugin::generator("file", "Your own map, at its own size: file:path=my.txt", make)
        .param(Param::text("path", "A text, Moving AI or REXPaint map; without one, a sample", ""))
        .param(Param::text("walls", "All the characters or numbers that are walls, where the map leaves a doubt", ""))
        .param(Param::choice("islands", "What to do with parts that cannot be reached", &ISLANDS))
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
