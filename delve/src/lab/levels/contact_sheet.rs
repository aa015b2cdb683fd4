//! Levels as one PNG picture.

use std::io::{Cursor, Write};

use anyhow::{Result, ensure};
use delve_framework::generate::Layout;
use delve_framework::grid::Size;
use delve_lab::levels::LevelPicture;

use super::sprites::{BURIED_ROCK, cell_width, has_our_colors, palette, scanline, sprite_row};

/// As many cells as the largest level has.
const MOST_CELLS: usize = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).area();
/// The cells left empty between levels.
const GUTTER: Size = Size::new(4, 2);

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
        picture.is_ok_and(|picture| picture.info().palette.as_deref().is_some_and(has_our_colors))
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
