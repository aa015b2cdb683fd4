//! A generator that plays your own map: text, Moving AI or REXPaint.
//!
//! The level keeps the map's own size. The `@` becomes the up stairs, where the player arrives, and a map whose edge is
//! open gets a wall round it. The host adds any stairs that are missing.

use std::path::Path;

use delve_framework::generate::Tunnel;
use delve_framework::mapfile::{self, Map, MapError};
use delve_framework::plugin::SetupError;
use delve_framework::prelude::*;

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
        let margin = i32::from(!has_border);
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
                    return Err(
                        format!("the cell {} cannot be reached by orthogonal steps; {advice}", pos - shift).into()
                    );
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
    let claim = |&place: &usize| (start.is_some_and(|start| regions[place].contains(&start)), regions[place].len());
    if let Some(main) = (0..regions.len()).rev().max_by_key(claim) {
        regions.remove(main);
    }
    regions.into_iter().flatten()
}

fn make(setup: &Setup) -> Result<File, SetupError> {
    let (path, walls) = (setup.text("path"), Some(setup.text("walls")).filter(|walls| !walls.is_empty()));
    if path.is_empty() {
        return File::new(&include_str!("sample.txt").parse()?, setup.text("islands"));
    }
    let map = mapfile::read(Path::new(path), walls).map_err(|error| match &error {
        MapError::Ambiguous { walls: guess, .. } if walls.is_none() => {
            format!("{path}: {error}\nTo read it as it is, name all its walls, such as walls={guess}")
        }
        _ => format!("{path}: {error}"),
    })?;
    File::new(&map, setup.text("islands")).map_err(|error| format!("{path}: {error}").into())
}

export_plugin!(
    Plugin::generator("file", "Your own map, at its own size: file:path=my.txt", make)
        .param(Param::text("path", "A text, Moving AI or REXPaint map; without one, a sample", ""))
        .param(Param::text("walls", "All the characters that are walls, where the map leaves a doubt", ""))
        .param(Param::choice("islands", "What to do with parts that cannot be reached", &["refuse", "join", "fill"]))
);
