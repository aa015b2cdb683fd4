//! The generator, apart from the reading of files.

use std::collections::BTreeSet;

use delve_framework::generate::Tunnel;
use delve_framework::mapfile::Map;
use delve_framework::prelude::*;

/// A generator that gives one map on every floor. The default has a sample map.
///
/// The level keeps the map's own size. The `@` becomes the up stairs, where the player arrives, and a map whose edge is
/// open gets a wall round it, unless the game asks for no border. The host adds any stairs that are missing. The marks and
/// terrain of the map's legend are kept.
///
/// For a map in a text, Moving AI or REXPaint file, use [`mapfile::read`](delve_framework::mapfile::read).
///
/// ```
/// use delve_file::{FixedMap, Islands};
/// use delve_framework::generate::{LevelSeed, build};
/// use delve_framework::prelude::*;
///
/// let mut generator = FixedMap::new(&"@.#.>".parse()?, Islands::Join)?;
/// let level = build(&mut generator, Size::new(80, 20), LevelSeed::new(7, 1))?;
/// assert_eq!(level.to_string(), "#######\n#<...>#\n#######\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FixedMap {
    level: Blueprint,
    /// Whether a wall was put round the map.
    is_walled_in: bool,
}

/// What to do with the parts of a map that cannot be reached by orthogonal steps from the up stairs. Without such
/// stairs, they are all parts but the largest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Islands {
    /// Refuse the map.
    #[default]
    Refuse,
    /// Dig a way to each.
    Join,
    /// Wall them up.
    Fill,
    /// Leave them, for a game that allows sealed parts.
    Keep,
}

impl FixedMap {
    /// Prepares the level once, for all floors.
    ///
    /// # Errors
    /// [`GenerateError::Disconnected`], with a cell of `map`, if it has an island that is refused. It also fails if a wall
    /// round the map would make it too large.
    pub fn new(map: &Map, islands: Islands) -> Result<Self, GenerateError> {
        let has_border = !map.size().rect().edge().any(|pos| map.is_walkable(pos) || map.terrain(pos).is_some());
        let margin = if has_border { 0 } else { 1 };
        let shift = Pos::new(margin, margin);
        let Sides { width, height } = *map.size().rect().grown(margin).size();
        let size = Size::checked(width.into(), height.into())
            .map_err(|error| GenerateError::Other(format!("with a wall round it, {error}")))?;
        let role = |pos| match map.role(pos) {
            _ if map.viewer == Some(pos) => Role::StairsUp,
            Role::StairsUp if map.viewer.is_some() => Role::Floor,
            role => role,
        };
        let mut level = Blueprint::from(Grid::from_fn(size, |pos| role(pos - shift)));
        for pos in map.size().cells() {
            if let Some(terrain) = map.terrain(pos) {
                level.paint([pos + shift], terrain);
            }
        }
        for mark in map.marks() {
            level.mark(mark.at + shift, &mark.kind, mark.value);
        }
        match islands {
            Islands::Keep => {}
            Islands::Join => level.join_regions(Tunnel::Straight, &mut Rng::new(0, "file", 0)),
            Islands::Fill => {
                let cells = BTreeSet::from_iter(islands_of(&level));
                level.retain_marks(|mark| !cells.contains(&mark.at));
                level.fill(cells, Role::Wall);
            }
            Islands::Refuse => {
                if let Some(pos) = islands_of(&level).next() {
                    return Err(GenerateError::Disconnected(pos - shift));
                }
            }
        }
        Ok(Self { level, is_walled_in: !has_border })
    }

    /// The level without the wall that was put round it.
    fn unwalled(&self) -> Blueprint {
        let shift = Pos::new(1, 1);
        let mut level = Blueprint::borderless(self.level.interior().size());
        for pos in level.size().cells() {
            match self.level.terrain(pos + shift) {
                Some(terrain) => level.paint([pos], terrain),
                None => level.set(pos, self.level.get(pos + shift)),
            }
        }
        for mark in self.level.marks() {
            level.mark(mark.at - shift, &mark.kind, mark.value);
        }
        level
    }
}

impl Default for FixedMap {
    fn default() -> Self {
        let sample = include_str!("sample.txt").parse().expect("the sample is a map");
        Self::new(&sample, Islands::default()).expect("the sample has no islands")
    }
}

impl DungeonGenerator for FixedMap {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, _rng: &mut Rng) -> Result<(), GenerateError> {
        *level = if self.is_walled_in && !level.has_border() { self.unwalled() } else { self.level.clone() };
        Ok(())
    }
}

/// The open cells outside the main region: that of the up stairs, or else the largest.
fn islands_of(level: &Blueprint) -> impl Iterator<Item = Pos> + use<> {
    let mut regions = level.regions();
    let start = level.roles().iter().find(|(_, role)| **role == Role::StairsUp).map(|(pos, _)| pos);
    let rank = |&index: &usize| {
        let has_start = start.is_some_and(|start| regions[index].contains(&start));
        (has_start, regions[index].len())
    };
    // In reverse, so that the first wins a tie.
    if let Some(main) = (0..regions.len()).rev().max_by_key(rank) {
        regions.remove(main);
    }
    regions.into_iter().flatten()
}
