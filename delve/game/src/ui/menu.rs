//! A box of rows to choose from, over another screen.

use delve_framework::display::{Button, Input, Key};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, cells_of};
use super::page::scrolling;
use super::text::widest;
use super::theme::Theme;
use crate::journal::Ink;

/// Rows to choose from, each with its own letter.
pub struct Menu {
    title: &'static str,
    rows: Vec<(char, Line<'static>)>,
    footer: Vec<Span<'static>>,
    selected: usize,
    /// Where the rows were last painted.
    area: Rect,
    /// The first row that was painted.
    top: usize,
}

pub enum Choice {
    Row(usize),
    /// Tab.
    Switch,
    Cancel,
}

impl Menu {
    /// There must be a row.
    pub fn new(title: &'static str, rows: Vec<(char, Line<'static>)>, footer: Vec<Span<'static>>) -> Self {
        Self { title, rows, footer, selected: 0, area: Rect::default(), top: 0 }
    }

    pub fn select(&mut self, row: usize) {
        self.selected = row.min(self.rows.len() - 1);
    }

    /// For a display that reads lines out.
    pub fn in_words(&self) -> Vec<String> {
        let mut lines = vec![self.title.to_owned()];
        lines.extend(self.rows.iter().map(|(letter, row)| format!("{letter} {row}")));
        lines
    }

    /// A row is chosen by its letter, by Enter or by a click. `None` until something is.
    pub fn handle(&mut self, input: Input) -> Option<Choice> {
        match input {
            Input::Key(Key::Enter) => Some(Choice::Row(self.selected)),
            Input::Key(Key::Tab) => Some(Choice::Switch),
            Input::Click(at, Button::Left) if cells_of(self.area).contains(at) => {
                Some(Choice::Row(self.top + (at.y - i32::from(self.area.y)) as usize))
            }
            Input::Key(Key::Escape | Key::Backspace | Key::Char(' ')) | Input::Click(..) => Some(Choice::Cancel),
            // Letters never move the selection, since any of them may come to name a row.
            Input::Key(Key::Char(typed)) if typed.is_alphabetic() => {
                self.rows.iter().position(|&(letter, _)| letter == typed).map(Choice::Row)
            }
            _ => {
                let rows = scrolling(input, self.area.height).unwrap_or(0);
                self.select(self.selected.saturating_add_signed(rows));
                None
            }
        }
    }

    pub fn paint(&mut self, canvas: &mut Canvas) {
        let rows: Vec<_> = (0..self.rows.len()).map(|place| self.lettered(canvas.theme, place)).collect();
        let screen = canvas.frame.area();
        let hidden = rows.len().saturating_sub(usize::from(screen.height - 2));
        let title = if hidden == 0 { self.title.into() } else { format!("{} (↑↓ for {hidden} more)", self.title) };
        self.area = canvas.panel(screen, widest(&rows), rows.len(), &title, &self.footer);
        self.top = self.selected.saturating_sub(usize::from(self.area.height / 2)).min(hidden);
        canvas.rows(self.area, &rows[self.top..]);
    }

    fn lettered(&self, theme: Theme, place: usize) -> Line<'static> {
        let (letter, row) = &self.rows[place];
        let mut label = theme.span(Ink::Accent, format!(" {letter} "));
        if place == self.selected {
            label.style = label.style.reversed();
        }
        let mut line = Line::from(vec![label, Span::raw(" ")]);
        line.extend(row.spans.clone());
        line
    }
}
