//! What a generator carves, and draws its chances from.

use super::{DelveHost, DelveSize};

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

/// A level in the making. The host keeps its border solid, places missing stairs, and refuses a disconnected level.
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
    /// For a generator that cannot use the size asked for: replaces `map` and `cells` with solid wall of another size.
    /// Past the limit of 4096x4096 it changes nothing, and returns false.
    pub resize: unsafe extern "C" fn(level: *mut DelveLevel, size: DelveSize) -> bool,
}
