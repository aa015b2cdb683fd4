//! A maze by depth-first search (the recursive backtracker), which now and then opens out into a room.
//! Braiding then knocks dead ends through, to make loops.
//!
//! ```text
//! ...#.....#...
//! ##.#.###.#.#.
//! ...#.#.....#.
//! .###.#.#####.
//! .....#.......
//! ```

use delve_framework::generate::{Decor, Lattice};
use delve_framework::prelude::*;

const STEPS: [Pos; 4] = [Pos::new(0, -1), Pos::new(1, 0), Pos::new(0, 1), Pos::new(-1, 0)];

struct Maze {
    braid: i32,
    rooms: u32,
    decor: Decor,
}

impl DungeonGenerator for Maze {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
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
                rooms.push(lattice.cells(room));
                // The search goes on from every crossing on the room's edge, in a random order.
                let older = stack.len();
                stack.extend(room.edge());
                rng.shuffle(&mut stack[older..]);
            } else {
                undug[next] = false;
                level.set(lattice.cell(next), Role::Floor);
                stack.push(next);
            }
        }
        rooms
    }

    /// Once in a while, a box of undug crossings that holds `entry`.
    fn room_at(&self, entry: Pos, undug: &Grid<bool>, rng: &mut Rng) -> Option<Rect> {
        if rng.below(200) >= self.rooms {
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
    let plugin = Plugin::generator("maze", "A braided labyrinth with a few rooms", |setup| {
        Ok(Maze { braid: setup.int("braid"), rooms: setup.int("rooms") as u32, decor: Decor::from_setup(setup) })
    })
    .param(Param::int("braid", "Percentage of dead ends that are knocked through", 60, 0..=100))
    .param(Param::int("rooms", "How often a passage opens into a room", 40, 0..=100));
    Decor { water: 60, grass: 90, ..Decor::default() }.declare(plugin)
}
