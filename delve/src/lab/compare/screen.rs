//! Drawing a comparison.

use delve_framework::display::{Color, Frame, Glyph, printable};
use delve_framework::grid::{Pos, Rect};
use delve_framework::los::Fov;
use delve_framework::plugin::Fault;
use ratatui::layout::{Constraint, Rect as Area};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};

use super::eye::Look;
use super::keys::{self, Hints};
use super::layout::SMALLEST_SCREEN;
use super::marks;
use super::state::{Comparison, Dialog};
use crate::lab::figures;

impl Comparison {
    /// Computes every pane's view and draws the screen. A still picture has no keys and no chosen pane.
    pub(super) fn paint(&mut self, frame: &mut Frame, live: bool) {
        self.screen = frame.size();
        let panes = self.panes();
        if panes.is_empty() {
            let plea = format!("The window is too small: it needs {SMALLEST_SCREEN}. q quits.");
            return frame.render(Paragraph::new(plea).wrap(Wrap { trim: true }), frame.area());
        }
        let looks = self.looks(&panes);
        let views = looks.iter().flatten().map(|look| &look.view);
        let rivals: Vec<_> = views.filter(|_| !self.shows_levels()).collect();
        let disputed = disputed_cells(&rivals);
        for (pane, (&area, look)) in panes.iter().zip(&looks).enumerate() {
            self.paint_frame(frame, pane, area, look.as_ref().ok(), live && pane == self.focus);
            match look {
                Ok(look) => {
                    self.paint_view(frame, pane, area, look, &rivals);
                    self.paint_tally(frame, area, look, disputed);
                }
                Err(fault) => {
                    frame
                        .render(Paragraph::new(printable(&fault.to_string())).wrap(Wrap { trim: true }), to_area(area));
                }
            }
        }
        self.paint_heading(frame);
        self.paint_legend(frame);
        if live {
            self.paint_prompt(frame);
        }
    }

    pub(super) fn looks(&mut self, panes: &[Rect]) -> Vec<Result<Look, Fault>> {
        let mut eyes = std::mem::take(&mut self.eyes);
        let looks = panes.iter().enumerate().map(|(pane, area)| {
            let stage = self.stage(pane);
            eyes[self.sole_eye.unwrap_or(pane)].look(stage, self.range, self.one_way.then(|| stage.window(area.size())))
        });
        let looks = looks.collect();
        self.eyes = eyes;
        looks
    }

    fn paint_frame(&self, frame: &mut Frame, pane: usize, area: Rect, look: Option<&Look>, chosen: bool) {
        let (weight, style) = match chosen {
            true => (BorderType::Thick, Style::new().cyan()),
            false => (BorderType::Rounded, Style::new().dim()),
        };
        let name = printable(&self.specs()[pane].to_string());
        let padding = if name.chars().count() as i32 + 2 <= area.size().width { " " } else { "" };
        let seen = look.map(|look| format!(" {} seen ", look.view.count())).unwrap_or_default();
        let time = look.map(|look| format!(" {} ", figures::time(look.time))).unwrap_or_default();
        let block = Block::bordered()
            .border_type(weight)
            .border_style(style)
            .title(format!("{padding}{name}{padding}").bold().not_dim())
            .title_bottom(Line::from(time.not_dim()).right_aligned())
            .title_bottom(seen.not_dim());
        frame.render(block, to_area(Rect { min: area.min - Pos::new(1, 1), max: area.max + Pos::new(1, 2) }));
    }

    fn paint_view(&self, frame: &mut Frame, pane: usize, area: Rect, look: &Look, rivals: &[&Fov]) {
        let (stage, Look { view, one_way, .. }) = (self.stage(pane), look);
        let window = stage.window(area.size());
        for pos in window.intersection(stage.map().size().rect()).cells() {
            let seen = view.contains(pos);
            let glyph = match one_way.get(&pos) {
                _ if pos == stage.viewer() => marks::VIEWER,
                Some(true) => marks::UNAWARE,
                Some(false) => marks::WATCHER,
                None if !self.one_way && rivals.iter().any(|rival| rival.contains(pos) != seen) => {
                    marks::disputed(stage.sight().blocks(pos), seen)
                }
                None => marks::terrain(stage.map(), pos, seen, self.shows_levels()),
            };
            let at = area.min + (pos - window.min);
            let has_cursor = self.cursor == Some(pos) && (pane == self.focus || !self.shows_levels());
            frame.put(at, if has_cursor { Glyph::new(glyph.symbol, Color::Default).reverse() } else { glyph });
            if pane == self.focus && pos == self.cursor.unwrap_or(stage.viewer()) {
                frame.highlight_player(at);
            }
        }
    }

    fn paint_tally(&self, frame: &mut Frame, area: Rect, look: &Look, disputed: usize) {
        let mut tally = match (self.one_way, self.shows_levels()) {
            (true, _) => format!("{} one-way", look.one_way.len()),
            (false, true) => return,
            (false, false) => format!("{disputed} differ"),
        };
        let range = self.stage(self.focus).range(self.range);
        if range != self.range {
            tally += &format!(" within {}", range.radius);
        }
        if let Some((cell, seen)) = look.far_cell {
            tally = format!("{cell} {}; {tally}", if seen { "seen" } else { "hidden" });
        }
        let row = Rect { min: Pos::new(area.min.x, area.max.y + 1), max: area.max + Pos::new(0, 1) };
        frame.render(Line::from(tally).centered(), to_area(row));
    }

