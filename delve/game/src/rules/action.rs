//! What a player, a bot or a recording can ask for.

use delve_framework::generate::GenerateError;
use delve_framework::grid::{Direction, Pos};
use delve_framework::plugin::{Fault, RegistryError, Spec};
use serde::{Deserialize, Serialize};

use super::Slot;

/// One move of the player's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Walks, through a door too, or attacks what is in the way.
    Step(Direction),
    Wait,
    /// Picks up everything here that fits in the pack.
    PickUp,
    /// Drinks, reads or equips.
    Use(Slot),
    Drop(Slot),
    /// Throws a flask at a cell in view.
    Throw(Slot, Pos),
    /// Shoots an arrow at a cell in view.
    Shoot(Pos),
    Close(Direction),
    /// Takes the stairs here, up or down.
    TakeStairs,
    /// Ends the run as a loss.
    Abandon,
    /// In practice only; takes no turn. A new depth brings the player up to what is usual there.
    JumpTo(u32),
    /// In practice only; takes no turn.
    SwitchLos(Spec),
}

/// Why an action did not happen. Unless it is a fault, the game is as it was before.
#[derive(Debug, thiserror::Error)]
pub enum ActError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the generator `{generator}` could not make that floor: {reason}")]
    Generator { generator: Spec, reason: GenerateError },
    #[error(transparent)]
    Los(#[from] RegistryError),
    /// The turn may be half done, so the game takes no more actions.
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// An action that the rules do not allow now. No refusal tells of anything unseen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("There is a wall in the way.")]
    Wall,
    #[error("There is nothing here to pick up.")]
    NothingHere,
    #[error("Your pack is full.")]
    PackFull,
    #[error("You have no such item.")]
    NoSuchItem,
    #[error("That needs a target.")]
    NeedsTarget,
    #[error("That is not for throwing.")]
    NotThrowable,
    #[error("That is already equipped.")]
    AlreadyEquipped,
    #[error("You are not hurt.")]
    Unhurt,
    #[error("You have no weapon in hand.")]
    NoWeapon,
    #[error("You have no bow.")]
    NoBow,
    #[error("You have no arrows.")]
    NoArrows,
    #[error("There is no monster in view.")]
    NoMonster,
    #[error("You cannot aim there.")]
    BadTarget,
    #[error("There is no open door there.")]
    NoDoor,
    #[error("The {0} is in the doorway.")]
    DoorwayBlocked(&'static str),
    #[error("There are no stairs here.")]
    NoStairs,
    #[error("The way out is sealed. The only way is down.")]
    Sealed,
    #[error("There is no such floor.")]
    NoSuchFloor,
    #[error("Only in practice mode.")]
    NotPractice,
    #[error("The run is over.")]
    Over,
}
