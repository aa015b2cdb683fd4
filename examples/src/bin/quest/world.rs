//! A drawn town, an overworld of noise and a crypt with vaults, and what is found in them.

use std::collections::BTreeMap;

use delve_framework::generate::{Decor, LevelSeed, Mark, Request, Room, Rooms, Terrain, Tunnel, ellipse};
use delve_framework::world::{self, Contents, Dungeon, Floor};
use delve_framework::{mapfile::Legend, prelude::*, schedule::Scheduler};
use fastnoise_lite::{FastNoiseLite, FractalType};
use serde::{Deserialize, Serialize};

const SIZE: Size = Size::new(80, 21);
const SEA: Terrain = Terrain::new("sea", '≈', Role::Water).walkable(false);
const MOUNTAIN: Terrain = Terrain::new("mountain", '^', Role::Wall);
const LAVA: Terrain = Terrain::new("lava", '=', Role::Water).walkable(false);

const TOWN: &str = r#"
≈≈≈~..""....#######...""..######...""^^^
≈≈~~.#####..#.....#...."..#....#....."^^
≈≈~..#.<.#..###+###.......##+###......#^
≈≈≈~.##+##..........~~.................>
≈≈≈~~...."...####+##....."".....""....#^
≈≈≈≈~~.."""..#.....#...."""".......""^^^"#;

/// A monster's value is its place in `BREEDS`.
const LEGEND: &str = "a=key:1,A=lock:1,b=key:2,B=lock:2,*=treasure,Z=monster:3,==terrain:lava:water:solid";
const VAULTS: [[&str; 5]; 3] = [
    [" ======= ", "==.....==", "=.a..Z...", "==.....==", " ======= "],
    ["#########", "#...#..=#", "A.Z...b=#", "#...#..=#", "#########"],
    ["###########", "#..Z.=====#", "B.......*=#", "#..Z.=====#", "###########"],
];

pub fn floors() -> Result<Vec<Floor<Dungeon<Tile, Item>>>, GenerateError> {
    Ok(vec![
        Floor::ReadyMade(Dungeon::from_rows(TOWN.trim().lines(), |_, symbol| Some(Tile(symbol)))?),
        Floor::generated(Overworld, SIZE, Request { border: false, connected: false, ..Request::default() }),
        Floor::generated(Crypt, SIZE, Request { down_stairs: false, ..Request::default() }),
    ])
}

/// It places no stairs, so the town gate and the crypt go at the two ends of the longest walk on the mainland.
struct Overworld;

impl DungeonGenerator for Overworld {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        let mut noise = FastNoiseLite::with_seed(rng.next_u32().cast_signed());
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_frequency(Some(0.03));
        for pos in level.interior().cells() {
            // A cell is twice as tall as it is wide.
            match noise.get_noise_2d(pos.x as f32, pos.y as f32 * 2.0) {
                ..-0.35 => level.paint([pos], &SEA),
                ..-0.25 => level.set(pos, Role::Water),
                0.45.. => level.paint([pos], &MOUNTAIN),
                0.25.. if rng.one_in(3) => level.set(pos, Role::Grass),
                _ => level.set(pos, Role::Floor),
            }
            if level.is_open(pos) && rng.one_in(200) {
                level.mark(pos, Mark::MONSTER, rng.range(0..=1));
            }
        }
        Ok(())
    }
}

/// Rooms, some with a lava lake, and then a vault in each third. Validation proves that each lock can be opened.
struct Crypt;

