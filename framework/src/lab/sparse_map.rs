//! Maps that cost what is drawn on them and not their area, so that a check can afford the largest.

use super::orientation::Orientation;
use crate::grid::{Pos, Size};
use crate::los::SightMap;

/// What a map is made of, but for its exceptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Open,
    Rock,
}

/// A map as its ground and the cells that differ from it: walls on open ground, or floors in rock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SparseMap {
    pub size: Size,
    pub ground: Ground,
    /// Each is on the map, and is listed once.
    pub exceptions: Vec<Pos>,
}

impl SparseMap {
    pub fn open(size: Size, walls: impl IntoIterator<Item = Pos>) -> Self {
        Self { size, ground: Ground::Open, exceptions: walls.into_iter().collect() }
    }

    pub fn rock(size: Size, floors: impl IntoIterator<Item = Pos>) -> Self {
        Self { size, ground: Ground::Rock, exceptions: floors.into_iter().collect() }
    }

    pub fn from_fn(size: Size, mut blocks: impl FnMut(Pos) -> bool) -> Self {
        Self::open(size, size.cells().filter(|&pos| blocks(pos)))
    }

    /// The same map, on whichever ground leaves fewer exceptions.
    pub fn of(map: &SightMap) -> Self {
        if 2 * map.open_count() < map.size().area() {
            Self::rock(map.size(), map.open_cells())
        } else {
            Self::from_fn(map.size(), |pos| map.blocks(pos))
        }
    }

    pub fn turned(&self, turn: Orientation) -> Self {
        let exceptions = self.exceptions.iter().map(|&pos| turn.pos(self.size, pos)).collect();
        Self { size: turn.size(self.size), ground: self.ground, exceptions }
    }

    pub fn blocks(&self, pos: Pos) -> bool {
        self.exceptions.contains(&pos) == (self.ground == Ground::Open)
    }

    /// The map's wall, if it is open ground with just one.
    pub fn lone_pillar(&self) -> Option<Pos> {
        match (self.ground, &self.exceptions[..]) {
            (Ground::Open, &[pillar]) => Some(pillar),
            _ => None,
        }
    }

    pub fn to_sight_map(&self) -> SightMap {
        let mut map = SightMap::filled(self.size, self.ground == Ground::Rock);
        self.set_exceptions(&mut map, self.ground == Ground::Open);
        map
    }

    fn set_exceptions(&self, map: &mut SightMap, blocks: bool) {
        for &pos in &self.exceptions {
            map.set_blocks(pos, blocks);
        }
    }
}

/// One [`SightMap`] that stands for sparse maps in turn. While size and ground stay, only exceptions are redrawn.
#[derive(Default)]
pub(super) struct MapBuffer(Option<(SparseMap, SightMap)>);

impl MapBuffer {
    pub fn load(&mut self, next: &SparseMap) -> &SightMap {
        // A map of another size is freed before the next is made, since each can take megabytes.
        let reusable = self.0.take().filter(|(last, _)| last.size == next.size && last.ground == next.ground);
        let map = match reusable {
            Some((last, mut map)) => {
                last.set_exceptions(&mut map, last.ground == Ground::Rock);
                next.set_exceptions(&mut map, next.ground == Ground::Open);
                map
            }
            None => next.to_sight_map(),
        };
        let (_, map) = self.0.insert((next.clone(), map));
        map
    }
}
