//! The `walk` generator.

use delve_framework::generate::{Decor, IntParam, network};
use delve_framework::prelude::*;

/// Each plot of about this size has one waypoint.
const PLOT: Size = Size::new(16, 8);

const OPEN: IntParam = IntParam::new("open", "Least percentage of the level that is trodden", 0..=70);
const DRIFT: IntParam =
    IntParam::new("drift", "Percentage of the first walkers' steps that lead where they are going", 5..=100);
const STEPS: IntParam = IntParam::new("steps", "Length of each later walk", 10..=1000);

/// The drunkard's walk: the level is whatever random walkers tread on.
///
/// A lone walker makes one blot, and takes ever longer to leave it. Here the first walkers stagger between waypoints
/// all over the level, and the rest set out from anywhere trodden, so the work grows only with the area.
///
/// ```text
///  ...   ..
/// .. ......  ...
///  ....  ..... ..
///    .     ..
/// ```
///
/// Each field is the parameter of the same name, and `delve list` shows its default and range. A value out of range
/// gives [`GenerateError::OutOfRange`].
///
/// ```
/// use delve_classic::Walk;
/// use delve_framework::generate::{LevelSeed, build};
/// use delve_framework::prelude::*;
///
/// let mut walk = Walk { open: 55, ..Walk::default() };
/// let level = build(&mut walk, Size::new(80, 20), LevelSeed::new(7, 1))?;
/// println!("{level}");
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    /// Least percentage of the level that is trodden.
    pub open: i32,
    /// Percentage of the first walkers' steps that lead where they are going.
    pub drift: i32,
    /// Length of each later walk.
    pub steps: i32,
    /// How richly the level is furnished.
    pub decor: Decor,
}

impl Default for Walk {
    fn default() -> Self {
        Self { open: 40, drift: 25, steps: 40, decor: Decor { doors: 0, water: 40, grass: 50, ..Decor::default() } }
    }
}

impl DungeonGenerator for Walk {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        OPEN.check(self.open)?;
        DRIFT.check(self.drift)?;
        STEPS.check(self.steps)?;
        self.decor.check()?;
        level.require(Blueprint::SMALLEST)?;
        let interior = level.interior();
        let mut footprints = Footprints { level, trodden: Vec::new() };
        let waypoints = waypoints(interior, rng);
        for (from, to) in network(&waypoints, 30, rng) {
            let goal = waypoints[to];
            let mut at = waypoints[from];
            footprints.tread(at);
            while at != goal {
                at = if rng.percent(self.drift) { toward(at, goal, rng) } else { stagger(at, interior, rng) };
                footprints.tread(at);
            }
            footprints.level.step("walk to a waypoint");
        }
        while footprints.trodden.len() * 100 < interior.size().area() * self.open as usize {
            let mut at = *rng.pick(&footprints.trodden).expect("there are always two waypoints");
            for _ in 0..self.steps {
                at = stagger(at, interior, rng);
                footprints.tread(at);
            }
            footprints.level.step("wander");
        }
        self.decor.furnish_anywhere(level, rng);
        Ok(())
    }
}

/// A level, and its open cells.
struct Footprints<'a> {
    level: &'a mut Blueprint,
    trodden: Vec<Pos>,
}

impl Footprints<'_> {
    fn tread(&mut self, pos: Pos) {
        if !self.level.is_open(pos) {
            self.level.set(pos, Role::Floor);
            self.trodden.push(pos);
        }
    }
}

fn waypoints(interior: Rect, rng: &mut Rng) -> Vec<Pos> {
    let Sides { width, height } = *interior.size();
    let plots = Size::new(width / PLOT.width + 1, (height / PLOT.height).max(1));
    let corner = |plot: Pos| interior.min + Pos::new(plot.x * width / plots.width, plot.y * height / plots.height);
    let inside = |plot: Pos| Rect { min: corner(plot), max: corner(plot + Pos::new(1, 1)) }.grown(-1);
    plots.cells().map(|plot| rng.pos_in(inside(plot))).collect()
}

/// A step at random; sideways more often, since a cell is taller than it is wide.
fn stagger(at: Pos, bounds: Rect, rng: &mut Rng) -> Pos {
    const OFFSETS: [[i32; 2]; 6] = [[1, 0], [-1, 0], [1, 0], [-1, 0], [0, 1], [0, -1]];
    bounds.clamp(at + Pos::from(OFFSETS[rng.below(6) as usize]))
}

/// A step nearer to `goal`, more likely along the axis on which it is farther.
fn toward(at: Pos, goal: Pos, rng: &mut Rng) -> Pos {
    let gap = goal - at;
    let sideways = rng.range(1..=gap.x.abs() + gap.y.abs()) <= gap.x.abs();
    at + if sideways { Pos::new(gap.x.signum(), 0) } else { Pos::new(0, gap.y.signum()) }
}

pub fn plugin() -> Plugin {
    let usual = Walk::default();
    let plugin = Plugin::generator("walk", "Ragged warrens trodden by drunken walkers", |setup| {
        Ok(Walk {
            open: setup.int(OPEN.name),
            drift: setup.int(DRIFT.name),
            steps: setup.int(STEPS.name),
            decor: Decor::from_setup(setup),
        })
    })
    .param(OPEN.with_default(usual.open))
    .param(DRIFT.with_default(usual.drift))
    .param(STEPS.with_default(usual.steps));
    usual.decor.declare(plugin)
}
