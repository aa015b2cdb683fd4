//! One step in the making of a level: only what it changed.
//!
//! A step holds the values that the level does not have now. Before it is taken they are the new ones, and after it
//! the old ones, so going either way is the same exchange.
//!
//! ```text
//!           level      step
//! before    # # # #    cell 1: .   cell 2: +
//! after     # . + #    cell 1: #   cell 2: #
//! ```

use std::mem;

use super::{Blueprint, Mark, Role, Room, Terrain};
use crate::grid::{Grid, Pos, Size};

/// Cells are compared in runs of this many, since a test that never stops early compiles to vector code.
const RUN: usize = 256;
/// A mark or a room takes about as much memory as this many changed cells.
const ITEM_WEIGHT: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub label: String,
    /// How many steps were merged into this one.
    pub count: usize,
    /// Whether it is carving by hand that the generator has yet to name.
    pub is_unnamed: bool,
    /// The roles and the terrain of the other size, if the step starts again from solid wall.
    resized: Option<(Grid<Role>, Grid<u8>)>,
    cells: Vec<Cell>,
    terrains: Tail<Terrain>,
    marks: Tail<Mark>,
    rooms: Tail<Room>,
    links: Tail<(usize, usize)>,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    index: u32,
    role: Role,
    terrain: u8,
}

/// The end of a list, from the first item that differs.
#[derive(Clone, Debug)]
struct Tail<T> {
    start: usize,
    items: Vec<T>,
}

impl<T: Clone + PartialEq> Tail<T> {
    /// Makes `list` equal to `wanted`, and keeps what it loses.
    fn replace(list: &mut Vec<T>, wanted: &[T]) -> Self {
        let start = list.iter().zip(wanted).take_while(|(own, other)| own == other).count();
        let mut tail = Self { start, items: wanted[start..].into() };
        tail.exchange(list);
        tail
    }

    fn exchange(&mut self, list: &mut Vec<T>) {
        let removed = list.split_off(self.start);
        list.append(&mut self.items);
        self.items = removed;
    }

    /// How many items the exchange takes from `list` and gives to it.
    fn moved(&self, list: &[T]) -> usize {
        self.items.len() + list.len() - self.start
    }
}

impl Step {
    /// Takes the step that makes `level` like `wanted`. `level` has a terrain number for every cell.
    pub fn take(level: &mut Blueprint, wanted: &Blueprint, label: &str) -> Self {
        let size = wanted.size();
        let resized = (size != level.size()).then(|| (Grid::new(size, Role::Wall), Grid::new(size, 0)));
        let mut step = Self {
            label: label.into(),
            count: 1,
            is_unnamed: false,
            resized,
            cells: Vec::new(),
            terrains: Tail::replace(&mut level.terrain.kinds, &wanted.terrain.kinds),
            marks: Tail::replace(&mut level.marks, &wanted.marks),
            rooms: Tail::replace(&mut level.rooms, &wanted.rooms),
            links: Tail::replace(&mut level.links, &wanted.links),
        };
        step.exchange_size(level);
        step.cells = differing_cells(level, wanted);
        step.exchange_cells(level);
        step
    }

    pub fn redo(&mut self, level: &mut Blueprint) {
        self.exchange_size(level);
        self.exchange_cells(level);
        self.exchange_lists(level);
    }

    pub fn undo(&mut self, level: &mut Blueprint) {
        self.exchange_lists(level);
        self.exchange_cells(level);
        self.exchange_size(level);
    }

    fn exchange_size(&mut self, level: &mut Blueprint) {
        if let Some((roles, terrain)) = &mut self.resized {
            mem::swap(roles, &mut level.roles);
            mem::swap(terrain, &mut level.terrain.cells);
        }
    }

    fn exchange_cells(&mut self, level: &mut Blueprint) {
        for cell in &mut self.cells {
            mem::swap(&mut cell.role, &mut level.roles.values_mut()[cell.index as usize]);
            mem::swap(&mut cell.terrain, &mut level.terrain.cells.values_mut()[cell.index as usize]);
        }
    }

    fn exchange_lists(&mut self, level: &mut Blueprint) {
        self.terrains.exchange(&mut level.terrain.kinds);
        self.marks.exchange(&mut level.marks);
        self.rooms.exchange(&mut level.rooms);
        self.links.exchange(&mut level.links);
    }

    /// The memory that it may take, in changed cells, or 0 if it changes nothing. It is the last step that `level` took.
    pub fn weight(&self, level: &Blueprint) -> usize {
        let items = self.terrains.moved(&level.terrain.kinds)
            + self.marks.moved(&level.marks)
            + self.rooms.moved(&level.rooms)
            + self.links.moved(&level.links);
        let grids = self.resized.as_ref().map_or(0, |(roles, _)| 1 + roles.size().area() / 4);
        self.cells.len() + grids + items * ITEM_WEIGHT
    }

    /// The cells whose role or terrain it changed, which leaves a level of this size.
    pub fn cells(&self, size: Size) -> impl Iterator<Item = Pos> {
        self.cells.iter().map(move |cell| size.pos(cell.index as usize))
    }

    /// The marks that it took from `level` and those that it gave. It is the last step that `level` took.
    pub fn marks<'a>(&'a self, level: &'a Blueprint) -> [&'a [Mark]; 2] {
        [&self.marks.items, &level.marks[self.marks.start..]]
    }
}

/// The cells of `wanted` that are otherwise in `level`, which has the same size.
fn differing_cells(level: &Blueprint, wanted: &Blueprint) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut wanted_terrain = wanted.terrain.cells.values().chunks(RUN);
    let old_runs = level.roles.values().chunks(RUN).zip(level.terrain.cells.values().chunks(RUN));
    for (run, ((old_roles, old_terrain), roles)) in old_runs.zip(wanted.roles.values().chunks(RUN)).enumerate() {
        let terrain = wanted_terrain.next().unwrap_or(&[0; RUN][..roles.len()]);
        let roles_differ = roles.iter().zip(old_roles).fold(false, |differ, (new, old)| differ | (new != old));
        if !roles_differ && terrain == old_terrain {
            continue;
        }
        for at in 0..roles.len() {
            if roles[at] != old_roles[at] || terrain[at] != old_terrain[at] {
                cells.push(Cell { index: (run * RUN + at) as u32, role: roles[at], terrain: terrain[at] });
            }
        }
    }
    cells.shrink_to_fit();
    cells
}
