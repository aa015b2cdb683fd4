//! The main screen, for play and for replays.
//!
//! ```text
//! the map                                | a side panel, in a wide window
//! messages, more of them in a tall one   |
//! monsters in view, or what to press     |
//! the status line
//! ```

mod map;
mod panel;
mod status;
#[cfg(test)]
mod tests;
mod traces;

use delve_framework::grid::Pos;
use delve_framework::light::LightMap;
use delve_framework::world::Viewport;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

pub use traces::Traces;

use super::canvas::{Canvas, cells_of};
use super::text::wrap;
use super::{Command, log};
use crate::journal::{Ink, Journal};
use crate::rules::Knowledge;

/// A map of the default size has this much room before the panel or the log get any more.
const USUAL_MAP_WIDTH: u16 = 80;
const USUAL_MAP_HEIGHT: u16 = 20;
const FEWEST_LOG_ROWS: u16 = 2;
const MOST_LOG_ROWS: u16 = 10;

/// All that the screen shows of one moment of a run.
pub struct RunView<'a> {
    pub known: Knowledge<'a>,
    pub journal: &'a Journal,
    pub traces: &'a Traces,
    pub light: &'a LightMap,
    /// Why the run is not being saved.
    pub problem: Option<&'a str>,
}

/// What a question or a cursor adds to the view.
#[derive(Default)]
pub struct Overlay {
    /// In place of the messages.
    pub text: Vec<Span<'static>>,
    /// In place of the usual hints.
    pub hints: Vec<Span<'static>>,
    pub cursor: Option<Pos>,
    /// The cells that a missile would cross.
    pub flight: Vec<Pos>,
}

impl RunView<'_> {
    /// Returns where the map is.
    pub fn paint(&self, canvas: &mut Canvas, overlay: &Overlay) -> Viewport {
        // The parts are taken off the bottom and the side of the area, and the map gets what is left.
        let mut area = canvas.frame.area();
        let status = status::line(canvas, self, area.width);
        take_bottom(canvas, &mut area, &[status]);
        if let Some(problem) = self.problem {
            let style = canvas.theme.style(Ink::Danger).reversed();
            let mut rows = wrap([Span::styled(problem, style)], area.width);
            rows.truncate(3);
            take_bottom(canvas, &mut area, &rows);
        }
        let has_panel = area.width >= USUAL_MAP_WIDTH + panel::WIDTH;
        if has_panel {
            area.width -= panel::WIDTH;
            panel::paint(canvas, self.known, Rect { x: area.width, width: panel::WIDTH, ..area });
        }
        let context = match &overlay.hints[..] {
            [] if !has_panel && !self.known.monsters().is_empty() => status::monsters(canvas, self.known),
            [] => status::hints(canvas, self.known),
            hints => hints.to_vec(),
        };
        let context = wrap(context, area.width);
        take_bottom(canvas, &mut area, &context);
        self.paint_log(canvas, &mut area, overlay);

        let focus = overlay.cursor.unwrap_or(self.known.pos());
        let viewport = Viewport::following(focus, self.known.map().size(), cells_of(area));
        map::paint(canvas, viewport, self, overlay);
        viewport
    }

    /// The log grows into the map for as long as it has more that is unread, so there is never a prompt for more.
    fn paint_log(&self, canvas: &mut Canvas, area: &mut Rect, overlay: &Overlay) {
        let map_rows = USUAL_MAP_HEIGHT.max(self.known.map().size().height as u16);
        let mut spare = area.height.saturating_sub(map_rows).max(area.height / 8);
        let has_rule = spare > FEWEST_LOG_ROWS + 1;
        if has_rule {
            spare -= 1;
        }
        let wanted = usize::from(spare.clamp(FEWEST_LOG_ROWS, MOST_LOG_ROWS));
        let mut rows = match &overlay.text[..] {
            [] => log::recent(self.journal, canvas.theme, area.width, wanted),
            text => wrap(text.to_vec(), area.width),
        };
        let most = usize::from(area.height * 2 / 3).max(wanted);
        if rows.len() > most {
            let key = canvas.keys.name(Command::Messages);
            rows.drain(..rows.len() - most);
            rows[0] =
                canvas.theme.span(Ink::Warning, format!("There was more than fits here: {key} shows it all.")).into();
        }
        rows.resize(rows.len().max(wanted), Line::default());
        if has_rule {
            rows.insert(0, canvas.theme.span(Ink::Faint, "─".repeat(area.width.into())).into());
        }
        take_bottom(canvas, area, &rows);
    }
}

/// Writes rows at the foot of `area`, and leaves it the rest.
fn take_bottom(canvas: &mut Canvas, area: &mut Rect, rows: &[Line]) {
    let height = rows.len().min(area.height.into()) as u16;
    area.height -= height;
    canvas.rows(Rect { y: area.bottom(), height, ..*area }, rows);
}
