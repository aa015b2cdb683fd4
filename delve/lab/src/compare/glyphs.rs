//! How a cell is drawn. Each state has a character of its own, so colour is never needed.

use delve_framework::display::{Color, Glyph};
use delve_framework::generate::Role;
use delve_framework::grid::Pos;
use delve_framework::mapfile::Map;

const DARK: Color = Color::Rgb(18, 20, 28);
const LIT: Color = Color::Rgb(62, 56, 38);
const AMBER: Color = Color::Rgb(255, 184, 56);
const BLUE: Color = Color::Rgb(90, 190, 255);
const BLACK: Color = Color::Rgb(0, 0, 0);

pub const VIEWER: Glyph = Glyph::new('@', Color::Rgb(255, 255, 255)).on(LIT).bold();
pub const SEEN_FLOOR: Glyph = Glyph::new('.', Color::Rgb(225, 210, 160)).on(LIT);
pub const SEEN_WALL: Glyph = Glyph::new('#', Color::Rgb(240, 222, 170)).on(Color::Rgb(98, 84, 54));
pub const HIDDEN_WALL: Glyph = Glyph::new('░', Color::Rgb(112, 120, 138)).on(Color::Rgb(40, 45, 60));
/// Seen in this pane but not in every other.
pub const EXTRA_FLOOR: Glyph = Glyph::new('*', AMBER).on(Color::Rgb(96, 62, 10)).bold();
pub const EXTRA_WALL: Glyph = Glyph::new('%', BLACK).on(AMBER);
/// Hidden in this pane but seen in another.
pub const MISSING_FLOOR: Glyph = Glyph::new('x', BLUE).on(Color::Rgb(16, 44, 72)).bold();
pub const MISSING_WALL: Glyph = Glyph::new('X', BLACK).on(BLUE);
/// Sees the viewer, unseen.
pub const SEES_VIEWER: Glyph = Glyph::new('!', Color::Rgb(255, 255, 255)).on(Color::Rgb(200, 40, 80)).bold();
/// Is seen by the viewer, and cannot see back.
pub const CANNOT_SEE_VIEWER: Glyph = Glyph::new('?', BLUE).on(LIT).bold();

/// A cell in view.
pub fn seen(map: &Map, pos: Pos) -> Glyph {
    let symbol = map.symbol(pos);
    let color = match (symbol, map.role(pos)) {
        ('#', _) => return SEEN_WALL,
        ('.', _) => return SEEN_FLOOR,
        (_, Role::Grass) => Color::Rgb(120, 210, 100),
        // A wall that is not drawn as `#` can be seen through, like deep water.
        (_, Role::Water | Role::Wall) => Color::Rgb(110, 160, 255),
        _ => Color::Rgb(255, 240, 200),
    };
    Glyph::new(symbol, color).on(LIT).bold()
}

/// A cell out of view. It shows only whether it blocks sight.
pub fn hidden(map: &Map, pos: Pos) -> Glyph {
    if map.blocks_sight(pos) { HIDDEN_WALL } else { Glyph::BLANK.on(DARK) }
}

/// A cell out of view where levels are compared. Doors, grass and the like keep their characters.
pub fn hidden_with_features(map: &Map, pos: Pos) -> Glyph {
    match map.symbol(pos) {
        '#' | '.' => hidden(map, pos),
        symbol => Glyph { symbol, ..HIDDEN_WALL }.on(DARK),
    }
}

/// A cell on which the panes disagree.
pub fn disputed(blocks: bool, seen: bool) -> Glyph {
    match (blocks, seen) {
        (false, true) => EXTRA_FLOOR,
        (true, true) => EXTRA_WALL,
        (false, false) => MISSING_FLOOR,
        (true, false) => MISSING_WALL,
    }
}
