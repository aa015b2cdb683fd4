//! How a level is drawn, in a terminal's own sixteen colours.

use std::collections::BTreeMap;

use delve_framework::display::{Color, Glyph};
use delve_framework::generate::{Blueprint, Layout, Mark, Role, Terrain};
use delve_framework::grid::{Grid, Pos};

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
    level: Level<'a>,
    /// The last mark of each marked cell.
    marks: BTreeMap<Pos, &'a Mark>,
}

#[derive(Clone, Copy, Debug)]
enum Level<'a> {
    Finished(&'a Layout),
    Unfinished(&'a Blueprint),
}

impl<'a> Level<'a> {
    fn roles(self) -> &'a Grid<Role> {
        match self {
            Self::Finished(level) => &level.roles,
            Self::Unfinished(level) => level.roles(),
        }
    }

    fn terrain(self, pos: Pos) -> Option<&'a Terrain> {
        match self {
            Self::Finished(level) => level.terrain(pos),
            Self::Unfinished(level) => level.terrain(pos),
        }
    }

    /// Whether the cell can be walked or seen through.
    fn is_not_rock(self, pos: Pos) -> bool {
        match self.terrain(pos) {
            Some(terrain) => terrain.walkable || terrain.transparent,
            None => self.roles().get(pos).is_some_and(|role| role.is_open()),
        }
    }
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
        Self::with_marks(Level::Finished(level), &level.marks)
    }

    /// Prepares to draw a level in the making.
    #[must_use]
    pub fn unfinished(level: &'a Blueprint) -> Self {
        Self::with_marks(Level::Unfinished(level), level.marks())
    }

    fn with_marks(level: Level<'a>, marks: &'a [Mark]) -> Self {
        Self { level, marks: marks.iter().map(|mark| (mark.at, mark)).collect() }
    }

    /// What to draw on a cell.
    #[must_use]
    pub fn at(&self, pos: Pos) -> Shown<'a> {
        let level = self.level;
        let Some(&role) = level.roles().get(pos) else { return Shown::Nothing };
        let is_not_rock = |pos| level.is_not_rock(pos);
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
