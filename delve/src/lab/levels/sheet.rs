//! Levels as one PNG picture.

use std::io::{Cursor, Write};

use anyhow::{Result, ensure};
use delve_framework::generate::{Layout, Role};
use delve_framework::grid::{Pos, Size};

use super::palette::exposed;

/// As many cells as the largest level has.
const MOST_CELLS: usize = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).area();
/// Cells shrink so that a picture stays near this many pixels wide.
const GOOD_WIDTH: i32 = 1700;
/// The cells left empty between levels.
const GUTTER: Size = Size::new(4, 2);
/// A mark has this many dots. A cell is twice as tall as it is wide, as in a terminal.
const MARK: Size = Size::new(5, 10);

/// How a cell is drawn: its ground, and a mark on it, as rows of five bits.
struct Tile {
    ground: u32,
    ink: u32,
    mark: [u8; MARK.sides().height as usize],
}

/// Buried rock, then each role in the order of [`Role::ALL`].
const TILES: [Tile; 8] = [
    Tile { ground: 0x15161d, ink: 0, mark: [0; 10] },
    Tile { ground: 0x474a5c, ink: 0, mark: [0; 10] },
    Tile { ground: 0xd9d2bf, ink: 0xb3ab96, mark: [0, 0, 0, 0, 0, 0b00100, 0, 0, 0, 0] },
    Tile { ground: 0xc9792b, ink: 0x5c3410, mark: [0, 0, 0, 0, 0b00100, 0b01110, 0b00100, 0, 0, 0] },
    Tile { ground: 0x4a8fdc, ink: 0x9cc8f5, mark: [0, 0, 0, 0, 0b01100, 0b00011, 0, 0, 0, 0] },
    Tile { ground: 0x62a850, ink: 0x33702e, mark: [0, 0, 0b01000, 0b01000, 0, 0, 0b00010, 0b00010, 0, 0] },
    Tile { ground: 0x8b3fd1, ink: 0xffffff, mark: [0, 0, 0b00010, 0b00100, 0b01000, 0b01000, 0b00100, 0b00010, 0, 0] },
    Tile { ground: 0xd42f3c, ink: 0xffffff, mark: [0, 0, 0b01000, 0b00100, 0b00010, 0b00010, 0b00100, 0b01000, 0, 0] },
];

/// Levels side by side and row under row.
pub struct Sheet {
    levels: Vec<Layout>,
    count: usize,
    /// The room that each level gets.
    slot: Size,
}

impl Sheet {
    /// A sheet for `count` levels.
    pub fn new(count: usize) -> Self {
        Self { levels: Vec::new(), count, slot: Size::default() }
    }

    /// Adds the next level, unless `count` of its size would be too many.
    pub fn add(&mut self, level: Layout) -> Result<()> {
        let size = level.roles.size();
        self.slot = Size::new(self.slot.width.max(size.width), self.slot.height.max(size.height));
        let most = MOST_CELLS / self.slot.area();
        ensure!(
            self.count <= most,
            "a picture may have {MOST_CELLS} cells, so at {} the limit is --count {most}",
            self.slot
        );
        self.levels.push(level);
        Ok(())
    }

    /// Whether a file that starts with these bytes is a sheet. Its palette tells it from any other picture.
    pub fn recognises(start: &[u8]) -> bool {
        let picture = png::Decoder::new(Cursor::new(start)).read_info();
        picture.is_ok_and(|picture| picture.info().palette.as_deref() == Some(&palette()))
    }

    pub fn write_png(&self, out: &mut dyn Write) -> Result<()> {
        let slot = Size::new(self.slot.width + GUTTER.width, self.slot.height + GUTTER.height);
        let count = self.levels.len() as i32;
        let columns = (4 * slot.height * count / slot.width).isqrt().clamp(1, count);
        let rows = (count + columns - 1) / columns;
        let cells = Size::new(slot.width * columns - GUTTER.width, slot.height * rows - GUTTER.height);
        let wide = [10, 5, 4, 3, 2].into_iter().find(|wide| wide * cells.width <= GOOD_WIDTH).unwrap_or(1);

        let mut encoder = png::Encoder::new(out, (cells.width * wide) as u32, (cells.height * 2 * wide) as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_filter(png::Filter::Up);
        encoder.set_compression(if wide > 1 { png::Compression::Balanced } else { png::Compression::Fast });
        encoder.set_palette(palette());
        let mut writer = encoder.write_header()?;
        let mut pixels = writer.stream_writer()?;
        for y in 0..cells.height {
            let levels = self.levels.iter().skip((y / slot.height * columns) as usize).take(columns as usize);
            let row = levels.flat_map(|level| (0..slot.width).map(|x| exposed(level, Pos::new(x, y % slot.height))));
            let mut tiles: Vec<_> = row.map(|role| role.map_or(0, |role: Role| role as u8 + 1)).collect();
            tiles.resize(cells.width as usize, 0);
            for down in 0..2 * wide {
                pixels.write_all(&scanline(&tiles, wide, down))?;
            }
        }
        pixels.finish()?;
        Ok(writer.finish()?)
    }
}

/// The red, green and blue of each tile's ground and ink.
fn palette() -> Vec<u8> {
    let colors = TILES.iter().flat_map(|tile| [tile.ground, tile.ink]);
    colors.flat_map(|color| color.to_be_bytes().into_iter().skip(1)).collect()
}

/// One row of pixels, `down` from the top of a row of tiles, as places in the palette.
fn scanline(tiles: &[u8], wide: i32, down: i32) -> Vec<u8> {
    let dot = wide / MARK.width;
    if dot == 0 {
        return tiles.iter().flat_map(|tile| std::iter::repeat_n(2 * tile, wide as usize)).collect();
    }
    let pixels = |&tile: &u8| {
        let bits = TILES[usize::from(tile)].mark[(down / dot) as usize];
        (0..wide).rev().map(move |from_right| 2 * tile + (bits >> (from_right / dot) & 1))
    };
    tiles.iter().flat_map(pixels).collect()
}
