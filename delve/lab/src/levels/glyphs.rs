//! How a level is drawn, in a terminal's own sixteen colours.

use std::collections::BTreeMap;

use delve_framework::display::{Color, Glyph};
use delve_framework::generate::{Layout, Mark, Role, Terrain};
use delve_framework::grid::Pos;

const GREEN: Color = Color::Indexed(2);
pub(super) const YELLOW: Color = Color::Indexed(3);
const CYAN: Color = Color::Indexed(6);
const GREY: Color = Color::Indexed(8);
const BRIGHT_RED: Color = Color::Indexed(9);
const BRIGHT_YELLOW: Color = Color::Indexed(11);
const BRIGHT_BLUE: Color = Color::Indexed(12);
const BRIGHT_MAGENTA: Color = Color::Indexed(13);
const BRIGHT_CYAN: Color = Color::Indexed(14);
const RED: Color = Color::Indexed(1);

/// A level, ready to be drawn cell by cell.
#[derive(Debug)]
pub struct LevelPicture<'a> {
    level: &'a Layout,
    /// The last mark of each marked cell.
    marks: BTreeMap<Pos, &'a Mark>,
}

/// What is drawn on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown<'a> {
    /// Rock that no open cell touches. Leaving it blank lets a level's outline show.
    Nothing,
    /// A plain cell, or stairs.
    Role(Role),
    /// Terrain of the generator's own.
    Terrain(&'a Terrain),
    /// A mark, which hides the ground.
    Mark(&'a Mark),
}

impl<'a> LevelPicture<'a> {
    /// Prepares to draw a level.
    #[must_use]
    pub fn new(level: &'a Layout) -> Self {
        Self { level, marks: level.marks.iter().map(|mark| (mark.at, mark)).collect() }
    }

    /// What to draw on a cell.
    #[must_use]
    pub fn at(&self, pos: Pos) -> Shown<'a> {
        let level = self.level;
        let Some(&role) = level.roles.get(pos) else { return Shown::Nothing };
        let is_not_rock = |pos| level.is_walkable(pos) || !level.blocks_sight(pos);
        if matches!(role, Role::StairsUp | Role::StairsDown) {
            Shown::Role(role)
        } else if let Some(mark) = self.marks.get(&pos) {
            Shown::Mark(mark)
        } else if let Some(terrain) = level.terrain(pos) {
            Shown::Terrain(terrain)
        } else if role.is_open() || pos.neighbours().into_iter().any(is_not_rock) {
            Shown::Role(role)
        } else {
            Shown::Nothing
        }
    }
}

impl Shown<'_> {
    /// Its character and colour.
    #[must_use]
    pub fn glyph(self) -> Glyph {
        match self {
            Self::Nothing => Glyph::BLANK,
            Self::Role(role) => Glyph::new(role.symbol(), color(role)),
            Self::Terrain(terrain) => Glyph::new(terrain.symbol, if terrain.walkable { CYAN } else { RED }),
            Self::Mark(mark) => mark_glyph(mark),
        }
    }
}

fn color(role: Role) -> Color {
    match role {
        Role::Wall => Color::Default,
        Role::Floor => GREY,
        Role::Door => YELLOW,
        Role::Water => BRIGHT_BLUE,
        Role::Grass => GREEN,
        Role::StairsUp | Role::StairsDown => BRIGHT_MAGENTA,
    }
}

/// Key 1 is `a` and its locks are `A`, and so on round the alphabet.
fn mark_glyph(mark: &Mark) -> Glyph {
    let letter = char::from(b'a' + (i64::from(mark.value) - 1).rem_euclid(26) as u8);
    match mark.kind.as_str() {
        Mark::KEY => Glyph::new(letter, BRIGHT_YELLOW),
        Mark::LOCK => Glyph::new(letter.to_ascii_uppercase(), BRIGHT_YELLOW),
        Mark::MONSTER => Glyph::new('&', BRIGHT_RED),
        Mark::TREASURE => Glyph::new('$', BRIGHT_YELLOW),
        Mark::TRAP => Glyph::new('^', BRIGHT_RED),
        _ => Glyph::new('*', BRIGHT_CYAN),
    }
}
