//! From a sheet of symbols to a map, for text and REXPaint images alike.
//!
//! Delve makes two guesses: that letters and the like are things standing on the floor, and that spaces in a map with
//! dots are the rock outside it. A guess may decide details, but not the layout of the map. Where it would, the user is
//! asked: see [`things`] and [`spaces`].

use super::map::Cell;
use super::meaning::{DOTS, Meaning, Meanings};
use super::sheet::{Sheet, SymbolId};
use super::symbol::Symbol;
use super::{Cells, Map, MapError, Options, Reading, numbers, spaces, things};
use crate::grid::Pos;

/// A sheet, with the meaning of each of its symbols.
pub(super) struct Drawing<'a> {
    pub sheet: &'a Sheet,
    pub options: &'a Options,
    /// By symbol id.
    meanings: Vec<Meaning>,
    /// Spaces are rock if dots are the floor, and otherwise they are the floor themselves.
    pub has_dots: bool,
}

pub(super) fn read(sheet: &Sheet, options: &Options) -> Result<Map, MapError> {
    let drawing = Drawing::new(sheet, options);
    drawing.check_is_text()?;
    if !options.trusting {
        drawing.check_tabs()?;
        drawing.check_legend()?;
        numbers::check(&drawing)?;
        things::check(&drawing)?;
        spaces::check(&drawing)?;
    }
    let map = drawing.to_map();
    if !map.size().cells().any(|pos| map.is_walkable(pos)) {
        let (line, column) = sheet.line_and_column(Pos::ZERO);
        return Err(MapError::malformed(line, column, "the map has no floor (`.` or spaces)"));
    }
    Ok(map)
}

impl<'a> Drawing<'a> {
    fn new(sheet: &'a Sheet, options: &'a Options) -> Self {
        let table = if sheet.is_separated { Meanings::of_separated(options) } else { Meanings::of_characters(options) };
        // What a short row lacks is rock.
        let mut meanings = vec![Meaning::WALL];
        meanings.extend(sheet.symbols().map(|(_, symbol)| table.get(symbol)));
        let is_dot = |symbol: &Symbol| matches!(symbol, Symbol::Character(character) if DOTS.contains(character));
        let has_dots = sheet.symbols().any(|(_, symbol)| is_dot(symbol) && table.get(symbol) == Meaning::FLOOR);
        Self { sheet, options, meanings, has_dots }
    }

    #[inline]
    pub fn meaning(&self, id: SymbolId) -> Meaning {
        self.meanings[usize::from(id)]
    }

    /// The meaning of a cell that is in the file.
    #[inline]
    pub fn at(&self, pos: Pos) -> Option<Meaning> {
        let &id = self.sheet.cells.get(pos)?;
        if id == Sheet::MISSING { None } else { Some(self.meaning(id)) }
    }

    /// The symbols that have this meaning.
    pub fn symbols(&self, meaning: Meaning) -> impl Iterator<Item = &'a Symbol> {
        self.sheet.symbols().filter(move |&(id, _)| self.meaning(id) == meaning).map(|(_, symbol)| symbol)
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        self.symbols(meaning).next().is_some()
    }

    /// The cells that have this meaning, in reading order.
    pub fn cells(&self, meaning: Meaning) -> impl Iterator<Item = Pos> {
        // Most maps lack most meanings, and then need no search.
        let ids = if self.has(meaning) { self.sheet.cells.values() } else { &[] };
        let found = ids.iter().enumerate().filter(move |&(_, &id)| id != Sheet::MISSING && self.meaning(id) == meaning);
        found.map(|(index, _)| self.sheet.cells.size().pos(index))
    }

    /// The reading in which these symbols are all the walls.
    pub fn with_walls(&self, condition: String, walls: &[&Symbol]) -> Reading {
        let mut options = self.options.clone();
        let mut listed = Vec::new();
        for &symbol in walls.iter().filter(|symbol| self.options.legend.get(symbol).is_none()) {
            match symbol {
                // A SPEC cannot hold a bracket without its partner.
                Symbol::Character('(' | ')') => options.legend.add(symbol.clone(), Cell::WALL),
                _ => listed.push(symbol),
            }
        }
        let has_numbers = self.sheet.is_separated && listed.iter().any(|symbol| symbol.is_number());
        let separator = if has_numbers { "," } else { "" };
        let list = Vec::from_iter(listed.iter().map(ToString::to_string)).join(separator);
        // A SPEC takes an empty list for none given, so the usual wall is named instead.
        options.walls = Some(if list.is_empty() { "#".into() } else { list });
        Reading::new(condition, options)
    }

    fn check_is_text(&self) -> Result<(), MapError> {
        let Some(pos) = self.cells(Meaning::NotText).next() else { return Ok(()) };
        let found = match self.sheet.symbol_at(pos) {
            Symbol::Character(control) if control.is_control() => format!("the control character {control:?}"),
            _ => "a stray byte".into(),
        };
        let (line, column) = self.sheet.line_and_column(pos);
        let problem = format!("{found}: a map is text in UTF-8, or UTF-16 with a byte order mark");
        Err(MapError::malformed(line, column, problem))
    }

    fn check_tabs(&self) -> Result<(), MapError> {
        if self.options.walls.is_some() || self.options.cells != Cells::Auto {
            return Ok(());
        }
        let Some(pos) = self.cells(Meaning::Tab).next() else { return Ok(()) };
        let reading = Reading::with_cells("tabs stop at every eighth column", Cells::Characters, self.options);
        Err(MapError::ambiguous(self.sheet.line_and_column(pos), "a tab has no fixed width: use spaces", vec![reading]))
    }

    /// A lock or a window under a mistyped character would silently become floor.
    fn check_legend(&self) -> Result<(), MapError> {
        let is_unused = |&named: &&Symbol| self.sheet.symbols().all(|(_, symbol)| symbol != named);
        let Some(unused) = self.options.legend.symbols_of_contents().find(is_unused) else { return Ok(()) };
        let Some(pos) = self.cells(Meaning::Thing).next() else { return Ok(()) };
        let found = self.sheet.symbol_at(pos);
        let (line, column) = self.sheet.line_and_column(pos);
        let problem = format!("the legend names '{unused}', which the map lacks, and not '{found}'");
        Err(MapError::malformed(line, column, format!("{problem}: mend it, or add {found}=floor")))
    }

    fn to_map(&self) -> Map {
        let cell = |&meaning: &Meaning| match meaning {
            Meaning::Terrain(cell) => cell,
            Meaning::Space | Meaning::Tab if self.has_dots => Cell::WALL,
            _ => Cell::FLOOR,
        };
        let cells = Vec::from_iter(self.meanings.iter().map(cell));
        let cells = self.sheet.cells.map(|&id| cells[usize::from(id)]);
        let mut map = Map::of_cells(cells, self.cells(Meaning::Viewer).next());
        let legend = &self.options.legend;
        if legend.has_contents() {
            // By symbol id. What a short row lacks has none.
            let mut descriptions = vec![None];
            descriptions.extend(self.sheet.symbols().map(|(_, symbol)| legend.description(symbol)));
            for (pos, &id) in self.sheet.cells.iter() {
                if let Some(description) = descriptions[usize::from(id)] {
                    map.describe(pos, description);
                }
            }
        }
        map
    }
}
