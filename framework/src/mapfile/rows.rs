//! From lines to rows: takes off the quotes and brackets of a map that was copied from a program.
//!
//! ```text
//! "#####",          grid = [[1, 1, 1],
//! "#@..#",                  [1, 0, 1]]
//! ```

use std::borrow::Cow;

use super::symbol::Symbol;
use super::text::Block;
use super::{Cells, MapError, Options, Reading};
use crate::grid::{Size, SizeError};

/// The text of one row of the map.
pub(super) struct Row<'a> {
    pub text: Cow<'a, str>,
    /// The line that it starts on.
    pub line: usize,
}

/// Each line as it is.
pub(super) fn lines(block: Block<'_>) -> Result<Vec<Row<'_>>, MapError> {
    let height = block.text.lines().count();
    if height > Size::MAX_SIDE as usize {
        let width = block.text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        return Err(SizeError::TooLarge(width as i64, height as i64).into());
    }
    let numbered = (block.first_line..).zip(block.text.lines());
    Ok(numbered.map(|(line, text)| Row { text: text.into(), line }).collect())
}

/// The items of an array, or else the lines, without the quotes or brackets that most of them have.
pub(super) fn unwrapped<'a>(block: Block<'a>, options: &Options) -> Result<Vec<Row<'a>>, MapError> {
    if let Some(items) = array_items(block.text) {
        let head = &block.text[..block.text.len() - items.len()];
        return array(items, block.first_line + line_breaks(head));
    }
    let rows = lines(block)?;
    let insides = Vec::from_iter(block.text.lines().map(inside_of_line));
    if rows.len() < 2 || insides.iter().flatten().count() * 2 <= rows.len() {
        return Ok(rows);
    }
    let mut unwrapped = Vec::with_capacity(rows.len());
    for (row, inside) in rows.iter().zip(insides) {
        let Some(inside) = inside else {
            let problem = "the other rows are in quotes or brackets, and this one is not";
            let reading = Reading::with_cells("the quotes and brackets are cells", Cells::Characters, options);
            return Err(MapError::ambiguous((row.line, 1), problem, vec![reading]));
        };
        unwrapped.push(Row { text: unescaped(inside), line: row.line });
    }
    Ok(unwrapped)
}

/// The text from the first item on, if it opens an array of rows: `[[`, `map = ["` or `int map[2][2] = {{`.
fn array_items(text: &str) -> Option<&str> {
    let is_code = |character: char| character.is_ascii_alphanumeric() || " \t_.:;,*&!<>()[]".contains(character);
    let value = match text.lines().next()?.split_once('=') {
        Some((name, _)) if name.chars().all(is_code) => &text[name.len() + 1..],
        _ => text,
    };
    // Such as `np.array(` or `vec!`.
    let (constructor, rest) = value.trim_start().split_once(['[', '{'])?;
    let is_constructor = constructor.chars().all(is_code) && constructor.ends_with(['(', '!', '&']);
    if !constructor.is_empty() && !is_constructor {
        return None;
    }
    let items = rest.trim_start();
    opening(items).is_some().then_some(items)
}

/// Reads items up to the bracket that closes the array. An item may run over several lines, as numpy's long rows do.
fn array(mut text: &str, mut line: usize) -> Result<Vec<Row<'_>>, MapError> {
    let mut rows = Vec::new();
    while !text.starts_with([']', '}']) {
        let Some((inside, rest)) = item(text) else {
            let problem = "expected the next row of the array, in quotes or brackets, or its end";
            return Err(MapError::malformed(line, 1, problem));
        };
        if rows.len() == Size::MAX_SIDE as usize {
            return Err(MapError::malformed(line, 1, format!("the array is past the limit of {} rows", rows.len())));
        }
        rows.push(Row { text: unescaped(inside), line });
        let next = rest.trim_start_matches(|character: char| character == ',' || character.is_whitespace());
        line += line_breaks(&text[..text.len() - next.len()]);
        text = next;
    }
    if text.contains('\n') {
        return Err(MapError::malformed(line + 1, 1, "more follows the array: keep one map in each file"));
    }
    Ok(rows)
}

/// What is inside the quotes or brackets that `text` starts with, and what follows them.
fn item(text: &str) -> Option<(&str, &str)> {
    let (closer, rest) = opening(text)?;
    let (end, _) = rest.match_indices(closer).find(|&(at, _)| !rest[..at].ends_with('\\'))?;
    Some((&rest[..end], &rest[end + 1..]))
}

/// If `text` starts with a quote or bracket: its partner, and the rest of the text.
fn opening(text: &str) -> Option<(char, &str)> {
    let text = text.strip_prefix("vec!").unwrap_or(text);
    let closer = match text.chars().next()? {
        '[' => ']',
        '{' => '}',
        '(' => ')',
        quote @ ('"' | '\'') => quote,
        _ => return None,
    };
    Some((closer, &text[1..]))
}

/// What is inside the quotes or brackets round a whole line, which a comma or the like may follow.
pub(super) fn inside_of_line(line: &str) -> Option<&str> {
    let line = line.trim();
    let (closer, rest) = opening(line)?;
    let rest = rest.strip_suffix(" +").or(rest.strip_suffix([',', ';'])).unwrap_or(rest);
    let inside = rest.strip_suffix(closer)?;
    // In `"#","."` it is the cells that are quoted, and not the row.
    if let Some((first_cell, rest)) = inside.split_once(closer)
        && (first_cell.is_empty() || Symbol::parse(first_cell).is_some())
        && rest.starts_with([',', ';', '\t', ' '])
    {
        return Some(line);
    }
    Some(inside)
}

/// The inside of a string literal, as the program would see it.
fn unescaped(inside: &str) -> Cow<'_, str> {
    let inside = inside.strip_suffix("\\n").unwrap_or(inside);
    if !inside.contains('\\') {
        return inside.into();
    }
    // JSON writes `█` as `\u2588`.
    let mut pieces = inside.split("\\u");
    let mut text = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let code = piece.get(..4).and_then(|digits| u32::from_str_radix(digits, 16).ok());
        match code.and_then(char::from_u32) {
            Some(character) => text += &format!("{character}{}", &piece[4..]),
            None => text += &format!("\\u{piece}"),
        }
    }
    text.replace("\\\"", "\"").replace("\\\\", "\\").into()
}

fn line_breaks(text: &str) -> usize {
    text.matches('\n').count()
}
