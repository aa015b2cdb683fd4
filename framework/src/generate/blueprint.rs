//! A level in the making.

use std::fmt;
use std::ops::Range;

use super::GenerateError;
use crate::grid::{Grid, Pos, Rect, Size};

/// What a cell is for. Each game maps roles to its own tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(u8)]
pub enum Role {
    /// Blocks movement and sight.
    Wall,
    /// Plain ground.
    Floor,
    /// A closed door: blocks sight, can be walked.
    Door,
    /// Shallow water.
    Water,
    /// Tall grass: blocks sight, can be walked.
    Grass,
    /// The way in from above.
    StairsUp,
    /// The way down.
    StairsDown,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 7] =
        [Self::Wall, Self::Floor, Self::Door, Self::Water, Self::Grass, Self::StairsUp, Self::StairsDown];

    /// Whether the cell can be walked.
    #[inline]
    #[must_use]
    pub fn is_open(self) -> bool {
        self != Self::Wall
    }

    /// Whether the cell hides what lies behind it.
    #[inline]
    #[must_use]
    pub fn blocks_sight(self) -> bool {
        matches!(self, Self::Wall | Self::Door | Self::Grass)
    }

    /// The role's character in a text map.
    #[must_use]
    pub fn symbol(self) -> char {
        b"#.+~\"<>"[self as usize].into()
    }

    /// The role that has this character.
    #[must_use]
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.symbol() == symbol)
    }
}

/// The level that a generator carves. Its border and everything beyond always read as wall, and carving there does
/// nothing, so a generator needs no bounds checks.
///
/// A generator whose level has a size of its own may replace the whole blueprint: `*level = Blueprint::from(roles)`.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub(crate) roles: Grid<Role>,
}

impl Blueprint {
    /// The least size that the bundled generators fill.
    pub const SMALLEST: Size = Size::new(20, 10);

    /// Solid wall.
    #[must_use]
    pub fn new(size: Size) -> Self {
        Self { roles: Grid::new(size, Role::Wall) }
    }

    /// The width and height, border included.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Size {
        self.roles.size()
    }

    /// The cells that can be carved: all but the border.
    #[inline]
    #[must_use]
    pub fn interior(&self) -> Rect {
        self.size().rect().grown(-1)
    }

    /// Fails unless the level is at least this wide and high.
    pub fn require(&self, least: Size) -> Result<(), GenerateError> {
        let size = self.size();
        if size.width < least.width || size.height < least.height {
            return Err(GenerateError::TooSmall { size, least });
        }
        Ok(())
    }

    /// Every cell's role.
    #[must_use]
    pub fn roles(&self) -> &Grid<Role> {
        &self.roles
    }

    /// The cell's role.
    #[inline]
    #[must_use]
    pub fn get(&self, pos: Pos) -> Role {
        self.roles.get(pos).copied().unwrap_or(Role::Wall)
    }

    /// Gives a cell a role.
    #[inline]
    pub fn set(&mut self, pos: Pos, role: Role) {
        if self.interior().contains(pos) {
            self.roles[pos] = role;
        }
    }

    /// Gives every one of `cells` a role.
    pub fn fill(&mut self, cells: impl IntoIterator<Item = Pos>, role: Role) {
        // Shapes are nested iterators. `for_each` runs them as nested loops, which a `for` would not.
        cells.into_iter().for_each(|pos| self.set(pos, role));
    }

    /// Gives a box of cells a role, faster than [`fill`](Self::fill) does.
    pub fn fill_rect(&mut self, rect: Rect, role: Role) {
        for row in self.spans(rect.intersection(self.interior())) {
            self.roles.values_mut()[row].fill(role);
        }
    }

    /// Turns the walls among `cells` to floor, and leaves the rest as they are.
    pub fn dig(&mut self, cells: impl IntoIterator<Item = Pos>) {
        for pos in cells {
            if !self.is_open(pos) {
                self.set(pos, Role::Floor);
            }
        }
    }

    /// Whether the cell can be walked.
    #[inline]
    #[must_use]
    pub fn is_open(&self, pos: Pos) -> bool {
        self.get(pos).is_open()
    }

    /// Whether every cell of the box has this role.
    #[must_use]
    pub fn is_all(&self, rect: Rect, role: Role) -> bool {
        let inside = rect.intersection(self.size().rect());
        // Everything beyond the level is wall.
        if inside != rect && role != Role::Wall {
            return false;
        }
        self.spans(inside).all(|row| self.roles.values()[row].iter().all(|&cell| cell == role))
    }

    /// Whether any cell of the box that is on the level has this role.
    #[must_use]
    pub fn has(&self, rect: Rect, role: Role) -> bool {
        self.spans(rect.intersection(self.size().rect())).any(|row| self.roles.values()[row].contains(&role))
    }

    /// The indices of each row of a box that lies on the level.
    fn spans(&self, rect: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let width = self.size().width;
        let length = (rect.max.x - rect.min.x + 1).max(0) as usize;
        // The corner of an empty box may be off the level.
        let rows = if length == 0 { 0..0 } else { rect.min.y..rect.max.y + 1 };
        rows.map(move |y| {
            let start = (y * width + rect.min.x) as usize;
            start..start + length
        })
    }

    /// The indices of the four cells beside an interior cell.
    #[inline]
    pub(super) fn beside(&self, index: usize) -> [usize; 4] {
        let width = self.size().width as usize;
        [index - width, index + 1, index + width, index - 1]
    }
}

/// Takes the roles as they are, but for the border, which becomes wall.
impl From<Grid<Role>> for Blueprint {
    fn from(mut roles: Grid<Role>) -> Self {
        for pos in roles.size().rect().edge() {
            roles[pos] = Role::Wall;
        }
        Self { roles }
    }
}

impl fmt::Display for Blueprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_roles(&self.roles, f)
    }
}

/// Writes a text map, with a line end after each row.
pub(super) fn write_roles(roles: &Grid<Role>, f: &mut fmt::Formatter) -> fmt::Result {
    for row in roles.rows() {
        let line: String = row.iter().map(|role| role.symbol()).collect();
        writeln!(f, "{line}")?;
    }
    Ok(())
}
