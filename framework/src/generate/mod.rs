//! Making levels: the [`DungeonGenerator`] trait, the [`Blueprint`] it carves, and the host's finishing in [`build`].
//!
//! The carving tools are the methods of [`Blueprint`], the shapes [`ellipse`], [`polygon`] and [`curve`], the [`Lattice`] that
//! keeps walls whole, the [`network`] that chooses which rooms to join,
//! [`Vault`]s to stamp and the [`Decor`] that furnishes a bare level.
//!
//! Besides [`Role`]s, a level may carry [`Mark`]s, [`Room`]s and [`Terrain`] of the generator's own. [`record`] keeps
//! the steps by which it was made.
//!
//! # Names and limits
//!
//! A kind of mark, a tag and the name of a terrain are each 1 to 32 of `a-z`, `0-9`, `-` and `_`. The constants of
//! [`Blueprint`] say how many of each a level may have. Finishing refuses a level that breaks these rules.

mod blueprint;
mod cellular;
mod decor;
mod detour;
mod features;
mod finish;
mod int_param;
mod lattice;
mod layout;
pub(crate) mod limits;
mod links;
mod locks;
mod mark;
mod network;
mod passages;
pub(crate) mod recorder;
mod recording;
mod regions;
mod request;
mod room;
mod rooms;
mod shapes;
mod step;
pub(crate) mod terrain;
#[cfg(test)]
mod tests;
mod tunnel;
mod union_find;
mod vault;

pub use blueprint::{Blueprint, Role};
pub use decor::Decor;
pub use int_param::IntParam;
pub use lattice::Lattice;
pub use layout::Layout;
pub use links::Exit;
pub use mark::Mark;
pub use network::network;
pub use recording::Recording;
pub use request::{Request, build, draft, record};
pub use room::Room;
pub use rooms::Rooms;
pub use shapes::{curve, ellipse, polygon};
pub use terrain::Terrain;
pub use tunnel::Tunnel;
pub use vault::Vault;

use std::ops::RangeInclusive;

use crate::Rng;
use crate::fault::Fault;
use crate::grid::{Pos, Size, SizeError};

/// A way to make levels.
pub trait DungeonGenerator: Send {
    /// Moulds `level`, which starts as solid wall, for a floor `depth` down (the first is 1).
    /// All chance must come from `rng`, so that a seed gives the same level everywhere.
    fn generate(&mut self, level: &mut Blueprint, depth: u32, rng: &mut Rng) -> Result<(), GenerateError>;
}

impl<G: DungeonGenerator + ?Sized> DungeonGenerator for Box<G> {
    fn generate(&mut self, level: &mut Blueprint, depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        let Some(recorder) = level.recorder.clone() else { return (**self).generate(level, depth, rng) };
        let outcome = (**self).generate(level, depth, rng);
        // The generator may have replaced the level, and a compound may go on to carve it.
        level.recorder = Some(recorder);
        outcome
    }
}

/// Everything that tells one level from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelSeed {
    /// The seed of the whole dungeon.
    pub seed: u64,
    /// The branch; the main one is 0.
    pub branch: u16,
    /// The floor; the first is 1.
    pub depth: u32,
    /// How often the level has been made before, where levels do not persist.
    pub visit: u16,
}

impl LevelSeed {
    /// The first visit to a floor of the main branch.
    #[must_use]
    pub const fn new(seed: u64, depth: u32) -> Self {
        Self { seed, branch: 0, depth, visit: 0 }
    }

    /// This level's own stream for one purpose.
    #[must_use]
    pub fn rng(self, purpose: &str) -> Rng {
        let index = u64::from(self.visit) << 48 | u64::from(self.branch) << 32 | u64::from(self.depth);
        Rng::new(self.seed, purpose, index)
    }
}

/// Why there is no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The generator needs more room.
    #[error("a level of {size} is too small; the least is {least}")]
    TooSmall {
        /// The size asked for.
        size: Size,
        /// The smallest that works.
        least: Size,
    },
    /// A field of the generator has a value that it cannot take.
    #[error("`{name}` must be {} to {}, not {value}", range.start(), range.end())]
    OutOfRange {
        /// The field.
        name: &'static str,
        /// The values that it takes.
        range: RangeInclusive<i32>,
        /// The value that it has.
        value: i32,
    },
    /// No map can have this size.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The level has no room for two stairs.
    #[error("the level is solid: it has fewer than two open cells")]
    Solid,
    /// This open cell cannot be reached from the up stairs by orthogonal steps.
    #[error("the level is disconnected: {0} cannot be reached from the stairs, and diagonal steps do not count")]
    Disconnected(Pos),
    /// This open cell of a vault cannot be reached, and joining does not break a vault's walls.
    #[error("the level is disconnected: {0} is in a vault, and no way leads in by its doors")]
    SealedVault(Pos),
    /// Part of the level lies behind a lock whose key cannot be reached first.
    #[error("the lock at {at} cannot be opened: no key {value} can be reached before it")]
    Locked {
        /// The lock's cell.
        at: Pos,
        /// The key that it needs.
        value: i32,
    },
    /// A mark, a room or a terrain breaks a rule.
    #[error("the level is invalid: {0}")]
    Invalid(String),
    /// The game accepted none of the levels that were made.
    #[error("the game rejected every level, in {tries} tries")]
    Rejected {
        /// How many were made.
        tries: u32,
    },
    /// The generator's own reason.
    #[error("{0}")]
    Other(String),
    /// A generator from a library panicked or broke the rules of the ABI. A compound passes this on as it is.
    #[error(transparent)]
    Fault(#[from] Fault),
}
