//! What each room holds, and what the game is told of it.

use delve_framework::generate::{Mark, Room};
use delve_framework::prelude::*;

use crate::carve::{Place, Site};
use crate::cycles::Purpose;

impl Site {
    /// Adds the rooms with their tags, and the stairs.
    pub fn add_rooms(&self, level: &mut Blueprint) {
        for place in &self.places {
            let Some(room) = &place.room else { continue };
            let index = level.add_room(room.clone());
            if let Some(tag) = tag(place.purpose) {
                level.tag_room(index, tag);
            }
            if place.purpose == Purpose::Entrance {
                level.tag_room(index, self.name);
                level.set(place.hub, Role::StairsUp);
            } else if place.purpose == Purpose::Goal {
                level.set(place.hub, Role::StairsDown);
            }
        }
        level.step("stairs");
    }

    /// Marks the keys, monsters, traps and treasure.
    pub fn stock_rooms(&self, level: &mut Blueprint, rng: &mut Rng) {
        for place in &self.places {
            if let Some(room) = &place.room {
                stock(level, place.purpose, room, place.hub, rng);
                level.step(tag(place.purpose).unwrap_or("stock"));
            }
        }
    }

    /// The rooms that may have pillars and such. No mark goes in them.
    pub fn boxes_to_furnish(&self) -> Vec<Rect> {
        let suits = |place: &&Place| matches!(place.purpose, Purpose::Plain | Purpose::Hall | Purpose::Goal);
        self.places.iter().filter(suits).map(Place::bounds).collect()
    }
}

fn tag(purpose: Purpose) -> Option<&'static str> {
    Some(match purpose {
        Purpose::Plain => return None,
        Purpose::Entrance => "entrance",
        Purpose::Goal => "goal",
        Purpose::Hall => "hall",
        Purpose::Key(_) => "key",
        Purpose::Guard => "guard",
        Purpose::Danger => "danger",
        Purpose::Treasure => "treasure",
        Purpose::Vault => Room::VAULT,
    })
}

/// Puts the chief thing of a room on its `hub`, and the rest anywhere else in it.
fn stock(level: &mut Blueprint, purpose: Purpose, room: &Room, hub: Pos, rng: &mut Rng) {
    match purpose {
        Purpose::Plain | Purpose::Hall | Purpose::Entrance | Purpose::Goal => {}
        Purpose::Key(key) => level.mark(hub, Mark::KEY, key),
        Purpose::Guard => level.mark(hub, Mark::MONSTER, 3),
        Purpose::Treasure => level.mark(hub, Mark::TREASURE, rng.range(1..=2)),
        Purpose::Danger => {
            level.mark(hub, Mark::MONSTER, rng.range(1..=2));
            let kind = if rng.one_in(2) { Mark::MONSTER } else { Mark::TRAP };
            scatter(level, room, hub, kind, rng);
        }
        Purpose::Vault => {
            level.mark(hub, Mark::TREASURE, 3);
            scatter(level, room, hub, Mark::TREASURE, rng);
        }
    }
}

/// Marks one or two cells of a room, other than its hub, with the lowest rank.
fn scatter(level: &mut Blueprint, room: &Room, hub: Pos, kind: &str, rng: &mut Rng) {
    let mut cells = room.cells();
    cells.retain(|&pos| pos != hub);
    for _ in 0..rng.range(1..=2) {
        let pos = cells.swap_remove(rng.below(cells.len() as u32) as usize);
        level.mark(pos, kind, 1);
    }
}
