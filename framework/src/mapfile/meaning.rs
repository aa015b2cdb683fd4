//! What each symbol stands for, before the rest of the map is taken into account.

use super::Options;
use super::legend::Entry;
use super::map::Cell;
use super::symbol::Symbol;
use crate::generate::Role;

const USUAL_WALLS: &str = "#█";
pub(super) const DOTS: [char; 2] = ['.', '·'];
/// With letters and digits, what games draw their monsters and items with.
const THINGS: &str = "!?$%^&*()[]{}/=:;,'";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Terrain(Cell),
    Viewer,
    Space,
    /// Spaces up to the next tab stop.
    Tab,
    /// Perhaps a monster or an item, on floor.
    Thing,
    /// Nothing that Delve knows, such as `|`.
    Unknown,
    /// A control character, or bytes that did not decode.
    NotText,
}

impl Meaning {
    pub const WALL: Self = Self::Terrain(Cell::WALL);
    pub const FLOOR: Self = Self::Terrain(Cell::FLOOR);

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Space | Self::Tab)
    }

    /// Whether it is certain that the cell is no wall.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Terrain(_) | Self::Viewer) && self != Self::WALL
    }
}

/// Looks symbols up: in the legend, then among the walls, then in Delve's own table.
pub(super) struct Meanings<'a> {
    options: &'a Options,
    walls: Vec<Symbol>,
}

impl<'a> Meanings<'a> {
    /// For a map in which each character is a cell, so that `12` names two walls.
    pub fn of_characters(options: &'a Options) -> Self {
        let walls = options.walls.as_deref().unwrap_or(USUAL_WALLS);
        Self { options, walls: walls.chars().map(Symbol::Character).collect() }
    }

    /// For a map whose cells are set apart, so that `12` is twelve and `1,2` names two walls.
    pub fn of_separated(options: &'a Options) -> Self {
        let mut walls = Vec::new();
        for item in options.walls.as_deref().unwrap_or(USUAL_WALLS).split_inclusive([',', ' ']) {
            match Symbol::parse(item.trim_end_matches([',', ' '])).filter(Symbol::is_number) {
                Some(number) => walls.push(number),
                None => walls.extend(item.chars().map(Symbol::Character)),
            }
        }
        Self { options, walls }
    }

    pub fn get(&self, symbol: &Symbol) -> Meaning {
        let usual = match symbol {
            Symbol::Character(character) => usual_meaning(*character),
            Symbol::Number(_) => Meaning::Thing,
        };
        let legend = &self.options.legend;
        let mut entry = legend.get(symbol);
        if entry.is_none() && usual.is_blank() {
            // What is said of spaces goes for tabs and unbreakable spaces too.
            entry = legend.get(&Symbol::SPACE);
        }
        match entry {
            Some(Entry::Terrain(cell)) => Meaning::Terrain(cell),
            Some(Entry::Viewer) => Meaning::Viewer,
            None if self.walls.contains(symbol) => Meaning::WALL,
            None => usual,
        }
    }

    pub fn character(&self, character: char) -> Meaning {
        self.get(&Symbol::Character(character))
    }

    /// Whether a tab stands for one cell, because the user has named it.
    pub fn names_tab(&self) -> bool {
        let tab = Symbol::Character('\t');
        self.walls.contains(&tab) || self.options.legend.get(&tab).is_some()
    }
}

fn usual_meaning(character: char) -> Meaning {
    match character {
        _ if DOTS.contains(&character) => Meaning::FLOOR,
        Cell::DEEP_WATER_SYMBOL => Meaning::Terrain(Cell::DeepWater),
        '@' => Meaning::Viewer,
        // Web pages keep their spaces by making them unbreakable.
        ' ' | '\u{a0}' => Meaning::Space,
        '\t' => Meaning::Tab,
        _ if character.is_control() || character == char::REPLACEMENT_CHARACTER => Meaning::NotText,
        _ if character.is_alphanumeric() || THINGS.contains(character) => Meaning::Thing,
        _ => match Role::from_symbol(character) {
            Some(role) if role.is_open() => Meaning::Terrain(Cell::Plain(role)),
            _ => Meaning::Unknown,
        },
    }
}
