//! Levels as one PNG picture.

use std::io::{Cursor, Write};

use anyhow::{Result, ensure};
use delve_framework::generate::Layout;
use delve_framework::grid::{Pos, Size};
use delve_lab::levels::exposed_role;

/// As many cells as the largest level has.
const MOST_CELLS: usize = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).area();
/// Cells shrink so that a picture stays near this many pixels wide.
const GOOD_WIDTH: i32 = 1700;
/// The cells left empty between levels.
const GUTTER: Size = Size::new(4, 2);
/// The widths in pixels that a cell can have. A cell is twice as tall as it is wide, as in a terminal.
const CELL_WIDTHS: [i32; 6] = [10, 5, 4, 3, 2, 1];
/// A sprite's pattern has this many dots.
const PATTERN: Size = Size::new(5, 10);

/// How a cell is drawn: a pattern of dots on a background. Each row of the pattern is five bits.
struct Sprite {
    background: u32,
    foreground: u32,
    dots: [u8; PATTERN.sides().height as usize],
}

const BURIED_ROCK: u8 = 0;

/// Buried rock, then each role in the order of [`Role::ALL`].
const SPRITES: [Sprite; 8] = [
    Sprite { background: 0x15161d, foreground: 0, dots: [0; 10] },
    Sprite { background: 0x474a5c, foreground: 0, dots: [0; 10] },
    Sprite { background: 0xd9d2bf, foreground: 0xb3ab96, dots: [0, 0, 0, 0, 0, 0b00100, 0, 0, 0, 0] },
    Sprite { background: 0xc9792b, foreground: 0x5c3410, dots: [0, 0, 0, 0, 0b00100, 0b01110, 0b00100, 0, 0, 0] },
    Sprite { background: 0x4a8fdc, foreground: 0x9cc8f5, dots: [0, 0, 0, 0, 0b01100, 0b00011, 0, 0, 0, 0] },
    Sprite { background: 0x62a850, foreground: 0x33702e, dots: [0, 0, 0b01000, 0b01000, 0, 0, 0b00010, 0b00010, 0, 0] },
    Sprite {
        background: 0x8b3fd1,
        foreground: 0xffffff,
        dots: [0, 0, 0b00010, 0b00100, 0b01000, 0b01000, 0b00100, 0b00010, 0, 0],
    },
    Sprite {
        background: 0xd42f3c,
        foreground: 0xffffff,
        dots: [0, 0, 0b01000, 0b00100, 0b00010, 0b00010, 0b00100, 0b01000, 0, 0],
    },
];

/// Levels side by side and row under row.
#[derive(Debug)]
pub struct ContactSheet {
    levels: Vec<Layout>,
    count: usize,
    /// The room that each level gets.
    slot: Size,
}

impl ContactSheet {
    /// A sheet for `count` levels.
    #[must_use]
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
    #[must_use]
    pub fn recognises(start: &[u8]) -> bool {
        let picture = png::Decoder::new(Cursor::new(start)).read_info();
        picture.is_ok_and(|picture| picture.info().palette.as_deref() == Some(&palette()))
    }

    /// Writes the picture.
    ///
    /// # Panics
    /// If no level has been added.
    pub fn write_png(&self, out: &mut dyn Write) -> Result<()> {
        let pitch = Size::new(self.slot.width + GUTTER.width, self.slot.height + GUTTER.height);
        let count = self.levels.len() as i32;
        // In pixels, the picture comes out about twice as wide as it is tall.
        let columns = (4 * pitch.height * count / pitch.width).isqrt().clamp(1, count);
        let rows = (count + columns - 1) / columns;
        let cells = Size::new(pitch.width * columns - GUTTER.width, pitch.height * rows - GUTTER.height);
        let cell_width = CELL_WIDTHS.into_iter().find(|width| width * cells.width <= GOOD_WIDTH).unwrap_or(1);
        let cell_height = 2 * cell_width;

        let mut encoder =
            png::Encoder::new(out, (cells.width * cell_width) as u32, (cells.height * cell_height) as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_filter(png::Filter::Up);
        encoder.set_compression(if cell_width > 1 { png::Compression::Balanced } else { png::Compression::Fast });
        encoder.set_palette(palette());
        let mut writer = encoder.write_header()?;
        let mut pixels = writer.stream_writer()?;
        let rows_of_levels: Vec<_> = self.levels.chunks(columns as usize).collect();
        for y in 0..cells.height {
            let levels = rows_of_levels[(y / pitch.height) as usize];
            let mut sprites = sprite_row(levels, pitch.width, y % pitch.height);
            sprites.resize(cells.width as usize, BURIED_ROCK);
            for pixel_row in 0..cell_height {
                pixels.write_all(&scanline(&sprites, cell_width, pixel_row))?;
            }
        }
        pixels.finish()?;
        Ok(writer.finish()?)
    }
}

/// Row `y` of levels that stand side by side, each `width` cells wide, as indices in [`SPRITES`].
fn sprite_row(levels: &[Layout], width: i32, y: i32) -> Vec<u8> {
    let mut sprites = Vec::new();
    for level in levels {
        let roles = (0..width).map(|x| exposed_role(level, Pos::new(x, y)));
        sprites.extend(roles.map(|role| role.map_or(BURIED_ROCK, |role| role as u8 + 1)));
    }
    sprites
}

/// The red, green and blue of each sprite's background and then its foreground. So sprite `n` has colours `2n` and `2n + 1`.
fn palette() -> Vec<u8> {
    let colors = SPRITES.iter().flat_map(|sprite| [sprite.background, sprite.foreground]);
    colors.flat_map(|color| color.to_be_bytes().into_iter().skip(1)).collect()
}

/// One row of pixels across a row of sprites, as indices in the palette.
fn scanline(sprites: &[u8], cell_width: i32, pixel_row: i32) -> Vec<u8> {
    let dot_size = cell_width / PATTERN.width;
    if dot_size == 0 {
        // The cells are too small for a pattern.
        return sprites.iter().flat_map(|sprite| std::iter::repeat_n(2 * sprite, cell_width as usize)).collect();
    }
    let mut pixels = Vec::with_capacity(sprites.len() * cell_width as usize);
    for &sprite in sprites {
        let dots = SPRITES[usize::from(sprite)].dots[(pixel_row / dot_size) as usize];
        for from_right in (0..cell_width).rev() {
            let is_dot = (dots >> (from_right / dot_size)) & 1;
            pixels.push(2 * sprite + is_dot);
        }
    }
    pixels
}
