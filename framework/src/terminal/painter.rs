//! From a frame to few bytes.
//!
//! This is the one place where a frame for the terminal is compared with the last. That comes after its colours have
//! been fitted, so a change that the terminal cannot show costs no bytes.

use unicode_width::UnicodeWidthChar;

use super::ColorDepth;
use super::codes::{Codes, Pen};
use crate::display::{Glyph, printable_char};
use crate::grid::{Direction, Grid, Pos, Size};

/// Keeps a copy of the screen, and writes the escape codes that bring the real one up to date.
pub struct Painter {
    colors: ColorDepth,
    cells: Grid<Glyph>,
    changed: Vec<Pos>,
    /// Where to leave the cursor after this frame.
    parked_cursor: Option<Pos>,
    codes: Codes,
}

impl Painter {
    pub fn new(size: Size, colors: ColorDepth) -> Self {
        const RESET_AND_WIPE: &str = "\x1b[m\x1b[2J";
        let codes = Codes { text: RESET_AND_WIPE.into(), ..Codes::default() };
        Self { colors, cells: Grid::new(size, Glyph::BLANK), changed: Vec::new(), parked_cursor: None, codes }
    }

    /// Begins the next frame by wiping the screen.
    pub fn clear(&mut self, size: Size) {
        *self = Self::new(size, self.colors);
    }

    pub fn size(&self) -> Size {
        self.cells.size()
    }

    #[inline]
    pub fn put(&mut self, at: Pos, glyph: Glyph) {
        // Most cells of a frame are on the screen just as they are, and need no fitting.
        if self.cells.get(at).is_some_and(|shown| *shown != glyph) {
            self.fit_and_put(at, glyph);
        }
    }

    #[inline(never)]
    fn fit_and_put(&mut self, at: Pos, glyph: Glyph) {
        let before = self.cells[at];
        let glyph = self.as_shown(at, glyph);
        if glyph != before {
            self.cells[at] = glyph;
            self.changed.push(at);
            if is_wide(before) {
                // The cell that it covered shows again.
                self.changed.push(at + Direction::East);
            }
        }
    }

    /// What the terminal can show of a glyph at `at`. Glyphs that would look the same come out equal, and one that
    /// has been through here comes out as it is.
    fn as_shown(&self, at: Pos, glyph: Glyph) -> Glyph {
        let glyph = self.colors.fit(glyph);
        if shows_no_ink(glyph) {
            return Glyph::BLANK.on(glyph.background);
        }
        let symbol = match glyph.symbol.width() {
            Some(1) => printable_char(glyph.symbol),
            Some(2) if self.size().contains(at + Direction::East) => glyph.symbol,
            _ => char::REPLACEMENT_CHARACTER,
        };
        Glyph { symbol, ..glyph }
    }

    /// Leaves the hidden cursor here after this frame: screen readers and magnifiers follow it.
    pub fn park_cursor(&mut self, at: Pos) {
        self.parked_cursor = self.size().contains(at).then_some(at);
    }

    /// The codes for all that has changed since the last frame.
    pub fn frame(&mut self) -> String {
        let is_covered = |at: Pos| self.cells.get(at + Direction::West).is_some_and(|&left| is_wide(left));
        self.changed.retain(|&at| !is_covered(at));
        self.changed.sort();
        self.changed.dedup();
        // A change of colour costs about three moves of the cursor, so going colour by colour is often shorter.
        let by_row = self.paint_changed();
        self.changed.sort_by_key(|&at| {
            let pen = Pen::from(self.cells[at]);
            let needs_new_pen = pen != self.codes.pen;
            (needs_new_pen, pen)
        });
        let by_pen = self.paint_changed();
        self.codes = if by_pen.text.len() < by_row.text.len() { by_pen } else { by_row };
        self.changed.clear();
        if let Some(at) = self.parked_cursor.take() {
            self.codes.move_to(at);
        }
        std::mem::take(&mut self.codes.text)
    }

    /// The codes that paint the changed cells in their present order.
    fn paint_changed(&self) -> Codes {
        let mut codes = self.codes.clone();
        for &at in &self.changed {
            let glyph = self.cells[at];
            self.write_across_gap(&mut codes, at);
            codes.move_to(at);
            codes.set_pen(pen_for(glyph, codes.pen));
            codes.text.push(glyph.symbol);
            let next = at + Direction::East;
            codes.cursor = if is_wide(glyph) || !self.size().contains(next) { None } else { Some(next) };
        }
        codes
    }

    /// Crosses a small gap, such as that between words, by writing it again: that is shorter than a move.
    fn write_across_gap(&self, codes: &mut Codes, to: Pos) {
        let Some(from) = codes.cursor else { return };
        if from.y != to.y || !(1..4).contains(&(to.x - from.x)) {
            return;
        }
        let gap = (from.x..to.x).map(|x| self.cells[Pos::new(x, to.y)]);
        if gap.clone().all(|glyph| glyph.symbol.is_ascii() && pen_for(glyph, codes.pen) == codes.pen) {
            codes.text.extend(gap.map(|glyph| glyph.symbol));
            codes.cursor = Some(to);
        }
    }
}

