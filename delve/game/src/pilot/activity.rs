//! What one key can set going for many turns, and why it ends.

use std::fmt;

use delve_framework::grid::{Direction, Pos};
use delve_framework::world::Stairs;

use crate::content::{Breed, Item};

/// Something that one key does over many turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Walks to whatever is unknown, and picks up what is worth having. In fire or gas, it turns into `Escape`.
    Explore,
    /// Takes the shortest way out of fire or gas.
    Escape,
    /// Waits until healed.
    Rest,
    /// Goes one way, and round the bends of a corridor, until there is something to decide.
    Run(Direction),
    Travel(Pos),
    /// Travels to known stairs, and stops on them.
    ToStairs(Stairs),
}

/// Why an activity ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It is done, and there is nothing to say.
    Arrived,
    Explored,
    Escaped,
    Rested,
    Monster(Breed),
    Sleeper(Breed),
    Hurt,
    Hazard,
    Dread,
    /// Gear that is better than what is equipped was picked up.
    Upgrade(Item),
    StairsUnknown,
    NoWay,
    NoEnemy,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Arrived => Ok(()),
            Self::Explored => f.write_str("There is nothing left to explore here."),
            Self::Escaped => f.write_str("You get clear of it."),
            Self::Rested => f.write_str("You are fully rested."),
            Self::Monster(_) => f.write_str("You stop: an enemy is in view."),
            Self::Sleeper(breed) => write!(f, "You stop short of the sleeping {}.", breed.row().appearance.name),
            Self::Hurt => f.write_str("You stop: you are being hurt."),
            Self::Hazard => f.write_str("You stop: fire or gas is in the way."),
            Self::Dread => f.write_str("You stop: it is time to go deeper."),
            Self::Upgrade(item) => write!(f, "The {} beats what you have.", item.kind.row().appearance.name),
            Self::StairsUnknown => f.write_str("You have not found those stairs yet."),
            Self::NoWay => f.write_str("You know no way there."),
            Self::NoEnemy => f.write_str("There is no enemy in view."),
        }
    }
}
