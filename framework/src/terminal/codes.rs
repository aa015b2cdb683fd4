//! The shortest escape codes for moving the cursor and changing colours.

use std::fmt::Write;

use crate::display::{Color, Emphasis, Glyph};
use crate::grid::Pos;

/// Codes that have not been sent yet, and the state in which they leave the terminal.
#[derive(Clone, Default)]
pub struct Codes {
    pub text: String,
    /// `None` where terminals differ, as after the last column.
    pub cursor: Option<Pos>,
    pub pen: Pen,
}

/// All of a glyph but its character.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pen {
    pub background: Color,
    pub emphasis: Emphasis,
    pub foreground: Color,
}

impl From<Glyph> for Pen {
    fn from(Glyph { foreground, background, emphasis, .. }: Glyph) -> Self {
        Self { foreground, background, emphasis }
    }
}

/// The first colour code for text. The others are counted from it.
const FOREGROUND: u8 = 30;
/// The same for the background.
const BACKGROUND: u8 = 40;

// The results of `write!` are dropped, since writing to a string cannot fail.
impl Codes {
    /// Moves by a relative move or an absolute one, whichever is shorter.
    pub fn move_to(&mut self, to: Pos) {
        if let Some(from) = self.cursor.replace(to) {
            let start = self.text.len();
            self.move_relative(from, to);
            let digits = |coordinate: i32| (coordinate + 1).ilog10() as usize + 1;
            let absolute_length = "\x1b[;H".len() + digits(to.x) + digits(to.y);
            if self.text.len() - start < absolute_length {
                return;
            }
            self.text.truncate(start);
        }
        let _ = write!(self.text, "\x1b[{};{}H", to.y + 1, to.x + 1);
    }

    fn move_relative(&mut self, from: Pos, to: Pos) {
        const VERTICAL_TABS: &str = "\x0b\x0b\x0b";
        const BACKSPACES: &str = "\x08\x08\x08";
        match to.y - from.y {
            // A vertical tab is a line feed that stdout does not flush at. Windows would add a carriage return.
            down @ 0..4 if cfg!(unix) => self.text.push_str(&VERTICAL_TABS[..down as usize]),
            down => self.shift(down, ['A', 'B']),
        }
        match from.x - to.x {
            left @ 0..4 => self.text.push_str(&BACKSPACES[..left as usize]),
            _ if to.x == 0 => self.text.push('\r'),
            left => self.shift(-left, ['D', 'C']),
        }
    }

    /// Moves along one axis, whose two codes end in the letters `back` and `forward`.
    fn shift(&mut self, cells: i32, [back, forward]: [char; 2]) {
        let letter = if cells < 0 { back } else { forward };
        let _ = match cells.abs() {
            0 => Ok(()),
            1 => write!(self.text, "\x1b[{letter}"),
            cells => write!(self.text, "\x1b[{cells}{letter}"),
        };
    }

    /// Sets what differs from the current pen, in one sequence.
    pub fn set_pen(&mut self, pen: Pen) {
        let mut current = std::mem::replace(&mut self.pen, pen);
        if current == pen {
            return;
        }
        self.text.push_str("\x1b[");
        if current.emphasis != pen.emphasis {
            if current.emphasis != Emphasis::default() {
                // This resets the colours too.
                self.text.push_str("0;");
                current = Pen::default();
            }
            self.push_emphasis(pen.emphasis);
        }
        if current.foreground != pen.foreground {
            self.push_color(pen.foreground, FOREGROUND);
        }
        if current.background != pen.background {
            self.push_color(pen.background, BACKGROUND);
        }
        // The last `;` gives way to the end of the sequence.
        self.text.pop();
        self.text.push('m');
    }

    fn push_emphasis(&mut self, Emphasis { bold, dim, underline, reverse }: Emphasis) {
        for (is_on, code) in [(bold, "1;"), (dim, "2;"), (underline, "4;"), (reverse, "7;")] {
            if is_on {
                self.text.push_str(code);
            }
        }
    }

    fn push_color(&mut self, color: Color, base: u8) {
        let _ = match color {
            Color::Default => write!(self.text, "{};", base + 9),
            Color::Indexed(index @ ..8) => write!(self.text, "{};", base + index),
            Color::Indexed(index @ 8..16) => write!(self.text, "{};", base + 60 + (index - 8)),
            Color::Indexed(index) => write!(self.text, "{};5;{index};", base + 8),
            Color::Rgb(red, green, blue) => write!(self.text, "{};2;{red};{green};{blue};", base + 8),
        };
    }
}
