//! A file cut into cells, which have no meaning yet.

use std::collections::HashMap;

use super::MapError;
use super::rows::Row;
use super::symbol::Symbol;
use crate::grid::{Grid, Pos, Size};

const TAB_STOP: usize = 8;

/// An index into a sheet's list of symbols. Cells hold these, so that each symbol is looked up only once.
pub(super) type SymbolId = u16;

pub(super) struct Sheet {
    pub cells: Grid<SymbolId>,
    /// In order of appearance, after a stand-in for [`Sheet::MISSING`].
    symbols: Vec<Symbol>,
    ids: HashMap<Symbol, SymbolId>,
    /// The ids of ASCII characters, without the hashing. Every other byte has `MISSING`.
    byte_ids: [SymbolId; 256],
    /// The line of the file that each row is on.
    lines: Vec<usize>,
    /// Whether the cells were set apart, and so may be numbers.
    pub is_separated: bool,
}

impl Sheet {
    /// What a short row lacks.
    pub const MISSING: SymbolId = 0;

    /// A sheet for `rows` in which every cell is missing.
    pub fn empty(width: usize, rows: &[Row], is_separated: bool) -> Result<Self, MapError> {
        let size = Size::checked(width as i64, rows.len() as i64)?;
        Ok(Self {
            cells: Grid::new(size, Self::MISSING),
            symbols: vec![Symbol::SPACE],
            ids: HashMap::new(),
            byte_ids: [Self::MISSING; 256],
            lines: rows.iter().map(|row| row.line).collect(),
            is_separated,
        })
    }

    /// One cell for each character. With `expand_tabs`, a tab fills the cells up to the next tab stop.
    pub fn of_characters(rows: &[Row], expand_tabs: bool) -> Result<Self, MapError> {
        let next_x = |x: usize, character| match character {
            '\t' if expand_tabs => (x + 1).next_multiple_of(TAB_STOP),
            _ => x + 1,
        };
        let width = |row: &Row| {
            if row.text.contains('\t') { row.text.chars().fold(0, next_x) } else { row.text.chars().count() }
        };
        let mut sheet = Self::empty(rows.iter().map(width).max().unwrap_or(0), rows, false)?;
        let mut ids = Vec::new();
        for (y, row) in rows.iter().enumerate() {
            ids.clear();
            // Most rows are ASCII and bring nothing new, so this is tried first.
            ids.extend(row.text.bytes().map(|byte| sheet.byte_ids[usize::from(byte)]));
            if ids.contains(&Self::MISSING) || row.text.contains('\t') {
                ids.clear();
                for character in row.text.chars() {
                    let id = sheet.character_id(character, row.line)?;
                    ids.resize(next_x(ids.len(), character), id);
                }
            }
            sheet.set_row(y, &ids);
        }
        Ok(sheet)
    }

    /// Fills row `y` from the left.
    pub fn set_row(&mut self, y: usize, ids: &[SymbolId]) {
        let start = y * self.cells.size().width as usize;
        self.cells.values_mut()[start..][..ids.len()].copy_from_slice(ids);
    }

    /// [`id`](Self::id) for a character.
    #[inline]
    pub fn character_id(&mut self, character: char, line: usize) -> Result<SymbolId, MapError> {
        if let Some(&id) = self.byte_ids.get(character as usize).filter(|&&id| id != Self::MISSING) {
            return Ok(id);
        }
        // A map in block characters has only a few symbols, and to try each is quicker than to hash.
        for (id, symbol) in self.symbols().take(8) {
            if matches!(symbol, Symbol::Character(known) if *known == character) {
                return Ok(id);
            }
        }
        self.id(Symbol::Character(character), line)
    }

    /// The id of a symbol on `line`, which joins the list if it is new.
    pub fn id(&mut self, symbol: Symbol, line: usize) -> Result<SymbolId, MapError> {
        if let Some(&id) = self.ids.get(&symbol) {
            return Ok(id);
        }
        let Ok(id) = SymbolId::try_from(self.symbols.len()) else {
            let problem = format!("a map may have up to {} different characters or numbers", SymbolId::MAX);
            return Err(MapError::malformed(line, 1, problem));
        };
        if let Symbol::Character(character @ '\0'..='\x7f') = symbol {
            self.byte_ids[character as usize] = id;
        }
        self.ids.insert(symbol.clone(), id);
        self.symbols.push(symbol);
        Ok(id)
    }

    /// The symbols that occur, in order of appearance.
    pub fn symbols(&self) -> impl Iterator<Item = (SymbolId, &Symbol)> {
        (1..=SymbolId::MAX).zip(&self.symbols[1..])
    }

    /// Whether it holds numbers, and nothing else but blanks and the viewer.
    pub fn is_numbers(&self) -> bool {
        let mut others =
            self.symbols().filter(|(_, symbol)| !matches!(symbol, Symbol::Character(' ' | '@'))).peekable();
        others.peek().is_some() && others.all(|(_, symbol)| symbol.is_number())
    }

    pub fn symbol_at(&self, pos: Pos) -> &Symbol {
        &self.symbols[usize::from(self.cells[pos])]
    }

    /// A cell's line and column, as messages count them.
    pub fn line_and_column(&self, pos: Pos) -> (usize, usize) {
        (self.lines[pos.y as usize], pos.x as usize + 1)
    }
}
