//! A structure as a universe holds it: whatever the type of its ready-made levels, and `Sync`.

use std::sync::{Mutex, PoisonError};

use super::{Arrival, Contents, Dungeon, DungeonStructure, IntoLevel, Level, LevelId, Stairs};
use crate::generate::{GenerateError, LevelSeed};

/// The mutex is never locked: it makes the structure `Sync` by lending it only through `&mut`.
pub(super) struct Atlas<C: Contents>(Mutex<Box<dyn LevelSource<C>>>);

impl<C: Contents> Atlas<C> {
    pub fn new<L: IntoLevel<C> + 'static>(structure: Box<dyn DungeonStructure<L>>) -> Self {
        Self(Mutex::new(Box::new(structure)))
    }

    pub fn get(&mut self) -> &mut dyn LevelSource<C> {
        &mut **self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a universe asks of its structure.
pub(super) trait LevelSource<C: Contents>: Send {
    fn make(&mut self, seed: LevelSeed) -> Result<Level<C>, GenerateError>;
    fn destination(&self, from: LevelId, stairs: Stairs) -> Option<Arrival>;
    fn has_level(&self, level: LevelId) -> bool;
    fn persists(&self, level: LevelId) -> bool;
}

impl<C: Contents, L: IntoLevel<C>> LevelSource<C> for Box<dyn DungeonStructure<L>> {
    fn make(&mut self, seed: LevelSeed) -> Result<Level<C>, GenerateError> {
        if let Some(level) = self.ready_made(seed)? {
            return Ok(level.into_level(seed));
        }
        let id = seed.into();
        let size = self.size(id);
        let request = self.request(id);
        let layout = request.retry(|number| {
            let layout = request.attempt(self.generator(id), size, seed, number)?;
            Ok(self.accepts(id, &layout).then_some(layout))
        })?;
        Ok(Dungeon::from(layout).into_level(seed))
    }

    fn destination(&self, from: LevelId, stairs: Stairs) -> Option<Arrival> {
        (**self).destination(from, stairs)
    }

    fn has_level(&self, level: LevelId) -> bool {
        (**self).has_level(level)
    }

    fn persists(&self, level: LevelId) -> bool {
        (**self).persists(level)
    }
}
