//! [`Accretion`]: dungeons of varied rooms grown on each other.

#![warn(missing_debug_implementations)]

mod outline;

use delve_framework::generate::{Decor, IntParam, Room, ellipse};
use delve_framework::prelude::*;

use outline::Outline;

/// How many rooms are tried at one place before it is given up.
const TRIES: usize = 4;
/// A shortcut must save a walk of more steps than this.
const DETOUR: usize = 24;

const HALLS: IntParam = IntParam::new("halls", "Percentage of rooms that are tried at the end of a hallway", 0..=100);
const LOOPS: IntParam = IntParam::new("loops", "How hard shortcuts are looked for", 0..=100);
const LAKES: IntParam = IntParam::new("lakes", "Amount of lakes", 0..=100);

/// Varied rooms grown on each other, with loops and lakes: the method that Brian Walker devised for Brogue.
///
/// Each new room is tried against the wall of an earlier one, so the level is a tree and always connected.
/// Shortcuts then give it loops, and lakes wash some of it away.
///
/// ```text
///   ...   ......
/// .......+......    ...
/// ....... ......+.......
///   ...   ...       ...
/// ```
///
/// Each field is the parameter of the same name, and `delve list` shows its default and range. A value out of range
/// gives [`GenerateError::OutOfRange`].
///
/// ```
/// use delve_accretion::Accretion;
/// use delve_framework::generate::{LevelSeed, build};
/// use delve_framework::prelude::*;
///
/// let mut accretion = Accretion { lakes: 0, ..Accretion::default() };
/// let level = build(&mut accretion, Size::new(80, 20), LevelSeed::new(7, 1))?;
/// println!("{level}");
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accretion {
    /// Percentage of rooms that are tried at the end of a hallway.
    pub halls: i32,
    /// How hard shortcuts are looked for.
    pub loops: i32,
    /// Amount of lakes.
    pub lakes: i32,
    /// How richly the level is furnished.
    pub decor: Decor,
}

impl Default for Accretion {
    fn default() -> Self {
        Self { halls: 40, loops: 50, lakes: 30, decor: Decor { doors: 70, water: 0, grass: 45, ..Decor::default() } }
    }
}

/// A wall that another room may be built behind.
#[derive(Clone, Copy)]
struct Site {
    wall: Pos,
    outward: Pos,
}

impl DungeonGenerator for Accretion {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        HALLS.check(self.halls)?;
        LOOPS.check(self.loops)?;
        LAKES.check(self.lakes)?;
        self.decor.check()?;
        level.require(Blueprint::SMALLEST)?;
        let rooms = self.grow(level, rng);
        level.add_loops(self.loops, DETOUR, rng);
        // The random term rounds the quotient up or down by chance, so that a small level gets its share too.
        let lakes = (level.size().area() * self.lakes as usize + rng.below(50_000) as usize) / 50_000;
        for _ in 0..lakes {
            let room = rng.pick(&rooms).expect("there is a first room");
            add_lake(level, room.centre(), rng);
        }
        self.decor.furnish(level, &rooms, rng);
        Ok(())
    }
}

impl Accretion {
    /// Adds rooms until no site is left, and returns the main box of each.
    fn grow(&self, level: &mut Blueprint, rng: &mut Rng) -> Vec<Rect> {
        let first = Outline::from(rng.rect_in(level.interior(), Size::new(9, 5)));
        let mut rooms = vec![first.main_box()];
        let mut sites = Vec::new();
        carve(level, &first, &mut sites, rng);
        level.step("room");
        while !sites.is_empty() {
            // Working near the latest rooms keeps a huge level's memory in the cache.
            let from_end = rng.below(sites.len().min(200) as u32) as usize;
            let site = sites.swap_remove(sites.len() - 1 - from_end);
            if let Some((passage, room)) = (0..TRIES).find_map(|attempt| self.try_room(level, site, attempt, rng)) {
                carve(level, &room, &mut sites, rng);
                level.fill_rect(passage, Role::Floor);
                level.step("room");
                rooms.push(room.main_box());
            }
        }
        rooms
    }

    /// A room behind the site and the passage to it, if they touch nothing else.
    fn try_room(&self, level: &Blueprint, site: Site, attempt: usize, rng: &mut Rng) -> Option<(Rect, Outline)> {
        let is_clear =
            |rect: Rect| rect.intersection(level.interior()) == rect && level.is_all(rect.grown(1), Role::Wall);
        // A cell is taller than it is wide, so a hallway along a row may have more of them.
        let longest = if site.outward.x == 0 { 5 } else { 9 };
        let length = if rng.percent(self.halls) { rng.range(3..=longest) } else { 1 };
        let entry = site.wall + site.outward * length;
        if !is_clear(Rect::spanning(site.wall + site.outward, entry)) {
            return None;
        }
        let room = if attempt + 1 < TRIES { Outline::random(rng) } else { Outline::closet(rng) };
        let room = room.entered_at(entry, site.outward, rng);
        if !room.boxes().all(is_clear) {
            return None;
        }
        Some((Rect::spanning(site.wall, entry), room))
    }
}

/// Carves a room, and notes two sites on each of its sides.
fn carve(level: &mut Blueprint, room: &Outline, sites: &mut Vec<Site>, rng: &mut Rng) {
    for part in room.boxes() {
        level.fill_rect(part, Role::Floor);
    }
    level.add_room(Room::from_iter(room.boxes()));
    for _ in 0..2 {
        for outward in Direction::ORTHOGONAL.map(Direction::offset) {
            sites.push(Site { wall: room.outermost(outward, rng) + outward, outward });
        }
    }
}

/// Lays a lake over wall and floor alike: a chain of ellipses, each centred within the last, from an open cell.
fn add_lake(level: &mut Blueprint, mut centre: Pos, rng: &mut Rng) {
    for _ in 0..rng.range(5..=8) {
        let reach = Pos::new(rng.range(3..=5), rng.range(1..=2));
        let cells: Vec<_> = ellipse(Rect::spanning(centre - reach, centre + reach)).collect();
        level.fill(cells.iter().copied(), Role::Water);
        level.step("lake");
        centre = level.interior().clamp(*rng.pick(&cells).unwrap_or(&centre));
    }
}

fn plugin() -> Plugin {
    let usual = Accretion::default();
    let plugin = Plugin::generator("accretion", "Varied rooms grown on each other, with loops and lakes", |setup| {
        Ok(Accretion {
            halls: setup.int(HALLS.name),
            loops: setup.int(LOOPS.name),
            lakes: setup.int(LAKES.name),
            decor: Decor::from_setup(setup),
        })
    })
    .param(HALLS.with_default(usual.halls))
    .param(LOOPS.with_default(usual.loops))
    .param(LAKES.with_default(usual.lakes));
    usual.decor.declare(plugin)
}

export_plugin!(plugin());
