//! Stocking a new floor. All chance comes from the floor's own seed, never from the course of the game.

use delve_framework::Rng;
use delve_framework::generate::LevelSeed;
use delve_framework::grid::{Pos, Rect};
use delve_framework::world::{Contents, Stairs};

use super::floor::{Dungeon, FloorContents, GroundItem};
use crate::content::{Breed, FLOORS, Field, Habit, Item, ItemKind, Tile};

/// The area for which the counts below are meant. Other floors get as many for their area.
const USUAL_AREA: usize = 80 * 20;
/// Every monster is looked at each turn, so the largest floors are stocked more thinly.
const LARGEST_STOCKED_AREA: usize = 200 * USUAL_AREA;
/// No monster starts this near the up stairs.
const SAFE_DISTANCE: i32 = 6;
const TRIES_PER_MONSTER: usize = 10;
const ITEMS_PER_FLOOR: usize = 6;

fn monsters_on(depth: u32) -> usize {
    6 + depth as usize * 2 / 3
}

impl Contents for FloorContents {
    type Tile = Tile;
    type Field = Field;

    const MOST_LEVELS: usize = FLOORS as usize;

    fn populate(dungeon: &mut Dungeon, seed: LevelSeed) -> Self {
        let mut contents = Self::default();
        if seed.depth == FLOORS {
            let bottom = stairs(dungeon, Stairs::Down);
            dungeon.set_tile(bottom, Tile::Bottom);
            contents.place(bottom, Breed::Warden);
        }
        let bare = cells_of(dungeon, Tile::Floor);
        add_monsters(&mut contents, dungeon, &bare, seed);
        add_items(&mut contents, dungeon, &bare, seed);
        contents
    }
}

fn stairs(dungeon: &Dungeon, which: Stairs) -> Pos {
    dungeon.stairs(which).expect("every generated level has both stairs")
}

fn cells_of(dungeon: &Dungeon, wanted: Tile) -> Vec<Pos> {
    dungeon.tiles().iter().filter(|&(_, &tile)| tile == wanted).map(|(pos, _)| pos).collect()
}

/// A count for the usual area, fitted to this floor. At most a quarter of the bare cells are used.
fn scaled(count: usize, dungeon: &Dungeon, bare: &[Pos]) -> usize {
    let area = dungeon.size().area().min(LARGEST_STOCKED_AREA);
    (count * area).div_ceil(USUAL_AREA).min(bare.len() / 4)
}

fn add_monsters(contents: &mut FloorContents, dungeon: &Dungeon, bare: &[Pos], seed: LevelSeed) {
    let mut rng = seed.rng("monsters");
    let grass = cells_of(dungeon, Tile::Grass);
    let entrance = stairs(dungeon, Stairs::Up);
    let is_far_enough = |pos: Pos| pos.distance(entrance) > SAFE_DISTANCE;
    let wanted = scaled(monsters_on(seed.depth), dungeon, bare);
    for _ in 0..wanted * TRIES_PER_MONSTER {
        if contents.monsters.len() >= wanted {
            break;
        }
        let breed = pick_breed(seed.depth, &mut rng);
        let habit = breed.row().habit;
        let lairs = if habit == Habit::Ambusher && !grass.is_empty() { &grass } else { bare };
        let Some(&lair) = rng.pick(lairs) else { continue };
        if !is_far_enough(lair) {
            continue;
        }
        // A sleeper in a corridor could not be sneaked past.
        if habit == Habit::Sleeper && lair.neighbours().iter().any(|&pos| dungeon.tile(pos) == Some(Tile::Wall)) {
            continue;
        }
        contents.place(lair, breed);
        if let Habit::Pack(most) = habit {
            let companions = rng.range(1..=most - 1) as usize;
            let has_room = |&pos: &Pos| pos != lair && is_far_enough(pos) && dungeon.tile(pos) == Some(Tile::Floor);
            for pos in Rect::around(lair, 1).cells().filter(has_room).take(companions) {
                contents.place(pos, breed);
            }
        }
    }
}

fn add_items(contents: &mut FloorContents, dungeon: &Dungeon, bare: &[Pos], seed: LevelSeed) {
    let mut rng = seed.rng("items");
    for _ in 0..scaled(ITEMS_PER_FLOOR, dungeon, bare) {
        let item = pick_item(seed.depth, &mut rng);
        if let Some(&pos) = rng.pick(bare) {
            contents.items.push(GroundItem { pos, item, seen: false, dropped: false });
        }
    }
}

/// How common a breed is on a floor.
fn breed_weight(breed: Breed, depth: u32) -> u32 {
    match breed.row() {
        row if !row.floors.contains(&depth) || row.habit == Habit::Guardian => 0,
        row if row.habit == Habit::Sleeper => 1,
        // A breed is rarer on the first floor that has it.
        row if depth == *row.floors.start() && depth > 1 => 1,
        _ => 2,
    }
}

fn pick_breed(depth: u32, rng: &mut Rng) -> Breed {
    *rng.pick_weighted(Breed::ALL, |&breed| breed_weight(breed, depth)).expect("every floor has monsters")
}

/// About what clearing a floor of the usual size gives.
pub(super) fn usual_experience(depth: u32) -> u32 {
    let weighted = |value: fn(Breed) -> u32| -> u32 {
        Breed::ALL.iter().map(|&breed| breed_weight(breed, depth) * value(breed)).sum()
    };
    monsters_on(depth) as u32 * weighted(|breed| breed.row().experience) / weighted(|_| 1)
}

fn pick_item(depth: u32, rng: &mut Rng) -> Item {
    let weight = |kind: &ItemKind| if kind.row().floors.contains(&depth) { kind.row().weight } else { 0 };
    let kind = *rng.pick_weighted(ItemKind::ALL, weight).expect("every floor has items");
    let count = if kind == ItemKind::Arrow { rng.range(4..=8) as u16 } else { 1 };
    Item { count, ..Item::one(kind) }
}
