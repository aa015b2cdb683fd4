//! Finds the map in a text, past the byte order mark, the blank lines and the title, and cuts it into cells.

use std::borrow::Cow;
use std::str::FromStr;

use super::meaning::{Meaning, Meanings};
use super::reading::with_tried_readings;
use super::rows::Row;
use super::separated::Separator;
use super::sheet::Sheet;
use super::symbol::Symbol;
use super::{Cells, Map, MapError, Options, drawing, foreign, margins, moving_ai, rows, wall_list};

/// Reads a text map or a Moving AI map. `walls` is as in [`Options`], which can say more.
pub fn parse(text: &str, walls: Option<&str>) -> Result<Map, MapError> {
    Options::with_walls(walls).parse(text)
}

impl FromStr for Map {
    type Err = MapError;
    fn from_str(text: &str) -> Result<Self, MapError> {
        parse(text, None)
    }
}

impl Options {
    /// Reads a text map or a Moving AI map.
    ///
    /// # Errors
    /// If the text is no map, or [could mean more than one](MapError::Ambiguous).
    pub fn parse(&self, text: &str) -> Result<Map, MapError> {
        let text = plain_lines(text);
        with_tried_readings(self, &|options| read(&text, options))
    }
}

fn read(text: &str, options: &Options) -> Result<Map, MapError> {
    let (block, title) = find_map(text, options);
    if moving_ai::is_header(block.text) {
        return moving_ai::parse(block.text, block.first_line, options);
    }
    if options.cells == Cells::Auto {
        if wall_list::is_header(block.text) {
            return wall_list::parse(block.text, block.first_line);
        }
        foreign::check_text(text)?;
    }
    drawing::read(&cut(block, title, options)?, options)
}

fn cut(block: Block, title: Option<&str>, options: &Options) -> Result<Sheet, MapError> {
    let expand_tabs = !Meanings::of_characters(options).names_tab();
    if options.cells == Cells::Characters || block.text.is_empty() {
        return Sheet::of_characters(&rows::lines(block)?, expand_tabs);
    }
    let rows = rows::unwrapped(block, options)?;
    let separator = Separator::of(&rows);
    if title.is_some_and(|title| is_row(title, block, separator)) {
        let problem = "a blank line sets this row off from the first, which would be taken for a title: take it out";
        return Err(MapError::malformed(block.first_line, 1, problem));
    }
    if options.cells == Cells::Separated {
        return separator.unwrap_or(Separator::Spaces).cut(&rows, options);
    }
    margins::check(&rows, separator, options)?;
    match separator {
        Some(separator) => separator.cut(&rows, options),
        None => Sheet::of_characters(&without_stray_spaces(rows, options), expand_tabs),
    }
}

/// Takes off the spaces that trail past the map's right edge, if that edge is wall. No one can have meant them.
fn without_stray_spaces<'a>(mut rows: Vec<Row<'a>>, options: &Options) -> Vec<Row<'a>> {
    if !rows.iter().any(|row| row.text.ends_with(' ')) {
        return rows;
    }
    let ink = |row: &Row| row.text.trim_end_matches(' ').chars().count();
    let width = rows.iter().map(ink).max().unwrap_or(0);
    let meanings = Meanings::of_characters(options);
    let is_wall = |character| meanings.get(&Symbol::Character(character)) == Meaning::WALL;
    if rows.iter().filter(|row| ink(row) == width).all(|row| row.text.trim_end_matches(' ').ends_with(is_wall)) {
        for row in rows.iter_mut().filter(|row| row.text.chars().count() > width) {
            row.text = row.text.trim_end_matches(' ').to_owned().into();
        }
    }
    rows
}

/// Whether a line is laid out as the rows of the block are.
fn is_row(line: &str, block: Block, separator: Option<Separator>) -> bool {
    let is_wrapped = |line| rows::inside_of_line(line).is_some();
    if separator.is_some_and(|separator| separator.cuts(line)) {
        return true;
    }
    is_wrapped(line) && block.text.lines().all(is_wrapped)
}

