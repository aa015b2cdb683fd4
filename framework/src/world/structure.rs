//! How levels hang together.

use std::convert::Infallible;
use std::fmt;

use super::{Player, Stairs};
use crate::Rng;
use crate::generate::{Blueprint, DungeonGenerator, GenerateError, Layout, LevelSeed, Request};
use crate::grid::{Pos, Size};

/// Which level. Depth alone does not say, since levels may branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LevelId {
    /// The branch; the main one is 0.
    pub branch: u16,
    /// The floor; the first is 1.
    pub depth: u32,
}

impl LevelId {
    pub(super) const FIRST: Self = Self::main(1);

    /// A floor of the main branch.
    #[must_use]
    pub const fn main(depth: u32) -> Self {
        Self { branch: 0, depth }
    }

    pub(super) const fn seed(self, seed: u64, visit: u16) -> LevelSeed {
        LevelSeed { seed, branch: self.branch, depth: self.depth, visit }
    }
}

impl From<LevelSeed> for LevelId {
    fn from(seed: LevelSeed) -> Self {
        Self { branch: seed.branch, depth: seed.depth }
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

/// Decides where stairs lead, how each level is made, and whether a level left behind persists.
///
/// A structure that only has generators leaves out `L`, and suits any game. One that has
/// [ready-made](Self::ready_made) levels names their type: the game's [`Level`](super::Level), or its
/// [`Dungeon`](super::Dungeon) to have them populated.
///
/// ```
/// # use delve_framework::{generate::LevelSeed, los::Line, prelude::*, world::*};
/// # #[derive(Clone)]
/// # struct Nothing;
/// # impl Contents for Nothing {
/// #     type Tile = Role;
/// #     type Field = ();
/// #     fn populate(_: &mut Dungeon<Role, ()>, _: LevelSeed) -> Self { Self }
/// # }
/// struct Meadows;
///
/// impl DungeonStructure<Dungeon<Role, ()>> for Meadows {
///     fn ready_made(&mut self, seed: LevelSeed) -> Result<Option<Dungeon<Role, ()>>, GenerateError> {
///         let mut rng = seed.rng("grass");
///         let tiles = Grid::from_fn(Size::new(30, 10), |_| if rng.one_in(5) { Role::Grass } else { Role::Floor });
///         Ok(Some(Dungeon::new(tiles)?))
///     }
///
///     fn start(&self) -> Option<Player> {
///         Some(Player { level: LevelId::main(1), pos: Pos::new(29, 4) })
///     }
/// }
///
/// let mut universe = Universe::<Nothing>::new(Box::new(Meadows), Box::new(Line), 1)?;
/// // The player walks off the east edge.
/// universe.teleport(LevelId::main(2), Pos::new(0, 4))?;
/// # Ok::<(), GenerateError>(())
/// ```
pub trait DungeonStructure<L = Infallible>: Send {
    /// Where these stairs of this level lead, if anywhere. By default, nowhere.
    fn destination(&self, from: LevelId, stairs: Stairs) -> Option<Arrival> {
        let _ = (from, stairs);
        None
    }

    /// The level that `seed` names, or `None` to leave it to the [`generator`](Self::generator), as by default.
    /// Draw chance from [`LevelSeed::rng`], so that the level is the same whenever it is made.
    ///
    /// # Errors
    /// If the level cannot be made. Whoever asked the universe for it gets the error.
    fn ready_made(&mut self, seed: LevelSeed) -> Result<Option<L>, GenerateError> {
        let _ = seed;
        Ok(None)
    }

    /// The generator that makes a level which is not ready-made. By default, asking for such a level is an error.
    fn generator(&mut self, level: LevelId) -> &mut dyn DungeonGenerator {
        let _ = level;
        no_generator()
    }

    /// The size to ask of the generator. By default, 80 by 20.
    fn size(&self, level: LevelId) -> Size {
        let _ = level;
        Size::new(80, 20)
    }

    /// What the generated level must have. By default, a border, stairs, and no sealed part.
    ///
    /// On a level without stairs, [`Stairs::Up`] and [`Stairs::Down`] still name the two cells for the player to arrive on.
    fn request(&self, level: LevelId) -> Request {
        let _ = level;
        Request::default()
    }

    /// Whether the game takes this generated level, as by default. If not, another is made, as by
    /// [`Request::build_until`]. Go by the arguments alone, so that a seed always gives the same level.
    fn accepts(&self, level: LevelId, layout: &Layout) -> bool {
        let _ = (level, layout);
        true
    }

    /// Whether there is such a level, for a game that asks for one by its id. By default there is.
    fn has_level(&self, level: LevelId) -> bool {
        let _ = level;
        true
    }

    /// Whether the level is kept when the player leaves it, as by default. If not, the next visit is to a new one.
    fn persists(&self, level: LevelId) -> bool {
        let _ = level;
        true
    }

    /// The level and cell on which play starts. `None`, the default, is the up stairs of floor 1 of the main branch.
    fn start(&self) -> Option<Player> {
        None
    }
}

/// A generator that refuses every level.
pub(super) fn no_generator() -> &'static mut dyn DungeonGenerator {
    // It has no size, so nothing is allocated or leaked.
    Box::leak(Box::new(NoGenerator))
}

struct NoGenerator;

impl DungeonGenerator for NoGenerator {
    fn generate(&mut self, _: &mut Blueprint, depth: u32, _: &mut Rng) -> Result<(), GenerateError> {
        let reason = format!("the level at depth {depth} is not ready-made, and the structure has no generator");
        Err(GenerateError::Other(reason))
    }
}

/// For a game that gives the universe every level itself. It makes none, and its stairs lead nowhere.
impl DungeonStructure for () {}

/// Where stairs lead among this many `floors`, one below the other.
pub(super) fn next_floor(from: LevelId, stairs: Stairs, floors: u32) -> Option<Arrival> {
    let (depth, on) = match stairs {
        Stairs::Up if from.depth > 1 => (from.depth - 1, Stairs::Down),
        Stairs::Down if from.depth < floors => (from.depth + 1, Stairs::Up),
        _ => return None,
    };
    Some(Arrival { level: LevelId { depth, ..from }, on })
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
        next_floor(from, stairs, self.floors)
    }

