//! A finished level.

use std::collections::VecDeque;
use std::fmt;

use super::blueprint::write_map;
use super::terrain::TerrainLayer;
use super::{Blueprint, Mark, Role, Room, Terrain};
use crate::grid::{Grid, Pos, Size};

/// A valid level. Unless the [`Request`](super::Request) said otherwise, it has a solid border, one stair up and one
/// down, and orthogonal steps lead from the way up to every cell that can be walked, given the keys found on the way.
///
/// It displays as a text map, with its terrain but not its marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// What each cell is for. A cell with [terrain](Self::terrain) has the role that stands in for it, so this alone
    /// is also a valid level.
    pub roles: Grid<Role>,
    /// The up stairs, or where they would be: the way in.
    pub up: Pos,
    /// The down stairs, or where they would be.
    pub down: Pos,
    /// The marks, in the order in which they were made.
    pub marks: Vec<Mark>,
    /// The rooms that the generator told of. A room is known by its index here.
    pub rooms: Vec<Room>,
    pub(super) added_links: Vec<(usize, usize)>,
    pub(super) terrain: TerrainLayer,
}

impl Layout {
    /// The cell's terrain, if it has any of the generator's own.
    #[inline]
    #[must_use]
    pub fn terrain(&self, pos: Pos) -> Option<&Terrain> {
        self.terrain.get(pos)
    }

    /// Each kind of terrain that the generator used.
    #[must_use]
    pub fn terrains(&self) -> &[Terrain] {
        &self.terrain.kinds
    }

    /// Whether the cell can be walked, by its terrain or else its role. A lock can.
    #[inline]
    #[must_use]
    pub fn is_walkable(&self, pos: Pos) -> bool {
        self.terrain(pos).map_or(self.role(pos).is_open(), |terrain| terrain.walkable)
    }

    /// Whether the cell hides what lies behind it, by its terrain or else its role.
    #[inline]
    #[must_use]
    pub fn blocks_sight(&self, pos: Pos) -> bool {
        self.terrain(pos).map_or(self.role(pos).blocks_sight(), |terrain| !terrain.transparent)
    }

    #[inline]
    fn role(&self, pos: Pos) -> Role {
        self.roles.get(pos).copied().unwrap_or(Role::Wall)
    }

    /// The marks of one kind.
    pub fn marks_of(&self, kind: &str) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(move |mark| mark.kind == kind)
    }

    /// The index of the room that the cell is in. Of several it is the last, such as a vault within a hall.
    #[must_use]
    pub fn room_at(&self, pos: Pos) -> Option<usize> {
        self.rooms.iter().rposition(|room| room.contains(pos))
    }

    /// Where in a room a game may put something: its plain floor, without marks or stairs, in reading order.
    ///
    /// # Panics
    /// If there is no such room.
    #[must_use]
    pub fn free_cells(&self, room: usize) -> Vec<Pos> {
        let bounds = self.rooms[room].bounds();
        let later: Vec<_> = self.rooms[room + 1..].iter().filter(|other| other.bounds().overlaps(bounds)).collect();
        let marked = self.marks.iter().map(|mark| mark.at);
        let mut taken: Vec<_> = marked.chain([self.up, self.down]).filter(|&pos| bounds.contains(pos)).collect();
        taken.sort_unstable();
        let mut cells = self.rooms[room].cells();
        cells.retain(|&pos| self.role(pos) == Role::Floor && self.terrain(pos).is_none());
        cells.retain(|&pos| taken.binary_search(&pos).is_err() && !later.iter().any(|other| other.contains(pos)));
        cells
    }

    /// For each room, the rooms that it is linked to, in order. They are worked out anew by each call.
    ///
    /// Each cell of a passage belongs to the room that is fewest steps away, and rooms are linked where their cells
    /// meet. So a link can be walked without entering a third room, though it may have a lock. The links that the
    /// generator [added](Blueprint::add_link) are there too.
    #[must_use]
    pub fn links(&self) -> Vec<Vec<usize>> {
        links(&self.rooms, &self.added_links, self.roles.size(), |pos| self.is_walkable(pos))
    }
}

/// Spreads all rooms through the passages in one breadth-first search.
pub(super) fn links(
    rooms: &[Room],
    added: &[(usize, usize)],
    size: Size,
    is_walkable: impl Fn(Pos) -> bool,
) -> Vec<Vec<usize>> {
    if rooms.is_empty() {
        return Vec::new();
    }
    let mut owners = Grid::new(size, None);
    let is_walkable = |pos: &Pos| is_walkable(*pos);
    for (index, room) in (0u32..).zip(rooms) {
        for pos in room.boxes().iter().flat_map(|part| part.cells()).filter(is_walkable) {
            owners[pos] = Some(index);
        }
    }
    let mut queue: VecDeque<_> = owners.iter().filter_map(|(pos, &owner)| Some((pos, owner?))).collect();
    let mut pairs = added.to_vec();
    while let Some((here, room)) = queue.pop_front() {
        for next in here.orthogonal_neighbours().into_iter().filter(is_walkable) {
            match owners[next] {
                None => {
                    owners[next] = Some(room);
                    queue.push_back((next, room));
                }
                Some(other) if other != room => pairs.push((room as usize, other as usize)),
                Some(_) => {}
            }
        }
    }

    let mut links = vec![Vec::new(); rooms.len()];
    for (a, b) in pairs {
        if a != b && a.max(b) < rooms.len() {
            links[a].push(b);
            links[b].push(a);
        }
    }
    for linked in &mut links {
        linked.sort_unstable();
        linked.dedup();
    }
    links
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_map(&self.roles, &self.terrain, f)
    }
}

/// The level with all that it carries, to measure or to carve further.
impl From<Layout> for Blueprint {
    fn from(layout: Layout) -> Self {
        let size = layout.roles.size();
        let is_plain_wall = |pos| layout.roles[pos] == Role::Wall && layout.terrain(pos).is_none();
        let mut level = Self::solid(size, size.rect().edge().all(is_plain_wall));
        level.roles = layout.roles;
        level.terrain = layout.terrain;
        for pos in level.terrain.cells.size().cells() {
            if let Some(terrain) = level.terrain.get(pos) {
                level.roles[pos] = terrain.role_while_carving();
            }
        }
        for mark in layout.marks {
            level.mark(mark.at, &mark.kind, mark.value);
        }
        for room in layout.rooms {
            level.add_room(room);
        }
        level.links = layout.added_links;
        level
    }
}
