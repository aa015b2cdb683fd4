//! A map of numbers does not say which of them is wall: each program has its own habit.

use super::MapError;
use super::drawing::Drawing;
use super::meaning::Meaning;
use super::symbol::Symbol;
use crate::grid::Pos;

/// Refuses a map of numbers until one of them is named.
pub(super) fn check(drawing: &Drawing) -> Result<(), MapError> {
    let sheet = drawing.sheet;
    let is_named = |(id, symbol): (_, &Symbol)| symbol.is_number() && drawing.meaning(id) != Meaning::Thing;
    if !sheet.is_numbers() || sheet.symbols().any(is_named) {
        return Ok(());
    }
    let numbers = Vec::from_iter(drawing.symbols(Meaning::Thing));
    let kind = if sheet.is_separated { "numbers" } else { "digits" };
    let found = Symbol::listed(numbers.iter().copied());
    let problem = match drawing.options.walls {
        None => format!("the map is drawn in the {kind} {found}, and does not say which is wall"),
        // An open field has no wall to name.
        Some(_) if numbers.len() == 1 => return Ok(()),
        Some(_) => format!("the map is drawn in the {kind} {found}, and none of them is named as a wall"),
    };

    let mut choices = Vec::from_iter(numbers.iter().take(3).map(|&number| vec![number]));
    // Tile editors number their tiles, and write 0 or -1 where there is none.
    let tiles = Vec::from_iter(numbers.iter().copied().filter(|number| !matches!(&*number.to_string(), "0" | "-1")));
    if (2..=64).contains(&tiles.len()) {
        choices.push(tiles);
    }
    let reading = |walls: &Vec<&Symbol>| {
        drawing.with_walls(format!("the walls are {}", Symbol::listed(walls.iter().copied())), walls)
    };
    let mut readings = Vec::from_iter(choices.iter().map(reading));
    if numbers.len() == 1 {
        readings.push(drawing.with_walls("there are no walls".into(), &[]));
    }
    Err(MapError::ambiguous(sheet.line_and_column(Pos::ZERO), problem, readings))
}
