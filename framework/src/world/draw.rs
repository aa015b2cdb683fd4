//! Putting what the player knows on the screen.

use super::{DungeonCell, Field, Perception, Tile};
use crate::display::{Frame, Glyph};
use crate::grid::{Pos, Rect, Sides, Size};

/// The part of the screen that shows the map, and the part of the map that it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    screen: Rect,
    /// From a screen cell to its map cell.
    offset: Pos,
}

impl Viewport {
    /// Centres a map that fits in `screen`. A larger one scrolls to keep `focus` near the middle, a third of the
    /// screen at a time, so that most steps change few cells.
    ///
    /// # Panics
    /// If a side of `screen` is past [`Size::LONGEST_SIDE`].
    #[must_use]
    pub fn following(focus: Pos, map: Size, screen: Rect) -> Self {
        let Sides { width, height } = *screen.size();
        let corner = Pos::new(first_shown(focus.x, map.width, width), first_shown(focus.y, map.height, height));
        Self { screen, offset: corner - screen.min }
    }

    /// Where a map cell is shown, if it is.
    #[must_use]
    pub fn to_screen(self, pos: Pos) -> Option<Pos> {
        let at = pos - self.offset;
        self.screen.contains(at).then_some(at)
    }

    /// The map cell under a screen cell of the viewport.
    #[must_use]
    pub fn to_map(self, at: Pos) -> Option<Pos> {
        if self.screen.contains(at) { Some(at + self.offset) } else { None }
    }

    /// Draws on a map cell, if it is shown.
    pub fn put(self, frame: &mut Frame, pos: Pos, glyph: Glyph) {
        if let Some(at) = self.to_screen(pos) {
            frame.put(at, glyph);
        }
    }

    /// Draws every cell that the player sees or remembers, and points the display at the player.
    /// `glyph` gets the cell's position, the cell as last seen, and whether it is in view.
    pub fn draw<T: Tile, F: Field>(
        self,
        frame: &mut Frame,
        known: Perception<T, F>,
        mut glyph: impl FnMut(Pos, DungeonCell<T, F>, bool) -> Glyph,
    ) {
        for at in self.screen.cells() {
            let pos = at + self.offset;
            if let Some(cell) = known.cell(pos) {
                frame.put(at, glyph(pos, cell, known.view.contains(pos)));
            }
        }
        if let Some(at) = self.to_screen(known.player) {
            frame.highlight_player(at);
        }
    }
}

/// Along one axis, the coordinate on the map of the first cell of the screen.
fn first_shown(focus: i32, map_length: i32, screen_length: i32) -> i32 {
    if map_length <= screen_length {
        return (map_length - screen_length) / 2;
    }
    let page = (screen_length / 3).max(1);
    let middle_of_page = focus / page * page + page / 2;
    (middle_of_page - screen_length / 2).clamp(0, map_length - screen_length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_focus_is_always_shown() {
        let map = Size::new(50, 30);
        for side in 1..60 {
            let screen = Rect::new(Pos::new(2, 1), Size::new(side, side));
            for focus in map.cells() {
                let viewport = Viewport::following(focus, map, screen);
                assert_eq!(viewport.to_screen(focus).and_then(|at| viewport.to_map(at)), Some(focus));
            }
        }
    }
}
