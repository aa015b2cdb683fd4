//! [`Slant`]: dungeons of sheared rooms.

#![warn(missing_debug_implementations)]

use delve_framework::generate::{Decor, Exit, IntParam, Room, polygon};
use delve_framework::prelude::*;

const LOOPS: IntParam = IntParam::new("loops", "Percentage of the possible loops that are dug", 0..=100);

/// Dungeons of sheared rooms and diagonal corridors.
///
/// ```text
///     ........     ...
///    ........     .. ..    ......
///   .........+.....   ...+........
///  ........                  ......
/// ```
///
/// A corridor climbs like a staircase, so that it can also be walked without diagonal steps.
///
/// Each field is the parameter of the same name, and `delve list` shows its default and range. A value out of range
/// gives [`GenerateError::OutOfRange`].
///
/// ```
/// use delve_framework::generate::{LevelSeed, build};
/// use delve_framework::prelude::*;
/// use delve_slant::{Lean, Slant};
///
/// let mut slant = Slant { lean: Lean::Right, ..Slant::default() };
/// let level = build(&mut slant, Size::new(80, 20), LevelSeed::new(7, 1))?;
/// println!("{level}");
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slant {
    /// Which way the rooms lean.
    pub lean: Lean,
    /// Percentage of the possible loops that are dug.
    pub loops: i32,
    /// How richly the level is furnished.
    pub decor: Decor,
}

impl Default for Slant {
    fn default() -> Self {
        Self { lean: Lean::default(), loops: 50, decor: Decor::default() }
    }
}

/// Which way the rooms of [`Slant`] lean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lean {
    /// Each room either way, by chance.
    #[default]
    Both,
    /// As `\` does.
    Left,
    /// As `/` does.
    Right,
}

impl Lean {
    /// The default is first, as a plugin declares it.
    const ALL: [Self; 3] = [Self::Both, Self::Left, Self::Right];

    fn name(self) -> &'static str {
        match self {
            Self::Both => "both",
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    fn named(name: &str) -> Self {
        Self::ALL.into_iter().find(|lean| lean.name() == name).expect("the host allows only the declared words")
    }

    /// The lean of one room: 1 for right and -1 for left.
    fn pick(self, rng: &mut Rng) -> i32 {
        // Every variant draws a number: without the draw, seeds would give other levels.
        let by_chance = if rng.one_in(2) { -1 } else { 1 };
        match self {
            Self::Both => by_chance,
            Self::Left => -1,
            Self::Right => 1,
        }
    }
}

impl DungeonGenerator for Slant {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        LOOPS.check(self.loops)?;
        self.decor.check()?;
        level.require(Blueprint::SMALLEST)?;
        let rooms = self.scatter(level, rng);
        let centres: Vec<_> = rooms.iter().map(|room| room.centre()).collect();
        level.link_rooms(&centres, self.loops, rng, corridors);
        self.decor.furnish(level, &rooms, rng);
        Ok(())
    }
}

impl Slant {
    /// Carves parallelograms wherever they land in solid rock, and returns the box round each.
    fn scatter(&self, level: &mut Blueprint, rng: &mut Rng) -> Vec<Rect> {
        let mut rooms = Vec::new();
        for _ in 0..level.size().area() / 3 {
            let length = rng.range(8..=13);
            let height = rng.range(4..=5);
            let bounds = rng.rect_in(level.interior(), Size::new(length + height - 1, height));
            let lean = self.lean.pick(rng);
            let top_left = bounds.min + Pos::new(lean.max(0) * (height - 1), 0);
            let row_start = |row: i32| top_left + Pos::new(-lean * row, row);
            // A room needs 6 columns of rock on each side, and 3 rows above and below.
            let is_clear =
                |row| level.is_all(Rect::new(row_start(row) - Pos::new(6, 0), Size::new(length + 12, 1)), Role::Wall);
            if (-3..height + 3).all(is_clear) {
                let bottom_left = row_start(height - 1);
                let along = Pos::new(length - 1, 0);
                level.fill(polygon(&[top_left, top_left + along, bottom_left + along, bottom_left]), Role::Floor);
                level.add_room(Room::from_iter((0..height).map(|row| Rect::new(row_start(row), Size::new(length, 1)))));
                rooms.push(bounds);
            }
        }
        rooms
    }
}

/// The ways between two porches that run on diagonals: a V either way up, or one slope in the middle.
fn corridors(Exit { porch: from, .. }: Exit, Exit { porch: to, .. }: Exit) -> [Vec<Pos>; 3] {
    let gap = to - from;
    // The gap is so many steps along `\` and so many along `/`.
    let falling = (gap.x + gap.y) / 2;
    let rising = (gap.x - gap.y) / 2;
    let slope = gap.signum() * gap.x.abs().min(gap.y.abs());
    let foot = from + Pos::new((gap.x - slope.x) / 2, (gap.y - slope.y) / 2);
    [
        vec![from, from + Pos::new(falling, falling), to],
        vec![from, from + Pos::new(rising, -rising), to],
        vec![from, foot, foot + slope, to],
    ]
}

fn plugin() -> Plugin {
    let usual = Slant::default();
    let plugin = Plugin::generator("slant", "Sheared rooms joined by diagonal corridors", |setup| {
        Ok(Slant {
            lean: Lean::named(setup.text("lean")),
            loops: setup.int(LOOPS.name),
            decor: Decor::from_setup(setup),
        })
    })
    .param(Param::choice("lean", "Which way the rooms lean", &Lean::ALL.map(Lean::name)))
    .param(LOOPS.with_default(usual.loops));
    usual.decor.declare(plugin)
}

export_plugin!(plugin());
