//! The `bsp` generator.

use delve_framework::generate::{Decor, IntParam, Lattice, Tunnel};
use delve_framework::prelude::*;

/// The least plot, in crossings of the lattice.
const LEAST: Size = Size::new(3, 2);

const WIDTH: IntParam = IntParam::new("width", "Greatest width of a room", 9..=99);
const HEIGHT: IntParam = IntParam::new("height", "Greatest height of a room", 5..=99);
const SHRINK: IntParam = IntParam::new("shrink", "Percentage of rooms that do not fill their plot", 0..=100);
const LOOPS: IntParam = IntParam::new("loops", "Percentage of long cuts that are crossed twice", 0..=100);

/// Binary space partition: the level is cut in two, and each half again, until every plot is the size of a room.
/// The halves of each cut are then joined, so the whole is connected.
///
/// ```text
/// ......#....#.....
/// ......+....#.....
/// ......###+##.....
/// ###+###....+.....
/// ......#....#.....
/// ```
///
/// Each field is the parameter of the same name, and `delve list` shows its default and range. A value out of range
/// gives [`GenerateError::OutOfRange`].
///
/// ```
/// use delve_classic::Bsp;
/// use delve_framework::generate::{LevelSeed, build};
/// use delve_framework::prelude::*;
///
/// let mut bsp = Bsp { width: 11, ..Bsp::default() };
/// let level = build(&mut bsp, Size::new(80, 20), LevelSeed::new(7, 1))?;
/// println!("{level}");
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bsp {
    /// Greatest width of a room.
    pub width: i32,
    /// Greatest height of a room.
    pub height: i32,
    /// Percentage of rooms that do not fill their plot.
    pub shrink: i32,
    /// Percentage of long cuts that are crossed twice.
    pub loops: i32,
    /// How richly the level is furnished.
    pub decor: Decor,
}

impl Default for Bsp {
    fn default() -> Self {
        Self {
            width: 17,
            height: 9,
            shrink: 35,
            loops: 70,
            decor: Decor { doors: 85, water: 12, grass: 15, ..Decor::default() },
        }
    }
}

impl DungeonGenerator for Bsp {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        WIDTH.check(self.width)?;
        HEIGHT.check(self.height)?;
        SHRINK.check(self.shrink)?;
        LOOPS.check(self.loops)?;
        self.decor.check()?;
        level.require(Blueprint::SMALLEST)?;
        let lattice = Lattice::new(level, rng);
        let mut plan = Plan::default();
        self.divide(lattice.size().rect(), &mut plan, rng);
        let rooms: Vec<_> = plan.rooms.iter().map(|&room| lattice.cells(room)).collect();
        for &room in &rooms {
            level.fill_rect(room, Role::Floor);
            level.add_room(room);
        }
        for (from, to) in plan.links {
            level.tunnel(lattice.cell(from), lattice.cell(to), Tunnel::Elbow, rng);
        }
        self.decor.furnish(level, &rooms, rng);
        Ok(())
    }
}

/// Rooms and the ends of tunnels, in crossings.
#[derive(Default)]
struct Plan {
    rooms: Vec<Rect>,
    links: Vec<(Pos, Pos)>,
}

impl Bsp {
    fn divide(&self, plot: Rect, plan: &mut Plan, rng: &mut Rng) {
        let Some((first, second)) = self.cut(plot, rng) else {
            let Sides { width, height } = *plot.size();
            let smaller = Size::new(rng.range(LEAST.width..=width - 1), rng.range(LEAST.height..=height - 1));
            // The first room keeps its plot, since on a small level it may be the only one.
            let shrinks = !plan.rooms.is_empty() && rng.percent(self.shrink);
            plan.rooms.push(if shrinks { rng.rect_in(plot, smaller) } else { plot });
            return;
        };
        let start = plan.rooms.len();
        self.divide(first, plan, rng);
        let middle = plan.rooms.len();
        self.divide(second, plan, rng);

        // A second link across a long cut makes a loop; one at each end of the cut keeps the two apart.
        let seam = first.grown(1).intersection(second);
        let is_long = seam.size().area() >= 7;
        let stretches: &[Rect] = if is_long && rng.percent(self.loops) { &ends(seam) } else { &[seam] };
        for &stretch in stretches {
            let from = nearest(&plan.rooms[start..middle], rng.pos_in(stretch));
            let to = nearest(&plan.rooms[middle..], from);
            plan.links.push((nearest(&plan.rooms[start..middle], to), to));
        }
    }

    /// The two halves of a plot that is too large, cut across the side that is furthest past its limit.
    fn cut(&self, plot: Rect, rng: &mut Rng) -> Option<(Rect, Rect)> {
        let Sides { width, height } = *plot.size();
        // The greatest plot, in crossings.
        let most = Size::new((self.width + 1) / 2, (self.height + 1) / 2);
        if width <= most.width && height <= most.height {
            return None;
        }
        let mut share = |side: i32, least: i32| {
            let least = least.max(side / 4);
            rng.range(least..=side - least)
        };
        let (first, offset) = if width * most.height >= height * most.width {
            let left = share(width, LEAST.width);
            (Size::new(left, height), Pos::new(left, 0))
        } else {
            let top = share(height, LEAST.height);
            (Size::new(width, top), Pos::new(0, top))
        };
        Some((Rect::new(plot.min, first), Rect { min: plot.min + offset, max: plot.max }))
    }
}

/// The first and the last quarter of a seam.
fn ends(seam: Rect) -> [Rect; 2] {
    let quarter = Pos::new(seam.size().width / 4, seam.size().height / 4);
    [Rect::spanning(seam.min, seam.min + quarter), Rect::spanning(seam.max - quarter, seam.max)]
}

/// The crossing of any of the rooms that is nearest to `target`.
fn nearest(rooms: &[Rect], target: Pos) -> Pos {
    let candidates = rooms.iter().map(|room| room.clamp(target));
    candidates.min_by_key(|pos| pos.distance_squared(target)).expect("every plot holds a room")
}

pub fn plugin() -> Plugin {
    let usual = Bsp::default();
    let plugin = Plugin::generator("bsp", "Close-packed rooms from a binary space partition", |setup| {
        Ok(Bsp {
            width: setup.int(WIDTH.name),
            height: setup.int(HEIGHT.name),
            shrink: setup.int(SHRINK.name),
            loops: setup.int(LOOPS.name),
            decor: Decor::from_setup(setup),
        })
    })
    .param(WIDTH.with_default(usual.width))
    .param(HEIGHT.with_default(usual.height))
    .param(SHRINK.with_default(usual.shrink))
    .param(LOOPS.with_default(usual.loops));
    usual.decor.declare(plugin)
}
