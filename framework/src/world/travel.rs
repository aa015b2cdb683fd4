//! Moving the player, on a level and between levels.

use std::mem;
use std::sync::Arc;

use super::{Arrival, Contents, Level, LevelId, Player, Stairs, Universe};
use crate::generate::GenerateError;
use crate::grid::Pos;
use crate::los::Fov;

/// Where on a level the player is to stand.
#[derive(Clone, Copy)]
pub(super) enum Landing {
    Stairs(Stairs),
    Cell(Pos),
}

impl Landing {
    pub fn find<C: Contents>(self, level: &Level<C>) -> Result<Pos, GenerateError> {
        let size = level.dungeon.size();
        match self {
            Self::Stairs(stairs) => {
                let missing = || GenerateError::Other(format!("the level has no {stairs:?} stairs to arrive on"));
                level.dungeon.stairs(stairs).ok_or_else(missing)
            }
            Self::Cell(pos) if size.contains(pos) => Ok(pos),
            Self::Cell(pos) => {
                Err(GenerateError::Other(format!("the player's cell, {pos}, is outside a level of {size}")))
            }
        }
    }
}

impl<C: Contents> Universe<C> {
    /// Puts the player on a cell of their level. Whether they may go there is for the game to say.
    ///
    /// # Panics
    /// If the cell is outside the level.
    #[track_caller]
    pub fn move_player(&mut self, to: Pos) {
        assert!(self.level().dungeon.size().contains(to), "{to} is outside the level");
        self.data.player.pos = to;
    }

    /// Takes the stairs under the player. False if there are none, or they lead nowhere.
    ///
    /// # Errors
    /// As for [`travel`](Self::travel).
    pub fn take_stairs(&mut self) -> Result<bool, GenerateError> {
        let Player { level, pos } = self.player();
        let Some(stairs) = self.level().dungeon.stairs_at(pos) else { return Ok(false) };
        let Some(arrival) = self.atlas.get().destination(level, stairs) else { return Ok(false) };
        self.travel(arrival)?;
        Ok(true)
    }

    /// Sends the player to stairs on any level, making it if need be.
    ///
    /// # Errors
    /// If the level cannot be made, or lacks those stairs. Nothing has then changed.
    pub fn travel(&mut self, Arrival { level, on }: Arrival) -> Result<(), GenerateError> {
        self.arrive(level, Landing::Stairs(on))
    }

    /// Sends the player to any cell of any level, making it if need be: down a pit, or off the edge of an overworld.
    /// Whether they may stand there is for the game to say, and [`level_at`](Self::level_at) lets it look first.
    ///
    /// # Errors
    /// If there is no such level, it cannot be made, or the cell is outside it. Nothing has then changed.
    pub fn teleport(&mut self, level: LevelId, pos: Pos) -> Result<(), GenerateError> {
        self.require_level(level)?;
        self.arrive(level, Landing::Cell(pos))
    }

    fn arrive(&mut self, to: LevelId, landing: Landing) -> Result<(), GenerateError> {
        let from = self.player().level;
        if to == from {
            self.data.player.pos = landing.find(self.level())?;
            return Ok(());
        }
        let level = match self.data.left_behind.get(&to) {
            Some(level) => Arc::clone(level),
            None => Arc::new(self.atlas.get().make(self.data.level_seed(to))?),
        };
        self.data.player = Player { level: to, pos: landing.find(&level)? };
        self.data.left_behind.remove(&to);
        let left = mem::replace(&mut self.data.here, Arc::unwrap_or_clone(level));
        if self.atlas.get().persists(from) {
            self.data.left_behind.insert(from, Arc::new(left));
        } else {
            let visits = self.data.visits.entry(from).or_default();
            *visits = visits.wrapping_add(1);
        }
        self.view = Fov::default();
        Ok(())
    }
}
