//! The scenario files of the Moving AI benchmarks: searches with known answers.
//!
//! ```text
//! version 1
//! 0   maps/dao/arena.map   49  49   1  11   1  12   1
//! ```

use std::str::FromStr;

use super::MapError;
use super::text::plain_lines;
use crate::grid::{Pos, Size};

/// One search, with its answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenario {
    /// The size of the map that it was made for.
    pub size: Size,
    /// The start, which is on that map.
    pub from: Pos,
    /// The goal, which is on that map.
    pub to: Pos,
    /// The published length of the shortest path by octile moves.
    pub length: f64,
}

impl Scenario {
    /// Whether `length` is the published one, which is rounded to six digits or to two decimals.
    #[must_use]
    pub fn agrees_with(&self, length: f64) -> bool {
        (length - self.length).abs() <= (self.length * 1e-5).max(0.0051)
    }
}

/// Reads the text of a `.scen` file.
pub fn parse_scenarios(text: &str) -> Result<Vec<Scenario>, MapError> {
    let text = plain_lines(text);
    let mut lines = (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
    let (line, header) = lines.next().unwrap_or((1, ""));
    let words: Vec<_> = header.split_whitespace().take(3).collect();
    if !matches!(words[..], [name, "1" | "1.0"] if name.eq_ignore_ascii_case("version")) {
        return Err(MapError::malformed(line, 1, "a scenario file starts with the line `version 1`"));
    }
    lines.map(|(line, text)| Fields { line, rest: text }.scenario()).collect()
}

/// What is left of a line. It is read from the right, since the name of a map may have spaces in it.
struct Fields<'a> {
    line: usize,
    rest: &'a str,
}

impl Fields<'_> {
    fn scenario(mut self) -> Result<Scenario, MapError> {
        let mut fields = self.rest.split_whitespace();
        let has_bucket = fields.next().is_some_and(|bucket| bucket.parse::<u32>().is_ok());
        let has_eight_more = fields.nth(7).is_some();
        if !has_bucket || !has_eight_more {
            let problem = "expected bucket, map, width, height, start x, start y, goal x, goal y and length";
            return Err(MapError::malformed(self.line, 1, problem));
        }
        let length = self.last("the length", |length: &f64| length.is_finite())?;
        let to = self.last_pair("the goal")?;
        let from = self.last_pair("the start")?;
        let size = self.last_pair("the size")?;
        let size = Size::checked(size.x.into(), size.y.into())
            .map_err(|error| MapError::malformed(self.line, 1, error.to_string()))?;
        match [from, to].into_iter().find(|&pos| !size.contains(pos)) {
            Some(pos) => Err(MapError::malformed(self.line, 1, format!("{pos} is outside a map of {size}"))),
            None => Ok(Scenario { size, from, to, length }),
        }
    }

    fn last_pair(&mut self, what: &str) -> Result<Pos, MapError> {
        let y = self.last(what, |_| true)?;
        let x = self.last(what, |_| true)?;
        Ok(Pos::new(x, y))
    }

    /// Takes off the last field, which is called `what` in an error.
    fn last<T: FromStr>(&mut self, what: &str, is_sound: impl Fn(&T) -> bool) -> Result<T, MapError> {
        let text = self.rest.trim_end();
        self.rest = text.trim_end_matches(|symbol: char| !symbol.is_whitespace());
        let field = &text[self.rest.len()..];
        if let Ok(value) = field.parse()
            && is_sound(&value)
        {
            return Ok(value);
        }
        let problem = format!("expected a number for {what}, not {:?}", String::from_iter(field.chars().take(20)));
        Err(MapError::malformed(self.line, self.rest.chars().count() + 1, problem))
    }
}
