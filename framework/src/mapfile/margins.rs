//! What is written round a map and would be read as cells: rulers, words, the marks of a quotation, and a second map.

use super::meaning::{DOTS, Meaning, Meanings};
use super::rows::Row;
use super::separated::Separator;
use super::{Cells, MapError, Options, Reading};

/// Fewer numbers than this count up too often by chance.
const SHORTEST_RULER: usize = 3;

/// Refuses such lines. The reading on offer takes them for cells like the rest.
pub(super) fn check(rows: &[Row], separator: Option<Separator>, options: &Options) -> Result<(), MapError> {
    let cells = if separator.is_some() { Cells::Separated } else { Cells::Characters };
    let meanings = Meanings::of_characters(options);
    let refuse = |row: &Row, problem: &str, condition: &str| {
        Err(MapError::ambiguous((row.line, 1), problem, vec![Reading::with_cells(condition, cells, options)]))
    };
    if let Some(row) = ruler(rows) {
        let problem = "a ruler of row or column numbers, which is not part of a map: take the rulers out";
        let is_numbers =
            |row: &Row| row.text.chars().all(|character| character.is_ascii_digit() || "\t ,;-@".contains(character));
        if !rows.iter().all(is_numbers) {
            return Err(MapError::malformed(row.line, 1, problem));
        }
        return refuse(row, problem, "those numbers are cells after all");
    }
    if let Some(row) = words(rows, &meanings)
        && !separator.is_some_and(|separator| separator.cuts(&row.text))
    {
        let problem =
            "words, not a row of a map: take them out, or make them a title: one line, set off by a blank line";
        return refuse(row, problem, "the letters are cells after all");
    }
    if separator.is_none()
        && let Some(marks) = quotation_marks(rows)
    {
        let problem = format!("{marks}, as in a program or a post: take that out");
        return refuse(&rows[0], &problem, "those are cells after all");
    }
    // A user who names the walls of a drawn map has said that the file is one map.
    if options.walls.is_some() && cells == Cells::Characters {
        return Ok(());
    }
    if let Some(row) = blank_line(rows) {
        let problem = "a blank line, so this looks like several maps: keep one in each file";
        return refuse(row, problem, "it is a row of rock");
    }
    Ok(())
}

/// What a comment, a quotation, a list or a string has put round the rows.
fn quotation_marks(rows: &[Row]) -> Option<String> {
    let [first, .., last] = rows else { return None };
    let all_start_with = |prefix: &&str| rows.iter().all(|row| row.text.starts_with(prefix));
    // Without dots, a wall and a space are the side of a maze.
    let has_dots = rows.iter().any(|row| row.text.contains(DOTS));
    let prefixes = if has_dots { &["> ", "# "][..] } else { &["> "] };
    if let Some(prefix) = prefixes.iter().copied().find(all_start_with) {
        return Some(format!("every row starts with {prefix:?}"));
    }
    if rows.iter().all(|row| row.text.ends_with(',')) {
        return Some("every row ends with a comma".into());
    }
    // Quotes in two corners could be grass, but then the rows would be equally long.
    let is_ragged = rows.iter().any(|row| row.text.chars().count() != first.text.chars().count());
    let is_string = first.text.starts_with('"') && last.text.ends_with('"') && is_ragged;
    if is_string {
        return Some("the text starts and ends with a quote".into());
    }
    None
}

/// A row at the top or bottom that numbers the columns, or the first of the rows if they are numbered.
fn ruler<'a>(rows: &'a [Row<'a>]) -> Option<&'a Row<'a>> {
    // A line of tens may stand above the units.
    let mut edges = rows.iter().take(2).chain(rows.last());
    if let Some(row) = edges.find(|row| numbers_columns(&row.text)) {
        return Some(row);
    }
    let labels = Vec::from_iter(rows.iter().map(|row| label(&row.text)));
    let counts_on = |pair: &[Option<u32>]| pair[0].is_some_and(|label| pair[1] == label.checked_add(1));
    let steps = labels.windows(2).filter(|pair| counts_on(pair)).count();
    // The column rulers have no label.
    let are_numbered = steps + 1 >= SHORTEST_RULER.max(rows.len().saturating_sub(2));
    if are_numbered { rows.first() } else { None }
}

/// The number that a row starts with.
fn label(row: &str) -> Option<u32> {
    row.trim_start().split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
}

/// Whether the row is nothing but numbers that count up: `0 1 2`, `0    5   10` or `8901`.
fn numbers_columns(row: &str) -> bool {
    let words = Vec::from_iter(row.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).take(4096));
    let numbers: Option<Vec<u32>> = match words[..] {
        [digits] => digits.chars().take(4096).map(|digit| digit.to_digit(10)).collect(),
        _ => words.iter().map(|word| word.parse().ok()).collect(),
    };
    let Some(numbers) = numbers.filter(|numbers| numbers.len() >= SHORTEST_RULER) else { return false };
    let counts_by = |step| numbers.windows(2).all(|pair| pair[0].checked_add(step) == Some(pair[1]) || pair == [9, 0]);
    numbers[0] != numbers[1] && [1, 5, 10].into_iter().any(counts_by)
}

/// The first or last row, if it is prose. A row of terrain drawn in letters is told from that by the rows beside it,
/// which use the same letters.
fn words<'a>(rows: &'a [Row<'a>], meanings: &Meanings) -> Option<&'a Row<'a>> {
    let has_own_letter = |edge: &Row| {
        let is_elsewhere = |letter| rows.iter().take(64).any(|row| row.line != edge.line && row.text.contains(letter));
        edge.text.chars().take(256).any(|letter| letter.is_alphabetic() && !is_elsewhere(letter))
    };
    [rows.first()?, rows.last()?].into_iter().find(|edge| is_prose(&edge.text, meanings) && has_own_letter(edge))
}

/// Whether the line is mostly letters, with something like a word among them.
pub(super) fn is_prose(line: &str, meanings: &Meanings) -> bool {
    let is_letter = |character: char| character.is_alphabetic() && meanings.character(character) == Meaning::Thing;
    let is_terrain = |character: char| matches!(meanings.character(character), Meaning::Terrain(_));
    let is_word = |run: &str| run.chars().nth(2).is_some() && !run.chars().all(|letter| run.starts_with(letter));
    line.split(|character| !is_letter(character)).any(is_word)
        && line.matches(is_letter).count() > 2 * line.matches(is_terrain).count()
}

/// In a map whose floor is spaces, a whole row of them is floor and not a blank line.
fn blank_line<'a>(rows: &'a [Row<'a>]) -> Option<&'a Row<'a>> {
    let is_blank = |row: &Row| row.text.trim_start().is_empty();
    if !rows.iter().any(is_blank) {
        return None;
    }
    let has_dots = rows.iter().any(|row| row.text.contains(DOTS));
    let width = rows[0].text.chars().count();
    rows.iter().find(|row| is_blank(row) && (has_dots || row.text.chars().count() < width))
}
