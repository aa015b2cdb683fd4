//! The house: three storeys, each with a vault off to the side.

use delve_framework::generate::LevelSeed;
use delve_framework::prelude::*;
use delve_framework::world::{self, Arrival, Contents, Dungeon, DungeonStructure, LevelId, Stairs};

pub const STOREYS: u32 = 3;
const VAULT_BRANCH: u16 = 1;
pub const VAULT_STAIRS: Stairs = Stairs::Side(0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tile {
    Wall,
    Floor,
    Curtain,
    Lamp { lit: bool },
    Stairs(char),
    Jewel,
}

impl world::Tile for Tile {
    fn from_role(role: Role) -> Self {
        match role {
            Role::Wall => Self::Wall,
            Role::Floor | Role::Water => Self::Floor,
            Role::Door | Role::Grass => Self::Curtain,
            Role::StairsUp | Role::StairsDown => Self::Stairs(role.symbol()),
        }
    }

    fn blocks_sight(self) -> bool {
        matches!(self, Self::Wall | Self::Curtain)
    }
}

pub struct House(pub Box<dyn DungeonGenerator>);

impl DungeonStructure for House {
    fn destination(&self, from: LevelId, stairs: Stairs) -> Option<Arrival> {
        let (level, on) = match stairs {
            Stairs::Up if from.branch == VAULT_BRANCH => (LevelId::main(from.depth), VAULT_STAIRS),
            Stairs::Up if from.depth > 1 => (LevelId::main(from.depth - 1), Stairs::Down),
            Stairs::Down if from.branch == 0 && from.depth < STOREYS => (LevelId::main(from.depth + 1), Stairs::Up),
            VAULT_STAIRS => (LevelId { branch: VAULT_BRANCH, ..from }, Stairs::Up),
            _ => return None,
        };
        Some(Arrival { level, on })
    }

    fn generator(&mut self, _: LevelId) -> &mut dyn DungeonGenerator {
        &mut self.0
    }

    fn size(&self, level: LevelId) -> Size {
        if level.branch == VAULT_BRANCH { Size::new(40, 14) } else { Size::new(64, 20) }
    }
}

#[derive(Clone, Copy)]
pub struct Guard {
    pub pos: Pos,
    pub facing: Direction,
    /// The next stop of their round, or where they last saw the thief.
    pub goal: Pos,
    pub alarmed: bool,
}

#[derive(Clone)]
pub struct Storey {
    pub guards: Vec<Guard>,
    /// Guards walk from one to another, and light those that are out.
    pub lamps: Vec<Pos>,
}

impl Contents for Storey {
    type Tile = Tile;
    type Field = ();

    fn populate(dungeon: &mut Dungeon<Tile, ()>, seed: LevelSeed) -> Self {
        let [up, down] = [Stairs::Up, Stairs::Down].map(|stairs| dungeon.stairs(stairs).expect("a valid level"));
        let floor = dungeon.tiles().iter().filter(|(_, tile)| **tile == Tile::Floor);
        let mut spots: Vec<_> = floor.map(|(pos, _)| pos).collect();
        seed.rng("house").shuffle(&mut spots);
        if seed.branch == VAULT_BRANCH {
            dungeon.set_tile(down, Tile::Jewel);
        } else {
            let vault = spots.pop().unwrap_or(down);
            dungeon.set_tile(down, if seed.depth < STOREYS { Tile::Stairs('>') } else { Tile::Floor });
            dungeon.place_stairs(VAULT_STAIRS, vault, Tile::Stairs('V'));
        }
        let lamps: Vec<_> = spots.iter().copied().take(2 + spots.len() / 70).collect();
        for &lamp in &lamps {
            dungeon.set_tile(lamp, Tile::Lamp { lit: true });
        }
        let posts = lamps.iter().filter(|lamp| lamp.distance(up) > 8).take(seed.depth as usize);
        let guards = posts.map(|&pos| Guard { pos, facing: Direction::South, goal: pos, alarmed: false }).collect();
        Self { guards, lamps }
    }
}
