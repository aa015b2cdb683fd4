//! The grid maps of Nathan Sturtevant's Moving AI benchmarks.
//!
//! ```text
//! type octile
//! height 2
//! width 4
//! map
//! @@T.
//! W...
//! ```

use super::legend::Entry;
use super::map::Cell;
use super::symbol::Symbol;
use super::{Map, MapError, Options};
use crate::grid::{Grid, Size};

pub(super) fn is_header(text: &str) -> bool {
    let mut words = text.split_whitespace();
    ["type", "octile"].iter().all(|wanted| words.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted)))
}

pub(super) fn parse(text: &str, first_line: usize, options: &Options) -> Result<Map, MapError> {
    let mut lines = (first_line..).zip(text.lines().map(str::trim_end)).skip(1).filter(|(_, line)| !line.is_empty());
    let (mut last_line, size) = header(&mut lines, first_line)?;
    let width = size.width as usize;
    let ascii_entries: [_; 128] = std::array::from_fn(|code| entry(char::from(code as u8), options));
    let mut cells = Vec::new();
    let mut viewer = None;
    let mut rows = Vec::new();
    for y in 0..size.height {
        let ends = || format!("the file ends after {y} of its {} rows", size.height);
        let (line, row) = lines.next().ok_or_else(|| MapError::malformed(last_line + 1, 1, ends()))?;
        let length = row.chars().count();
        if length != width {
            let problem = format!("this row has {length} cells, but the width is {width}");
            return Err(MapError::malformed(line, length.min(width) + 1, problem));
        }
        for (column, symbol) in (1..).zip(row.chars()) {
            let unknown = || MapError::malformed(line, column, format!("{symbol:?} is none of . G S @ O T W"));
            match ascii_entries.get(symbol as usize).copied().flatten().ok_or_else(unknown)? {
                Entry::Terrain(cell) => cells.push(cell),
                Entry::Viewer => {
                    viewer.get_or_insert(size.pos(cells.len()));
                    cells.push(Cell::FLOOR);
                }
            }
        }
        rows.push(row);
        last_line = line;
    }
    if let Some((line, _)) = lines.next() {
        return Err(MapError::malformed(line, 1, format!("more rows than the height, which is {}", size.height)));
    }
    let mut map = Map::of_cells(Grid::from_vec(size, cells).expect("every row is whole"), viewer);
    if options.legend.has_contents() {
        for (pos, symbol) in size.cells().zip(rows.iter().flat_map(|row| row.chars())) {
            if let Some(description) = options.legend.description(&Symbol::Character(symbol)) {
                map.describe(pos, description);
            }
        }
    }
    Ok(map)
}

/// Reads up to the line `map`. Gives that line's number, and the size.
fn header<'a>(lines: impl Iterator<Item = (usize, &'a str)>, mut last_line: usize) -> Result<(usize, Size), MapError> {
    let mut width = None;
    let mut height = None;
    for (line, text) in lines {
        last_line = line;
        let (key, value) = text.trim_start().split_once(char::is_whitespace).unwrap_or((text.trim_start(), ""));
        let is = |wanted: &str| key.eq_ignore_ascii_case(wanted);
        let number = value.trim().parse().ok();
        if is("width") && width.is_none() && number.is_some() {
            width = number;
        } else if is("height") && height.is_none() && number.is_some() {
            height = number;
        } else if is("map")
            && let (Some(width), Some(height)) = (width, height)
        {
            return Ok((line, Size::checked(width, height)?));
        } else {
            break;
        }
    }
    Err(MapError::malformed(last_line, 1, "after `type octile` come the lines `height N`, `width N` and `map`"))
}

fn entry(symbol: char, options: &Options) -> Option<Entry> {
    let usual = || cell(symbol, options.walls.as_deref()).map(Entry::Terrain);
    options.legend.get(&Symbol::Character(symbol)).or_else(usual)
}

fn cell(symbol: char, walls: Option<&str>) -> Option<Cell> {
    if walls.unwrap_or("@OT").contains(symbol) {
        Some(Cell::WALL)
    } else if symbol == 'W' {
        Some(Cell::DeepWater)
    } else if ".GS".contains(symbol) || walls.is_some() {
        Some(Cell::FLOOR)
    } else {
        None
    }
}