/// The pen to write a glyph with. A blank needs only its background, so it keeps the `current` foreground.
fn pen_for(glyph: Glyph, current: Pen) -> Pen {
    let foreground = if shows_no_ink(glyph) { current.foreground } else { glyph.foreground };
    Pen { foreground, ..glyph.into() }
}

fn is_wide(glyph: Glyph) -> bool {
    glyph.symbol.width() == Some(2)
}

fn shows_no_ink(glyph: Glyph) -> bool {
    glyph.symbol == ' ' && !glyph.emphasis.underline && !glyph.emphasis.reverse
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU16;

    use super::*;
    use crate::Rng;
    use crate::display::{Color, Emphasis};

    const SIZE: Size = Size::new(12, 5);

    fn emulator() -> vt100::Parser {
        let side = |cells| NonZeroU16::new(cells as u16).unwrap();
        vt100::Parser::new(side(SIZE.height), side(SIZE.width), 0)
    }

    fn shown(terminal: &vt100::Parser, at: Pos) -> Glyph {
        let cell = terminal.screen().cell(at.y as u16, at.x as u16).unwrap();
        let color = |color| match color {
            vt100::Color::Default => Color::Default,
            vt100::Color::Idx(index) => Color::Indexed(index),
            vt100::Color::Rgb(red, green, blue) => Color::Rgb(red, green, blue),
        };
        let emphasis =
            Emphasis { bold: cell.bold(), dim: cell.dim(), underline: cell.underline(), reverse: cell.inverse() };
        let symbol = cell.contents().chars().next().unwrap_or(' ');
        Glyph { symbol, foreground: color(cell.fgcolor()), background: color(cell.bgcolor()), emphasis }
    }

    #[test]
    fn an_emulator_shows_what_was_put() {
        let visible = |glyph: Glyph| if shows_no_ink(glyph) { Glyph::BLANK.on(glyph.background) } else { glyph };
        let colors = [Color::Default, Color::Indexed(3), Color::Indexed(9), Color::Indexed(99), Color::Rgb(1, 2, 3)];
        let mut painter = Painter::new(SIZE, ColorDepth::True);
        let mut terminal = emulator();
        let mut rng = Rng::new(1, "painter", 0);
        let mut wanted = Grid::new(SIZE, Glyph::BLANK);
        let mut pick = |count: usize| rng.below(count as u32) as usize;
        for _ in 0..500 {
            for _ in 0..pick(40) {
                let plain = Glyph::new([' ', '#', '·'][pick(3)], colors[pick(5)]).on(colors[pick(5)]);
                let at = SIZE.pos(pick(SIZE.area()));
                wanted[at] = [plain, plain, plain.bold(), plain.dim(), plain.reverse()][pick(5)];
                painter.put(at, wanted[at]);
            }
            painter.park_cursor(SIZE.pos(pick(SIZE.area())));
            terminal.process(painter.frame().as_bytes());
            assert_eq!(Grid::from_fn(SIZE, |at| visible(shown(&terminal, at))), wanted.map(|&glyph| visible(glyph)));
        }
    }

    #[test]
    fn odd_characters_keep_to_their_cells() {
        let mut painter = Painter::new(SIZE, ColorDepth::True);
        let mut terminal = emulator();
        for (line, expected) in [("abcd", "abcd"), ("龍 cx", "龍cx"), ("a cy", "a cy")] {
            (0..)
                .zip(line.chars())
                .for_each(|(x, symbol)| painter.put(Pos::new(x, 0), Glyph::new(symbol, Color::Default)));
            terminal.process(painter.frame().as_bytes());
            assert_eq!(terminal.screen().contents(), expected);
        }
        painter.put(Pos::new(0, 1), Glyph::new('\x1b', Color::Default));
        painter.put(Pos::new(1, 1), Glyph::new('\u{301}', Color::Default));
        assert!(painter.frame().ends_with("��"));
    }

    #[test]
    fn changes_that_do_not_show_cost_nothing() {
        let mut painter = Painter::new(SIZE, ColorDepth::Basic);
        painter.put(Pos::ZERO, Glyph::new('#', Color::Rgb(250, 0, 0)));
        assert_eq!(painter.frame(), "\x1b[m\x1b[2J\x1b[1;1H\x1b[91m#");
        painter.put(Pos::ZERO, Glyph::new('#', Color::Rgb(240, 0, 0)));
        painter.put(Pos::new(1, 1), Glyph::new(' ', Color::Indexed(2)));
        assert_eq!(painter.frame(), "");
    }
}
