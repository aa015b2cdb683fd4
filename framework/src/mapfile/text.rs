//! Finds the map in a text: past the byte order mark, the blank lines and the title.

use std::borrow::Cow;
use std::str::FromStr;

use super::legend::{Legend, Meaning};
use super::{Map, MapError, moving_ai};

/// Reads a text map or a Moving AI map.
///
/// `walls` names all the characters that are walls, in place of the usual ones, and so settles whatever is
/// [ambiguous](MapError::Ambiguous): other unknown characters are floor, tabs stop at every eighth column, a blank
/// line is a row of rock, and the first `@` is the viewer.
pub fn parse(text: &str, walls: Option<&str>) -> Result<Map, MapError> {
    let text = plain_lines(text);
    let legend = Legend::new(walls);
    let all = Block::trimmed(&text, 1).without_fence();
    let block = if moving_ai::is_header(all.rows) { all } else { all.without_title(&legend) };
    if moving_ai::is_header(block.rows) {
        return moving_ai::parse(block.rows, block.first_line, walls);
    }
    if super::wall_list::is_header(block.rows) {
        return super::wall_list::parse(block.rows, block.first_line);
    }
    if !legend.settled {
        block.check_is_one_map(&legend)?;
    }
    legend.read(block.rows, block.first_line)
}

/// The line above the map that [`parse`] leaves out.
#[cfg(feature = "mapfile")]
pub(super) fn title(text: &str, walls: Option<&str>) -> Option<String> {
    let text = plain_lines(text);
    let all = Block::trimmed(&text, 1).without_fence();
    let has_title =
        !moving_ai::is_header(all.rows) && all.without_title(&Legend::new(walls)).first_line > all.first_line;
    all.rows.lines().next().filter(|_| has_title).map(|line| line.trim().into())
}

impl FromStr for Map {
    type Err = MapError;
    fn from_str(text: &str) -> Result<Self, MapError> {
        parse(text, None)
    }
}

/// The text with no byte order mark, and `\n` at the end of each line.
pub(super) fn plain_lines(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// Whole lines of a text, of which the first and the last are not blank.
#[derive(Clone, Copy)]
struct Block<'a> {
    rows: &'a str,
    first_line: usize,
}

impl<'a> Block<'a> {
    fn trimmed(text: &'a str, first_line: usize) -> Self {
        let last_mark = text.trim_end().len();
        let text = &text[..text[last_mark..].find('\n').map_or(text.len(), |rest| last_mark + rest)];
        let blank = &text[..text.len() - text.trim_start().len()];
        let start = if last_mark == 0 { text.len() } else { blank.rfind('\n').map_or(0, |end| end + 1) };
        Self { rows: &text[start..], first_line: first_line + blank.matches('\n').count() }
    }

    /// Drops the Markdown code fence round a map that was copied from a post.
    fn without_fence(self) -> Self {
        let inside = || Some(self.rows.strip_prefix("```")?.trim_end().strip_suffix("\n```")?.split_once('\n')?.1);
        inside().map_or(self, |rows| Self::trimmed(rows, self.first_line + 1))
    }

    /// Drops one line above the map, and one below, if a blank line sets it off and it is more than terrain.
    fn without_title(mut self, legend: &Legend) -> Self {
        let is_title = |line: &str| {
            line.chars()
                .any(|symbol| !matches!(legend.meaning(symbol), Meaning::Terrain(_) | Meaning::Viewer | Meaning::Space))
        };
        if let Some((title, rest)) = self.rows.split_once('\n')
            && rest.split('\n').next().is_some_and(is_blank)
            && is_title(title)
        {
            self = Self::trimmed(rest, self.first_line + 1);
        }
        if let Some((rest, title)) = self.rows.rsplit_once('\n')
            && rest.rsplit('\n').next().is_some_and(is_blank)
            && is_prose(title, legend)
        {
            self = Self::trimmed(rest, self.first_line);
        }
        self
    }

    fn check_is_one_map(self, legend: &Legend) -> Result<(), MapError> {
        let refuse = |index, problem: &str| {
            let (line, walls) = (self.first_line + index, legend.likely_walls(self.rows));
            Err(MapError::Ambiguous { line, column: 1, problem: problem.into(), walls })
        };
        let mut rows = self.rows.lines();
        let (top, bottom) = (rows.next().unwrap_or_default(), rows.next_back().unwrap_or_default());
        // Words would read as a row of monsters.
        for (edge, is_top) in [(top, true), (bottom, false)] {
            if is_prose(edge, legend) {
                let index = if is_top { 0 } else { self.rows.lines().count() - 1 };
                return refuse(index, "words, not a row of a map: a title is one line, set off by a blank line");
            }
        }
        let spaces_are_floor = legend.spaces_are_floor(self.rows);
        let is_gap = |row: &str| is_blank(row) && !(spaces_are_floor && row.chars().count() >= top.chars().count());
        match self.rows.lines().position(is_gap) {
            Some(gap) => refuse(gap, "a blank line, so this looks like several maps: keep one in each file"),
            None => Ok(()),
        }
    }
}

fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty()
}

/// Whether the line is mostly letters, with something like a word among them.
fn is_prose(line: &str, legend: &Legend) -> bool {
    let is_letter = |symbol: char| symbol.is_alphabetic() && legend.meaning(symbol) == Meaning::Thing;
    let is_word = |run: &str| run.chars().nth(2).is_some() && !run.chars().all(|letter| run.starts_with(letter));
    let count = |wanted: &dyn Fn(char) -> bool| line.chars().filter(|&symbol| wanted(symbol)).count();
    line.split(|symbol| !is_letter(symbol)).any(is_word)
        && count(&is_letter) > 2 * count(&|symbol| matches!(legend.meaning(symbol), Meaning::Terrain(_)))
}
