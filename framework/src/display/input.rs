//! What a display reports.

use crate::grid::{Direction, Pos};

/// Something that the user did, or the reason why nothing came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key was pressed.
    Key(Key),
    /// A mouse button went down on a screen cell.
    Click(Pos, Button),
    /// The mouse moved to a screen cell with a button held.
    Drag(Pos, Button),
    /// The wheel turned by this many steps; down is positive.
    Scroll(i32),
    /// The screen changed size or lost its contents, and needs a whole frame.
    Resize,
    /// The timeout passed.
    Timeout,
    /// No more input will come: the program should put its work away and leave.
    End,
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The main button.
    Left,
    /// The other one.
    Right,
}

/// A key, with its modifiers already applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A character; capitals stand for Shift.
    Char(char),
    /// A lower-case letter with Ctrl.
    Ctrl(char),
    /// An arrow. The diagonals are Home, Page Up, Page Down and End, as on the number pad.
    Arrow(Direction),
    /// An arrow with Shift.
    ShiftArrow(Direction),
    /// Enter.
    Enter,
    /// Escape.
    Escape,
    /// Tab.
    Tab,
    /// Backspace.
    Backspace,
}

impl Key {
    /// The step that the key stands for by roguelike custom: arrows, `hjklyubn` and the digits of the number pad.
    #[must_use]
    pub fn direction(self) -> Option<Direction> {
        // Each in the order of `Direction::ALL`.
        const LETTERS: &str = "kulnjbhy";
        const DIGITS: &str = "89632147";
        match self {
            Self::Arrow(direction) => Some(direction),
            Self::Char(key) => LETTERS.find(key).or(DIGITS.find(key)).map(|index| Direction::ALL[index]),
            _ => None,
        }
    }
}