/// The lines of the map, and the title above them.
pub(super) fn find_map<'a>(text: &'a str, options: &Options) -> (Block<'a>, Option<&'a str>) {
    let all = Block::trimmed(text, 1).without_fence();
    if moving_ai::is_header(all.text) {
        return (all, None);
    }
    let meanings = Meanings::of_characters(options);
    let (block, title) = all.split_title(&meanings);
    let mut block = block.without_caption(&meanings);
    if options.cells == Cells::Auto {
        block = block.without_fence().without_other_fence();
    }
    (block, title)
}

/// The text with no byte order mark, and `\n` at the end of each line.
pub(super) fn plain_lines(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// Whole lines of a text, of which the first and the last are not blank.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub text: &'a str,
    pub first_line: usize,
}

impl<'a> Block<'a> {
    /// The lines of `text`, less the blank ones at both ends. The others keep their spaces.
    fn trimmed(text: &'a str, first_line: usize) -> Self {
        let after_last_mark = text.trim_end().len();
        let end = text[after_last_mark..].find('\n').map_or(text.len(), |spaces| after_last_mark + spaces);
        let text = &text[..end];
        let leading = &text[..text.len() - text.trim_start().len()];
        let start = if after_last_mark == 0 { end } else { leading.rfind('\n').map_or(0, |line_break| line_break + 1) };
        Self { text: &text[start..], first_line: first_line + leading.matches('\n').count() }
    }

    /// Drops the Markdown code fence round a map that was copied from a post.
    fn without_fence(self) -> Self {
        if let Some(opened) = self.text.strip_prefix("```")
            && let Some(inside) = opened.trim_end().strip_suffix("\n```")
            && let Some((_language, rows)) = inside.split_once('\n')
        {
            return Self::trimmed(rows, self.first_line + 1);
        }
        self
    }

    /// Drops Markdown's other fence, or the lines that open and close a long string in Python: `MAP = """`.
    fn without_other_fence(self) -> Self {
        for fence in ["~~~", "\"\"\"", "'''"] {
            if let Some(rows) = self.inside(fence) {
                return Self::trimmed(rows, self.first_line + 1);
            }
        }
        self
    }

    /// The lines between the first and the last, if `fence` opens them on the one and closes them on the other.
    fn inside(self, fence: &str) -> Option<&'a str> {
        let (opening, rest) = self.text.split_once('\n')?;
        let (rows, closing) = rest.rsplit_once('\n')?;
        let before = opening.trim_end().trim_end_matches('\\').strip_suffix(fence)?.trim();
        let opens = before.is_empty() || before.ends_with('=');
        let closes = closing.trim() == fence;
        // In a map three cells wide, these lines are water or grass.
        let is_wider = rows.lines().any(|row| row.trim().chars().count() > fence.len());
        (opens && closes && is_wider).then_some(rows)
    }

    /// Takes off the first line, if a blank line sets it off and it is more than terrain.
    fn split_title(self, meanings: &Meanings) -> (Self, Option<&'a str>) {
        let is_terrain =
            |character| matches!(meanings.character(character), Meaning::Terrain(_) | Meaning::Viewer | Meaning::Space);
        if let Some((title, rest)) = self.text.split_once('\n')
            && rest.split('\n').next().is_some_and(is_blank)
            && !title.chars().all(is_terrain)
        {
            return (Self::trimmed(rest, self.first_line + 1), Some(title.trim()));
        }
        (self, None)
    }

    /// Drops the last line, if a blank line sets it off and it is words.
    fn without_caption(self, meanings: &Meanings) -> Self {
        if let Some((rest, last)) = self.text.rsplit_once('\n')
            && rest.rsplit('\n').next().is_some_and(is_blank)
            && margins::is_prose(last, meanings)
        {
            return Self::trimmed(rest, self.first_line);
        }
        self
    }
}

fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty()
}
