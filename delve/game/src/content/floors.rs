//! The twelve floors.

/// The number of floors. The last holds the bottom of the dungeon.
pub const FLOORS: u32 = 12;

/// What sets a floor apart to the eye.
#[derive(Debug)]
pub struct FloorRow {
    pub name: &'static str,
    /// The red, green and blue of its stone.
    pub stone: [u8; 3],
}

/// `stone` is written `0xRRGGBB`.
const fn row(name: &'static str, stone: u32) -> FloorRow {
    let [_, red, green, blue] = stone.to_be_bytes();
    FloorRow { name, stone: [red, green, blue] }
}

static ROWS: [FloorRow; FLOORS as usize] = [
    row("the Cellars", 0xf0d0a0),
    row("the Old Drains", 0xa8e8d8),
    row("the Clay Pits", 0xf0c0a4),
    row("the Mossy Halls", 0xc8e890),
    row("the Catacombs", 0xf0e8d8),
    row("the Cisterns", 0x98d0ff),
    row("the Copper Mines", 0xffbc70),
    row("the Amethyst Galleries", 0xd8b0ff),
    row("the Sulphur Vents", 0xf0e878),
    row("the Frozen Vaults", 0xc8f4ff),
    row("the Furnaces", 0xffb0ac),
    row("the Last Floor", 0xffd860),
];

/// The first floor is at depth 1.
#[must_use]
pub fn floor_row(depth: u32) -> &'static FloorRow {
    &ROWS[depth.clamp(1, FLOORS) as usize - 1]
}
