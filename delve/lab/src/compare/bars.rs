//! Drawing everything but the panes: the heading, the legend, the bottom row and the help box.

use delve_framework::display::{Color, Frame, Glyph, printable};
use delve_framework::grid::Pos;
use ratatui::layout::{Constraint, Rect as Area};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph};

use super::glyphs;
use super::keys::{self, Hints};
use super::state::{Comparison, Dialog, Mode};

/// Glyphs, and what they mean.
type LegendEntries = &'static [(&'static [Glyph], &'static str)];

const TERRAIN_LEGEND: LegendEntries =
    &[(&[glyphs::SEEN_FLOOR, glyphs::SEEN_WALL], "seen"), (&[glyphs::HIDDEN_WALL], "hidden wall")];
const ONE_WAY_LEGEND: LegendEntries =
    &[(&[glyphs::SEES_VIEWER], "sees @, unseen"), (&[glyphs::CANNOT_SEE_VIEWER], "seen, cannot see @")];
const DISPUTE_LEGEND: LegendEntries = &[
    (&[glyphs::EXTRA_FLOOR, glyphs::EXTRA_WALL], "seen, not by all"),
    (&[glyphs::MISSING_FLOOR, glyphs::MISSING_WALL], "hidden, not to all"),
];

impl Comparison {
    /// The map's name on the left, then its note if there is room, and the status on the right.
    pub(super) fn paint_heading(&self, frame: &mut Frame) {
        let document = self.document(self.focus);
        let name = match self.mode {
            Mode::Sight => document.name.clone(),
            Mode::Levels { vision } => format!("levels under {}", self.visions[vision].spec),
        };
        let mut heading = Line::from(format!(" {}", printable(&name)).bold());
        if document.unsaved {
            heading.push_span(" (edited)".yellow());
        }
        let note = format!("  {}", document.note);
        let status = self.status();
        if heading.width() + note.len() + status.chars().count() <= frame.area().width.into() {
            heading.push_span(note);
        }
        frame.render(heading, row(frame, 0));
        frame.render(Line::from(status).right_aligned(), row(frame, 0));
    }

    /// Where the cursor and the viewer are, and how far the viewer sees.
    fn status(&self) -> String {
        let document = self.document(self.focus);
        let range = document.limit_range(self.range);
        let cursor = self.cursor.map(|cursor| format!("cursor {cursor}  ")).unwrap_or_default();
        let limited = if range == self.range { "" } else { " (the most here)" };
        let cone = range.cone.map(|cone| format!(" {}°", cone.degrees)).unwrap_or_default();
        format!("  {cursor}@ {}  {} {}{limited}{cone} ", document.viewer(), range.shape, range.radius)
    }

    pub(super) fn paint_legend(&self, frame: &mut Frame) {
        let overlay = match self.mode {
            _ if self.one_way => ONE_WAY_LEGEND,
            Mode::Sight => DISPUTE_LEGEND,
            Mode::Levels { .. } => &[],
        };
        let mut at = Pos::new(1, frame.size().height - 2);
        for &(glyphs, meaning) in overlay.iter().chain(TERRAIN_LEGEND) {
            for &glyph in glyphs {
                frame.put(at, glyph);
                at.x += 1;
            }
            frame.print(at + Pos::new(1, 0), meaning, Color::Default);
            at.x += meaning.len() as i32 + 4;
        }
    }

    /// Shows the open question if there is one, otherwise the notice, otherwise the keys.
    pub(super) fn paint_bottom_row(&self, frame: &mut Frame) {
        if let Some(mut message) = self.message() {
            if let Some(Dialog::Spec(typed) | Dialog::SaveAs(typed)) = &self.dialog {
                message += &format!(" {typed}_");
            }
            paint_message(frame, &message);
        } else {
            let hints = match self.mode {
                _ if self.cursor.is_some() => keys::DRAWING_BAR,
                Mode::Sight => keys::SIGHT_BAR,
                Mode::Levels { .. } => keys::LEVELS_BAR,
            };
            frame.render(key_bar(hints, frame.area().width.into()), row(frame, frame.size().height - 1));
        }
        if let Some(Dialog::Help) = self.dialog {
            paint_help(frame);
        }
    }
}

fn key_bar(hints: Hints, width: usize) -> Line<'static> {
    let mut bar = Line::default();
    for (keys, action) in hints {
        if bar.width() + keys.len() + action.len() + 2 <= width {
            bar.extend([format!(" {keys}").cyan().bold(), Span::raw(format!(" {action} "))]);
        }
    }
    bar
}

/// On the bottom row, and as many above it as a long text needs.
fn paint_message(frame: &mut Frame, text: &str) {
    let symbols: Vec<_> = printable(text).chars().collect();
    let lines = symbols.chunks(frame.size().width as usize - 2).rev();
    for (line, y) in lines.zip((0..frame.size().height).rev()) {
        frame.render(Clear, row(frame, y));
        frame.render(format!(" {}", String::from_iter(line)).bold(), row(frame, y));
    }
}

fn paint_help(frame: &mut Frame) {
    let mut lines = Vec::new();
    for &(keys, action) in keys::HELP {
        lines.push(Line::from(vec![format!("{keys:>15}  ").cyan().bold(), action.into()]));
    }
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .padding(Padding::horizontal(1))
        .title(" Keys ".bold())
        .title_bottom(Line::from(" any key closes this ").right_aligned());
    let area = frame.area().centered(Constraint::Length(74), Constraint::Length(lines.len() as u16 + 2));
    frame.render(Clear, area);
    frame.render(Paragraph::new(lines).block(block), area);
}

fn row(frame: &Frame, y: i32) -> Area {
    Area::new(0, y as u16, frame.area().width, 1)
}
