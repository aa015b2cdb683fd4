//! The part of a universe that is data.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{Contents, Level, LevelId};
use crate::generate::LevelSeed;
use crate::grid::Pos;

/// Where the player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Player {
    /// Their level.
    pub level: LevelId,
    /// Their cell.
    pub pos: Pos,
}

/// A universe without its algorithms: what a game saves, with the `serde` feature.
/// Clones share the levels left behind, so a clone costs one level. Loading refuses more than 201 million cells of those,
/// which is twelve of the largest levels.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(serialize = "Level<C>: serde::Serialize", deserialize = "Level<C>: serde::Deserialize<'de>"))
)]
pub struct Snapshot<C: Contents> {
    pub(super) seed: u64,
    pub(super) player: Player,
    pub(super) here: Level<C>,
    /// Every other level that exists, also those that were made ahead of a visit.
    #[cfg_attr(
        feature = "serde",
        serde(serialize_with = "super::stored::pairs", deserialize_with = "super::stored::levels")
    )]
    pub(super) left_behind: BTreeMap<LevelId, Arc<Level<C>>>,
    /// How often each level has been made and then dropped.
    #[cfg_attr(
        feature = "serde",
        serde(serialize_with = "super::stored::pairs", deserialize_with = "super::stored::visits::<C, _>")
    )]
    pub(super) visits: BTreeMap<LevelId, u16>,
}

impl<C: Contents> fmt::Debug for Snapshot<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("seed", &self.seed)
            .field("player", &self.player)
            .field("here", &self.here)
            .field("left_behind", &self.left_behind)
            .field("visits", &self.visits)
            .finish()
    }
}

impl<C: Contents> Snapshot<C> {
    /// Where the player is.
    #[must_use]
    pub fn player(&self) -> Player {
        self.player
    }

    /// Every level that exists, the player's first.
    pub fn levels(&self) -> impl Iterator<Item = (LevelId, &Level<C>)> {
        let left_behind = self.left_behind.iter().map(|(&id, level)| (id, &**level));
        std::iter::once((self.player.level, &self.here)).chain(left_behind)
    }

    /// What the level is made from when it is next made.
    pub(super) fn level_seed(&self, id: LevelId) -> LevelSeed {
        id.seed(self.seed, self.visits.get(&id).copied().unwrap_or(0))
    }

    /// Whether a universe could have been in this state, as far as the framework can tell.
    pub(super) fn check(&self) -> Result<(), ImpossibleSnapshot> {
        if !self.here.dungeon.size().contains(self.player.pos) {
            return Err(ImpossibleSnapshot("the player is outside their level"));
        }
        if self.left_behind.contains_key(&self.player.level) {
            return Err(ImpossibleSnapshot("the player's level is there twice"));
        }
        if self.levels().any(|(_, level)| level.memory.tiles.size() != level.dungeon.size()) {
            return Err(ImpossibleSnapshot("a level and the memory of it differ in size"));
        }
        Ok(())
    }
}

/// No universe can have been in the state that a snapshot describes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the saved universe is impossible: {0}")]
pub struct ImpossibleSnapshot(&'static str);
