//! What a file holds for one cell.

use std::fmt;

/// A character, or in a grid of numbers a number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Symbol {
    Character(char),
    /// In its shortest spelling, so that `12.0` and `1.2e1` are one symbol. From 0 to 9 it is a `Character`.
    Number(String),
}

impl Symbol {
    pub const SPACE: Self = Self::Character(' ');

    /// Reads one character, or a number in any spelling. `true` and `false` are 1 and 0.
    pub fn parse(text: &str) -> Option<Self> {
        if let Ok(character) = text.parse() {
            return Some(Self::Character(character));
        }
        if text.eq_ignore_ascii_case("true") {
            return Some(Self::Character('1'));
        }
        if text.eq_ignore_ascii_case("false") {
            return Some(Self::Character('0'));
        }
        // Spreadsheets that put semicolons between cells write a decimal comma.
        let number = text.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite())?;
        // Adding zero turns -0 into 0.
        let shortest = (number + 0.0).to_string();
        Some(shortest.parse().map_or(Self::Number(shortest), Self::Character))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Character('0'..='9'))
    }

    /// Symbols as a message names them.
    pub fn listed<'a>(symbols: impl IntoIterator<Item = &'a Self>) -> String {
        const MOST: usize = 12;
        let mut names = Vec::from_iter(symbols.into_iter().map(|symbol| match symbol {
            Self::Character(character) if !symbol.is_number() => format!("{character:?}"),
            _ => symbol.to_string(),
        }));
        if names.len() > MOST {
            let rest = format!("and {} more", names.len() - MOST);
            names.truncate(MOST);
            names.push(rest);
        }
        names.join(" ")
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Character(character) => character.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}
