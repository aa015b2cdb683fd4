//! Filling an area with patterns, a block at a time: Paul Merrell's "modifying in blocks".
//!
//! Solid rock is a solution already. Each block is solved afresh to fit what lies round it, so the area is a solution
//! at every moment, and a block that proves too hard can be left as it was. Blocks overlap, so that each opens up the
//! side where the last one had to close against rock.
//!
//! ```text
//! ##############    ##############    ##############
//! ##############    #..#...#######    #..#.....#...#
//! ##############    #..+...#######    #..+.....+...#
//! ##############    ##############    ##############
//!                   [ first ]              [ next  ]
//! ```

use delve_framework::prelude::*;

use crate::odds::Odds;
use crate::patterns::{Patterns, ROCK};
use crate::sketch::Sketch;
use crate::wave::Wave;

/// A level of the game's size is one block.
const LARGE: Blocks = Blocks { size: Size::new(120, 64), step: Size::new(98, 42) };
/// Where a large block fails, these have a better chance.
const SMALL: Blocks = Blocks { size: Size::new(30, 24), step: Size::new(18, 12) };
/// A block is given up after so many choices for each of its cells.
const CHOICES_PER_CELL: usize = 4;

struct Blocks {
    size: Size,
    step: Size,
}

impl Blocks {
    /// The last blocks of a row or column may reach past the area.
    fn covering(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let count = |length: i32, block: i32, step: i32| 1 + ((length - block).max(0) + step - 1) / step;
        let across = count(area.size().width, self.size.width, self.step.width);
        let down = count(area.size().height, self.size.height, self.step.height);
        Size::new(across, down).cells().map(move |place| {
            let corner = area.min + Pos::new(place.x * self.step.width, place.y * self.step.height);
            Rect::new(corner, self.size)
        })
    }
}

/// Tiles for an area in which every window is a pattern, even one that hangs over the edge into rock. The area is
/// in the sample's coordinates, which say how it lies on the grid.
pub fn collapse(patterns: &Patterns, area: Rect, sketch: Option<Sketch>, rng: &mut Rng) -> Grid<u8> {
    let overhang = Pos::new(patterns.side - 1, patterns.side - 1);
    let windows = Rect::spanning(area.min - overhang, area.max);
    let chosen = Grid::new(windows.size(), ROCK as u16);
    let mut solver = Solver { patterns, wave: Wave::new(patterns), origin: windows.min, chosen, sketch };
    // Patterns from the sample's edge are needed to close against rock, which takes up to a square of the grid.
    // Anywhere else they would only make dead rock, so the first try keeps them out.
    let closing = patterns.tables.size().rect().max + overhang;
    let margin = Pos::new(patterns.tables.size().width / 2, patterns.tables.size().height / 2) + overhang;
    let middle = Rect { min: windows.min + margin, max: windows.max - margin };
    for whole in LARGE.covering(windows) {
        let block = whole.intersection(windows);
        let core = Rect { min: whole.min, max: whole.max - closing }.intersection(middle);
        if !solver.solve(block, Some(core), rng) && !solver.solve(block, None, rng) {
            for part in SMALL.covering(block) {
                solver.solve(part.intersection(block), None, rng);
            }
        }
    }
    Grid::from_fn(area.size(), |offset| {
        let pos = area.min + offset;
        let pattern = solver.chosen[pos - solver.origin];
        patterns.tables[patterns.place(pos)].tile(pattern.into(), Pos::ZERO)
    })
}

struct Solver<'a> {
    patterns: &'a Patterns,
    wave: Wave<'a>,
    /// The window that `chosen` starts at.
    origin: Pos,
    chosen: Grid<u16>,
    sketch: Option<Sketch<'a>>,
}

/// A choice that may have to be taken back.
struct Choice {
    pos: Pos,
    pattern: usize,
    checkpoint: usize,
}

impl Solver<'_> {
    /// Chooses new patterns for a block, column by column, with only inner ones in its `core`. Returns whether it did.
    fn solve(&mut self, block: Rect, core: Option<Rect>, rng: &mut Rng) -> bool {
        let around = |pos| self.chosen.get(pos - self.origin).map_or(ROCK, |&pattern| pattern.into());
        self.wave.reset(block.grown(1), around).expect("what the block holds now is a solution");
        if let Some(core) = core
            && self.wave.keep_inner(core).is_err()
        {
            return false;
        }
        let tables = &self.patterns.tables;
        let mut odds = Grid::from_fn(tables.size(), |place| Odds::new(&tables[place].tallies));
        let cells = block.size().area();
        let mut choices = Vec::with_capacity(cells);
        let mut furthest = 0;
        let mut retreat = 1;
        for _ in 0..cells * CHOICES_PER_CELL {
            let pos = block.min + block.size().transposed().pos(choices.len()).transposed();
            let pattern = odds[self.patterns.place(pos)].pick(self.wave.options(pos), rng);
            choices.push(Choice { pos, pattern, checkpoint: self.wave.checkpoint() });
            if let Some(sketch) = &mut self.sketch {
                sketch.choose(pos, tables[self.patterns.place(pos)].tile(pattern, Pos::ZERO), block);
            }
            if self.wave.choose(pos, pattern).is_err() {
                // The cause is most likely near. Each failure to get further takes back twice as many choices.
                retreat = if choices.len() > furthest { 1 } else { retreat * 2 };
                let kept = choices.len().saturating_sub(retreat);
                furthest = if kept == 0 { 0 } else { furthest.max(choices.len()) };
                self.wave.undo(choices[kept].checkpoint);
                if let Some(sketch) = &mut self.sketch {
                    sketch.take_back(choices[kept..].iter().map(|choice| choice.pos));
                }
                for choice in choices.drain(kept..) {
                    odds[self.patterns.place(choice.pos)].take_back(choice.pattern);
                }
            } else if choices.len() == cells {
                for choice in choices {
                    self.chosen[choice.pos - self.origin] = choice.pattern as u16;
                }
                return true;
            }
        }
        false
    }
}
