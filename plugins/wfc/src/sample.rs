//! The map that a level takes after.

use delve_framework::generate::Terrain;
use delve_framework::mapfile::Map;
use delve_framework::prelude::*;

/// The name, grid and drawing of each built-in sample. The default is first.
const BUILT_IN: [(&str, Size, &str); 5] = [
    ("keep", Size::new(6, 6), include_str!("../samples/keep.txt")),
    ("catacombs", Size::new(6, 5), include_str!("../samples/catacombs.txt")),
    ("temple", Size::new(6, 6), include_str!("../samples/temple.txt")),
    ("village", Size::new(13, 6), include_str!("../samples/village.txt")),
    ("sewers", Size::new(11, 6), include_str!("../samples/sewers.txt")),
];

/// A map to learn from. The default is `keep`.
///
/// Its stairs count as floor, and all round it is wall. The terrain of its legend carries over, and the marks do not.
///
/// ```
/// use delve_wfc::Sample;
///
/// let built_in = Sample::named("temple").unwrap();
/// let own = Sample::new(&"...#...\n...+...\n...#...".parse()?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// Places in `kinds`.
    tiles: Grid<u8>,
    /// Wall is first.
    kinds: Vec<Kind>,
    grid: Size,
}

/// What a tile stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Plain(Role),
    Terrain(Terrain),
}

/// Why nothing can be learnt from a sample.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SampleError {
    /// It has fewer than two open cells.
    #[error("the sample is solid: it has fewer than two open cells")]
    Solid,
    /// It has more than [`Sample::MOST_CELLS`] cells.
    #[error("a sample of {0} is too large; the most is {most} cells", most = Sample::MOST_CELLS)]
    TooLarge(Size),
    /// Its grid has a side below 1 or above [`Sample::LONGEST_GRID`].
    #[error("each side of the grid must be 1 to {most}, not {0}", most = Sample::LONGEST_GRID)]
    Grid(Size),
    /// It has more than [`Sample::MOST_PATTERNS`] patterns.
    #[error(
        "the sample has more than {most} different patterns of {pattern}x{pattern}; \
         use a smaller `pattern`, less `symmetry` or a more regular sample",
        most = Sample::MOST_PATTERNS
    )]
    TooManyPatterns {
        /// The side of a pattern.
        pattern: i32,
    },
}

impl From<SampleError> for GenerateError {
    fn from(error: SampleError) -> Self {
        Self::Other(error.to_string())
    }
}

impl Sample {
    /// The most cells that a sample may have.
    pub const MOST_CELLS: usize = 512 * 512;
    /// The most different patterns that a sample may have, with their mirrored and turned images.
    pub const MOST_PATTERNS: usize = 8192;
    /// The longest side of a sample's [grid](Self::on_grid).
    pub const LONGEST_GRID: i32 = 16;

    /// A sample of your own. For a grid of roles, use [`Map::new`].
    ///
    /// # Errors
    /// If the map is solid or too large.
    pub fn new(map: &Map) -> Result<Self, SampleError> {
        if map.size().area() > Self::MOST_CELLS {
            return Err(SampleError::TooLarge(map.size()));
        }
        if map.size().cells().filter(|&pos| map.is_walkable(pos)).count() < 2 {
            return Err(SampleError::Solid);
        }
        let mut kinds = vec![Kind::Plain(Role::Wall)];
        let tiles = Grid::from_fn(map.size(), |pos| {
            let kind = match (map.terrain(pos), map.role(pos)) {
                (Some(terrain), _) => Kind::Terrain(terrain.clone()),
                (None, Role::StairsUp | Role::StairsDown) => Kind::Plain(Role::Floor),
                (None, role) => Kind::Plain(role),
            };
            let tile = kinds.iter().position(|known| *known == kind).unwrap_or(kinds.len());
            if tile == kinds.len() {
                kinds.push(kind);
            }
            tile as u8
        });
        Ok(Self { tiles, kinds, grid: Size::new(1, 1) })
    }

    /// Says that the sample is drawn on a grid whose lines are so far apart. Each pattern then keeps its place in the
    /// grid, so walls, doors and pillars line up across a level. Without this the grid is 1x1, and anything goes anywhere.
    ///
    /// # Errors
    /// Unless each side is from 1 to [`LONGEST_GRID`](Self::LONGEST_GRID).
    pub fn on_grid(self, grid: Size) -> Result<Self, SampleError> {
        let sides = 1..=Self::LONGEST_GRID;
        if !sides.contains(&grid.width) || !sides.contains(&grid.height) {
            return Err(SampleError::Grid(grid));
        }
        Ok(Self { grid, ..self })
    }

    /// The built-in sample that has one of the [`names`](Self::names).
    #[must_use]
    pub fn named(name: &str) -> Option<Self> {
        let (_, grid, drawing) = BUILT_IN.into_iter().find(|(known, ..)| *known == name)?;
        Self::new(&drawing.parse().ok()?).ok()?.on_grid(grid).ok()
    }

    /// The names of the built-in samples: `keep`, `catacombs`, `temple`, `village` and `sewers`.
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, ..)| name)
    }

    pub(crate) fn size(&self) -> Size {
        self.tiles.size()
    }

    pub(crate) fn grid(&self) -> Size {
        self.grid
    }

    /// The level's interior in the sample's coordinates. What whole squares of the grid leave over is shared between
    /// opposite sides.
    pub(crate) fn area_of(&self, level: &Blueprint) -> Rect {
        let spare = level.size().rect().max - self.size().rect().max;
        let margin = Pos::new(spare.x.rem_euclid(self.grid.width) / 2, spare.y.rem_euclid(self.grid.height) / 2);
        Rect::new(level.interior().min - margin, level.interior().size())
    }

    pub(crate) fn tile(&self, pos: Pos) -> u8 {
        self.tiles.get(pos).copied().unwrap_or(0)
    }

    /// Whether it has nothing but plain floor within its outermost cells.
    pub(crate) fn is_empty_hall(&self) -> bool {
        let is_floor = |pos| self.kinds[usize::from(self.tile(pos))] == Kind::Plain(Role::Floor);
        self.size().rect().grown(-1).cells().all(is_floor)
    }

    /// What a gap in a wall is in this style.
    pub(crate) fn doorway(&self) -> Role {
        if self.kinds.contains(&Kind::Plain(Role::Door)) { Role::Door } else { Role::Floor }
    }

    /// Fills the level's interior with what the tiles stand for.
    pub(crate) fn lay(&self, tiles: &Grid<u8>, level: &mut Blueprint) {
        for (offset, &tile) in tiles.iter() {
            self.lay_tile(offset, tile, level);
        }
    }

    /// Gives one cell what a tile stands for. The offset is from the corner of the interior.
    pub(crate) fn lay_tile(&self, offset: Pos, tile: u8, level: &mut Blueprint) {
        let pos = level.interior().min + offset;
        match &self.kinds[usize::from(tile)] {
            Kind::Plain(role) => level.set(pos, *role),
            Kind::Terrain(terrain) => level.paint([pos], terrain),
        }
    }
}

impl Default for Sample {
    fn default() -> Self {
        Self::named(BUILT_IN[0].0).expect("a test reads every built-in sample")
    }
}
