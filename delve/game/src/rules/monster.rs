//! One monster.

use delve_framework::grid::Pos;
use serde::{Deserialize, Serialize};

use super::Fighter;
use crate::content::{Breed, Habit};

/// Tells a monster from the others on its floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MonsterId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Monster {
    pub id: MonsterId,
    pub breed: Breed,
    pub health: i32,
    pub mind: Mind,
    /// The cell that it could not step to last turn, so that two who meet head on can pass.
    pub blocked_at: Option<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Mind {
    Asleep,
    Idle,
    /// On its way to where it last saw the player.
    Hunting(Pos),
}

/// What the player can tell of a monster's mind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Asleep,
    Unaware,
    Hunting,
    Fleeing,
}

impl Monster {
    pub fn new(id: MonsterId, breed: Breed) -> Self {
        let mind = if breed.row().habit == Habit::Sleeper { Mind::Asleep } else { Mind::Idle };
        Self { id, breed, health: breed.row().health, mind, blocked_at: None }
    }

    pub fn habit(&self) -> Habit {
        self.breed.row().habit
    }

    pub fn fighter(&self) -> Fighter {
        Fighter { health: self.health, power: self.breed.row().power, defence: self.breed.row().defence }
    }

    pub fn is_scared(&self) -> bool {
        self.habit() == Habit::Coward && self.health * 2 < self.breed.row().health
    }

    pub fn mood(&self) -> Mood {
        match self.mind {
            Mind::Asleep => Mood::Asleep,
            Mind::Idle => Mood::Unaware,
            Mind::Hunting(_) if self.is_scared() => Mood::Fleeing,
            Mind::Hunting(_) => Mood::Hunting,
        }
    }
}
