//! What the user says that characters and numbers stand for.

use std::fmt;
use std::str::FromStr;

use super::description::Description;
use super::map::Cell;
use super::symbol::Symbol;
use crate::generate::{Role, Terrain};

/// Names for the characters that a list or a SPEC would take for its own punctuation.
const SYMBOL_NAMES: [(&str, char); 4] = [("space", ' '), ("comma", ','), ("open-bracket", '('), ("close-bracket", ')')];

pub(super) const ENTRY_NAMES: [(&str, Entry); 9] = [
    ("wall", Entry::Terrain(Cell::WALL)),
    ("floor", Entry::Terrain(Cell::FLOOR)),
    ("door", Entry::Terrain(Cell::Plain(Role::Door))),
    ("grass", Entry::Terrain(Cell::Plain(Role::Grass))),
    ("water", Entry::Terrain(Cell::Plain(Role::Water))),
    ("deep-water", Entry::Terrain(Cell::DeepWater)),
    ("stairs-up", Entry::Terrain(Cell::Plain(Role::StairsUp))),
    ("stairs-down", Entry::Terrain(Cell::Plain(Role::StairsDown))),
    ("viewer", Entry::Viewer),
];

/// What some characters or numbers stand for, such as `x=wall,space=floor,12=door`.
///
/// Left of each `=` is one character, a number, `space`, `comma`, `open-bracket` or `close-bracket`. Right of it is
/// `wall`, `floor`, `door`, `grass`, `water`, `deep-water`, `stairs-up`, `stairs-down` or `viewer`, or:
///
/// | Text | Stands for |
/// |---|---|
/// | `key:1`, `lock:1`, `monster`, `treasure:50`, `trap` | A [`Mark`](crate::generate::Mark) with that value, or 0. It is on floor, and a lock on a door |
/// | `mark:altar`, `mark:altar:3` | A mark of any other kind |
/// | `terrain:NAME:FALLBACK` | A [`Terrain`] that is like its fallback, but for any of `:solid`, `:clear` and `:opaque` after it |
/// | `water+monster:3` | Marks on other ground |
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    entries: Vec<(Symbol, Description)>,
}

/// What a symbol is, marks and terrain apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    Terrain(Cell),
    Viewer,
}

/// Text that is not a [`Legend`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LegendError {
    /// An entry has no `=`.
    #[error("{0:?} is not CHARACTER=TERRAIN, as in x=wall,space=floor")]
    Entry(String),
    /// What is left of the `=` is not one character or number.
    #[error("{0:?} is not one character, a number or one of {names}", names = names(&SYMBOL_NAMES))]
    Symbol(String),
    /// What is right of the `=` is not known.
    #[error("{0:?} is none of {names}, key, lock, monster, treasure, trap, mark:KIND, terrain:NAME:FALLBACK", names = names(&ENTRY_NAMES))]
    Terrain(String),
    /// A mark or a terrain is wrongly written, for this reason.
    #[error("{0:?} is invalid: {1}")]
    Invalid(String, String),
    /// A character or number has two entries.
    #[error("{0:?} is named twice")]
    Repeated(String),
}

impl Legend {
    /// Whether it names nothing.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(super) fn get(&self, symbol: &Symbol) -> Option<Entry> {
        self.description(symbol).map(|description| description.entry)
    }

    pub(super) fn description(&self, symbol: &Symbol) -> Option<&Description> {
        self.entries.iter().find(|(named, _)| named == symbol).map(|(_, description)| description)
    }

    /// Whether it has any marks or terrain.
    pub(super) fn has_contents(&self) -> bool {
        self.symbols_of_contents().next().is_some()
    }

    /// The symbols that stand for marks or terrain.
    pub(super) fn symbols_of_contents(&self) -> impl Iterator<Item = &Symbol> {
        let is_content = |description: &Description| description.terrain.is_some() || !description.marks.is_empty();
        self.entries.iter().filter(move |(_, description)| is_content(description)).map(|(symbol, _)| symbol)
    }

    /// Gives each terrain the character that first stands for it. If no terrain may have that one, it gets a free
    /// letter, from its name if it can.
    fn choose_terrain_symbols(&mut self) {
        let character =
            |symbol: &Symbol| if let Symbol::Character(character) = symbol { Some(*character) } else { None };
        let mut taken: Vec<_> = self.entries.iter().filter_map(|(symbol, _)| character(symbol)).collect();
        let mut chosen: Vec<Terrain> = Vec::new();
        for (symbol, description) in &mut self.entries {
            let Some(terrain) = &mut description.terrain else { continue };
            if let Some(earlier) = chosen.iter().find(|earlier| earlier.name == terrain.name) {
                terrain.symbol = earlier.symbol;
                continue;
            }
            let spare = terrain.name.chars().chain('a'..='ɏ').filter(|letter| !taken.contains(letter));
            let found = character(symbol).into_iter().chain(spare).find(|&found| Terrain::may_have_symbol(found));
            terrain.symbol = found.unwrap_or(terrain.symbol);
            taken.push(terrain.symbol);
            chosen.push(terrain.clone());
        }
    }

    /// Names a symbol that is not named yet.
    pub(super) fn add(&mut self, symbol: Symbol, cell: Cell) {
        self.entries.push((symbol, Entry::Terrain(cell).into()));
    }
}

impl FromStr for Legend {
    type Err = LegendError;
    fn from_str(mut text: &str) -> Result<Self, LegendError> {
        let mut legend = Self::default();
        while !text.is_empty() {
            // A comma that starts an entry is its character, as in `,=grass`.
            let end = text.match_indices(',').map(|(at, _)| at).find(|&at| at > 0).unwrap_or(text.len());
            let item = &text[..end];
            text = text.get(end + 1..).unwrap_or_default();

            let (left, right) = item.rsplit_once('=').ok_or_else(|| LegendError::Entry(item.into()))?;
            let symbol = parse_symbol(left).ok_or_else(|| LegendError::Symbol(left.into()))?;
            let description = right.parse()?;
            if legend.get(&symbol).is_some() {
                return Err(LegendError::Repeated(symbol.to_string()));
            }
            legend.entries.push((symbol, description));
        }
        legend.choose_terrain_symbols();
        Ok(legend)
    }
}

/// Text that reads back as the same legend, also inside a SPEC.
impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let items = self.entries.iter().map(|(symbol, right)| {
            match SYMBOL_NAMES.iter().find(|&&(_, named)| Symbol::Character(named) == *symbol) {
                Some((left, _)) => format!("{left}={right}"),
                None => format!("{symbol}={right}"),
            }
        });
        f.pad(&Vec::from_iter(items).join(","))
    }
}

fn parse_symbol(text: &str) -> Option<Symbol> {
    let text = if text == " " { text } else { text.trim_matches(' ') };
    look_up(&SYMBOL_NAMES, text).map(Symbol::Character).or_else(|| Symbol::parse(text))
}

pub(super) fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
}

fn names<T>(table: &[(&str, T)]) -> String {
    Vec::from_iter(table.iter().map(|&(name, _)| name)).join(", ")
}