    fn generator(&mut self, _level: LevelId) -> &mut dyn DungeonGenerator {
        &mut self.generator
    }

    fn size(&self, _level: LevelId) -> Size {
        self.size
    }

    fn has_level(&self, level: LevelId) -> bool {
        (1..=self.floors).contains(&level.depth)
    }
}

/// Another structure, but with a new level on each visit.
#[derive(Clone, Debug)]
pub struct Fresh<S>(pub S);

impl<L, S: DungeonStructure<L>> DungeonStructure<L> for Fresh<S> {
    fn destination(&self, from: LevelId, stairs: Stairs) -> Option<Arrival> {
        self.0.destination(from, stairs)
    }

    fn ready_made(&mut self, seed: LevelSeed) -> Result<Option<L>, GenerateError> {
        self.0.ready_made(seed)
    }

    fn generator(&mut self, level: LevelId) -> &mut dyn DungeonGenerator {
        self.0.generator(level)
    }

    fn size(&self, level: LevelId) -> Size {
        self.0.size(level)
    }

    fn request(&self, level: LevelId) -> Request {
        self.0.request(level)
    }

    fn accepts(&self, level: LevelId, layout: &Layout) -> bool {
        self.0.accepts(level, layout)
    }

    fn has_level(&self, level: LevelId) -> bool {
        self.0.has_level(level)
    }

    fn persists(&self, _level: LevelId) -> bool {
        false
    }

    fn start(&self) -> Option<Player> {
        self.0.start()
    }
}

/// Another structure, but play starts on a ready-made floor 1, such as a town. That floor always persists.
#[derive(Clone, Debug)]
pub struct FirstLevel<L, S> {
    /// A [`Level`](super::Level), or a [`Dungeon`](super::Dungeon) to have it populated.
    pub level: L,
    /// The player's cell on it.
    pub start: Pos,
    /// Generates the other levels and says where all stairs lead: [`Linear`], for one, or `()` for neither.
    pub rest: S,
}

impl<L: Clone + Send, S: DungeonStructure> DungeonStructure<L> for FirstLevel<L, S> {
    fn destination(&self, from: LevelId, stairs: Stairs) -> Option<Arrival> {
        self.rest.destination(from, stairs)
    }

    fn ready_made(&mut self, seed: LevelSeed) -> Result<Option<L>, GenerateError> {
        Ok((LevelId::from(seed) == LevelId::FIRST).then(|| self.level.clone()))
    }

    fn generator(&mut self, level: LevelId) -> &mut dyn DungeonGenerator {
        self.rest.generator(level)
    }

    fn size(&self, level: LevelId) -> Size {
        self.rest.size(level)
    }

    fn request(&self, level: LevelId) -> Request {
        self.rest.request(level)
    }

    fn accepts(&self, level: LevelId, layout: &Layout) -> bool {
        self.rest.accepts(level, layout)
    }

    fn has_level(&self, level: LevelId) -> bool {
        level == LevelId::FIRST || self.rest.has_level(level)
    }

    fn persists(&self, level: LevelId) -> bool {
        level == LevelId::FIRST || self.rest.persists(level)
    }

    fn start(&self) -> Option<Player> {
        Some(Player { level: LevelId::FIRST, pos: self.start })
    }
}
