//! Drawing the panes.

use delve_framework::display::{Color, Frame, Glyph, printable};
use delve_framework::grid::{Pos, Rect};
use delve_framework::los::Fov;
use delve_framework::plugin::Fault;
use ratatui::layout::Rect as Area;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Paragraph, Wrap};

use super::document::Document;
use super::glyphs;
use super::panes::SMALLEST_SCREEN;
use super::state::{Comparison, Mode};
use super::view::{OneWay, PaneView};
use crate::duration::format_duration;

impl Comparison {
    pub(super) fn paint_live(&mut self, frame: &mut Frame) {
        if self.map_areas().is_empty() {
            let text = format!("The window is too small: it needs {SMALLEST_SCREEN}. q quits.");
            frame.render(Paragraph::new(text).wrap(Wrap { trim: true }), frame.area());
            return;
        }
        self.paint_panes(frame, Some(self.focus));
        self.paint_heading(frame);
        self.paint_legend(frame);
        self.paint_bottom_row(frame);
    }

    /// Computes every pane's view, and draws it. The `highlighted` pane gets a thick border.
    pub(super) fn paint_panes(&mut self, frame: &mut Frame, highlighted: Option<usize>) {
        let views = self.compute_views();
        // Panes can disagree only where they show the same map.
        let compared: Vec<_> = match self.mode {
            Mode::Sight => views.iter().flatten().map(|view| &view.fov).collect(),
            Mode::Levels { .. } => Vec::new(),
        };
        let disputed = count_disputed(&compared);
        for (pane, (area, view)) in self.map_areas().into_iter().zip(&views).enumerate() {
            self.paint_border(frame, pane, area, view.as_ref().ok(), highlighted == Some(pane));
            match view {
                Ok(view) => {
                    self.paint_map(frame, pane, area, view, &compared);
                    self.paint_counts(frame, area, view, disputed);
                }
                Err(fault) => {
                    let text = printable(&fault.to_string());
                    frame.render(Paragraph::new(text).wrap(Wrap { trim: true }), to_area(area));
                }
            }
        }
    }

    /// What each pane sees, or how its algorithm failed.
    pub(super) fn compute_views(&mut self) -> Vec<Result<PaneView, Fault>> {
        let mut views = Vec::new();
        for (pane, area) in self.map_areas().into_iter().enumerate() {
            let (vision, document) = match self.mode {
                Mode::Sight => (&mut self.visions[pane], self.documents.current()),
                Mode::Levels { vision } => (&mut self.visions[vision], &self.levels[pane]),
            };
            let one_way_area = if self.one_way { Some(document.shown_cells(area.size())) } else { None };
            views.push(vision.view(document, self.range, one_way_area, &*self.host));
        }
        views
    }

    fn paint_border(&self, frame: &mut Frame, pane: usize, area: Rect, view: Option<&PaneView>, highlighted: bool) {
        let name = printable(&self.specs()[pane].to_string());
        let fits_padded = name.chars().count() as i32 + 2 <= area.size().width;
        let title = if fits_padded { format!(" {name} ") } else { name };
        let mut block = Block::bordered().title(title.bold().not_dim());
        block = if highlighted {
            block.border_type(BorderType::Thick).border_style(Style::new().cyan())
        } else {
            block.border_type(BorderType::Rounded).border_style(Style::new().dim())
        };
        if let Some(view) = view {
            let time = format!(" {} ", format_duration(view.time));
            let seen = format!(" {} seen ", view.fov.count());
            block = block.title_bottom(Line::from(time.not_dim()).right_aligned()).title_bottom(seen.not_dim());
        }
        // The border also goes round the row of counts under the map.
        frame.render(block, to_area(Rect { min: area.min - Pos::new(1, 1), max: area.max + Pos::new(1, 2) }));
    }

    fn paint_map(&self, frame: &mut Frame, pane: usize, area: Rect, view: &PaneView, compared: &[&Fov]) {
        let document = self.document(pane);
        let shown = document.shown_cells(area.size());
        let shows_cursor = pane == self.focus || !self.shows_levels();
        for pos in shown.intersection(document.map().size().rect()).cells() {
            let mut glyph = self.glyph(document, pos, view, compared);
            if shows_cursor && self.cursor == Some(pos) {
                glyph = Glyph::new(glyph.symbol, Color::Default).reverse();
            }
            let at = area.min + (pos - shown.min);
            frame.put(at, glyph);
            if pane == self.focus && pos == self.cursor.unwrap_or(document.viewer()) {
                frame.highlight_player(at);
            }
        }
    }

    fn glyph(&self, document: &Document, pos: Pos, view: &PaneView, compared: &[&Fov]) -> Glyph {
        if pos == document.viewer() {
            return glyphs::VIEWER;
        }
        let seen = view.fov.contains(pos);
        if self.one_way {
            match view.one_way.get(&pos) {
                Some(OneWay::FromViewer) => return glyphs::CANNOT_SEE_VIEWER,
                Some(OneWay::ToViewer) => return glyphs::SEES_VIEWER,
                None => {}
            }
        } else if compared.iter().any(|other| other.contains(pos) != seen) {
            return glyphs::disputed(document.sight().blocks(pos), seen);
        }
        if seen {
            glyphs::seen(document.map(), pos)
        } else if self.shows_levels() {
            glyphs::hidden_with_features(document.map(), pos)
        } else {
            glyphs::hidden(document.map(), pos)
        }
    }

    /// The row under a pane's map.
    fn paint_counts(&self, frame: &mut Frame, area: Rect, view: &PaneView, disputed: usize) {
        let mut text = if self.one_way {
            format!("{} one-way", view.one_way.len())
        } else if self.shows_levels() {
            return;
        } else {
            format!("{disputed} differ")
        };
        let range = self.document(self.focus).limit_range(self.range);
        if range != self.range {
            text += &format!(" within {}", range.radius);
        }
        if let Some((cell, seen)) = view.far_cell {
            text = format!("{cell} {}; {text}", if seen { "seen" } else { "hidden" });
        }
        let row = Rect { min: Pos::new(area.min.x, area.max.y + 1), max: area.max + Pos::new(0, 1) };
        frame.render(Line::from(text).centered(), to_area(row));
    }
}

/// The number of cells that some of `views` have and some lack.
fn count_disputed(views: &[&Fov]) -> usize {
    let mut count = 0;
    for (index, view) in views.iter().enumerate() {
        for pos in view.iter() {
            let is_counted = views[..index].iter().any(|earlier| earlier.contains(pos));
            if !is_counted && views.iter().any(|other| !other.contains(pos)) {
                count += 1;
            }
        }
    }
    count
}

fn to_area(rect: Rect) -> Area {
    Area::new(rect.min.x as u16, rect.min.y as u16, rect.size().width as u16, rect.size().height as u16)
}
