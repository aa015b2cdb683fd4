//! The rooms that a generator tells the game about.

use std::slice;

use super::Blueprint;
use super::layout::links;
use crate::grid::{BitGrid, Pos, Rect};

/// A part of a level, of any shape, with tags that say what it is for.
///
/// Convert a [`Rect`] into one, or collect one from cells or from boxes:
///
/// ```
/// use delve_framework::generate::{Room, ellipse};
/// use delve_framework::prelude::*;
///
/// let bounds = Rect::new(Pos::new(2, 2), Size::new(11, 5));
/// let shrine = Room::from_iter(ellipse(bounds)).tagged("shrine");
/// assert!(shrine.contains(bounds.centre()) && !shrine.contains(bounds.min));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    bounds: Rect,
    /// Empty if the room is all of `bounds`, which spares most rooms an allocation.
    boxes: Vec<Rect>,
    tags: Vec<String>,
}

const NOWHERE: Rect = Rect { min: Pos::ZERO, max: Pos::new(-1, -1) };

impl Room {
    /// The tag of a stamped [`Vault`](super::Vault). The carving tools keep a room with this tag whole.
    pub const VAULT: &str = "vault";

    /// The room with one more tag, which is any [name](super#names-and-limits).
    #[must_use]
    pub fn tagged(mut self, tag: &str) -> Self {
        self.add_tag(tag);
        self
    }

    fn add_tag(&mut self, tag: &str) {
        if !self.has_tag(tag) {
            self.tags.push(tag.into());
        }
    }

    /// Its tags, in the order in which they were given.
    #[must_use]
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// Whether it has this tag.
    #[must_use]
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// The smallest box that holds it.
    #[must_use]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Boxes that together cover it exactly. They may overlap.
    #[must_use]
    pub fn boxes(&self) -> &[Rect] {
        if self.boxes.is_empty() { slice::from_ref(&self.bounds) } else { &self.boxes }
    }

    /// Whether the cell is part of it.
    #[must_use]
    pub fn contains(&self, pos: Pos) -> bool {
        self.bounds.contains(pos) && self.boxes().iter().any(|part| part.contains(pos))
    }

    /// Its cells, whatever stands on them, in reading order. See also [`Layout::free_cells`](super::Layout::free_cells).
    #[must_use]
    pub fn cells(&self) -> Vec<Pos> {
        let mut cells: Vec<_> = self.boxes().iter().flat_map(|part| part.cells()).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn of_boxes(mut boxes: Vec<Rect>) -> Self {
        boxes.retain(|part| !part.is_empty());
        let round_both =
            |a: Rect, b: Rect| Rect { min: Rect::spanning(a.min, b.min).min, max: Rect::spanning(a.max, b.max).max };
        let bounds = boxes.iter().copied().reduce(round_both).unwrap_or(NOWHERE);
        if boxes.len() == 1 {
            boxes.clear();
        }
        Self { bounds, boxes, tags: Vec::new() }
    }
}

impl From<Rect> for Room {
    #[inline]
    fn from(bounds: Rect) -> Self {
        Self { bounds, boxes: Vec::new(), tags: Vec::new() }
    }
}

impl FromIterator<Rect> for Room {
    fn from_iter<I: IntoIterator<Item = Rect>>(boxes: I) -> Self {
        Self::of_boxes(boxes.into_iter().collect())
    }
}

impl FromIterator<Pos> for Room {
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        let mut runs: Vec<Rect> = Vec::with_capacity(8);
        // Shapes are nested iterators. `for_each` runs them as nested loops, which a `for` would not.
        cells.into_iter().for_each(|pos| match runs.last_mut() {
            Some(run) if run.max.y == pos.y && run.max.x.saturating_add(1) == pos.x => run.max = pos,
            _ => runs.push(Rect { min: pos, max: pos }),
        });
        // Cells that came out of order left runs that belong together.
        runs.sort_unstable_by_key(|run| run.min);
        runs.dedup_by(|next, run| {
            let is_joined = run.max.y == next.min.y && run.max.x.saturating_add(1) >= next.min.x;
            if is_joined {
                run.max.x = run.max.x.max(next.max.x);
            }
            is_joined
        });
        Self::of_boxes(runs)
    }
}

impl Blueprint {
    /// Tells the game of a room, and returns its index. It carves nothing.
    ///
    /// What lies off the level is cut away. Where rooms overlap, a cell belongs to the later one.
    pub fn add_room(&mut self, room: impl Into<Room>) -> usize {
        let mut room = room.into();
        let level = self.size().rect();
        if room.bounds.intersection(level) != room.bounds {
            let inside: Room = room.boxes().iter().map(|part| part.intersection(level)).collect();
            room = Room { tags: room.tags, ..inside };
        }
        if let Some(recorder) = &self.recorder {
            recorder.room(room.bounds);
        }
        let index = self.rooms.len();
        let is_vault = room.has_tag(Room::VAULT);
        self.rooms.push(room);
        if is_vault {
            self.keep_whole(index);
        }
        index
    }

    /// The rooms, in the order in which they were added.
    #[must_use]
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// Gives a room one more tag.
    ///
    /// # Panics
    /// If there is no such room.
    pub fn tag_room(&mut self, room: usize, tag: &str) {
        let is_new = !self.rooms[room].has_tag(tag);
        self.rooms[room].add_tag(tag);
        if is_new && tag == Room::VAULT {
            self.keep_whole(room);
        }
    }

    /// Links two rooms that no passage joins, as a teleporter might. Those that one does join are
    /// [linked](super::Layout::links) without this.
    pub fn add_link(&mut self, a: usize, b: usize) {
        self.links.push((a, b));
    }

    /// For each room, the rooms that it is linked to so far, as [`Layout::links`](super::Layout::links) gives them.
    #[must_use]
    pub fn links(&self) -> Vec<Vec<usize>> {
        links(&self.rooms, &self.links, self.size(), |pos| self.is_open(pos))
    }

    pub(super) fn keep_whole(&mut self, room: usize) {
        if !self.has_vaults() {
            self.in_vault = BitGrid::new(self.size());
        }
        for part in self.rooms[room].boxes() {
            part.cells().for_each(|pos| self.in_vault.set(pos, true));
        }
    }
}
