//! The marks, rooms and terrain of a level, in the form in which they cross.

use std::any::Any;
use std::ffi::c_char;
use std::ptr;

use super::call::{c_text, items, text};
use crate::generate::{Blueprint, Role, Room, Terrain};
use crate::grid::{Pos, Rect};
use crate::plugin::abi::*;

/// Keeps arrays and strings alive and in place, for as long as the other side may hold pointers to them.
#[derive(Default)]
struct Arena(Vec<Box<dyn Any>>);

impl Arena {
    fn array<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        let first = items.as_ptr();
        self.0.push(Box::new(items));
        first
    }

    fn text(&mut self, text: &str) -> *const c_char {
        self.array(c_text(text).into_bytes_with_nul()).cast()
    }
}

/// A copy of what a level carries, with all that it points to.
pub(super) struct OwnedContents {
    pub raw: DelveContents,
    _arena: Arena,
}

impl OwnedContents {
    pub fn of(level: &Blueprint) -> Self {
        Self::with_links(level, level.links())
    }

    /// `links` has a list for each room.
    pub fn with_links(level: &Blueprint, links: Vec<Vec<usize>>) -> Self {
        let mut arena = Arena::default();
        let mut marks = Vec::new();
        for mark in level.marks() {
            marks.push(DelveMark { at: mark.at, kind: arena.text(&mark.kind), value: mark.value });
        }
        let mut rooms = Vec::new();
        for (room, links) in level.rooms().iter().zip(links) {
            let tags = room.tags().iter().map(|tag| arena.text(tag)).collect();
            rooms.push(DelveRoom {
                bounds: room.bounds(),
                boxes: arena.array::<Rect>(room.boxes().into()),
                box_count: room.boxes().len(),
                tags: arena.array(tags),
                tag_count: room.tags().len(),
                link_count: links.len(),
                links: arena.array(links),
            });
        }
        let added_links: Vec<_> = level.links.iter().map(|&(a, b)| DelveLink { a, b }).collect();
        let kinds = &level.terrain.kinds;
        let terrains = kinds.iter().map(|terrain| DelveTerrain::of(terrain, arena.text(&terrain.name))).collect();
        let raw = DelveContents {
            size: size_of::<DelveContents>(),
            mark_count: marks.len(),
            marks: arena.array(marks),
            room_count: rooms.len(),
            rooms: arena.array(rooms),
            added_link_count: added_links.len(),
            added_links: arena.array(added_links),
            terrain_count: kinds.len(),
            terrains: arena.array(terrains),
            terrain_cells: if kinds.is_empty() {
                ptr::null()
            } else {
                arena.array(level.terrain.cells.values().into())
            },
        };
        Self { raw, _arena: arena }
    }
}

impl DelveTerrain {
    fn of(terrain: &Terrain, name: *const c_char) -> Self {
        Self {
            name,
            symbol: terrain.symbol.into(),
            fallback: terrain.fallback as u8,
            walkable: terrain.walkable.into(),
            transparent: terrain.transparent.into(),
        }
    }

    /// # Safety
    /// The name is null or a C string.
    pub(super) unsafe fn read(&self) -> Result<Terrain, String> {
        // SAFETY: as required.
        let name = unsafe { text(self.name) }.unwrap_or_default();
        let unknown = || format!("a terrain falls back to the unknown role {}", self.fallback);
        let terrain = Terrain {
            name: name.into(),
            symbol: char::from_u32(self.symbol).unwrap_or(char::REPLACEMENT_CHARACTER),
            fallback: *Role::ALL.get(usize::from(self.fallback)).ok_or_else(unknown)?,
            walkable: self.walkable != 0,
            transparent: self.transparent != 0,
        };
        terrain.check()?;
        Ok(terrain)
    }
}

/// Adds to a level what the other side has put on the one that it lent.
///
/// # Safety
/// `contents` is valid, and describes a level of the same size.
pub(super) unsafe fn read_contents(contents: &DelveContents, level: &mut Blueprint) -> Result<(), String> {
    // SAFETY: as required.
    unsafe {
        let numbers = items(contents.terrain_cells, level.size().area());
        for (number, terrain) in (1..=u8::MAX).zip(items(contents.terrains, contents.terrain_count)) {
            let cells = level.size().cells().zip(numbers).filter(|&(_, &own)| own == number).map(|(pos, _)| pos);
            level.paint(cells, &terrain.read()?);
        }
        for mark in items(contents.marks, contents.mark_count) {
            level.copy_mark(mark.at, &text(mark.kind).unwrap_or_default(), mark.value);
        }
        for room in items(contents.rooms, contents.room_count) {
            let index = level.add_room(Room::from_iter(items(room.boxes, room.box_count).iter().copied()));
            for &tag in items(room.tags, room.tag_count) {
                level.tag_room(index, &text(tag).unwrap_or_default());
            }
        }
        for link in items(contents.added_links, contents.added_link_count) {
            level.add_link(link.a, link.b);
        }
    }
    Ok(())
}

/// Puts what a level carries on the one that the other side lent.
///
/// # Safety
/// `tools` are those of `lent`, which is valid.
pub(super) unsafe fn write_contents(level: &Blueprint, tools: &DelveLevelTools, lent: *mut DelveLevel) {
    // SAFETY: as required. Each string and array outlives the call that it is passed to.
    unsafe {
        for (number, terrain) in (1..).zip(&level.terrain.kinds) {
            let cells: Vec<Pos> =
                level.terrain.cells.iter().filter(|&(_, &own)| own == number).map(|(pos, _)| pos).collect();
            let name = c_text(&terrain.name);
            (tools.paint)(lent, cells.as_ptr(), cells.len(), &DelveTerrain::of(terrain, name.as_ptr()));
        }
        for mark in level.marks() {
            (tools.add_mark)(lent, mark.at, c_text(&mark.kind).as_ptr(), mark.value);
        }
        for room in level.rooms() {
            let index = (tools.add_room)(lent, room.boxes().as_ptr(), room.boxes().len());
            for tag in room.tags() {
                (tools.tag_room)(lent, index, c_text(tag).as_ptr());
            }
        }
        for &(a, b) in &level.links {
            (tools.add_link)(lent, DelveLink { a, b });
        }
    }
}
