//! What a game asks of a level, and the making of one.

use super::recorder::Recorder;
use super::{Blueprint, DungeonGenerator, GenerateError, Layout, LevelSeed, Recording};
use crate::Rng;
use crate::grid::Size;

/// What a game needs its levels to have. The default is what [`build`] gives.
///
/// ```
/// use delve_framework::generate::{LevelSeed, Request, Rooms};
/// use delve_framework::prelude::*;
///
/// let request = Request { stairs: false, ..Request::default() };
/// let (size, seed) = (Size::new(80, 20), LevelSeed::new(7, 1));
/// let level = request.build_until(&mut Rooms::default(), size, seed, |level| level.rooms.len() >= 14)?;
/// assert_eq!(level.roles[level.up], Role::Floor);
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// Whether the outermost cells are wall. If not, the generator may carve them.
    pub border: bool,
    /// Whether the level has stairs. If not, floor takes their place, and [`Layout::up`] and [`Layout::down`] still
    /// name a start and a far end that can be reached from it.
    pub stairs: bool,
    /// Whether its stairs include those down. If not, as on a bottom floor, floor takes their place, and
    /// [`Layout::down`] still names that cell.
    pub down_stairs: bool,
    /// Whether every cell that can be walked can be reached. If not, only the way down is sure to be, and
    /// stairs that the generator leaves out go in the largest part.
    pub connected: bool,
    /// The most levels to make for a game that rejects some.
    pub tries: u32,
}

impl Default for Request {
    fn default() -> Self {
        Self { border: true, stairs: true, down_stairs: true, connected: true, tries: 100 }
    }
}

/// Runs a generator, then finishes and validates its level, as the default [`Request`] does.
///
/// The level has the `size` asked for, unless the generator has one of its own, as a map from a file does.
///
/// # Errors
/// If no map can have the size, if the generator fails, or if its level is not [valid](Layout).
pub fn build(generator: &mut dyn DungeonGenerator, size: Size, seed: LevelSeed) -> Result<Layout, GenerateError> {
    Request::default().build(generator, size, seed)
}

/// The level as [`build`] has it before it is validated, to see why one is refused.
///
/// # Errors
/// If no map can have the size, or if the generator fails.
pub fn draft(generator: &mut dyn DungeonGenerator, size: Size, seed: LevelSeed) -> Result<Blueprint, GenerateError> {
    Request::default().draft(generator, size, seed.depth, &mut seed.rng("level"))
}

/// What [`build`] gives, and the steps that led to it. If there is no level, they go as far as the generator got.
///
/// The carving tools label their own steps, and a generator may [add its own](Blueprint::step). A generator that
/// replaces the whole blueprint shows the rest of its work as one step.
pub fn record(
    generator: &mut dyn DungeonGenerator,
    size: Size,
    seed: LevelSeed,
) -> (Recording, Result<Layout, GenerateError>) {
    Request::default().record(generator, size, seed)
}

impl Request {
    /// Runs a generator, then [finishes](Self::finish) its level.
    ///
    /// # Errors
    /// As for [`build`].
    pub fn build(
        self,
        generator: &mut dyn DungeonGenerator,
        size: Size,
        seed: LevelSeed,
    ) -> Result<Layout, GenerateError> {
        self.attempt(generator, size, seed, 0)
    }

    /// What [`build`](Self::build) gives, and the steps that led to it, as [`record`] describes.
    pub fn record(
        self,
        generator: &mut dyn DungeonGenerator,
        size: Size,
        seed: LevelSeed,
    ) -> (Recording, Result<Layout, GenerateError>) {
        let mut recorded = Recorded { generator, recorder: None };
        let outcome = self.build(&mut recorded, size, seed);
        // If the size was refused, the generator never ran.
        let recorder = recorded.recorder.unwrap_or_else(|| Recorder::attach(&mut Blueprint::new(Size::default())));
        if let Ok(layout) = &outcome {
            recorder.add(&layout.clone().into(), "stairs");
        }
        (recorder.finish(), outcome)
    }

    /// Makes levels until the game `accepts` one. The first is that of [`build`](Self::build), and the rest follow
    /// from the seed too.
    ///
    /// # Errors
    /// [`GenerateError::Rejected`] after [`tries`](Self::tries) levels, and at once for any error of [`build`].
    pub fn build_until(
        self,
        generator: &mut dyn DungeonGenerator,
        size: Size,
        seed: LevelSeed,
        mut accepts: impl FnMut(&Layout) -> bool,
    ) -> Result<Layout, GenerateError> {
        self.retry(|number| Ok(Some(self.attempt(generator, size, seed, number)?).filter(&mut accepts)))
    }

    /// The first level that `attempt` gives, when it is called with 0, 1 and so on.
    pub(crate) fn retry(
        self,
        mut attempt: impl FnMut(u32) -> Result<Option<Layout>, GenerateError>,
    ) -> Result<Layout, GenerateError> {
        let tries = self.tries.max(1);
        for number in 0..tries {
            if let Some(layout) = attempt(number)? {
                return Ok(layout);
            }
        }
        Err(GenerateError::Rejected { tries })
    }

    /// The level that follows `number` rejected ones.
    pub(crate) fn attempt(
        self,
        generator: &mut dyn DungeonGenerator,
        size: Size,
        seed: LevelSeed,
        number: u32,
    ) -> Result<Layout, GenerateError> {
        let rng = |purpose| if number == 0 { seed.rng(purpose) } else { seed.rng(&format!("{purpose} {number}")) };
        let level = self.draft(generator, size, seed.depth, &mut rng("level"))?;
        self.finish(level, &mut rng("stairs"))
    }

    fn draft(
        self,
        generator: &mut dyn DungeonGenerator,
        size: Size,
        depth: u32,
        rng: &mut Rng,
    ) -> Result<Blueprint, GenerateError> {
        let size = Size::checked(size.width.into(), size.height.into())?;
        let mut level = Blueprint::solid(size, self.border);
        generator.generate(&mut level, depth, rng)?;
        // The generator may have replaced the level with one of another size.
        Size::checked(level.size().width.into(), level.size().height.into())?;
        Ok(level)
    }
}

/// A generator whose level is recorded.
struct Recorded<'a> {
    generator: &'a mut dyn DungeonGenerator,
    recorder: Option<Recorder>,
}

impl DungeonGenerator for Recorded<'_> {
    fn generate(&mut self, level: &mut Blueprint, depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        let recorder = self.recorder.insert(Recorder::attach(level));
        let outcome = self.generator.generate(level, depth, rng);
        recorder.end_work(level, outcome.is_err());
        level.recorder = None;
        outcome
    }
}