    fn paint_heading(&self, frame: &mut Frame) {
        let stage = self.stage(self.focus);
        let range = stage.range(self.range);
        let held = if range == self.range { "" } else { " (the most here)" };
        let cone = range.cone.map(|cone| format!(" {}°", cone.degrees)).unwrap_or_default();
        let cursor = self.cursor.map(|cursor| format!("cursor {cursor}  ")).unwrap_or_default();
        let state = format!("  {cursor}@ {}  {} {}{held}{cone} ", stage.viewer(), range.shape, range.radius);
        let name = self.sole_eye.map_or(stage.name.clone(), |eye| format!("levels under {}", self.eyes[eye].spec));
        let mut heading = Line::from(format!(" {}", printable(&name)).bold());
        heading.extend(stage.unsaved.then_some(" (edited)".yellow()));
        if heading.width() + 2 + stage.note.len() + state.chars().count() <= frame.area().width.into() {
            heading.push_span(format!("  {}", stage.note));
        }
        frame.render(heading, row(frame, 0));
        frame.render(Line::from(state).right_aligned(), row(frame, 0));
    }

    fn paint_legend(&self, frame: &mut Frame) {
        use marks::*;
        let terrain: [(&[Glyph], _); 2] = [(&[SEEN_FLOOR, SEEN_WALL], "seen"), (&[HIDDEN_WALL], "hidden wall")];
        let special: &[(&[Glyph], _)] = match (self.one_way, self.shows_levels()) {
            (true, _) => &[(&[WATCHER], "sees @, unseen"), (&[UNAWARE], "seen, cannot see @")],
            (false, true) => &[],
            (false, false) => &[
                (&[EXTRA_FLOOR, EXTRA_WALL], "seen, not by all"),
                (&[MISSING_FLOOR, MISSING_WALL], "hidden, not to all"),
            ],
        };
        let mut at = Pos::new(1, frame.size().height - 2);
        for (glyphs, meaning) in special.iter().chain(&terrain) {
            for &glyph in *glyphs {
                frame.put(at, glyph);
                at.x += 1;
            }
            frame.print(at + Pos::new(1, 0), meaning, Color::Default);
            at.x += meaning.len() as i32 + 4;
        }
    }

    /// The bottom row: a question, else the notice, else the keys.
    fn paint_prompt(&self, frame: &mut Frame) {
        let bar = match (self.cursor, self.shows_levels()) {
            (Some(_), _) => keys::DRAWING_BAR,
            (None, true) => keys::LEVELS_BAR,
            (None, false) => keys::SIGHT_BAR,
        };
        let typed = match &self.dialog {
            Some(Dialog::Spec(text) | Dialog::File(text)) => format!(" {text}_"),
            _ => String::new(),
        };
        match self.message() {
            Some(text) => paint_message(frame, &(text + &typed)),
            None => frame.render(key_bar(bar, frame.area().width.into()), row(frame, frame.size().height - 1)),
        }
        if let Some(Dialog::Help) = self.dialog {
            paint_help(frame);
        }
    }

    /// The open question, or else the notice.
    pub(super) fn message(&self) -> Option<String> {
        Some(match &self.dialog {
            None | Some(Dialog::Help) => self.notice.clone()?,
            Some(Dialog::Spec(_)) => format!("SPEC of this pane's {} (Esc cancels):", self.kind()),
            Some(Dialog::File(_)) => "Save as (Ctrl-U clears, Esc cancels):".into(),
            Some(Dialog::Replace(path)) => format!("{} exists. Replace it with this map, as text? y/n", path.display()),
        })
    }
}

/// The number of cells that some of `views` have and some lack.
fn disputed_cells(views: &[&Fov]) -> usize {
    let first_seen_in = |place: usize| {
        views[place].iter().filter(move |&pos| !views[..place].iter().any(|earlier| earlier.contains(pos)))
    };
    (0..views.len()).flat_map(first_seen_in).filter(|&pos| !views.iter().all(|view| view.contains(pos))).count()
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
    let lines =
        keys::HELP.iter().map(|&(keys, action)| Line::from(vec![format!("{keys:>15}  ").cyan().bold(), action.into()]));
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    let block = block.title(" Keys ".bold()).title_bottom(Line::from(" any key closes this ").right_aligned());
    let area = frame.area().centered(Constraint::Length(74), Constraint::Length(keys::HELP.len() as u16 + 2));
    frame.render(Clear, area);
    frame.render(Paragraph::new(lines.collect::<Vec<_>>()).block(block), area);
}

fn row(frame: &Frame, y: i32) -> Area {
    Area::new(0, y as u16, frame.area().width, 1)
}

fn to_area(rect: Rect) -> Area {
    Area::new(rect.min.x as u16, rect.min.y as u16, rect.size().width as u16, rect.size().height as u16)
}
