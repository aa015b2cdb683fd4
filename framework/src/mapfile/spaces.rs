//! Tells spaces that are rock, or not seen yet, from a floor of spaces that has a few dots on it.
//!
//! ```text
//!   #####        ####  #      #######
//! ###...#        #@..  .      #     #
//! #@....#        #......      # @ . #
//! #######        #######      #######
//! outside        not seen      floor?
//! ```

use std::ops::Range;

use super::drawing::Drawing;
use super::map::Cell;
use super::meaning::Meaning;
use super::sheet::{Sheet, SymbolId};
use super::symbol::Symbol;
use super::{MapError, Reading};
use crate::grid::Pos;

/// On a game's screen, fewer than one in this many walls are seen without the floor beside them.
const WALLS_PER_BARE_WALL: usize = 8;

/// Refuses a map in which spaces could be floor or rock.
pub(super) fn check(drawing: &Drawing) -> Result<(), MapError> {
    let (pos, problem) = if let Some(pos) = gap_in_the_floor(drawing) {
        (pos, "the map has both dots and spaces inside it, so this space could be floor or rock")
    } else if let Some(pos) = blank_among_zeros(drawing) {
        (pos, "the grid has both zeros and empty cells, so this one could be floor or rock")
    } else {
        return Ok(());
    };
    let reading = |condition, cell| {
        let mut options = drawing.options.clone();
        options.legend.add(Symbol::SPACE, cell);
        Reading::new(condition, options)
    };
    let readings = vec![reading("spaces are floor", Cell::FLOOR), reading("spaces are rock", Cell::WALL)];
    Err(MapError::ambiguous(drawing.sheet.line_and_column(pos), problem, readings))
}

/// A space that reaches a floor of dots, unless the map is a screen, on which spaces are what is not seen.
fn gap_in_the_floor(drawing: &Drawing) -> Option<Pos> {
    if !drawing.has_dots || !drawing.has(Meaning::Space) {
        return None;
    }
    let gaps = Gaps::new(drawing);
    let gap = gaps.cells().find(|gap| gap.orthogonal_neighbours().into_iter().any(|next| is_open(drawing, next)))?;
    let is_screen = (has_viewer_on_dots(&gaps) || has_hash_corridors(drawing)) && walls_line_the_floor(&gaps);
    if is_screen { None } else { Some(gap) }
}

/// An empty cell in a grid of numbers that has zeros. The zeros may be its floor, as dots are in a drawing.
fn blank_among_zeros(drawing: &Drawing) -> Option<Pos> {
    let sheet = drawing.sheet;
    let has_zeros = sheet.symbols().any(|(_, symbol)| *symbol == Symbol::Character('0'));
    if sheet.is_separated && sheet.is_numbers() && has_zeros { drawing.cells(Meaning::Space).next() } else { None }
}

/// The spaces that have something on both sides of them in their row. The others are only margin.
struct Gaps<'a> {
    drawing: &'a Drawing<'a>,
    /// For each row, the columns from its first mark up to its last.
    spans: Vec<Range<i32>>,
}

impl<'a> Gaps<'a> {
    fn new(drawing: &'a Drawing) -> Self {
        let is_mark = |&id: &SymbolId| id != Sheet::MISSING && !drawing.meaning(id).is_blank();
        let span = |row: &[SymbolId]| {
            let first = row.iter().position(is_mark).unwrap_or(0);
            let last = row.iter().rposition(is_mark).unwrap_or(0);
            first as i32..last as i32
        };
        Self { drawing, spans: drawing.sheet.cells.rows().map(span).collect() }
    }

    fn contains(&self, pos: Pos) -> bool {
        self.drawing.at(pos) == Some(Meaning::Space) && self.spans[pos.y as usize].contains(&pos.x)
    }

    fn cells(&self) -> impl Iterator<Item = Pos> {
        let spanned = (0..).zip(&self.spans).flat_map(|(y, span)| span.clone().map(move |x| Pos::new(x, y)));
        spanned.filter(|&pos| self.contains(pos))
    }

    fn touch(&self, pos: Pos) -> bool {
        pos.orthogonal_neighbours().into_iter().any(|next| self.contains(next))
    }
}

/// A player always sees the cells next to them: some floor, and no space.
fn has_viewer_on_dots(gaps: &Gaps) -> bool {
    let Some(viewer) = gaps.drawing.cells(Meaning::Viewer).next() else { return false };
    let is_ground = |pos| gaps.drawing.at(pos).is_some_and(Meaning::is_ground);
    !gaps.touch(viewer) && viewer.neighbours().into_iter().any(is_ground)
}

/// NetHack draws corridors with `#` and gives them no walls, so there a player does stand beside spaces.
fn has_hash_corridors(drawing: &Drawing) -> bool {
    let is_corridor =
        |(id, symbol): (_, &Symbol)| *symbol == Symbol::Character('#') && drawing.meaning(id) != Meaning::WALL;
    drawing.sheet.symbols().any(is_corridor)
}

/// A wall is seen from the floor beside it. One with only spaces beside it is bare: it is the wall of those spaces.
fn walls_line_the_floor(gaps: &Gaps) -> bool {
    let mut lining = 0;
    let mut bare = 0;
    for wall in gaps.drawing.cells(Meaning::WALL) {
        if wall.neighbours().into_iter().any(|next| is_open(gaps.drawing, next)) {
            lining += 1;
        } else if gaps.touch(wall) {
            bare += 1;
        }
    }
    bare * WALLS_PER_BARE_WALL <= lining + bare
}

fn is_open(drawing: &Drawing, pos: Pos) -> bool {
    drawing.at(pos).is_some_and(|meaning| meaning != Meaning::WALL && !meaning.is_blank())
}
