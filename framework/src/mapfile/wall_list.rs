//! A map as a list of its walls, for one that is too large to draw. Everything else is floor.
//!
//! ```text
//! size 3000x3000
//! viewer 0,0
//! walls 1,0 0,1 1,1
//! walls 2999,0-2999,2999
//! ```

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::str::FromStr;

use super::{Map, MapError};
use crate::generate::Role;
use crate::grid::{Grid, Pos, Rect, Size, for_each_run};
use crate::los::SightMap;

pub(super) fn is_header(text: &str) -> bool {
    let size = text.lines().next().and_then(|line| line.trim().strip_prefix("size "));
    size.is_some_and(|size| size.contains('x') && size.bytes().all(|byte| byte.is_ascii_digit() || byte == b'x'))
}

/// `text` starts with a header, which is line `first_line` of its file.
pub(super) fn parse(text: &str, first_line: usize) -> Result<Map, MapError> {
    let header = text.lines().next().unwrap_or_default();
    let size: Size = header.trim().trim_start_matches("size ").parse()?;
    let mut map = Map::new(&Grid::new(size, Role::Floor), None);
    // Boxes that overlap could make a short file take hours.
    let mut cells_left = size.area();
    for (line, number) in text.lines().zip(first_line..).skip(1) {
        let refuse = |problem: &dyn Display| MapError::malformed(number, 1, problem.to_string());
        let cell = |word: &str| match Pos::from_str(word) {
            Ok(pos) if size.contains(pos) => Ok(pos),
            Ok(pos) => Err(refuse(&format_args!("{pos} is outside the map, which is {size}"))),
            Err(error) => Err(refuse(&format_args!("{word:?}: {error}"))),
        };
        match Vec::from_iter(line.split_whitespace())[..] {
            [] => {}
            ["viewer", at] => map.viewer = Some(cell(at)?),
            ["walls", ref boxes @ ..] => {
                for word in boxes {
                    let (first, last) = word.split_once('-').unwrap_or((word, word));
                    let walls = Rect::spanning(cell(first)?, cell(last)?);
                    cells_left = cells_left
                        .checked_sub(walls.size().area())
                        .ok_or_else(|| refuse(&"more walls are listed than the map has cells"))?;
                    for pos in walls.cells() {
                        map.set(pos, Role::Wall);
                    }
                }
            }
            _ => return Err(refuse(&"expected `viewer X,Y`, or `walls` and a list of X,Y or X,Y-X,Y")),
        }
    }
    if map.viewer.is_some_and(|viewer| !map.is_walkable(viewer)) {
        return Err(MapError::malformed(first_line, 1, "the viewer is in a wall"));
    }
    Ok(map)
}

/// The map in this format.
pub(crate) fn text(map: &SightMap, viewer: Option<Pos>) -> String {
    const BOXES_A_LINE: usize = 8;
    let mut text = format!("size {}\n", map.size());
    if let Some(viewer) = viewer {
        text += &format!("viewer {viewer}\n");
    }
    for line in wall_boxes(map).chunks(BOXES_A_LINE) {
        text += "walls";
        for Rect { min, max } in line {
            let written = if min == max { write!(text, " {min}") } else { write!(text, " {min}-{max}") };
            written.expect("a string takes any text");
        }
        text += "\n";
    }
    text
}

/// Each run of walls in a row, joined to the same run in the row above.
fn wall_boxes(map: &SightMap) -> Vec<Rect> {
    let width = map.size().width;
    let open = map.sight(Pos::ZERO, 0).open_rows();
    let mut boxes: Vec<Rect> = Vec::new();
    // For a first and a last column, the index in `boxes` of the latest box that spans them.
    let mut latest = BTreeMap::new();
    for y in 0..map.size().height {
        let words = (0..width).step_by(64).map(|x| !open.bits(Pos::new(x, y)));
        for_each_run(words, |run| {
            let row = Rect { min: Pos::new(run.start, y), max: Pos::new(run.end.min(width) - 1, y) };
            // The bits past the right edge read as walls.
            if row.is_empty() {
                return;
            }
            let columns = (row.min.x, row.max.x);
            match latest.get(&columns).and_then(|&index: &usize| boxes.get_mut(index)) {
                Some(above) if above.max.y == y - 1 => above.max.y = y,
                _ => {
                    latest.insert(columns, boxes.len());
                    boxes.push(row);
                }
            }
        });
    }
    boxes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn a_room_is_four_boxes() {
        let size = Size::new(300, 200);
        let room = SightMap::from_fn(size, |pos| !size.rect().grown(-1).contains(pos));
        let walls = "walls 0,0-299,0 0,1-0,198 299,1-299,198 0,199-299,199";
        assert_eq!(text(&room, Some(Pos::new(1, 1))), format!("size 300x200\nviewer 1,1\n{walls}\n"));
    }

    #[test]
    fn any_map_reads_back() {
        let mut rng = Rng::new(1, "wall list", 0);
        for width in [1, 5, 63, 64, 65, 128, 130] {
            let map = SightMap::from_fn(Size::new(width, 9), |pos| pos != Pos::ZERO && rng.one_in(2));
            let read: Map = text(&map, Some(Pos::ZERO)).parse().unwrap();
            assert_eq!((read.sight_map(), read.viewer), (map, Some(Pos::ZERO)));
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (lines, complaint) in [
            ("walls 3,0", "3,0 is outside the map"),
            ("doors 1,1", "expected `viewer X,Y`"),
            ("walls 0,0-2,2 0,0", "more walls are listed"),
            ("viewer 1,1\nwalls 1,1", "the viewer is in a wall"),
        ] {
            let error = format!("size 3x3\n{lines}").parse::<Map>().unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
        }
    }
}
