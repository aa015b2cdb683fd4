//! A level in the making.

use std::fmt;
use std::ops::Range;

use super::recorder::{CARVE, Recorder};
use super::terrain::TerrainLayer;
use super::{GenerateError, Mark, Room};
use crate::grid::{BitGrid, Direction, Grid, Pos, Rect, Size};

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
    pub const fn is_open(self) -> bool {
        !matches!(self, Self::Wall)
    }

    /// Whether the cell hides what lies behind it.
    #[inline]
    #[must_use]
    pub const fn blocks_sight(self) -> bool {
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
/// nothing, so a generator needs no bounds checks. A game may ask for a level [without a border](Self::has_border).
///
/// A generator whose level has a size of its own may [`resize`](Self::resize) it, or replace the whole blueprint:
/// `*level = Blueprint::from(roles)`.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub(crate) roles: Grid<Role>,
    pub(crate) terrain: TerrainLayer,
    pub(super) marks: Vec<Mark>,
    pub(super) rooms: Vec<Room>,
    pub(crate) links: Vec<(usize, usize)>,
    pub(super) interior: Rect,
    /// The cells that have a mark, and those of the vaults. Each grid has no cells until it needs them.
    pub(super) marked: BitGrid,
    pub(super) in_vault: BitGrid,
    pub(crate) recorder: Option<Recorder>,
}

impl Blueprint {
    /// The least size that the bundled generators fill.
    pub const SMALLEST: Size = Size::new(20, 10);

    /// Solid wall.
    #[must_use]
    pub fn new(size: Size) -> Self {
        Self::solid(size, true)
    }

    /// Solid wall, all of which can be carved.
    #[must_use]
    pub fn borderless(size: Size) -> Self {
        Self::solid(size, false)
    }

    pub(crate) fn solid(size: Size, has_border: bool) -> Self {
        Self {
            roles: Grid::new(size, Role::Wall),
            terrain: TerrainLayer::default(),
            marks: Vec::new(),
            rooms: Vec::new(),
            links: Vec::new(),
            interior: size.rect().grown(if has_border { -1 } else { 0 }),
            marked: BitGrid::new(Size::default()),
            in_vault: BitGrid::new(Size::default()),
            recorder: None,
        }
    }

    /// Starts again as solid wall of another size, with a border if it had one.
    pub fn resize(&mut self, size: Size) {
        self.begin(CARVE);
        *self = Self { recorder: self.recorder.take(), ..Self::solid(size, self.has_border()) };
    }

    /// Works out which cells are marked or in a vault, after the marks and rooms were changed directly.
    pub(super) fn reindex(&mut self) {
        self.marked = BitGrid::new(if self.marks.is_empty() { Size::default() } else { self.size() });
        for mark in &self.marks {
            self.marked.set(mark.at, true);
        }
        self.in_vault = BitGrid::new(Size::default());
        for room in 0..self.rooms.len() {
            if self.rooms[room].has_tag(Room::VAULT) {
                self.keep_whole(room);
            }
        }
    }

    /// Whether the outermost cells stay wall.
    #[inline]
    #[must_use]
    pub fn has_border(&self) -> bool {
        self.interior.min.x != 0
    }

    /// Makes the outermost cells wall, for good.
    pub(crate) fn add_border(&mut self) {
        for pos in self.size().rect().edge() {
            self.roles[pos] = Role::Wall;
            self.terrain.clear(pos);
        }
        self.interior = self.size().rect().grown(-1);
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
        self.interior
    }

    /// Fails unless the level is at least this wide and high.
    pub fn require(&self, least: Size) -> Result<(), GenerateError> {
        let size = self.size();
        if size.width < least.width || size.height < least.height {
            return Err(GenerateError::TooSmall { size, least });
        }
        Ok(())
    }

    /// Every cell's role, as [`get`](Self::get) gives it.
    #[must_use]
    pub fn roles(&self) -> &Grid<Role> {
        &self.roles
    }

    /// The cell's role. Terrain that cannot be walked reads as wall, and any other as its fallback.
    #[inline]
    #[must_use]
    pub fn get(&self, pos: Pos) -> Role {
        self.roles.get(pos).copied().unwrap_or(Role::Wall)
    }

    /// Gives a cell a role.
    #[inline]
    pub fn set(&mut self, pos: Pos, role: Role) {
        self.begin(CARVE);
        self.put(pos, role);
    }

    /// As [`set`](Self::set), within the step of a tool.
    #[inline]
    pub(super) fn put(&mut self, pos: Pos, role: Role) {
        if self.interior().contains(pos) {
            self.roles[pos] = role;
            if !self.terrain.is_empty() {
                self.terrain.clear(pos);
            }
        }
    }

