//! Everything that a save must hold.

use std::{fmt, io};

use delve_framework::Rng;
use delve_framework::grid::Size;
use delve_framework::world::Snapshot;
use serde::{Deserialize, Serialize};

use super::floor::{FloorContents, is_walkable};
use super::patience::Patience;
use super::{Hero, Outcome, Settings};
use crate::content::FLOORS;

/// A game without its algorithms. [`Game::resume`](super::Game::resume) checks it before trusting it.
#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub(super) story: Story,
    pub(super) universe: Snapshot<FloorContents>,
}

/// The part of a game that is not in its universe.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Story {
    pub settings: Settings,
    pub hero: Hero,
    pub turn: u32,
    pub deepest: u32,
    pub patience: Patience,
    pub outcome: Option<Outcome>,
    pub rng: Rng,
}

impl State {
    #[must_use]
    pub fn settings(&self) -> &Settings {
        &self.story.settings
    }

    #[must_use]
    pub fn depth(&self) -> u32 {
        self.universe.player().level.depth
    }

    #[must_use]
    pub fn turn(&self) -> u32 {
        self.story.turn
    }

    /// A hash of the whole state, the same on every machine.
    #[must_use]
    pub fn digest(&self) -> u64 {
        let mut hash = Fnv(0xcbf2_9ce4_8422_2325);
        rmp_serde::encode::write(&mut hash, self).expect("hashing cannot fail");
        hash.0
    }

    /// Names the first thing that no game could have led to.
    pub(super) fn check(&self) -> Result<(), &'static str> {
        let Story { settings, hero, deepest, outcome, .. } = &self.story;
        let require = |holds: bool, part| if holds { Ok(()) } else { Err(part) };
        let size = Size::checked(settings.size.width.into(), settings.size.height.into());
        require(size.is_ok(), "the size of floors")?;
        require(hero.is_possible() && (hero.health > 0 || outcome.is_some()), "the player's character")?;
        require((1..=FLOORS).contains(deepest), "the deepest floor")?;
        let player = self.universe.player();
        for (id, level) in self.universe.levels() {
            require(id.branch == 0 && (1..=*deepest).contains(&id.depth), "the number of a floor")?;
            require(level.contents.is_possible(&level.dungeon), "what is on a floor")?;
            let has_room =
                is_walkable(&level.dungeon, player.pos) && !level.contents.monsters.contains_key(&player.pos);
            require(id != player.level || has_room, "where the player stands")?;
        }
        Ok(())
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("State").field("story", &self.story).field("depth", &self.depth()).finish_non_exhaustive()
    }
}

/// The Fowler-Noll-Vo hash, FNV-1a.
struct Fnv(u64);

impl io::Write for Fnv {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
