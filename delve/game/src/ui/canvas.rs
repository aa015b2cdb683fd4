//! A frame with the player's preferences: what every screen paints on.

use delve_framework::display::Frame;
use delve_framework::grid::{self, Pos, Size};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding};

use super::text::wrap;
use super::{Keymap, Preferences, Theme};
use crate::journal::Ink;

const SMALLEST: Size = Size::new(50, 16);

/// A frame in the making.
pub struct Canvas<'a> {
    pub frame: &'a mut Frame,
    pub theme: Theme,
    pub keys: &'a Keymap,
}

impl<'a> Canvas<'a> {
    /// Gives the frame its background. A window that is too small says so, and has no canvas.
    pub fn open(frame: &'a mut Frame, preferences: &'a Preferences) -> Option<Self> {
        let size = frame.size();
        let area = frame.area();
        let theme = preferences.theme;
        let mut canvas = Self { frame, theme, keys: &preferences.keys };
        canvas.paper(area);
        if size.width < SMALLEST.width || size.height < SMALLEST.height {
            let notice = format!("The window is too small: it is {size}, and Delve needs {SMALLEST}.");
            canvas.rows(area, &wrap([theme.span(Ink::Warning, notice)], area.width));
            return None;
        }
        Some(canvas)
    }

    fn paper(&mut self, area: Rect) {
        self.frame.render(Block::new().style(Style::new().bg(self.theme.paper().into())), area);
    }

    /// Writes as many rows as fit, from the top of `area`.
    pub fn rows(&mut self, area: Rect, rows: &[Line]) {
        for (place, row) in area.rows().zip(rows) {
            self.frame.render(row, place);
        }
    }

    /// Draws a box in the middle of `over`, large enough for these rows if it can be. Returns the room inside it.
    pub fn panel(&mut self, over: Rect, width: usize, height: usize, title: &str, footer: &[Span]) -> Rect {
        let title = padded(&[Span::styled(title, self.heading())]);
        let footer = padded(footer);
        // The border takes a cell all round, and the padding one more on each side.
        let width = width.max(title.width()).max(footer.width()) + 4;
        let width = width.min(over.width.into()) as u16;
        let height = (height + 2).min(over.height.into()) as u16;
        let area = Rect::new(over.x + (over.width - width) / 2, over.y + (over.height - height) / 2, width, height);
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.style(Ink::Faint))
            .title(title)
            .title_bottom(footer.centered())
            .padding(Padding::horizontal(1));
        let inside = block.inner(area);
        self.frame.render(Clear, area);
        self.paper(area);
        self.frame.render(block, area);
        inside
    }

    pub fn heading(&self) -> Style {
        self.theme.style(Ink::Accent).bold().not_dim()
    }
}

/// The spans with a space at each end.
fn padded<'a>(spans: &[Span<'a>]) -> Line<'a> {
    let mut line = Line::raw(" ");
    line.extend(spans.iter().cloned());
    line.push_span(" ");
    line
}

/// The same cells, as the framework counts them.
pub(super) fn cells_of(area: Rect) -> grid::Rect {
    grid::Rect::new(Pos::new(area.x.into(), area.y.into()), Size::new(area.width.into(), area.height.into()))
}