    /// Gives every one of `cells` a role.
    pub fn fill(&mut self, cells: impl IntoIterator<Item = Pos>, role: Role) {
        self.begin(CARVE);
        // Shapes are nested iterators. `for_each` runs them as nested loops, which a `for` would not.
        cells.into_iter().for_each(|pos| self.put(pos, role));
    }

    /// Gives a box of cells a role, faster than [`fill`](Self::fill) does.
    pub fn fill_rect(&mut self, rect: Rect, role: Role) {
        self.begin(CARVE);
        for row in self.spans(rect.intersection(self.interior())) {
            if !self.terrain.is_empty() {
                self.terrain.cells.values_mut()[row.clone()].fill(0);
            }
            self.roles.values_mut()[row].fill(role);
        }
    }

    /// Turns the walls among `cells` to floor, and leaves the rest as they are. The walls of a vault stay too.
    pub fn dig(&mut self, cells: impl IntoIterator<Item = Pos>) {
        self.begin(CARVE);
        self.open_up(cells);
    }

    /// As [`dig`](Self::dig), within the step of a tool.
    pub(super) fn open_up(&mut self, cells: impl IntoIterator<Item = Pos>) {
        for pos in cells {
            self.dig_cell(pos);
        }
    }

    #[inline]
    pub(super) fn dig_cell(&mut self, pos: Pos) {
        if !self.is_open(pos) && !self.in_vault.get(pos) {
            self.put(pos, Role::Floor);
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

    /// Whether no cell has terrain or a mark, or is in a vault.
    #[inline]
    pub(super) fn is_bare(&self) -> bool {
        self.terrain.is_empty() && self.marks.is_empty() && !self.has_vaults()
    }

    /// Whether the cell has terrain or a mark, or is in a vault. Furnishing leaves such a cell alone.
    #[inline]
    pub(super) fn is_taken(&self, pos: Pos) -> bool {
        self.terrain(pos).is_some() || self.marked.get(pos) || self.in_vault.get(pos)
    }

    /// Whether all of the box is floor that is not [taken](Self::is_taken).
    #[inline]
    pub(super) fn is_free_floor(&self, rect: Rect) -> bool {
        self.is_all(rect, Role::Floor) && (self.is_bare() || !self.is_any_taken(rect))
    }

    fn is_any_taken(&self, rect: Rect) -> bool {
        rect.cells().any(|pos| self.is_taken(pos))
    }

    /// The indices of each row of a box that lies on the level.
    pub(super) fn spans(&self, rect: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let width = self.size().width;
        let length = (rect.max.x - rect.min.x + 1).max(0) as usize;
        // The corner of an empty box may be off the level.
        let rows = if length == 0 { 0..0 } else { rect.min.y..rect.max.y + 1 };
        rows.map(move |y| {
            let start = (y * width + rect.min.x) as usize;
            start..start + length
        })
    }

    /// The indices of the four cells beside an interior cell: north, east, south and west. The cell itself stands for
    /// any that is off the level. A search of the whole level is faster if it makes this choice once.
    #[inline]
    pub(super) fn beside(&self, index: usize) -> [usize; 4] {
        if self.has_border() { beside_within_border(index, self.size()) } else { beside_anywhere(index, self.size()) }
    }
}

#[inline]
pub(super) fn beside_within_border(index: usize, size: Size) -> [usize; 4] {
    let width = size.width as usize;
    [index - width, index + 1, index + width, index - 1]
}

pub(super) fn beside_anywhere(index: usize, size: Size) -> [usize; 4] {
    Direction::ORTHOGONAL.map(|side| size.index(size.pos(index) + side).unwrap_or(index))
}

/// Takes the roles as they are, but for the border, which becomes wall.
impl From<Grid<Role>> for Blueprint {
    fn from(roles: Grid<Role>) -> Self {
        let mut level = Self { roles, ..Self::new(Size::default()) };
        level.add_border();
        level
    }
}

impl fmt::Display for Blueprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_map(&self.roles, &self.terrain, f)
    }
}

/// Writes a text map, with a line end after each row.
pub(super) fn write_map(roles: &Grid<Role>, terrain: &TerrainLayer, f: &mut fmt::Formatter) -> fmt::Result {
    for (y, row) in (0..).zip(roles.rows()) {
        let symbol = |(x, role): (i32, &Role)| terrain.get(Pos::new(x, y)).map_or(role.symbol(), |own| own.symbol);
        let line: String = (0..).zip(row).map(symbol).collect();
        writeln!(f, "{line}")?;
    }
    Ok(())
}
