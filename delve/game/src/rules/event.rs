//! What the player perceives of a turn.

use std::fmt;

use delve_framework::grid::Pos;
use serde::{Deserialize, Serialize};

use super::{Dread, Slot};
use crate::content::{Breed, FieldKind, Item, ItemKind};

/// Something that the player saw or felt. What happens out of sight makes no event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Hit {
        attacker: Actor,
        victim: Actor,
        at: Pos,
        damage: i32,
        kind: AttackKind,
    },
    /// Fire or gas hurt someone.
    Harmed {
        victim: Actor,
        at: Pos,
        damage: i32,
        by: FieldKind,
    },
    /// An arrow, flask, web or bolt of lightning crossed the floor.
    Flew {
        from: Pos,
        to: Pos,
    },
    Killed {
        breed: Breed,
        at: Pos,
    },
    /// The player reached this level of experience.
    Advanced(u32),
    Woke(Breed),
    Fled(Breed),
    /// A spinner caught the player.
    Webbed(Breed),
    /// The player spent the turn tearing a web.
    Struggled,
    ClosedDoor,
    PickedUp(Slot, Item),
    Dropped(Item),
    Equipped(Item),
    /// A potion was drunk, a scroll read or a flask thrown.
    Used(ItemKind),
    /// The player came to a floor; `deeper` than ever before, or not.
    Arrived {
        depth: u32,
        deeper: bool,
    },
    /// A jump in practice brought the player up to what is usual on the floor.
    Outfitted,
    /// The dungeon's patience has worn thinner.
    Dread(Dread),
    /// The dark took some health.
    Drained,
    Ended(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Hero,
    Monster(Breed),
}

/// How a hit was dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackKind {
    Blow,
    /// A double blow on a sleeper.
    SneakAttack,
    Shot,
    Lightning,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    Died(Cause),
    Abandoned,
}

/// What killed the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cause {
    Monster(Breed),
    Field(FieldKind),
    /// The dungeon lost patience.
    Dark,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Monster(breed) => f.pad(&breed.row().appearance.with_article()),
            Self::Field(kind) => f.pad(kind.row().name),
            Self::Dark => f.pad("the dark"),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Won => f.pad("reached the bottom"),
            Self::Died(cause) => f.pad(&format!("killed by {cause}")),
            Self::Abandoned => f.pad("gave up"),
        }
    }
}
