//! Frames: a program draws each one whole. A display is given only the changed cells, unless it
//! [compares frames itself](DisplayHooks::wants_every_cell), as the terminal does.

use std::time::Duration;
use std::{fmt, io};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{self, Modifier, Style};
use ratatui::widgets::Widget;

use super::text::printable_char;
use super::{Color, DisplayHooks, Emphasis, Glyph, Input, LARGEST_SCREEN, Response, Screen, printable};
use crate::grid::{Grid, Pos, Size};

/// Draws frames on any display, with ratatui's widgets where they help.
pub struct Interface {
    display: Box<dyn DisplayHooks>,
    frame: Frame,
    /// What the display shows. `None` if that is not known, or if the display keeps track itself.
    shown: Option<Grid<Glyph>>,
}

/// One picture in the making. Drawing outside it does nothing.
#[derive(Debug)]
pub struct Frame {
    buffer: Buffer,
    player: Option<Pos>,
}

impl Interface {
    /// An interface on this display.
    #[must_use]
    pub fn new(display: Box<dyn DisplayHooks>) -> Self {
        Self { display, frame: Frame { buffer: Buffer::default(), player: None }, shown: None }
    }

    /// Shows a screen and passes it each input, until it closes or the input ends.
    ///
    /// # Errors
    /// If the display fails, as for [`draw`](Self::draw) and [`input`](Self::input).
    pub fn run(&mut self, screen: &mut (impl Screen + ?Sized)) -> io::Result<()> {
        self.show(screen)?;
        loop {
            let input = self.input(screen.timeout())?;
            match screen.handle(input) {
                Response::Repaint => self.show(screen)?,
                Response::Unchanged => {}
                Response::Close => return Ok(()),
            }
            if input == Input::End {
                return Ok(());
            }
        }
    }

    fn show(&mut self, screen: &mut (impl Screen + ?Sized)) -> io::Result<()> {
        for line in screen.take_announcements() {
            self.message(&line);
        }
        self.draw(|frame| screen.paint(frame))
    }

    /// Has `paint` fill a blank frame, and shows it.
    ///
    /// # Errors
    /// If the display cannot show it.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> io::Result<()> {
        let size = self.display.size().rect().intersection(LARGEST_SCREEN.rect()).size();
        self.frame.buffer.resize(Rect::new(0, 0, size.width as u16, size.height as u16));
        self.frame.buffer.reset();
        self.frame.player = None;
        paint(&mut self.frame);

        if self.display.wants_every_cell() {
            self.send_every_cell();
        } else {
            self.send_changed_cells();
        }
        if let Some(at) = self.frame.player
            && size.contains(at)
        {
            self.display.highlight_player(at);
        }
        self.display.present()
    }

    fn send_every_cell(&mut self) {
        let width = self.frame.size().width.max(1) as usize;
        for (y, row) in (0..).zip(self.frame.buffer.content.chunks(width)) {
            for (x, cell) in (0..).zip(row) {
                self.display.display_cell(Pos::new(x, y), cell.into());
            }
        }
    }

    fn send_changed_cells(&mut self) {
        let size = self.frame.size();
        let cells = &self.frame.buffer.content;
        match &mut self.shown {
            Some(shown) if shown.size() == size => {
                for (index, (shown, cell)) in shown.values_mut().iter_mut().zip(cells).enumerate() {
                    let glyph = Glyph::from(cell);
                    if *shown != glyph {
                        *shown = glyph;
                        self.display.display_cell(size.pos(index), glyph);
                    }
                }
            }
            _ => {
                self.shown = Grid::from_vec(size, cells.iter().map(Glyph::from).collect());
                self.send_every_cell();
            }
        }
    }

    /// Tells the display of a new line in the message log.
    pub fn message(&mut self, text: &str) {
        self.display.display_message(&printable(text));
    }

    /// Waits for input, for ever or until `timeout` has passed.
    ///
    /// # Errors
    /// If the display cannot read it. The end of input is no error, but [`Input::End`].
    pub fn input(&mut self, timeout: Option<Duration>) -> io::Result<Input> {
        let input = self.display.get_key(timeout)?;
        if input == Input::Resize {
            self.shown = None;
        }
        Ok(input)
    }
}

impl fmt::Debug for Interface {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Interface").field("frame", &self.frame).finish_non_exhaustive()
    }
}

impl Frame {
    /// The width and height.
    #[must_use]
    pub fn size(&self) -> Size {
        Size::new(self.buffer.area.width.into(), self.buffer.area.height.into())
    }

