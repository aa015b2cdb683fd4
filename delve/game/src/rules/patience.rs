//! Why waiting for ever is not safe: each new floor buys time, and when that runs out the dark closes in.

use serde::{Deserialize, Serialize};

use super::floor::Dungeon;
use super::{Cause, Event, Game};

/// How near the dungeon is to losing patience.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dread {
    Calm,
    /// A warning: it is time to go deeper.
    Stirring,
    /// The player no longer heals, and loses health until they reach a new floor.
    Closing,
}

/// The turns left before the dark closes in; below zero once it has.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Patience {
    turns: i32,
    /// The warning comes with this many left.
    warning: i32,
}

const DRAIN_EVERY: i32 = 5;

impl Patience {
    /// Enough to walk the whole floor several times, and to rest on the way.
    pub fn for_floor(dungeon: &Dungeon) -> Self {
        let open = dungeon.tiles().values().iter().filter(|tile| tile.is_walkable()).count() as i32;
        Self { turns: 2000 + 3 * open, warning: 300 + open / 2 }
    }

    pub fn dread(self) -> Dread {
        match self.turns {
            ..=0 => Dread::Closing,
            turns if turns <= self.warning => Dread::Stirring,
            _ => Dread::Calm,
        }
    }
}

impl Game {
    /// Heals the player for a turn, or drains them.
    pub(super) fn pass_time(&mut self) {
        let patience = &mut self.story.patience;
        let before = patience.dread();
        patience.turns = patience.turns.saturating_sub(1);
        let dread = patience.dread();
        let drains = patience.turns % DRAIN_EVERY == 0;
        if dread != before {
            self.events.push(Event::Dread(dread));
        }
        if dread != Dread::Closing {
            self.story.hero.mend();
        } else if drains {
            self.events.push(Event::Drained);
            self.hurt_hero(1 + self.story.hero.max_health / 50, Cause::Dark);
        }
    }
}
