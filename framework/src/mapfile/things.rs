//! Tells monsters and items, which are scattered over the floor, from terrain that is drawn in the same characters.
//!
//! ```text
//! #########      #########      #########
//! #.g.!.oo#      #..xxxx.#      #.......# HP 9
//! #@...%.o#      #@......#      #@......#
//!  things         a wall?        a label?
//! ```

use super::drawing::Drawing;
use super::map::Cell;
use super::meaning::Meaning;
use super::symbol::Symbol;
use super::{MapError, Reading};
use crate::generate::Role;
use crate::grid::Pos;

/// This many things together may be terrain. Delve's own monsters come in packs of up to three.
const CROWD: usize = 4;
/// How much of a heap of things is searched for the floor that it lies on.
const HEAP: usize = 16;
/// A list of walls that is longer than this helps nobody.
const MOST_SYMBOLS: usize = 64;
const AXES: [Pos; 2] = [Pos::new(1, 0), Pos::new(0, 1)];
const DOORWAY: Meaning = Meaning::Terrain(Cell::Plain(Role::Door));
const DOOR: Symbol = Symbol::Character('+');

/// Refuses a map that is partly drawn in characters that nobody has named.
pub(super) fn check(drawing: &Drawing) -> Result<(), MapError> {
    if drawing.options.walls.is_some() {
        return Ok(());
    }
    let mut doubts = Doubts::default();
    for pos in drawing.cells(Meaning::Unknown) {
        doubts.add(drawing, pos, "could be a wall or a floor");
    }
    for pos in drawing.cells(Meaning::Thing) {
        doubts.judge(drawing, pos);
    }
    if doubts.first.is_none() && !drawing.has(Meaning::WALL) {
        // With nothing else for walls, only single things round a viewer pass for monsters.
        let has_viewer = drawing.has(Meaning::Viewer);
        for pos in drawing.cells(Meaning::Thing).filter(|&pos| !has_viewer || alike(drawing, pos, 2).len() > 1) {
            doubts.add(drawing, pos, "could be a wall, since the map has no other");
        }
        // Doors without walls round a floor of spaces are a frame of plus signs.
        if drawing.has(Meaning::Space)
            && !drawing.has_dots
            && let Some(pos) = drawing.cells(DOORWAY).next()
        {
            doubts.add(drawing, pos, "could be a wall, since the map has no other");
        }
    }
    // Some games draw walls with `@`, and others mark several entrances with it.
    if let Some(second) = drawing.cells(Meaning::Viewer).nth(1) {
        let crowd = drawing.cells(Meaning::Viewer).find(|&pos| alike(drawing, pos, CROWD).len() >= CROWD);
        if doubts.first.is_none() || crowd.is_some() {
            doubts.add(drawing, second, "is here a second time, but a map has one viewer");
        }
    }
    doubts.verdict(drawing)
}

/// The symbols that may be terrain.
#[derive(Default)]
struct Doubts<'a> {
    symbols: Vec<&'a Symbol>,
    /// The first cell that raised a doubt, and why.
    first: Option<(Pos, &'static str)>,
}

impl<'a> Doubts<'a> {
    fn add(&mut self, drawing: &Drawing<'a>, pos: Pos, reason: &'static str) {
        let symbol = drawing.sheet.symbol_at(pos);
        if self.has_room_for(symbol) {
            self.symbols.push(symbol);
        }
        self.first.get_or_insert((pos, reason));
    }

    /// Whether the symbol is new, and the list is not full.
    fn has_room_for(&self, symbol: &Symbol) -> bool {
        self.symbols.len() < MOST_SYMBOLS && !self.symbols.contains(&symbol)
    }

    /// Doubts the thing at `pos` if it is not placed as a monster or an item would be.
    fn judge(&mut self, drawing: &Drawing<'a>, pos: Pos) {
        if !self.has_room_for(drawing.sheet.symbol_at(pos)) || is_in_corridor(drawing, pos) {
            return;
        }
        if alike(drawing, pos, CROWD).len() >= CROWD || is_in_line(drawing, pos) || runs_from_wall_to_wall(drawing, pos)
        {
            self.add(drawing, pos, "is drawn like terrain, not like a monster or an item");
        } else if !is_on_floor(drawing, pos) {
            self.add(drawing, pos, "is off the floor, so it is terrain, or else a label to take out");
        }
    }

    /// Refuses the map if there is any doubt.
    fn verdict(self, drawing: &Drawing<'a>) -> Result<(), MapError> {
        let Some((pos, reason)) = self.first else { return Ok(()) };
        let problem = format!("{} {reason}", Symbol::listed([drawing.sheet.symbol_at(pos)]));
        Err(MapError::ambiguous(drawing.sheet.line_and_column(pos), problem, self.readings(drawing)))
    }

