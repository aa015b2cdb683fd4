//! What the marks, rooms and terrain of a level must keep to, so that a game can trust them.

use std::ops::RangeInclusive;

use super::{Blueprint, Mark, Role, Room, Terrain};
use crate::grid::Pos;

const LONGEST_NAME: usize = 32;

/// The characters that take one column on a terminal: ASCII, Latin, Greek, arrows and mathematics, boxes and shapes,
/// and the suits and notes.
const SYMBOLS: [RangeInclusive<char>; 7] =
    ['!'..='~', '¡'..='¬', '®'..='ɏ', 'Α'..='ω', '←'..='⋿', '─'..='◼', '♠'..='♯'];

/// How many times over the rooms may cover the level. It bounds the work of everything that visits their cells.
const MOST_LAYERS: usize = 64;

impl Blueprint {
    /// The most marks on a level. It is also the most rooms, and the most links that may be added.
    pub const MOST_MARKS: usize = 1 << 20;
    /// The most of its marks that may be locks.
    pub const MOST_LOCKS: usize = 1024;
    /// The most tags on a room.
    pub const MOST_TAGS: usize = 16;
    /// The most kinds of terrain on a level.
    pub const MOST_TERRAINS: usize = 64;

    /// Says what is wrong with the marks, rooms or terrain, if anything.
    pub(crate) fn check_limits(&self) -> Result<(), String> {
        check_count(self.marks.len(), Self::MOST_MARKS, "marks")?;
        check_count(self.marks.iter().filter(|mark| mark.kind == Mark::LOCK).count(), Self::MOST_LOCKS, "locks")?;
        for Mark { at, kind, .. } in &self.marks {
            check_name(kind, "a kind of mark")?;
            if !self.size().contains(*at) {
                return Err(format!("the mark `{kind}` at {at} is off the level of {}", self.size()));
            }
        }
        self.check_rooms()?;
        self.check_terrains()
    }

    fn check_rooms(&self) -> Result<(), String> {
        check_count(self.rooms.len(), Self::MOST_MARKS, "rooms")?;
        let mut covered = 0;
        for (index, room) in self.rooms.iter().enumerate() {
            if room.bounds().is_empty() {
                return Err(format!("room {index} has no cell on the level"));
            }
            check_count(room.tags().len(), Self::MOST_TAGS, "tags on a room")?;
            for tag in room.tags() {
                check_name(tag, "a tag")?;
            }
            self.count_cover(room, &mut covered)?;
        }
        check_count(self.links.len(), Self::MOST_MARKS, "links")?;
        match self.links.iter().find(|&&(a, b)| a.max(b) >= self.rooms.len()) {
            Some((a, b)) => Err(format!("a link joins rooms {a} and {b}, but there is no room {}", a.max(b))),
            None => Ok(()),
        }
    }

    /// The most cells that the rooms may have, all told.
    pub(crate) fn most_cover(&self) -> usize {
        MOST_LAYERS * self.size().area()
    }

    /// Adds a room's cells to those `covered` so far, and fails if they are too many.
    pub(crate) fn count_cover(&self, room: &Room, covered: &mut usize) -> Result<(), String> {
        for part in room.boxes() {
            *covered += part.intersection(self.size().rect()).size().area();
            if *covered > self.most_cover() {
                return Err(format!("the rooms cover the level more than {MOST_LAYERS} times over"));
            }
        }
        Ok(())
    }

    fn check_terrains(&self) -> Result<(), String> {
        let kinds = &self.terrain.kinds;
        check_count(kinds.len(), Self::MOST_TERRAINS, "kinds of terrain")?;
        for (place, terrain) in kinds.iter().enumerate() {
            terrain.check()?;
            let Terrain { name, symbol, .. } = terrain;
            for earlier in &kinds[..place] {
                if earlier.name == *name {
                    return Err(format!("two different terrains are called `{name}`"));
                }
                if earlier.symbol == *symbol {
                    return Err(format!(
                        "the terrains `{}` and `{name}` both have the symbol {symbol:?}",
                        earlier.name
                    ));
                }
            }
        }
        Ok(())
    }

    /// Fails if a later tool has carved away the cell of a key or the door of a lock.
    pub(super) fn check_keys_and_locks(&self) -> Result<(), String> {
        let lost = |kind: &str, at: Pos, what: &str| Err(format!("the {kind} at {at} is {what}"));
        for Mark { at, kind, .. } in &self.marks {
            if kind == Mark::KEY && !self.is_open(*at) {
                return lost(kind, *at, "on a cell that cannot be walked");
            }
            if kind == Mark::LOCK && self.get(*at) != Role::Door {
                return lost(kind, *at, "on a cell that is not a door");
            }
        }
        Ok(())
    }
}

impl Terrain {
    /// Says what is wrong with it, if anything.
    pub(crate) fn check(&self) -> Result<(), String> {
        let Self { name, symbol, fallback, .. } = self;
        check_name(name, "a terrain")?;
        let fault = if !Self::may_have_symbol(*symbol) {
            &format!("have the symbol {symbol:?}: it takes a narrow, visible one other than # . + ~ \" < > @")
        } else if matches!(fallback, Role::StairsUp | Role::StairsDown) {
            "fall back to stairs"
        } else if self.walkable && !fallback.is_open() {
            "fall back to wall, since it can be walked: a game that does not know it would be cut off"
        } else {
            return Ok(());
        };
        Err(format!("the terrain `{name}` cannot {fault}"))
    }

    pub(crate) fn may_have_symbol(symbol: char) -> bool {
        let is_taken = symbol == '@' || Role::from_symbol(symbol).is_some();
        !is_taken && SYMBOLS.iter().any(|range| range.contains(&symbol))
    }
}

pub(crate) fn check_count(count: usize, most: usize, what: &str) -> Result<(), String> {
    if count > most { Err(format!("there are more than {most} {what}")) } else { Ok(()) }
}

pub(crate) fn check_name(name: &str, what: &str) -> Result<(), String> {
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    if (1..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(is_allowed) {
        return Ok(());
    }
    let start: String = name.chars().take(LONGEST_NAME + 1).collect();
    Err(format!("{start:?} cannot name {what}: a name is 1 to {LONGEST_NAME} of a-z, 0-9, - and _"))
}
