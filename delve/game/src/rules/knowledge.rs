//! The read-only view of what the player knows, which is all that screens and bots get.

use std::fmt;

use delve_framework::grid::{Pos, line};
use delve_framework::world::{Perception, Stairs};

use super::{Dread, Fighter, Game, Hero, MonsterId, Mood, Outcome, Refusal, Settings, Slot};
use crate::content::{Breed, Field, Habit, Item, ItemKind, Tile};

/// A monster that the player sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub id: MonsterId,
    pub pos: Pos,
    pub breed: Breed,
    pub fighter: Fighter,
    pub mood: Mood,
}

/// An item that the player knows to be on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownItem {
    pub pos: Pos,
    pub item: Item,
    /// The player left it there.
    pub dropped: bool,
}

impl Game {
    /// What the player knows.
    pub fn knowledge(&self) -> Knowledge<'_> {
        Knowledge { game: self }
    }
}

/// What the player knows, and no more: code that gets only this can neither leak the rest nor use it.
#[derive(Clone, Copy)]
pub struct Knowledge<'a> {
    game: &'a Game,
}

/// Not derived, since that would show the whole game.
impl fmt::Debug for Knowledge<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Knowledge").field("depth", &self.depth()).field("turn", &self.turn()).finish_non_exhaustive()
    }
}

impl<'a> Knowledge<'a> {
    /// The cells seen and remembered.
    #[inline]
    #[must_use]
    pub fn map(self) -> Perception<'a, Tile, Field> {
        self.game.universe.perception()
    }

    /// Where the player stands.
    #[inline]
    #[must_use]
    pub fn pos(self) -> Pos {
        self.game.hero_pos()
    }

    #[must_use]
    pub fn hero(self) -> &'a Hero {
        &self.game.story.hero
    }

    /// The monsters in view, nearest first.
    #[must_use]
    pub fn monsters(self) -> &'a [Sighting] {
        &self.game.sightings
    }

    #[must_use]
    pub fn monster_at(self, pos: Pos) -> Option<&'a Sighting> {
        self.monsters().iter().find(|seen| seen.pos == pos)
    }

    /// The most that the monsters in view could do to the player in one turn, if nobody moves.
    #[must_use]
    pub fn worst_damage(self) -> i32 {
        let can_hit = |seen: &&Sighting| seen.pos.distance(self.pos()) == 1 || seen.breed.row().habit == Habit::Archer;
        let attackers = self.monsters().iter().filter(can_hit);
        attackers.map(|seen| seen.fighter.worst_damage(self.hero().fighter())).sum()
    }

    /// The items seen on this floor, in view or not.
    pub fn items(self) -> impl Iterator<Item = KnownItem> {
        let seen = self.game.contents().items.iter().filter(|found| found.seen);
        seen.map(|found| KnownItem { pos: found.pos, item: found.item, dropped: found.dropped })
    }

    /// Where these stairs are, if they have been found. On the last floor, the way down is the bottom.
    #[must_use]
    pub fn stairs(self, stairs: Stairs) -> Option<Pos> {
        self.game.dungeon().stairs(stairs).filter(|&pos| self.map().tile(pos).is_some())
    }

    #[must_use]
    pub fn settings(self) -> &'a Settings {
        &self.game.story.settings
    }

    #[must_use]
    pub fn depth(self) -> u32 {
        self.game.depth()
    }

    #[must_use]
    pub fn deepest(self) -> u32 {
        self.game.story.deepest
    }

    #[must_use]
    pub fn turn(self) -> u32 {
        self.game.story.turn
    }

    #[must_use]
    pub fn dread(self) -> Dread {
        self.game.story.patience.dread()
    }

    /// How the run ended, once it has.
    #[must_use]
    pub fn outcome(self) -> Option<Outcome> {
        self.game.story.outcome
    }

    /// Experience, 100 for each floor reached, and 2,000 for winning.
    #[must_use]
    pub fn score(self) -> u32 {
        let victory = if self.outcome() == Some(Outcome::Won) { 2000 } else { 0 };
        self.hero().experience + 100 * self.deepest() + victory
    }

    /// The slot to shoot from, or what is missing.
    pub fn arrows(self) -> Result<Slot, Refusal> {
        let pack = &self.hero().pack;
        pack.find(ItemKind::Bow).ok_or(Refusal::NoBow)?;
        pack.find(ItemKind::Arrow).ok_or(Refusal::NoArrows)
    }

    /// The cells that a missile aimed at `target` crosses; it lands on the last.
    ///
    /// Whatever is in view can be hit, so the chosen LOS decides, not the line. A monster seen on the line stops it.
    pub fn flight(self, target: Pos) -> Result<Vec<Pos>, Refusal> {
        let map = self.map();
        let is_open = |pos| map.tile(pos).is_some_and(|tile| tile.is_walkable() && tile != Tile::Door);
        let is_open_and_seen = map.view.contains(target) && is_open(target);
        if !is_open_and_seen && self.monster_at(target).is_none() {
            return Err(Refusal::BadTarget);
        }
        let mut cells: Vec<_> = line(self.pos(), target).skip(1).filter(|&pos| is_open(pos)).collect();
        if let Some(first) = cells.iter().position(|&pos| self.monster_at(pos).is_some()) {
            cells.truncate(first + 1);
        }
        Ok(cells)
    }
}
