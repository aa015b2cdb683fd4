//! [`Wfc`]: dungeons in the style of a [`Sample`] map, by wave function collapse.

#![warn(missing_debug_implementations)]

mod collapse;
mod joining;
mod odds;
mod patterns;
mod plugin;
mod sample;
mod sketch;
mod symmetry;
#[cfg(test)]
mod tests;
mod wave;

use delve_framework::generate::IntParam;
use delve_framework::prelude::*;

use collapse::collapse;
use patterns::{LONGEST_SIDE, Patterns};
pub use sample::{Sample, SampleError};
use sketch::Sketch;
pub use symmetry::Symmetry;

/// A part of the level with fewer cells is not worth a way in.
const LEAST_PART: usize = 6;
/// A level gets as many tries as it has room for in this many cells.
const CELLS_TO_TRY: usize = 3200;
/// The most cells of a level, times the square of the words in a set of patterns.
const MOST_WORK: usize = 1 << 26;

/// The plugin states this without making a [`Wfc::default`], since reading a sample would slow every start.
const USUAL_PATTERN: i32 = 3;
const PATTERN: IntParam =
    IntParam::new("pattern", "Side of the squares that are copied from the sample", 2..=LONGEST_SIDE as i32);

/// Levels in the style of a sample map: the overlapping model of Maxim Gumin's wave function collapse.
///
/// The level is filled so that every small square of it is found somewhere in the sample, and then its parts are
/// joined. The time is in proportion to the area.
///
/// ```text
/// sample       level
/// #########    ##################
/// #...#...#    #......#..#......#
/// #...+...#    #......+..#......#
/// #...#...#    #......#..+......#
/// #########    #......#..#......#
///              ##################
/// ```
///
/// Each field is the parameter of the same name, and `delve list` shows its default and range. A value out of range
/// gives [`GenerateError::OutOfRange`]. It also fails if the sample has [too many patterns](Sample::MOST_PATTERNS),
/// is too varied for so large a level, or leaves the level nearly solid or empty.
///
/// ```
/// use delve_framework::generate::{LevelSeed, build};
/// use delve_framework::prelude::*;
/// use delve_wfc::{Sample, Wfc};
///
/// let mut wfc = Wfc { sample: Sample::named("sewers").unwrap(), ..Wfc::default() };
/// let level = build(&mut wfc, Size::new(80, 20), LevelSeed::new(7, 1))?;
/// println!("{level}");
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wfc {
    /// The map to learn from.
    pub sample: Sample,
    /// Side of the squares that are copied from the sample. Where those leave the level nearly solid, smaller ones
    /// are used.
    pub pattern: i32,
    /// Which images of the sample are learnt too.
    pub symmetry: Symmetry,
}

impl Default for Wfc {
    fn default() -> Self {
        Self { sample: Sample::default(), pattern: USUAL_PATTERN, symmetry: Symmetry::default() }
    }
}

impl DungeonGenerator for Wfc {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        PATTERN.check(self.pattern)?;
        level.require(Blueprint::SMALLEST)?;
        let least = *PATTERN.range.start();
        for side in (least..=self.pattern).rev() {
            if fill(level, &self.sample, side, self.symmetry, rng)? {
                return Ok(());
            }
        }
        // The level may be too small for one square of the grid.
        let free = self.sample.clone().on_grid(Size::new(1, 1))?;
        if free != self.sample && fill(level, &free, least, self.symmetry, rng)? {
            return Ok(());
        }
        let problem = if has_lost_its_features(level, &self.sample) {
            "empty: it needs more walls, with more of their corners and joints"
        } else {
            "nearly solid: its open parts are too small, too sparse or too irregular to piece together"
        };
        Err(GenerateError::Other(format!("the sample leaves a level of {} {problem}", level.size())))
    }
}

/// Makes the level of patterns of one size. Returns whether a tenth of it came out open, and it has features;
/// if not, it is unfinished.
fn fill(
    level: &mut Blueprint,
    sample: &Sample,
    side: i32,
    symmetry: Symmetry,
    rng: &mut Rng,
) -> Result<bool, GenerateError> {
    let patterns = Patterns::learn(sample, side, symmetry)?;
    check_work(&patterns, level.size())?;
    let area = sample.area_of(level);
    // A small level can be solid by bad luck, and costs little to make again.
    let tries = (CELLS_TO_TRY / level.size().area()).max(1);
    for _ in 0..tries {
        let sketch = Sketch::of(level, sample, area);
        sample.lay(&collapse(&patterns, area, sketch, rng), level);
        level.step("collapse");
        level.fill_pockets(LEAST_PART);
        let open = level.roles().values().iter().filter(|role| role.is_open()).count();
        if open * 10 >= area.size().area() && !has_lost_its_features(level, sample) {
            joining::join(level, sample.doorway(), rng);
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the level is one empty hall and the sample is not, as when that is too small for its walls to be continued.
fn has_lost_its_features(level: &Blueprint, sample: &Sample) -> bool {
    !sample.is_empty_hall()
        && level.interior().cells().all(|pos| level.get(pos) == Role::Floor && level.terrain(pos).is_none())
}

/// The time for a cell grows with the square of the number of patterns, so a varied sample cannot fill a huge level.
fn check_work(patterns: &Patterns, size: Size) -> Result<(), GenerateError> {
    let most = MOST_WORK / patterns.words.pow(2);
    if size.area() > most {
        let advice = "use a smaller `pattern` or less `symmetry`";
        let problem = format!("a level of {size} is too large for so varied a sample, which fills up to {most} cells");
        return Err(GenerateError::Other(format!("{problem}; {advice}")));
    }
    Ok(())
}

export_plugin!(plugin::plugin());
