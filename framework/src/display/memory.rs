//! A display for tests and still pictures.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::{DisplayHooks, Glyph, Input, Key};
use crate::grid::{Grid, Pos, Size};

/// A screen in memory, with scripted input that ends in [`Input::End`].
/// Clones share one screen: give one to the program, and keep one to look at.
#[derive(Clone, Debug)]
pub struct MemoryDisplay(Rc<RefCell<State>>);

#[derive(Debug)]
struct State {
    cells: Grid<Glyph>,
    messages: Vec<String>,
    inputs: VecDeque<Input>,
}

impl MemoryDisplay {
    /// A blank screen with no input waiting.
    #[must_use]
    pub fn new(size: Size) -> Self {
        let state = State { cells: Grid::new(size, Glyph::BLANK), messages: Vec::new(), inputs: VecDeque::new() };
        Self(Rc::new(RefCell::new(state)))
    }

    /// Queues one input.
    pub fn send(&self, input: Input) {
        self.0.borrow_mut().inputs.push_back(input);
    }

    /// Queues a key for each character; line feed, tab and escape stand for their keys.
    pub fn type_keys(&self, keys: &str) {
        for key in keys.chars() {
            self.send(Input::Key(match key {
                '\n' => Key::Enter,
                '\t' => Key::Tab,
                '\x1b' => Key::Escape,
                other => Key::Char(other),
            }));
        }
    }

    /// Blanks the screen at a new size, and queues the notice of it.
    pub fn resize(&self, size: Size) {
        self.0.borrow_mut().cells = Grid::new(size, Glyph::BLANK);
        self.send(Input::Resize);
    }

    /// What each cell shows.
    #[must_use]
    pub fn cells(&self) -> Grid<Glyph> {
        self.0.borrow().cells.clone()
    }

    /// The screen as lines of text, without trailing spaces.
    #[must_use]
    pub fn text(&self) -> String {
        let mut text = String::new();
        for row in self.0.borrow().cells.rows() {
            let line: String = row.iter().map(|glyph| glyph.symbol).collect();
            text.push_str(line.trim_end());
            text.push('\n');
        }
        text
    }

    /// Every message so far.
    #[must_use]
    pub fn messages(&self) -> Vec<String> {
        self.0.borrow().messages.clone()
    }
}

impl DisplayHooks for MemoryDisplay {
    fn size(&mut self) -> Size {
        self.0.borrow().cells.size()
    }

    fn display_cell(&mut self, at: Pos, glyph: Glyph) {
        if let Some(cell) = self.0.borrow_mut().cells.get_mut(at) {
            *cell = glyph;
        }
    }

    fn display_message(&mut self, text: &str) {
        self.0.borrow_mut().messages.push(text.to_owned());
    }

    fn present(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn get_key(&mut self, _timeout: Option<Duration>) -> io::Result<Input> {
        Ok(self.0.borrow_mut().inputs.pop_front().unwrap_or(Input::End))
    }
}
