//! The making of a level as an animated PNG picture.

use std::io::Write;

use anyhow::Result;
use delve_framework::generate::Recording;
use delve_framework::grid::{Grid, Pos, Rect, Size};
use delve_lab::levels::LevelPicture;

use super::font;
use super::sprites::{cell_width, palette, scanline, sprite_row};

/// Steps are merged into as many frames as have this many pixels, within the bounds below.
const MOST_PIXELS: usize = 1 << 28;
const FEWEST_FRAMES: usize = 8;
const MOST_FRAMES: usize = 150;

/// The steps share this many milliseconds, but none lasts longer than the next figure.
const PLAYING_TIME: usize = 7500;
const LONGEST_STEP: usize = 300;
const PAUSE_ON_RESULT: u16 = 2500;

/// The pixels under the level that hold the label, where the label starts in them, and the side of its dots.
const CAPTION_HEIGHT: i32 = 27;
const CAPTION_MARGIN: Pos = Pos::new(10, 6);
const CAPTION_DOT: i32 = 3;
/// In the palette: the colours of buried rock and of floor, and one that no sprite uses.
const PAPER: u8 = 0;
const INK: u8 = 4;
const TRANSPARENT: u8 = 1;

/// Writes the steps as a picture that plays in a loop. A viewer that does not play it shows the last step.
pub fn write_animation(out: &mut dyn Write, steps: &mut Recording) -> Result<()> {
    let canvas = Canvas::for_steps(steps);
    steps.merge_to((MOST_PIXELS / canvas.pixels.area()).clamp(FEWEST_FRAMES, MOST_FRAMES));
    let last = steps.step_count();
    let delay = (PLAYING_TIME / last.max(1)).min(LONGEST_STEP) as u16;

    let mut encoder = png::Encoder::new(out, canvas.pixels.width as u32, canvas.pixels.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_compression(png::Compression::Balanced);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_palette(palette());
    encoder.set_trns(vec![u8::MAX, 0]);
    encoder.set_animated(last as u32 + 1, 0)?;
    encoder.set_sep_def_img(true)?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.draw(steps).values())?;

    writer.set_blend_op(png::BlendOp::Over)?;
    let mut shown = Grid::new(canvas.pixels, TRANSPARENT);
    for position in 0..=last {
        steps.seek(position);
        let frame = canvas.draw(steps);
        let bounds = bounds_of_change(&shown, &frame);
        let patch: Vec<_> =
            bounds.cells().map(|pos| if frame[pos] == shown[pos] { TRANSPARENT } else { frame[pos] }).collect();
        writer.reset_frame_position()?;
        writer.set_frame_dimension(bounds.size().width as u32, bounds.size().height as u32)?;
        writer.set_frame_position(bounds.min.x as u32, bounds.min.y as u32)?;
        writer.set_frame_delay(if position == last { PAUSE_ON_RESULT } else { delay }, 1000)?;
        writer.write_image_data(&patch)?;
        shown = frame;
    }
    Ok(writer.finish()?)
}

/// The sizes that every frame has.
struct Canvas {
    cells: Size,
    cell_width: i32,
    pixels: Size,
}

impl Canvas {
    /// One that holds the level after each step. The size at the start is only the one that was asked for.
    fn for_steps(steps: &mut Recording) -> Self {
        let mut cells = Size::new(1, 1);
        for position in 1..=steps.step_count().max(1) {
            steps.seek(position);
            let size = steps.level().size();
            cells = Size::new(cells.width.max(size.width), cells.height.max(size.height));
        }
        let cell_width = cell_width(cells.width);
        let pixels = Size::new(cells.width * cell_width, cells.height * 2 * cell_width + CAPTION_HEIGHT);
        Self { cells, cell_width, pixels }
    }

    /// The level and the label of the current step, as indices in the palette.
    fn draw(&self, steps: &Recording) -> Grid<u8> {
        let mut frame = Grid::new(self.pixels, PAPER);
        let picture = [LevelPicture::unfinished(steps.level())];
        let mut lines = frame.values_mut().chunks_mut(self.pixels.width as usize);
        for y in 0..self.cells.height {
            let sprites = sprite_row(&picture, self.cells.width, y);
            for (pixel_row, line) in (0..2 * self.cell_width).zip(&mut lines) {
                line.copy_from_slice(&scanline(&sprites, self.cell_width, pixel_row));
            }
        }
        let corner = CAPTION_MARGIN + Pos::new(0, self.pixels.height - CAPTION_HEIGHT);
        for dot in font::dots(steps.label()) {
            let square = Rect::new(corner + dot * CAPTION_DOT, Size::new(CAPTION_DOT, CAPTION_DOT));
            for pos in square.intersection(self.pixels.rect()).cells() {
                frame[pos] = INK;
            }
        }
        frame
    }
}

/// The smallest box round the pixels that differ. A frame cannot be empty, so it has at least one.
fn bounds_of_change(old: &Grid<u8>, new: &Grid<u8>) -> Rect {
    let mut bounds: Option<Rect> = None;
    for (y, (old_row, new_row)) in (0..).zip(old.rows().zip(new.rows())) {
        let differs = |&x: &usize| old_row[x] != new_row[x];
        let Some(left) = (0..old_row.len()).find(differs) else { continue };
        let right = (0..old_row.len()).rfind(differs).unwrap_or(left);
        let row = Rect { min: Pos::new(left as i32, y), max: Pos::new(right as i32, y) };
        let Rect { min, max } = bounds.unwrap_or(row);
        bounds = Some(Rect { min: Pos::new(min.x.min(row.min.x), min.y), max: Pos::new(max.x.max(row.max.x), y) });
    }
    bounds.unwrap_or(Rect::around(Pos::ZERO, 0))
}
