//! The rules of the game. There is no I/O and no clock here: the same [`Settings`] and [`Action`]s give the same game.
//!
//! A turn is the player's action, every monster's, the fields, and then sight. It yields [`Event`]s, which like
//! [`Knowledge`] tell only of what the player can perceive.

mod action;
mod combat;
mod event;
mod fields;
mod floor;
mod game;
mod hero;
mod items;
mod knowledge;
mod monster;
mod monsters_turn;
mod movement;
mod outfit;
mod pack;
mod patience;
mod populate;
mod settings;
mod sight;
#[cfg(test)]
pub(crate) mod staged;
mod state;
#[cfg(test)]
mod tests;

pub use action::{ActError, Action, Refusal};
pub use combat::Fighter;
pub use event::{Actor, AttackKind, Cause, Event, Outcome};
pub use game::{Game, StartError};
pub use hero::Hero;
pub use knowledge::{Knowledge, KnownItem, Sighting};
pub use monster::{MonsterId, Mood};
pub use monsters_turn::HEARING;
pub use pack::{Pack, Slot};
pub use patience::Dread;
pub use settings::{Levels, Settings};
pub use state::State;

/// Raised whenever the same actions would give another game, so that an older recording says so instead of drifting.
pub const RULES_VERSION: u32 = 1;
