//! A universe and its levels.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;
use std::{fmt, mem};

use super::atlas::Atlas;
use super::travel::Landing;
use super::{Contents, DungeonStructure, ImpossibleSnapshot, IntoLevel, Level, LevelId, Player, Snapshot, Stairs};
use crate::generate::GenerateError;
use crate::los::{Fov, LosAlgorithm, Vision};

/// Holds the levels, the player and the chosen sight algorithm. It alone writes the player's memory.
/// It is `Send` and `Sync` if the game's contents, tiles and fields are.
///
/// After changing anything that the player might see, call [`look`](Self::look).
///
/// A sight algorithm from a library can fail. Each method that uses sight then panics, and has a `try_` twin that
/// returns the fault instead. The fault comes back from every later call, until [`set_los`](Self::set_los).
pub struct Universe<C: Contents> {
    pub(super) data: Snapshot<C>,
    pub(super) atlas: Atlas<C>,
    pub(super) vision: Vision,
    pub(super) view: Fov,
}

impl<C: Contents> fmt::Debug for Universe<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Universe")
            .field("seed", &self.data.seed)
            .field("player", &self.data.player)
            .finish_non_exhaustive()
    }
}

impl<C: Contents> Universe<C> {
    /// A new universe, with the player where the structure [starts](DungeonStructure::start) them: as a rule, on the up
    /// stairs of floor 1.
    ///
    /// # Errors
    /// If the first level cannot be made, or lacks the stairs or the cell to start on.
    pub fn new<L: IntoLevel<C> + 'static>(
        structure: Box<dyn DungeonStructure<L>>,
        los: Box<dyn LosAlgorithm>,
        seed: u64,
    ) -> Result<Self, GenerateError> {
        let (level, landing) = match structure.start() {
            Some(Player { level, pos }) => (level, Landing::Cell(pos)),
            None => (LevelId::FIRST, Landing::Stairs(Stairs::Up)),
        };
        let mut atlas = Atlas::new(structure);
        let here = atlas.get().make(level.seed(seed, 0))?;
        let player = Player { level, pos: landing.find(&here)? };
        let data = Snapshot { seed, player, here, left_behind: BTreeMap::new(), visits: BTreeMap::new() };
        Ok(Self { data, atlas, vision: los.into(), view: Fov::default() })
    }

    /// The universe that a snapshot was taken of. Call [`look`](Self::look) before drawing it.
    ///
    /// # Errors
    /// If no universe can have been in that state.
    pub fn restore<L: IntoLevel<C> + 'static>(
        structure: Box<dyn DungeonStructure<L>>,
        los: Box<dyn LosAlgorithm>,
        snapshot: Snapshot<C>,
    ) -> Result<Self, ImpossibleSnapshot> {
        snapshot.check()?;
        Ok(Self { data: snapshot, atlas: Atlas::new(structure), vision: los.into(), view: Fov::default() })
    }

    /// Everything to save.
    #[must_use]
    pub fn snapshot(&self) -> &Snapshot<C> {
        &self.data
    }

    /// Where the player is.
    #[inline]
    #[must_use]
    pub fn player(&self) -> Player {
        self.data.player
    }

    /// The player's level.
    #[inline]
    #[must_use]
    pub fn level(&self) -> &Level<C> {
        &self.data.here
    }

    /// The player's level, to change.
    #[inline]
    pub fn level_mut(&mut self) -> &mut Level<C> {
        &mut self.data.here
    }

    /// The player's level to change, together with the chosen sight, for a loop over monsters that look as they move.
    pub fn level_and_vision(&mut self) -> (&mut Level<C>, &mut Vision) {
        (&mut self.data.here, &mut self.vision)
    }

    /// The levels that exist, the player's first. The list borrows nothing, so a loop over it can change any level.
    #[must_use]
    pub fn level_ids(&self) -> Vec<LevelId> {
        self.data.levels().map(|(id, _)| id).collect()
    }

    /// A level, if it exists. [`level_at`](Self::level_at) also makes one that does not.
    #[must_use]
    pub fn existing_level(&self, id: LevelId) -> Option<&Level<C>> {
        if id == self.player().level { Some(self.level()) } else { self.data.left_behind.get(&id).map(Arc::as_ref) }
    }

    /// Any level, to read or change. One that does not exist is made now, just as it would have been on arrival.
    ///
    /// The player finds every change on their next visit. That holds for a level that does not
    /// [persist](DungeonStructure::persists) too: it is dropped only as they leave it.
    ///
    /// # Errors
    /// If the structure has no such level, or it cannot be made. Nothing has then changed.
    pub fn level_at(&mut self, id: LevelId) -> Result<&mut Level<C>, GenerateError> {
        let (level, _) = self.level_and_vision_at(id)?;
        Ok(level)
    }

    /// [`level_at`](Self::level_at) together with the chosen sight, for monsters that live on off-screen.
    ///
    /// # Errors
    /// If the structure has no such level, or it cannot be made. Nothing has then changed.
    pub fn level_and_vision_at(&mut self, id: LevelId) -> Result<(&mut Level<C>, &mut Vision), GenerateError> {
        if id == self.player().level {
            return Ok(self.level_and_vision());
        }
        self.require_level(id)?;
        let seed = self.data.level_seed(id);
        let level = match self.data.left_behind.entry(id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Arc::new(self.atlas.get().make(seed)?)),
        };
        Ok((Arc::make_mut(level), &mut self.vision))
    }

    /// Fails unless the level exists, or the structure has it.
    pub(super) fn require_level(&mut self, id: LevelId) -> Result<(), GenerateError> {
        if self.existing_level(id).is_some() || self.atlas.get().has_level(id) {
            return Ok(());
        }
        Err(GenerateError::Other(format!("there is no floor {} in branch {}", id.depth, id.branch)))
    }

    /// Puts in a ready-made [`Level`], or a [`Dungeon`](super::Dungeon) to be populated, and returns the level that it
    /// replaces. Like any other, it is dropped as the player leaves it unless it
    /// [persists](DungeonStructure::persists).
    ///
    /// # Errors
    /// If it is to replace the player's level, and lacks their cell. Nothing has then changed.
    pub fn insert_level(&mut self, id: LevelId, level: impl IntoLevel<C>) -> Result<Option<Level<C>>, GenerateError> {
        let level = level.into_level(self.data.level_seed(id));
        if id != self.player().level {
            return Ok(self.data.left_behind.insert(id, Arc::new(level)).map(Arc::unwrap_or_clone));
        }
        Landing::Cell(self.player().pos).find(&level)?;
        self.view = Fov::default();
        Ok(Some(mem::replace(&mut self.data.here, level)))
    }
}