    /// From the likeliest: the doubtful symbols that look like walls are walls, none of them is, or all are.
    fn readings(&self, drawing: &Drawing<'a>) -> Vec<Reading> {
        let usual = Vec::from_iter(drawing.symbols(Meaning::WALL));
        let reading = |walls: Vec<&Symbol>, rest: &str| {
            drawing.with_walls(format!("the walls are {}{rest}", Symbol::listed(walls.iter().copied())), &walls)
        };
        // Something must be the wall.
        let takes_all = usual.is_empty() && !self.symbols.iter().any(|symbol| looks_like_wall(symbol));
        let (mut likely, unlikely): (Vec<_>, Vec<_>) =
            self.symbols.iter().partition(|symbol| takes_all || looks_like_wall(symbol));
        likely.extend(self.corner_post(drawing));

        let mut readings = Vec::new();
        if !likely.is_empty() {
            readings.push(reading([&usual[..], &likely].concat(), ""));
        }
        // Of a few symbols on a map with no usual walls, some may be its floor or its start.
        if usual.is_empty() && (2..=4).contains(&likely.len()) && !likely.iter().any(|symbol| is_line(symbol)) {
            readings.extend(likely.iter().map(|&symbol| reading(vec![symbol], "")));
        }
        // NetHack draws its walls with lines, and its corridors with `#`.
        let has_lines = likely.iter().any(|symbol| is_line(symbol));
        if has_lines && usual.contains(&&Symbol::Character('#')) {
            readings.push(reading(likely.clone(), " and '#' is a corridor"));
        }
        let floors = Symbol::listed(self.symbols.iter().copied());
        readings.push(drawing.with_walls(format!("there is floor under {floors}"), &usual));
        if !unlikely.is_empty() {
            readings.push(reading([usual, likely, unlikely].concat(), ""));
        }
        readings
    }

    /// The `+`, if it joins doubtful lines at a corner as in `+--+`. A door has its walls on opposite sides.
    fn corner_post(&self, drawing: &Drawing<'a>) -> Option<&'a Symbol> {
        let is_doubtful = |pos| drawing.at(pos).is_some() && self.symbols.contains(&drawing.sheet.symbol_at(pos));
        let is_corner = |pos: &Pos| AXES.iter().all(|&axis| is_doubtful(*pos + axis) || is_doubtful(*pos - axis));
        let corner = drawing.cells(DOORWAY).find(is_corner)?;
        let symbol = drawing.sheet.symbol_at(corner);
        if *symbol == DOOR && !self.symbols.contains(&symbol) { Some(symbol) } else { None }
    }
}

fn is_line(symbol: &Symbol) -> bool {
    matches!(symbol, Symbol::Character('|' | '│'))
}

/// Heaps of digits and of these marks are more often treasure, traps or monsters.
fn looks_like_wall(symbol: &Symbol) -> bool {
    !symbol.is_number() && !matches!(symbol, Symbol::Character(mark) if "!?$^&*()[]{}/;,'".contains(*mark))
}

/// Monsters that queue in a corridor stand in a line, but are no wall.
fn is_in_corridor(drawing: &Drawing, pos: Pos) -> bool {
    let is_wall = |pos| drawing.at(pos) == Some(Meaning::WALL);
    AXES.iter().any(|&axis| is_wall(pos + axis) && is_wall(pos - axis))
}

/// Whether the cell is in a crowd of things of any kinds along a row or a column.
fn is_in_line(drawing: &Drawing, pos: Pos) -> bool {
    let run = |step: Pos| {
        let cells = std::iter::successors(Some(pos + step), |&cell| Some(cell + step));
        cells.take(CROWD).take_while(|&cell| drawing.at(cell) == Some(Meaning::Thing)).count()
    };
    AXES.iter().any(|&axis| run(axis) + 1 + run(-axis) >= CROWD)
}

/// Whether the cell is the middle of three alike that part a room, or fill a hole in its wall.
fn runs_from_wall_to_wall(drawing: &Drawing, pos: Pos) -> bool {
    let cells = &drawing.sheet.cells;
    let ends_at_wall =
        |step| cells.get(pos + step) == cells.get(pos) && drawing.at(pos + step * 2) == Some(Meaning::WALL);
    // A hoard that is laid out in rows fills a room from wall to wall too.
    let stands_alone =
        |across: Pos| [pos + across, pos - across].iter().all(|&side| drawing.at(side) != Some(Meaning::Thing));
    AXES.iter().any(|&axis| ends_at_wall(axis) && ends_at_wall(-axis) && stands_alone(axis.transposed()))
}

/// Whether the thing, or the heap that it is in, touches the floor.
fn is_on_floor(drawing: &Drawing, pos: Pos) -> bool {
    let is_floor = |meaning: Meaning| meaning.is_ground() || (meaning.is_blank() && !drawing.has_dots);
    let touches_floor = |pos: Pos| pos.neighbours().into_iter().filter_map(|next| drawing.at(next)).any(is_floor);
    touches_floor(pos)
        || group(pos, HEAP, |next| drawing.at(next) == Some(Meaning::Thing)).into_iter().any(touches_floor)
}

/// The group of cells that have the same symbol as `pos`.
fn alike(drawing: &Drawing, pos: Pos, enough: usize) -> Vec<Pos> {
    let cells = &drawing.sheet.cells;
    group(pos, enough, |next| cells.get(next) == cells.get(pos))
}

/// `start` and the cells that are joined to it, diagonally too. The search stops once it has `enough`.
fn group(start: Pos, enough: usize, belongs: impl Fn(Pos) -> bool) -> Vec<Pos> {
    let mut group = vec![start];
    let mut searched = 0;
    while searched < group.len() && group.len() < enough {
        for next in group[searched].neighbours() {
            if belongs(next) && !group.contains(&next) {
                group.push(next);
            }
        }
        searched += 1;
    }
    group
}
