//! The rules. There are no hit points: a guard who reaches you has caught you.
//!
//! The sight algorithm may come from a library, so each use of it is a `try_` call that can return a [`Fault`].

use std::collections::BTreeSet;

use delve_framework::light::{Light, LightMap};
use delve_framework::path::{Pathfinder, Search};
use delve_framework::prelude::*;
use delve_framework::world::{LevelId, Stairs, Universe};

use crate::house::{Guard, House, STOREYS, Storey, Tile};

/// In the dark, a guard sees only this far, and you one step more.
const NIGHT_SIGHT: i32 = 2;
/// Any less light is darkness.
const GLOOM: u8 = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Caught,
    Escaped,
}

pub struct Heist {
    pub universe: Universe<Storey>,
    pub light: LightMap,
    /// Where the guards that you see would see you.
    pub watched: BTreeSet<Pos>,
    pub jewels: u32,
    pub ending: Option<Ending>,
    turn: u32,
    pathfinder: Pathfinder,
    rng: Rng,
}

fn gaze(guard: Guard) -> Range {
    Range::circle(8).facing(guard.facing, 90)
}

/// Whether there is light enough on `pos`, or it is near enough, for `viewer` to make it out.
fn shows(light: &LightMap, pos: Pos, viewer: Pos, night_sight: i32) -> bool {
    light.brightness(pos) >= GLOOM || pos.distance(viewer) <= night_sight
}

impl Heist {
    pub fn new(generator: Box<dyn DungeonGenerator>, los: Box<dyn LosAlgorithm>, seed: u64) -> anyhow::Result<Self> {
        let mut heist = Self {
            universe: Universe::new(Box::new(House(generator)), los, seed)?,
            light: LightMap::default(),
            watched: BTreeSet::new(),
            jewels: 0,
            ending: None,
            turn: 0,
            pathfinder: Pathfinder::default(),
            rng: Rng::new(seed, "rounds", 0),
        };
        heist.look()?;
        Ok(heist)
    }

    pub fn is_lit(&self) -> bool {
        self.light.brightness(self.universe.player().pos) >= GLOOM
    }

    /// Walks, or waits. Walking onto a lamp puts it out, and onto a jewel takes it.
    pub fn step(&mut self, direction: Option<Direction>) -> Result<(), Fault> {
        let from = self.universe.player().pos;
        let to = direction.map_or(from, |direction| from + direction);
        let level = self.universe.level_mut();
        if self.ending.is_some() || level.contents.guards.iter().any(|guard| guard.pos == to) {
            return Ok(());
        }
        match level.dungeon.tile(to) {
            None | Some(Tile::Wall) => return Ok(()),
            Some(Tile::Lamp { .. }) => level.dungeon.set_tile(to, Tile::Lamp { lit: false }),
            Some(Tile::Jewel) => {
                level.dungeon.set_tile(to, Tile::Floor);
                self.jewels += 1;
            }
            _ => {}
        }
        self.universe.move_player(to);
        self.turn += 1;
        self.shine()?;
        for index in 0..self.universe.level().contents.guards.len() {
            let guard = self.patrol(self.universe.level().contents.guards[index])?;
            self.universe.level_mut().contents.guards[index] = guard;
        }
        self.look()
    }

    pub fn take_stairs(&mut self) -> anyhow::Result<()> {
        if self.ending.is_some() {
            return Ok(());
        }
        let player = self.universe.player();
        let stairs = self.universe.level().dungeon.stairs_at(player.pos);
        let is_the_way_out = player.level == LevelId::main(1) && stairs == Some(Stairs::Up);
        let changed_level = self.universe.take_stairs()?;
        if !changed_level && is_the_way_out && self.jewels == STOREYS {
            self.ending = Some(Ending::Escaped);
        }
        Ok(self.look()?)
    }

    /// One guard's turn. Returns the guard as they are after it.
    fn patrol(&mut self, mut guard: Guard) -> Result<Guard, Fault> {
        let thief = self.universe.player().pos;
        if shows(&self.light, thief, guard.pos, NIGHT_SIGHT) && self.universe.try_sees(guard.pos, thief, gaze(guard))? {
            guard.goal = thief;
            // A moment of surprise gives the thief a start.
            if !guard.alarmed {
                guard.alarmed = true;
                return Ok(guard);
            }
        }
        // Guards stroll, and even in a chase stop for breath.
        if self.turn.is_multiple_of(if guard.alarmed { 4 } else { 2 }) {
            return Ok(guard);
        }
        let level = self.universe.level_mut();
        let cost = |pos| (level.dungeon.tile(pos)? != Tile::Wall).then_some(1);
        let path = self.pathfinder.find(&Search::from_fn(level.dungeon.size(), cost), guard.pos, guard.goal);
        if let Some(next) = path.and_then(|path| path.first_step()) {
            guard.facing = Direction::toward(guard.pos, next).unwrap_or(guard.facing);
            guard.pos = next;
        } else {
            // The guard has arrived: they relight any lamp here, and set off for another.
            if let Some(Tile::Lamp { .. }) = level.dungeon.tile(guard.pos) {
                level.dungeon.set_tile(guard.pos, Tile::Lamp { lit: true });
            }
            guard.goal = *self.rng.pick(&level.contents.lamps).unwrap_or(&guard.pos);
            guard.alarmed = false;
        }
        if guard.pos == thief {
            self.ending = Some(Ending::Caught);
        }
        Ok(guard)
    }

    fn shine(&mut self) -> Result<(), Fault> {
        let level = self.universe.level();
        let mut lights = Vec::new();
        for &pos in &level.contents.lamps {
            if level.dungeon.tile(pos) == Some(Tile::Lamp { lit: true }) {
                lights.push(Light { pos, color: [255, 190, 90], radius: 4 });
            }
        }
        // Each guard carries a lantern.
        for guard in &level.contents.guards {
            lights.push(Light { pos: guard.pos, color: [90, 130, 200], radius: 1 });
        }
        self.universe.try_shine(&mut self.light, lights)
    }

    fn look(&mut self) -> Result<(), Fault> {
        self.shine()?;
        let thief = self.universe.player().pos;
        self.universe.try_look_where(Range::circle(30), |pos| shows(&self.light, pos, thief, NIGHT_SIGHT + 1))?;
        self.watched.clear();
        for guard in self.guards_in_view().collect::<Vec<_>>() {
            let view = self.universe.try_view_from(guard.pos, gaze(guard))?;
            self.watched.extend(view.iter().filter(|&pos| shows(&self.light, pos, guard.pos, NIGHT_SIGHT)));
        }
        Ok(())
    }

    pub fn guards_in_view(&self) -> impl Iterator<Item = Guard> {
        let view = self.universe.perception().view;
        self.universe.level().contents.guards.iter().copied().filter(|guard| view.contains(guard.pos))
    }
}
