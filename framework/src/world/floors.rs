//! A structure that is a list of floors, each made in its own way.

use std::convert::Infallible;
use std::fmt;

use super::structure::{next_floor, no_generator};
use super::{Arrival, DungeonStructure, LevelId, Stairs};
use crate::generate::{DungeonGenerator, GenerateError, LevelSeed, Request};
use crate::grid::Size;

/// How one floor is made. A `Vec` of them is a [`DungeonStructure`] of persistent floors, one below the other.
/// Play starts on the up stairs of the first.
///
/// ```
/// # use delve_framework::{generate::*, los::Line, prelude::*, world::*};
/// # #[derive(Clone)]
/// # struct Nothing;
/// # impl Contents for Nothing {
/// #     type Tile = Role;
/// #     type Field = ();
/// #     fn populate(_: &mut Dungeon<Role, ()>, _: LevelSeed) -> Self { Self }
/// # }
/// let town = Dungeon::from_rows(["<..>"], |_, symbol| Role::from_symbol(symbol))?;
/// let bottom = Request { down_stairs: false, ..Request::default() };
/// let floors = vec![
///     Floor::ReadyMade(town),
///     Floor::generated(Rooms::default(), Size::new(80, 20), Request::default()),
///     Floor::generated(Rooms::default(), Size::new(40, 12), bottom),
/// ];
/// let mut universe = Universe::<Nothing>::new(Box::new(floors), Box::new(Line), 1)?;
/// assert_eq!(universe.level_at(LevelId::main(3))?.dungeon.size(), Size::new(40, 12));
/// # Ok::<(), GenerateError>(())
/// ```
///
/// Where no floor is ready-made, give the list its type: `Vec<Floor>`.
pub enum Floor<L = Infallible> {
    /// A [`Level`](super::Level), or a [`Dungeon`](super::Dungeon) to have it populated.
    ReadyMade(L),
    /// A floor that is made when it is first needed.
    Generated {
        /// Makes it.
        generator: Box<dyn DungeonGenerator>,
        /// The size to ask for.
        size: Size,
        /// What it must have.
        request: Request,
    },
}

impl<L> Floor<L> {
    /// A [`Generated`](Self::Generated) floor.
    #[must_use]
    pub fn generated(generator: impl DungeonGenerator + 'static, size: Size, request: Request) -> Self {
        Self::Generated { generator: Box::new(generator), size, request }
    }
}

impl<L: fmt::Debug> fmt::Debug for Floor<L> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ReadyMade(level) => f.debug_tuple("ReadyMade").field(level).finish(),
            Self::Generated { size, request, .. } => {
                f.debug_struct("Generated").field("size", size).field("request", request).finish_non_exhaustive()
            }
        }
    }
}

/// A level's place in the list. That of depth 0 is past the end of any.
fn index(level: LevelId) -> usize {
    (level.depth as usize).wrapping_sub(1)
}

impl<L: Clone + Send> DungeonStructure<L> for Vec<Floor<L>> {
    fn destination(&self, from: LevelId, stairs: Stairs) -> Option<Arrival> {
        next_floor(from, stairs, self.len() as u32)
    }

    fn ready_made(&mut self, seed: LevelSeed) -> Result<Option<L>, GenerateError> {
        match self.get(index(seed.into())) {
            Some(Floor::ReadyMade(level)) => Ok(Some(level.clone())),
            _ => Ok(None),
        }
    }

    fn generator(&mut self, level: LevelId) -> &mut dyn DungeonGenerator {
        match self.get_mut(index(level)) {
            Some(Floor::Generated { generator, .. }) => generator,
            _ => no_generator(),
        }
    }

    fn size(&self, level: LevelId) -> Size {
        match self.get(index(level)) {
            Some(Floor::Generated { size, .. }) => *size,
            _ => ().size(level),
        }
    }

    fn request(&self, level: LevelId) -> Request {
        match self.get(index(level)) {
            Some(Floor::Generated { request, .. }) => *request,
            _ => Request::default(),
        }
    }

    fn has_level(&self, level: LevelId) -> bool {
        index(level) < self.len()
    }
}
