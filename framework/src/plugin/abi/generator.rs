//! What a generator carves, and draws its chances from.

use std::ffi::c_char;

use super::{DelveHost, DelveSize};
use crate::grid::{Pos, Rect};

pub const DELVE_WALL: u8 = 0;
pub const DELVE_FLOOR: u8 = 1;
pub const DELVE_DOOR: u8 = 2;
pub const DELVE_WATER: u8 = 3;
pub const DELVE_GRASS: u8 = 4;
pub const DELVE_STAIRS_UP: u8 = 5;
pub const DELVE_STAIRS_DOWN: u8 = 6;

/// A ChaCha8 stream (stream number 0) that the host has seeded, and the place reached in it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DelveRng {
    pub key: [u8; 32],
    /// The number of 32-bit words drawn so far.
    pub position: u64,
}

/// A level in the making. The host keeps its border solid, places missing stairs, and refuses a level that cannot be
/// walked all over, given the keys found on the way.
#[repr(C)]
#[derive(Debug)]
pub struct DelveLevel {
    pub size: usize,
    pub host: *const DelveHost,
    pub map: DelveSize,
    /// One role (DELVE_WALL, DELVE_FLOOR, ...) a cell, in reading order.
    pub cells: *mut u8,
    /// The floor; the first is 1.
    pub depth: u32,
    /// A generator that needs more room sets this to the least size that works, and returns.
    pub least: DelveSize,
    /// All chance must come from here, so that a seed gives the same level everywhere.
    pub rng: DelveRng,
    /// Draws 32 random bits.
    pub draw: unsafe extern "C" fn(rng: *mut DelveRng) -> u32,
    /// For a generator that cannot use the size asked for: replaces `map` and `cells` with solid wall of another size,
    /// with no marks, rooms or terrain.
    /// Past the limit of 4096x4096 it changes nothing, and returns false.
    pub resize: unsafe extern "C" fn(level: *mut DelveLevel, size: DelveSize) -> bool,
    /// Whether the outermost cells may be carved. A host of the first release lacks this field and those after it.
    pub borderless: bool,
    /// Whether any terrain has been painted.
    pub has_terrain: bool,
    /// NULL if the host knows no marks, rooms or terrain.
    pub tools: *const DelveLevelTools,
    /// NULL unless the steps of the level are being recorded.
    pub recorder: *const DelveRecorder,
}

/// Something that a generator wants on a cell. A key opens every lock of its value, and is not used up.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DelveMark {
    pub at: Pos,
    /// DELVE_KEY, DELVE_LOCK and so on, or any other name: 1 to 32 of a-z, 0-9, - and _.
    pub kind: *const c_char,
    pub value: i32,
}

/// A kind of cell that is none of the roles, such as lava. In `cells` it is its fallback if it can be walked, and
/// otherwise DELVE_WALL.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DelveTerrain {
    pub name: *const c_char,
    /// The code point of a narrow character that no role or other terrain has.
    pub symbol: u32,
    /// The role for a game that does not know it. It is never stairs, and is not wall if the terrain can be walked.
    pub fallback: u8,
    /// 0 for no.
    pub walkable: u8,
    /// 0 for no.
    pub transparent: u8,
}

/// A part of a level. It is known by its index among the rooms.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DelveRoom {
    pub bounds: Rect,
    /// They cover the room exactly, and may overlap.
    pub boxes: *const Rect,
    pub box_count: usize,
    pub tags: *const *const c_char,
    pub tag_count: usize,
    /// The rooms that a passage or an added link joins it to.
    pub links: *const usize,
    pub link_count: usize,
}

/// The indices of two rooms.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DelveLink {
    pub a: usize,
    pub b: usize,
}

/// A copy of what a level carries besides its roles.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DelveContents {
    pub size: usize,
    pub marks: *const DelveMark,
    pub mark_count: usize,
    pub rooms: *const DelveRoom,
    pub room_count: usize,
    pub added_links: *const DelveLink,
    pub added_link_count: usize,
    pub terrains: *const DelveTerrain,
    pub terrain_count: usize,
    /// For each cell in reading order, 0 or its place in `terrains` counted from 1. NULL if there are no terrains.
    pub terrain_cells: *const u8,
}

/// The host's functions for marks, rooms and terrain. It copies what it is given, and a bad value fails the level.
#[repr(C)]
#[derive(Debug)]
pub struct DelveLevelTools {
    pub size: usize,
    /// A lock also makes its cell a door.
    pub add_mark: unsafe extern "C" fn(level: *mut DelveLevel, at: Pos, kind: *const c_char, value: i32),
    /// Tells of a room that these boxes cover, and returns its index. It carves nothing.
    pub add_room: unsafe extern "C" fn(level: *mut DelveLevel, boxes: *const Rect, count: usize) -> usize,
    pub tag_room: unsafe extern "C" fn(level: *mut DelveLevel, room: usize, tag: *const c_char),
    /// For rooms that no passage joins. Those that one does join are linked without it.
    pub add_link: unsafe extern "C" fn(level: *mut DelveLevel, link: DelveLink),
    /// Lays terrain on cells, or for NULL takes theirs away. So does writing another role into `cells`.
    pub paint:
        unsafe extern "C" fn(level: *mut DelveLevel, cells: *const Pos, count: usize, terrain: *const DelveTerrain),
    /// What the level carries now. The copy lasts until this or an inner generator is next called.
    pub contents: unsafe extern "C" fn(level: *mut DelveLevel) -> *const DelveContents,
}

/// The host's functions for showing how a level is made. They never change the level. A label is any text.
#[repr(C)]
#[derive(Debug)]
pub struct DelveRecorder {
    pub size: usize,
    /// Makes one step of all that has changed since the last with a label. For NULL, it shows progress meanwhile.
    pub step: unsafe extern "C" fn(level: *mut DelveLevel, label: *const c_char),
    /// For a generator that carves a copy of its own: adds the step that leaves that copy as described.
    pub step_to: unsafe extern "C" fn(
        level: *mut DelveLevel,
        label: *const c_char,
        map: DelveSize,
        cells: *const u8,
        contents: *const DelveContents,
    ),
}
