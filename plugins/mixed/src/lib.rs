//! [`Mixed`]: a compound generator that changes style with depth.

#![warn(missing_debug_implementations)]

use delve_framework::generate::IntParam;
use delve_framework::prelude::*;

const FLOORS: IntParam = IntParam::new("floors", "Floors in each of the first two styles", 1..=1000);
const DEFAULT_FLOORS: i32 = 4;

/// One style near the top, another below it and a third in the deep. Each is any generator, boxed or not.
///
/// ```text
/// depth   1  2  3  4   5  6  7  8   9 ...     with `floors` at 4
/// style   top          middle       deep
/// ```
///
/// The plugin's default is `Mixed::<Rooms, Accretion, Caves>::default()`. `delve list` shows the default and range of
/// `floors`, and a value out of range gives [`GenerateError::OutOfRange`].
///
/// ```
/// use delve_framework::generate::{LevelSeed, Rooms, build};
/// use delve_framework::prelude::*;
/// use delve_mixed::Mixed;
///
/// let rooms = |count| Rooms { count, ..Rooms::default() };
/// let mut mixed = Mixed { floors: 2, ..Mixed::new(rooms(4), rooms(8), rooms(16)) };
///
/// let size = Size::new(80, 20);
/// let third_floor = LevelSeed::new(7, 3);
/// assert_eq!(build(&mut mixed, size, third_floor)?, build(&mut rooms(8), size, third_floor)?);
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mixed<T, M, D> {
    /// Makes the first floors.
    pub top: T,
    /// Makes the floors below those.
    pub middle: M,
    /// Makes all the rest.
    pub deep: D,
    /// Floors in each of the first two styles.
    pub floors: i32,
}

impl<T, M, D> Mixed<T, M, D> {
    /// These three styles, with the default number of floors.
    #[must_use]
    pub fn new(top: T, middle: M, deep: D) -> Self {
        Self { top, middle, deep, floors: DEFAULT_FLOORS }
    }
}

impl<T: Default, M: Default, D: Default> Default for Mixed<T, M, D> {
    fn default() -> Self {
        Self::new(T::default(), M::default(), D::default())
    }
}

impl<T: DungeonGenerator, M: DungeonGenerator, D: DungeonGenerator> DungeonGenerator for Mixed<T, M, D> {
    fn generate(&mut self, level: &mut Blueprint, depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        FLOORS.check(self.floors)?;
        match depth.saturating_sub(1) / self.floors as u32 {
            0 => self.top.generate(level, depth, rng),
            1 => self.middle.generate(level, depth, rng),
            _ => self.deep.generate(level, depth, rng),
        }
    }
}

export_plugin!(
    Plugin::generator("mixed", "One style near the top, another below it and a third in the deep", |setup| {
        Ok(Mixed {
            top: setup.generator("top")?,
            middle: setup.generator("middle")?,
            deep: setup.generator("deep")?,
            floors: setup.int(FLOORS.name),
        })
    })
    .param(Param::generator("top", "Makes the first floors", "rooms"))
    .param(Param::generator("middle", "Makes the floors below those", "accretion"))
    .param(Param::generator("deep", "Makes all the rest", "caves"))
    .param(FLOORS.with_default(DEFAULT_FLOORS))
);