impl DungeonGenerator for Crypt {
    fn generate(&mut self, level: &mut Blueprint, depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        let decor = Decor { vaults: 0, grass: 0, ..Decor::default() };
        Rooms { decor, ..Rooms::default() }.generate(level, depth, rng)?;
        for room in level.rooms().to_vec().iter().step_by(2) {
            level.paint(ellipse(room.bounds().grown(-1)), &LAVA);
        }
        let legend: Legend = LEGEND.parse()?;
        let third = Size::new(SIZE.width / 3, SIZE.height);
        for (index, rows) in (0..).zip(VAULTS) {
            let vault = legend.vault(&rows.join("\n"))?;
            let bounds = Rect::new(Pos::new(index * third.width, 0), third).grown(-2);
            level.stamp(&vault, rng.rect_in(bounds, vault.size()).min);
        }
        level.join_regions(Tunnel::Elbow, rng);
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Tile(pub char);

impl world::Tile for Tile {
    fn from_role(role: Role) -> Self {
        Self(role.symbol())
    }
    fn from_terrain(terrain: &Terrain) -> Option<Self> {
        Some(Self(terrain.symbol))
    }
    fn blocks_sight(self) -> bool {
        "#+\"^".contains(self.0)
    }
}

/// Items are fields, so the party remembers where it saw them.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Key(i32),
    Lock(i32),
    Crown,
}

impl world::Field for Item {}

pub fn is_walkable(dungeon: &Dungeon<Tile, Item>, pos: Pos) -> bool {
    dungeon.tile(pos).is_some_and(|tile| !"#^≈=".contains(tile.0)) && !matches!(dungeon.fields(pos), [Item::Lock(_)])
}

pub struct Breed {
    pub name: &'static str,
    pub glyph: Glyph,
    pub speed: u32,
    pub health: i32,
    /// One that does no damage flees.
    pub damage: i32,
    pub meat: i32,
}

pub const BREEDS: [Breed; 4] = [
    Breed { name: "hare", glyph: Glyph::new('r', Color::Indexed(180)), speed: 120, health: 1, damage: 0, meat: 8 },
    Breed { name: "wolf", glyph: Glyph::new('w', Color::Indexed(250)), speed: 150, health: 5, damage: 1, meat: 0 },
    Breed { name: "ghoul", glyph: Glyph::new('g', Color::Indexed(15)), speed: 100, health: 7, damage: 2, meat: 0 },
    Breed { name: "zombie", glyph: Glyph::new('Z', Color::Indexed(112)), speed: 50, health: 12, damage: 4, meat: 0 },
];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Monster {
    pub breed: usize,
    pub pos: Pos,
    pub wounds: i32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Actor {
    Hero,
    Hound,
    Monster(usize),
}

/// Each level has its own order of turns, so time stands still on those that the party has left.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dwellers {
    pub monsters: BTreeMap<usize, Monster>,
    pub turns: Scheduler<Actor>,
}

impl Contents for Dwellers {
    type Tile = Tile;
    type Field = Item;

    fn populate(dungeon: &mut Dungeon<Tile, Item>, seed: LevelSeed) -> Self {
        let mut turns = Scheduler::from_iter([(Actor::Hero, 100), (Actor::Hound, 150)]);
        let mut monsters = BTreeMap::new();
        let Some(layout) = dungeon.layout() else { return Self { monsters, turns } };
        let mut spawn = |breed: usize, pos| {
            turns.add(Actor::Monster(monsters.len()), BREEDS[breed].speed);
            monsters.insert(monsters.len(), Monster { breed, pos, wounds: 0 });
        };
        for mark in &layout.marks {
            match mark.kind.as_str() {
                Mark::LOCK => dungeon.edit_fields(mark.at, |items| items.push(Item::Lock(mark.value))),
                Mark::KEY => dungeon.edit_fields(mark.at, |items| items.push(Item::Key(mark.value))),
                Mark::TREASURE => dungeon.edit_fields(mark.at, |items| items.push(Item::Crown)),
                Mark::MONSTER => spawn(mark.value as usize, mark.at),
                _ => {}
            }
        }
        let mut rng = seed.rng("monsters");
        for (index, room) in layout.rooms.iter().enumerate() {
            let is_haunted = !room.has_tag(Room::VAULT) && !room.contains(layout.up) && rng.percent(50);
            if is_haunted && let Some(&pos) = rng.pick(&layout.free_cells(index)) {
                spawn(rng.range(1..=2) as usize, pos);
            }
        }
        Self { monsters, turns }
    }
}
