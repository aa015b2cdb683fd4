//! The `maze` generator.

use delve_framework::generate::{Decor, IntParam, Lattice};
use delve_framework::prelude::*;

const STEPS: [Pos; 4] = [Pos::new(0, -1), Pos::new(1, 0), Pos::new(0, 1), Pos::new(-1, 0)];

const BRAID: IntParam = IntParam::new("braid", "Percentage of dead ends that are knocked through", 0..=100);
const ROOMS: IntParam = IntParam::new("rooms", "How often a passage opens into a room", 0..=100);

/// A maze by depth-first search (the recursive backtracker), which now and then opens out into a room.
/// Braiding then knocks dead ends through, to make loops.
///
/// ```text
/// ...#.....#...
/// ##.#.###.#.#.
/// ...#.#.....#.
/// .###.#.#####.
/// .....#.......
/// ```
///
/// Each field is the parameter of the same name, and `delve list` shows its default and range. A value out of range
/// gives [`GenerateError::OutOfRange`].
///
/// ```
/// use delve_classic::Maze;
/// use delve_framework::generate::{LevelSeed, build};
/// use delve_framework::prelude::*;
///
/// let mut maze = Maze { braid: 100, ..Maze::default() };
/// let level = build(&mut maze, Size::new(80, 20), LevelSeed::new(7, 1))?;
/// println!("{level}");
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    /// Percentage of dead ends that are knocked through.
    pub braid: i32,
    /// How often a passage opens into a room.
    pub rooms: i32,
    /// How richly the level is furnished.
    pub decor: Decor,
}

impl Default for Maze {
    fn default() -> Self {
        Self { braid: 60, rooms: 40, decor: Decor { water: 60, grass: 90, ..Decor::default() } }
    }
}

impl DungeonGenerator for Maze {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        BRAID.check(self.braid)?;
        ROOMS.check(self.rooms)?;
        self.decor.check()?;
        level.require(Blueprint::SMALLEST)?;
        let lattice = Lattice::new(level, rng);
        let rooms = self.search(level, lattice, rng);
        self.braid(level, lattice, rng);
        self.decor.furnish(level, &rooms, rng);
        Ok(())
    }
}

impl Maze {
    /// Digs to every crossing of the lattice exactly once, and returns the rooms made on the way.
    fn search(&self, level: &mut Blueprint, lattice: Lattice, rng: &mut Rng) -> Vec<Rect> {
        let mut undug = Grid::new(lattice.size(), true);
        let start = rng.pos_in(lattice.size().rect());
        let mut stack = vec![start];
        let mut rooms = Vec::new();
        undug[start] = false;
        level.set(lattice.cell(start), Role::Floor);
        while let Some(&here) = stack.last() {
            let Some(step) = choose(|step| undug.get(here + step) == Some(&true), rng) else {
                stack.pop();
                continue;
            };
            let next = here + step;
            level.set(lattice.cell(here) + step, Role::Floor);
            if let Some(room) = self.room_at(next, &undug, rng) {
                for crossing in room.cells() {
                    undug[crossing] = false;
                }
                level.fill_rect(lattice.cells(room), Role::Floor);
                level.add_room(lattice.cells(room));
                level.step("room");
                rooms.push(lattice.cells(room));
                // The search goes on from every crossing on the room's edge, in a random order.
                let older = stack.len();
                stack.extend(room.edge());
                rng.shuffle(&mut stack[older..]);
            } else {
                undug[next] = false;
                level.set(lattice.cell(next), Role::Floor);
                level.step("passage");
                stack.push(next);
            }
        }
        rooms
    }

    /// Once in a while, a box of undug crossings that holds `entry`.
    fn room_at(&self, entry: Pos, undug: &Grid<bool>, rng: &mut Rng) -> Option<Rect> {
        if rng.below(200) >= self.rooms as u32 {
            return None;
        }
        let size = Size::new(rng.range(3..=5), rng.range(2..=3));
        let room = Rect::new(entry - rng.pos_in(size.rect()), size);
        room.cells().all(|crossing| undug.get(crossing) == Some(&true)).then_some(room)
    }

    fn braid(&self, level: &mut Blueprint, lattice: Lattice, rng: &mut Rng) {
        for crossing in lattice.size().cells() {
            let cell = lattice.cell(crossing);
            let is_dead_end = STEPS.into_iter().filter(|&step| level.is_open(cell + step)).count() == 1;
            if is_dead_end
                && rng.percent(self.braid)
                && let Some(step) = choose(|step| !level.is_open(cell + step) && level.is_open(cell + step * 2), rng)
            {
                level.set(cell + step, Role::Floor);
                level.step("braid");
            }
        }
    }
}

/// One of the steps that are `allowed`.
fn choose(allowed: impl Fn(Pos) -> bool, rng: &mut Rng) -> Option<Pos> {
    // Each step is written, and kept only if it is allowed: no processor could predict that branch.
    let mut steps = STEPS;
    let mut count = 0;
    for step in STEPS {
        steps[count] = step;
        count += usize::from(allowed(step));
    }
    if count == 0 {
        return None;
    }
    Some(steps[rng.below(count as u32) as usize])
}

pub fn plugin() -> Plugin {
    let usual = Maze::default();
    let plugin = Plugin::generator("maze", "A braided labyrinth with a few rooms", |setup| {
        Ok(Maze { braid: setup.int(BRAID.name), rooms: setup.int(ROOMS.name), decor: Decor::from_setup(setup) })
    })
    .param(BRAID.with_default(usual.braid))
    .param(ROOMS.with_default(usual.rooms));
    usual.decor.declare(plugin)
}
