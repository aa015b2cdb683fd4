//! Rows whose cells are set apart.
//!
//! ```text
//! #,@,.,#      1  12  -1      # @   #
//! ```

use std::collections::HashMap;

use super::rows::Row;
use super::sheet::{Sheet, SymbolId};
use super::symbol::Symbol;
use super::{Cells, MapError, Options, Reading};

/// How many rows from the top decide on the separator.
const SAMPLE: usize = 32;

#[derive(Clone, Copy)]
pub(super) enum Separator {
    /// A tab, semicolon or comma. Where two have nothing between them, the cell is a space.
    Mark(char),
    /// One space after each character, past an indent. A cell may be a space as well.
    EveryOtherColumn { indent: usize },
    /// Any number of spaces.
    Spaces,
}

impl Separator {
    /// The separator that fits at least half of the rows, if there is one.
    pub fn of(rows: &[Row]) -> Option<Self> {
        let sample = &rows[..rows.len().min(SAMPLE)];
        for mark in ['\t', ';', ','].map(Self::Mark) {
            if half_or_more(sample, |row| mark.cuts(row) || mark.finds_numbers(row)) {
                return Some(mark);
            }
        }
        if let Some(separator) = every_other_column(rows) {
            return Some(separator);
        }
        let is_table = is_regular(sample) || half_or_more(sample, |row| Self::Spaces.finds_numbers(row));
        is_table.then_some(Self::Spaces)
    }

    /// Whether it makes several numbers of a row, and little else. What else there is will be refused.
    fn finds_numbers(self, row: &str) -> bool {
        let numbers = self.fields(row).filter_map(symbol).filter(Symbol::is_number).count();
        numbers >= 2 && numbers * 2 > self.fields(row).count()
    }

    /// Whether it makes two cells or more of a row, and leaves nothing over.
    pub fn cuts(self, row: &str) -> bool {
        // Any line has characters in every other column, so it is the spaces between them that must be checked.
        if let Self::EveryOtherColumn { indent } = self
            && !is_spaced(row, indent)
        {
            return false;
        }
        self.fields(row).nth(1).is_some() && self.fields(row).all(|field| symbol(field).is_some())
    }

    fn fields<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self {
            Self::Mark(mark) => Box::new(row.split([mark]).map(str::trim_ascii)),
            Self::Spaces => Box::new(row.split_ascii_whitespace()),
            Self::EveryOtherColumn { indent } => {
                let characters = row.trim_end().matches(|_| true);
                Box::new(characters.skip(indent).step_by(2).map(str::trim_ascii))
            }
        }
    }

    /// Empty rows above and below, and empty columns to the right, are left out: spreadsheets and trailing commas add
    /// them.
    pub fn cut(self, rows: &[Row], options: &Options) -> Result<Sheet, MapError> {
        let is_filled = |row: &Row| self.fields(&row.text).any(|field| !is_empty(field));
        let top = rows.iter().position(is_filled).unwrap_or(0);
        let bottom = rows.iter().rposition(is_filled).map_or(0, |last| last + 1);
        let rows = &rows[top..bottom];
        let filled_width = |row: &Row| {
            let filled = (1..).zip(self.fields(&row.text)).filter(|(_, field)| !is_empty(field));
            filled.last().map_or(0, |(count, _)| count)
        };
        let width = rows.iter().map(filled_width).max().unwrap_or(0);

        let mut sheet = Sheet::empty(width, rows, true)?;
        // A number is parsed once for each way that it is spelled.
        let mut known = HashMap::new();
        let mut ids = Vec::new();
        for (y, row) in rows.iter().enumerate() {
            ids.clear();
            for field in self.fields(&row.text).take(width) {
                if let &[byte] = field.as_bytes() {
                    ids.push(sheet.character_id(byte.into(), row.line)?);
                } else if let Some(&id) = known.get(field) {
                    ids.push(id);
                } else {
                    let Some(symbol) = symbol(field) else {
                        let start = String::from_iter(field.chars().take(20));
                        let problem = format!("the cells are set apart, but {start:?} is not one character or number");
                        return Err(self.refusal(row, problem, options));
                    };
                    let id = sheet.id(symbol, row.line)?;
                    known.insert(field, id);
                    ids.push(id);
                }
            }
            sheet.set_row(y, &ids);
        }
        if sheet.is_numbers()
            && let Some((y, length)) = short_row(&sheet)
        {
            let problem = format!("this row has {length} of the {width} numbers that the longest has");
            return Err(self.refusal(&rows[y], problem, options));
        }
        Ok(sheet)
    }

    fn refusal(self, row: &Row, problem: String, options: &Options) -> MapError {
        if matches!(self, Self::Mark(_)) {
            return MapError::malformed(row.line, 1, problem);
        }
        // Spaces may be floor between walls of digits.
        let reading = Reading::with_cells("each character is a cell, spaces too", Cells::Characters, options);
        MapError::ambiguous((row.line, 1), problem, vec![reading])
    }
}

fn half_or_more(rows: &[Row], fits: impl Fn(&str) -> bool) -> bool {
    rows.iter().filter(|row| fits(&row.text)).count() * 2 >= rows.len()
}

fn is_empty(field: &str) -> bool {
    matches!(field, "" | "\"\"")
}

/// A field as a cell: nothing, or one character or number, perhaps in quotes.
fn symbol(field: &str) -> Option<Symbol> {
    let inside = |quote| field.strip_prefix(quote)?.strip_suffix(quote);
    match inside('"').or(inside('\'')).unwrap_or(field) {
        "" => Some(Symbol::SPACE),
        // How CSV and source code write a quote inside quotes.
        "\"\"" | "\\\"" => Some(Symbol::Character('"')),
        text => Symbol::parse(text),
    }
}

/// [`Separator::EveryOtherColumn`], if it fits. A maze with floors of spaces has some rows that it fits, so it must fit
/// them all, and two cells of the first row must be neighbours.
fn every_other_column(rows: &[Row]) -> Option<Separator> {
    let indent = rows.iter().filter_map(|row| row.text.find(|character| character != ' ')).min()?;

    let separator = Separator::EveryOtherColumn { indent };
    let first_row = separator.fields(&rows[0].text).map(str::is_empty);
    let has_neighbours = Vec::from_iter(first_row).windows(2).any(|pair| pair == [false, false]);
    (has_neighbours && rows.iter().all(|row| is_spaced(&row.text, indent))).then_some(separator)
}

fn is_spaced(row: &str, indent: usize) -> bool {
    row.chars().skip(indent + 1).step_by(2).all(|gap| matches!(gap, ' ' | '\u{a0}'))
}

/// Whether runs of spaces cut every row into equally many cells, and enough of them that it is not by chance.
fn is_regular(rows: &[Row]) -> bool {
    let count = |row: &Row| Separator::Spaces.fields(&row.text).count();
    let columns = count(&rows[0]);
    rows.len() > 1 && columns > 2 && rows.iter().all(|row| count(row) == columns && Separator::Spaces.cuts(&row.text))
}

/// The first row that is short, and its length. Among characters it would end in rock, but among numbers it is a
/// mistake, or a header such as the map's size.
fn short_row(sheet: &Sheet) -> Option<(usize, usize)> {
    let length = |ids: &[SymbolId]| ids.iter().position(|&id| id == Sheet::MISSING);
    sheet.cells.rows().enumerate().find_map(|(y, ids)| Some((y, length(ids)?)))
}
