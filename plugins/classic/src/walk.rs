//! The drunkard's walk: the level is whatever random walkers tread on.
//!
//! A lone walker makes one blot, and takes ever longer to leave it. Here the first walkers stagger between waypoints
//! all over the level, and the rest set out from anywhere trodden, so the work grows only with the area.
//!
//! ```text
//!  ...   ..
//! .. ......  ...
//!  ....  ..... ..
//!    .     ..
//! ```

use delve_framework::generate::{Decor, network};
use delve_framework::prelude::*;

/// Each plot of about this size has one waypoint.
const PLOT: Size = Size::new(16, 8);

struct Walk {
    open: usize,
    drift: i32,
    steps: i32,
    decor: Decor,
}

impl DungeonGenerator for Walk {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        level.require(Blueprint::SMALLEST)?;
        let interior = level.interior();
        let mut ground = Ground { level, trodden: Vec::new() };
        let waypoints = waypoints(interior, rng);
        for (from, to) in network(&waypoints, 30, rng) {
            let goal = waypoints[to];
            let mut at = waypoints[from];
            ground.tread(at);
            while at != goal {
                at = if rng.percent(self.drift) { toward(at, goal, rng) } else { stagger(at, interior, rng) };
                ground.tread(at);
            }
        }
        while ground.trodden.len() * 100 < interior.size().area() * self.open {
            let mut at = *rng.pick(&ground.trodden).expect("there are always two waypoints");
            for _ in 0..self.steps {
                at = stagger(at, interior, rng);
                ground.tread(at);
            }
        }
        self.decor.furnish_anywhere(level, rng);
        Ok(())
    }
}

/// A level, and its open cells.
struct Ground<'a> {
    level: &'a mut Blueprint,
    trodden: Vec<Pos>,
}

impl Ground<'_> {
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
    const STEPS: [[i32; 2]; 6] = [[1, 0], [-1, 0], [1, 0], [-1, 0], [0, 1], [0, -1]];
    bounds.clamp(at + Pos::from(STEPS[rng.below(6) as usize]))
}

/// A step nearer to `goal`, more likely along the axis on which it is farther.
fn toward(at: Pos, goal: Pos, rng: &mut Rng) -> Pos {
    let gap = goal - at;
    let sideways = rng.range(1..=gap.x.abs() + gap.y.abs()) <= gap.x.abs();
    at + if sideways { Pos::new(gap.x.signum(), 0) } else { Pos::new(0, gap.y.signum()) }
}

pub fn plugin() -> Plugin {
    let plugin = Plugin::generator("walk", "Ragged warrens trodden by drunken walkers", |setup| {
        Ok(Walk {
            open: setup.int("open") as usize,
            drift: setup.int("drift"),
            steps: setup.int("steps"),
            decor: Decor::from_setup(setup),
        })
    })
    .param(Param::int("open", "Least percentage of the level that is trodden", 40, 0..=70))
    .param(Param::int("drift", "Percentage of the first walkers' steps that lead where they are going", 25, 5..=100))
    .param(Param::int("steps", "Length of each later walk", 40, 10..=1000));
    Decor { doors: 0, water: 40, grass: 50, ..Decor::default() }.declare(plugin)
}
