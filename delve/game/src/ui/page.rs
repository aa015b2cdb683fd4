//! A box of text to read, over another screen.

use delve_framework::display::{Input, Response};
use delve_framework::grid::Direction;
use ratatui::text::Line;

use super::canvas::Canvas;
use super::text::widest;

const WIDEST: u16 = 96;

/// Text that scrolls if it does not fit.
pub struct Page {
    title: &'static str,
    /// Lays the text out for a width.
    rows: Box<dyn Fn(u16) -> Vec<Line<'static>>>,
    /// The first row that is shown. Painting brings it within bounds.
    top: usize,
    /// How many rows were last shown.
    height: u16,
}

impl Page {
    pub fn new(title: &'static str, rows: impl Fn(u16) -> Vec<Line<'static>> + 'static) -> Self {
        Self { title, rows: Box::new(rows), top: 0, height: 1 }
    }

    pub fn scrolled_to_end(self) -> Self {
        Self { top: usize::MAX, ..self }
    }

    /// For a display that reads lines out.
    pub fn in_words(&self) -> Vec<Line<'static>> {
        (self.rows)(WIDEST)
    }

    /// A click, or any key that does not scroll, closes it.
    pub fn handle(&mut self, input: Input) -> Response {
        match scrolling(input, self.height) {
            Some(rows) => self.top = self.top.saturating_add_signed(rows),
            None if matches!(input, Input::Key(_) | Input::Click(..)) => return Response::Close,
            None => {}
        }
        Response::Repaint
    }

    pub fn paint(&mut self, canvas: &mut Canvas) {
        let screen = canvas.frame.area();
        let rows = (self.rows)(WIDEST.min(screen.width - 4));
        let hidden = rows.len().saturating_sub(usize::from(screen.height - 2));
        let footer = match hidden {
            0 => canvas.theme.hints(&[("Esc", "close")]),
            _ => canvas.theme.hints(&[("↑↓", "scroll for more"), ("Esc", "close")]),
        };
        let inside = canvas.panel(screen, widest(&rows), rows.len(), self.title, &footer);
        self.top = self.top.min(hidden);
        self.height = inside.height;
        canvas.rows(inside, &rows[self.top..]);
    }
}

/// How far an input scrolls or moves a selection, with this many rows to a page.
pub fn scrolling(input: Input, page: u16) -> Option<isize> {
    let direction = match input {
        Input::Scroll(steps) => return Some(steps as isize),
        Input::Key(key) => key.direction()?,
        _ => return None,
    };
    match direction {
        Direction::North => Some(-1),
        Direction::South => Some(1),
        // The diagonals are also Page Up, Page Down, Home and End.
        Direction::NorthEast => Some(-(page as isize)),
        Direction::SouthEast => Some(page as isize),
        Direction::NorthWest => Some(isize::MIN),
        Direction::SouthWest => Some(isize::MAX),
        Direction::East | Direction::West => Some(0),
    }
}
