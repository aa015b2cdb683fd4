//! The player's steps, doors and stairs.

use delve_framework::generate::GenerateError;
use delve_framework::grid::{Direction, Pos};
use delve_framework::path::Search;
use delve_framework::world::{Arrival, LevelId, Stairs};

use super::fields::has_field;
use super::floor::is_walkable;
use super::patience::Patience;
use super::{ActError, Event, Game, Outcome, Refusal};
use crate::content::{FLOORS, FieldKind, Tile};

impl Game {
    pub(super) fn step(&mut self, direction: Direction) -> Result<(), Refusal> {
        let from = self.hero_pos();
        let to = from + direction;
        if self.contents().monsters.contains_key(&to) {
            self.strike(to);
        } else if !is_walkable(self.dungeon(), to) {
            return Err(Refusal::Wall);
        } else if has_field(self.dungeon(), from, FieldKind::Web) {
            self.remove_field(from, FieldKind::Web);
            self.events.push(Event::Struggled);
        } else {
            self.open_door(to);
            self.universe.move_player(to);
            if self.dungeon().tile(to) == Some(Tile::Bottom) {
                self.story.outcome = Some(Outcome::Won);
            }
        }
        Ok(())
    }

    pub(super) fn open_door(&mut self, pos: Pos) {
        if self.dungeon().tile(pos) == Some(Tile::Door) {
            self.dungeon_mut().set_tile(pos, Tile::OpenDoor);
        }
    }

    pub(super) fn close_door(&mut self, direction: Direction) -> Result<(), Refusal> {
        let pos = self.hero_pos() + direction;
        if self.dungeon().tile(pos) != Some(Tile::OpenDoor) {
            return Err(Refusal::NoDoor);
        }
        let monster = self.contents().monsters.get(&pos).map(|monster| &monster.breed.row().appearance);
        let item = self
            .contents()
            .items
            .iter()
            .find(|ground| ground.pos == pos)
            .map(|ground| &ground.item.kind.row().appearance);
        if let Some(obstacle) = monster.or(item) {
            return Err(Refusal::DoorwayBlocked(obstacle.name));
        }
        self.dungeon_mut().edit_fields(pos, Vec::clear);
        self.dungeon_mut().set_tile(pos, Tile::Door);
        self.events.push(Event::ClosedDoor);
        Ok(())
    }

    pub(super) fn take_stairs(&mut self) -> Result<(), ActError> {
        if self.dungeon().stairs_at(self.hero_pos()).is_none() {
            return Err(Refusal::NoStairs.into());
        }
        let has_moved = self.universe.take_stairs().map_err(|reason| self.generator_failed(reason))?;
        if !has_moved {
            return Err(Refusal::Sealed.into());
        }
        self.arrive();
        Ok(())
    }

    pub(super) fn jump_to(&mut self, depth: u32) -> Result<(), ActError> {
        if !self.story.settings.practice {
            return Err(Refusal::NotPractice.into());
        }
        if !(1..=FLOORS).contains(&depth) {
            return Err(Refusal::NoSuchFloor.into());
        }
        let arrival = Arrival { level: LevelId::main(depth), on: Stairs::Up };
        self.universe.travel(arrival).map_err(|reason| self.generator_failed(reason))?;
        let deeper = depth > self.story.deepest;
        self.arrive();
        if deeper {
            let has_gained = self.story.hero.outfit_for(depth);
            if has_gained {
                self.events.push(Event::Outfitted);
            }
        }
        Ok(())
    }

    fn generator_failed(&self, reason: GenerateError) -> ActError {
        match reason {
            GenerateError::Fault(fault) => ActError::Fault(fault),
            reason => ActError::Generator { generator: self.story.settings.generator.clone(), reason },
        }
    }

    fn arrive(&mut self) {
        let deeper = self.depth() > self.story.deepest;
        if deeper {
            self.story.deepest = self.depth();
            self.story.patience = Patience::for_floor(self.dungeon());
        }
        self.events.push(Event::Arrived { depth: self.depth(), deeper });
        self.shove_aside(self.hero_pos());
    }

    /// Moves a monster that stands on the stairs to the nearest free cell.
    fn shove_aside(&mut self, stairs: Pos) {
        let level = self.universe.level_mut();
        let Some(monster) = level.contents.monsters.remove(&stairs) else { return };
        let search = Search::from_fn(level.dungeon.size(), |pos| is_walkable(&level.dungeon, pos).then_some(1));
        let is_free = |pos| pos != stairs && !level.contents.monsters.contains_key(&pos);
        if let Some(way) = self.pathfinder.find(&search, stairs, is_free) {
            level.contents.monsters.insert(way.end(), monster);
        }
    }
}