    /// The whole frame, for ratatui's layouts.
    #[must_use]
    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Draws one cell.
    pub fn put(&mut self, at: Pos, glyph: Glyph) {
        if let Some(index) = self.size().index(at) {
            let cell = self.buffer.content[index].set_char(glyph.symbol);
            cell.fg = glyph.foreground.into();
            cell.bg = glyph.background.into();
            cell.modifier = glyph.emphasis.into();
        }
    }

    /// Writes one line of text, starting at `at`.
    pub fn print(&mut self, at: Pos, text: &str, color: Color) {
        if self.size().contains(at) {
            self.buffer.set_string(at.x as u16, at.y as u16, printable(text), Style::new().fg(color.into()));
        }
    }

    /// Draws a ratatui widget.
    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.buffer.area), &mut self.buffer);
    }

    /// Says where the player is, for displays that point at them.
    pub fn highlight_player(&mut self, at: Pos) {
        self.player = Some(at);
    }
}

impl From<&Cell> for Glyph {
    #[inline]
    fn from(cell: &Cell) -> Self {
        let has = |modifier| cell.modifier.contains(modifier);
        Self {
            symbol: cell.symbol().chars().next().map_or(' ', printable_char),
            foreground: cell.fg.into(),
            background: cell.bg.into(),
            emphasis: Emphasis {
                bold: has(Modifier::BOLD),
                dim: has(Modifier::DIM),
                underline: has(Modifier::UNDERLINED),
                reverse: has(Modifier::REVERSED),
            },
        }
    }
}

impl From<Emphasis> for Modifier {
    fn from(emphasis: Emphasis) -> Self {
        let mut modifier = Self::empty();
        modifier.set(Self::BOLD, emphasis.bold);
        modifier.set(Self::DIM, emphasis.dim);
        modifier.set(Self::UNDERLINED, emphasis.underline);
        modifier.set(Self::REVERSED, emphasis.reverse);
        modifier
    }
}

impl From<Color> for style::Color {
    fn from(color: Color) -> Self {
        match color {
            Color::Default => Self::Reset,
            Color::Indexed(index) => Self::Indexed(index),
            Color::Rgb(red, green, blue) => Self::Rgb(red, green, blue),
        }
    }
}

impl From<style::Color> for Color {
    fn from(color: style::Color) -> Self {
        use style::Color::*;
        Self::Indexed(match color {
            Reset => return Self::Default,
            Rgb(red, green, blue) => return Self::Rgb(red, green, blue),
            Indexed(index) => index,
            Black => 0,
            Red => 1,
            Green => 2,
            Yellow => 3,
            Blue => 4,
            Magenta => 5,
            Cyan => 6,
            Gray => 7,
            DarkGray => 8,
            LightRed => 9,
            LightGreen => 10,
            LightYellow => 11,
            LightBlue => 12,
            LightMagenta => 13,
            LightCyan => 14,
            White => 15,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::rc::Rc;

    use super::*;

    /// Writes down the symbols that it is sent, with a `|` after each frame.
    struct Recorder {
        wants_every_cell: bool,
        sent: Rc<RefCell<String>>,
    }

    impl DisplayHooks for Recorder {
        fn size(&mut self) -> Size {
            Size::new(3, 1)
        }

        fn wants_every_cell(&self) -> bool {
            self.wants_every_cell
        }

        fn display_cell(&mut self, _at: Pos, glyph: Glyph) {
            self.sent.borrow_mut().push(glyph.symbol);
        }

        fn present(&mut self) -> io::Result<()> {
            self.sent.borrow_mut().push('|');
            Ok(())
        }

        fn get_key(&mut self, _timeout: Option<Duration>) -> io::Result<Input> {
            Ok(Input::Resize)
        }
    }

    #[test]
    fn a_display_gets_only_the_changes_unless_it_wants_more_or_is_resized() {
        for (wants_every_cell, expected) in [(false, "ab |x||ax |"), (true, "ab |ax |ax |ax |")] {
            let sent = Rc::default();
            let mut interface = Interface::new(Box::new(Recorder { wants_every_cell, sent: Rc::clone(&sent) }));
            for text in ["ab", "ax", "ax"] {
                interface.draw(|frame| frame.print(Pos::ZERO, text, Color::Default)).unwrap();
            }
            interface.input(None).unwrap();
            interface.draw(|frame| frame.print(Pos::ZERO, "ax", Color::Default)).unwrap();
            assert_eq!(*sent.borrow(), expected);
        }
    }
}
