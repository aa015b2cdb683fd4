//! Levels as one PNG picture.

use std::io::{Cursor, Write};

use anyhow::{Result, ensure};
use delve_framework::generate::{Layout, Mark};
use delve_framework::grid::{Pos, Size};
use delve_lab::levels::{LevelPicture, Shown};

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
const FIRST_TERRAIN: u8 = 8;
const FIRST_MARK: u8 = 12;
const KNOWN_MARKS: [&str; 5] = [Mark::KEY, Mark::LOCK, Mark::MONSTER, Mark::TREASURE, Mark::TRAP];

/// Buried rock, then each role in the order of [`Role::ALL`], then terrain, then the [`KNOWN_MARKS`] and any other.
const SPRITES: [Sprite; 18] = [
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
    // Terrain that cannot be walked, opaque and then clear; then the same for terrain that can.
    Sprite { background: 0x6b4a3a, foreground: 0x3d281e, dots: HATCHING },
    Sprite { background: 0x1f5f6b, foreground: 0x58a9b5, dots: HATCHING },
    Sprite { background: 0x8a9463, foreground: 0x59613a, dots: SPECKS },
    Sprite { background: 0xc2a878, foreground: 0x8c7446, dots: SPECKS },
    Sprite {
        background: 0xffe14d,
        foreground: 0x2b2200,
        dots: [0, 0b01110, 0b01010, 0b01110, 0b00100, 0b00100, 0b00110, 0b00100, 0b00110, 0],
    },
    Sprite {
        background: 0x2b2200,
        foreground: 0xffe14d,
        dots: [0, 0, 0b01110, 0b01010, 0b01010, 0b11111, 0b11011, 0b11111, 0, 0],
    },
    Sprite { background: 0x7a1020, foreground: 0xffffff, dots: [0, 0, 0, 0b01010, 0, 0, 0b01110, 0b01010, 0, 0] },
    Sprite {
        background: 0x1fb58f,
        foreground: 0xffffff,
        dots: [0, 0, 0, 0b00100, 0b01110, 0b11111, 0b01110, 0b00100, 0, 0],
    },
    Sprite { background: 0xf08fb4, foreground: 0x5a0f2c, dots: [0, 0, 0, 0b00100, 0b01010, 0b10001, 0, 0, 0, 0] },
    Sprite { background: 0xffffff, foreground: 0x15161d, dots: [0, 0, 0, 0b01010, 0b00100, 0b01010, 0, 0, 0, 0] },
];

const HATCHING: [u8; 10] = [0b00001, 0b00010, 0b00100, 0b01000, 0b10000, 0b00001, 0b00010, 0b00100, 0b01000, 0b10000];
const SPECKS: [u8; 10] = [0, 0b01000, 0, 0, 0b00010, 0, 0, 0b01000, 0, 0];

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

    /// Whether a file that starts with these bytes is a sheet. The colours of the roles tell it from any other picture.
    #[must_use]
    pub fn recognises(start: &[u8]) -> bool {
        let picture = png::Decoder::new(Cursor::new(start)).read_info();
        let roles = &palette()[..6 * usize::from(FIRST_TERRAIN)];
        picture.is_ok_and(|picture| picture.info().palette.as_deref().is_some_and(|colors| colors.starts_with(roles)))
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
        let cell_width = cell_width(cells.width);
        let cell_height = 2 * cell_width;

        let mut encoder =
            png::Encoder::new(out, (cells.width * cell_width) as u32, (cells.height * cell_height) as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_filter(png::Filter::Up);
        encoder.set_compression(if cell_width > 1 { png::Compression::Balanced } else { png::Compression::Fast });
        encoder.set_palette(palette());
        let mut writer = encoder.write_header()?;
        let mut pixels = writer.stream_writer()?;
        let pictures: Vec<_> = self.levels.iter().map(LevelPicture::new).collect();
        let rows_of_levels: Vec<_> = pictures.chunks(columns as usize).collect();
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

/// The width in pixels of each of so many cells in a row.
pub(super) fn cell_width(cells: i32) -> i32 {
    CELL_WIDTHS.into_iter().find(|width| width * cells <= GOOD_WIDTH).unwrap_or(1)
}

/// Row `y` of levels that stand side by side, each `width` cells wide, as indices in [`SPRITES`].
pub(super) fn sprite_row(levels: &[LevelPicture], width: i32, y: i32) -> Vec<u8> {
    let mut sprites = Vec::new();
    for level in levels {
        sprites.extend((0..width).map(|x| sprite(level.at(Pos::new(x, y)))));
    }
    sprites
}

fn sprite(shown: Shown) -> u8 {
    match shown {
        Shown::Nothing => BURIED_ROCK,
        Shown::Role(role) => role as u8 + 1,
        Shown::Terrain(terrain) => FIRST_TERRAIN + 2 * u8::from(terrain.walkable) + u8::from(terrain.transparent),
        Shown::Mark(mark) => {
            FIRST_MARK + KNOWN_MARKS.iter().position(|&kind| kind == mark.kind).unwrap_or(KNOWN_MARKS.len()) as u8
        }
    }
}

/// The red, green and blue of each sprite's background and then its foreground. So sprite `n` has colours `2n` and `2n + 1`.
pub(super) fn palette() -> Vec<u8> {
    let colors = SPRITES.iter().flat_map(|sprite| [sprite.background, sprite.foreground]);
    colors.flat_map(|color| color.to_be_bytes().into_iter().skip(1)).collect()
}

/// One row of pixels across a row of sprites, as indices in the palette.
pub(super) fn scanline(sprites: &[u8], cell_width: i32, pixel_row: i32) -> Vec<u8> {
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
