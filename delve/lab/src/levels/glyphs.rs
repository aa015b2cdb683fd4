//! How a level is drawn, in a terminal's own sixteen colours.

use delve_framework::display::{Color, Glyph};
use delve_framework::generate::{Layout, Role};
use delve_framework::grid::Pos;

const GREEN: Color = Color::Indexed(2);
pub(super) const YELLOW: Color = Color::Indexed(3);
const GREY: Color = Color::Indexed(8);
const BRIGHT_BLUE: Color = Color::Indexed(12);
const BRIGHT_MAGENTA: Color = Color::Indexed(13);

/// The cell's role, or `None` for rock that no open cell touches. Leaving that out lets a level's outline show.
#[must_use]
pub fn exposed_role(level: &Layout, pos: Pos) -> Option<Role> {
    let role = *level.roles.get(pos)?;
    let is_open = |pos| level.roles.get(pos).is_some_and(|role| role.is_open());
    let is_exposed = role.is_open() || pos.neighbours().into_iter().any(is_open);
    if is_exposed { Some(role) } else { None }
}

/// The character and colour of a cell.
#[must_use]
pub fn glyph(role: Role) -> Glyph {
    let color = match role {
        Role::Wall => Color::Default,
        Role::Floor => GREY,
        Role::Door => YELLOW,
        Role::Water => BRIGHT_BLUE,
        Role::Grass => GREEN,
        Role::StairsUp | Role::StairsDown => BRIGHT_MAGENTA,
    };
    Glyph::new(role.symbol(), color)
}
