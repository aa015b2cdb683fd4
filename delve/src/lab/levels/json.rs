//! A level as JSON.

use delve_framework::generate::{Layout, LevelSeed, Mark, Role, Room, Terrain};
use delve_framework::grid::{Pos, Rect};
use delve_framework::plugin::Spec;
use serde::Serialize;

use super::plain_rows;

/// A level, and what made it.
#[derive(Debug, Serialize)]
pub struct LevelJson {
    generator: String,
    seed: u64,
    depth: u32,
    rows: Vec<String>,
    up: Pos,
    down: Pos,
    rooms: Vec<RoomJson>,
    marks: Vec<MarkJson>,
    terrain: Vec<TerrainJson>,
}

#[derive(Debug, Serialize)]
struct RoomJson {
    bounds: [i32; 4],
    boxes: Vec<[i32; 4]>,
    links: Vec<usize>,
    tags: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(super) struct MarkJson {
    at: Pos,
    kind: String,
    value: i32,
}

#[derive(Debug, Serialize)]
struct TerrainJson {
    name: String,
    symbol: char,
    walkable: bool,
    transparent: bool,
    fallback: &'static str,
    cells: Vec<Pos>,
}

impl LevelJson {
    /// Describes the level that a generator made from a seed.
    #[must_use]
    pub fn new(level: Layout, generator: &Spec, seed: LevelSeed) -> Self {
        Self {
            generator: generator.to_string(),
            seed: seed.seed,
            depth: seed.depth,
            rows: plain_rows(&level).collect(),
            up: level.up,
            down: level.down,
            rooms: level.rooms.iter().zip(level.links()).map(|(own, links)| room(own, links)).collect(),
            terrain: level.terrains().iter().map(|kind| terrain(kind, &level)).collect(),
            marks: level.marks.into_iter().map(MarkJson::from).collect(),
        }
    }
}

impl From<Mark> for MarkJson {
    fn from(Mark { at, kind, value }: Mark) -> Self {
        Self { at, kind, value }
    }
}

fn room(room: &Room, links: Vec<usize>) -> RoomJson {
    let numbers = |rect: Rect| [rect.min.x, rect.min.y, rect.size().width, rect.size().height];
    let boxes = room.boxes().iter().copied().map(numbers).collect();
    RoomJson { bounds: numbers(room.bounds()), boxes, links, tags: room.tags().into() }
}

fn terrain(terrain: &Terrain, level: &Layout) -> TerrainJson {
    let fallback = match terrain.fallback {
        Role::Wall => "wall",
        Role::Floor => "floor",
        Role::Door => "door",
        Role::Water => "water",
        Role::Grass => "grass",
        Role::StairsUp => "stairs-up",
        Role::StairsDown => "stairs-down",
    };
    let Terrain { symbol, walkable, transparent, .. } = *terrain;
    let cells = level.roles.size().cells().filter(|&pos| level.terrain(pos) == Some(terrain)).collect();
    TerrainJson { name: terrain.name.to_string(), symbol, walkable, transparent, fallback, cells }
}
