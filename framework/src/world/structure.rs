//! How levels hang together.

use std::fmt;

use super::Stairs;
use crate::generate::DungeonGenerator;
use crate::grid::Size;

/// Which level. Depth alone does not say, since levels may branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LevelId {
    /// The branch; the main one is 0.
    pub branch: u16,
    /// The floor; the first is 1.
    pub depth: u32,
}

impl LevelId {
    /// A floor of the main branch.
    #[must_use]
    pub const fn main(depth: u32) -> Self {
        Self { branch: 0, depth }
    }
}

/// The far end of a flight of stairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    /// The level reached.
    pub level: LevelId,
    /// The stairs of that level on which the player then stands.
    pub on: Stairs,
}

/// Decides where stairs lead, which generator makes a level, and whether a level left behind persists.
/// Play starts on the up stairs of floor 1 of the main branch.
pub trait DungeonStructure: Send {
    /// Where these stairs of this level lead, if anywhere.
    fn destination(&self, from: LevelId, stairs: Stairs) -> Option<Arrival>;

    /// The generator that makes the level.
    fn generator(&mut self, level: LevelId) -> &mut dyn DungeonGenerator;

    /// The size to ask of the generator.
    fn size(&self, level: LevelId) -> Size;

    /// Whether the level is kept when the player leaves. If not, the next visit makes a new one.
    fn persists(&self, level: LevelId) -> bool {
        let _ = level;
        true
    }
}

/// Persistent floors, one below the other, from one generator.
pub struct Linear {
    /// Makes every floor.
    pub generator: Box<dyn DungeonGenerator>,
    /// The size of every floor.
    pub size: Size,
    /// How many there are.
    pub floors: u32,
}

impl fmt::Debug for Linear {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Linear").field("size", &self.size).field("floors", &self.floors).finish_non_exhaustive()
    }
}

impl DungeonStructure for Linear {
    fn destination(&self, from: LevelId, stairs: Stairs) -> Option<Arrival> {
        let (depth, on) = match stairs {
            Stairs::Up if from.depth > 1 => (from.depth - 1, Stairs::Down),
            Stairs::Down if from.depth < self.floors => (from.depth + 1, Stairs::Up),
            _ => return None,
        };
        Some(Arrival { level: LevelId { depth, ..from }, on })
    }

    fn generator(&mut self, _level: LevelId) -> &mut dyn DungeonGenerator {
        &mut self.generator
    }

    fn size(&self, _level: LevelId) -> Size {
        self.size
    }
}

/// Another structure, but with a new level on each visit.
#[derive(Clone, Debug)]
pub struct Fresh<S>(pub S);

impl<S: DungeonStructure> DungeonStructure for Fresh<S> {
    fn destination(&self, from: LevelId, stairs: Stairs) -> Option<Arrival> {
        self.0.destination(from, stairs)
    }

    fn generator(&mut self, level: LevelId) -> &mut dyn DungeonGenerator {
        self.0.generator(level)
    }

    fn size(&self, level: LevelId) -> Size {
        self.0.size(level)
    }

    fn persists(&self, _level: LevelId) -> bool {
        false
    }
}
