//! What each escape sequence stands for, in xterm and in the terminals that differ from it.

use crate::display::{Button, Input, Key};
use crate::grid::Direction::{self, *};
use crate::grid::Pos;

/// The middle of the keypad, without Num Lock.
const KEYPAD_5: Input = Input::Key(Key::Char('5'));
/// kitty's number for that key.
const KITTY_KEYPAD_5: u16 = 57427;

/// `ESC [`, then `parameters`, then `last`.
pub fn csi(parameters: &[u8], last: u8) -> Option<Input> {
    if let Some(parameters) = parameters.strip_prefix(b"<") {
        // A release ends in `m`.
        if last != b'M' {
            return None;
        }
        let [button, x, y] = numbers(parameters)?[..] else { return None };
        return mouse(button, x, y);
    }
    let numbers = numbers(parameters)?;
    // The second number is 1 plus the bits of the modifiers, of which Shift is the lowest.
    let shift = numbers.get(1).is_some_and(|modifiers| modifiers % 2 == 0);
    match (last, numbers.first()) {
        (b'E' | b'G', _) | (b'~' | b'u', Some(&KITTY_KEYPAD_5)) => Some(KEYPAD_5),
        (b'~', Some(&number)) => Some(arrow(numbered(number)?, shift)),
        // rxvt's ways to say Shift.
        (b'$', Some(&number)) => Some(arrow(numbered(number)?, true)),
        (b'a'..=b'd', None) => Some(arrow(lettered(last.to_ascii_uppercase())?, true)),
        _ => Some(arrow(lettered(last)?, shift)),
    }
}

/// `ESC O`, then `last`.
pub fn ss3(last: u8) -> Option<Input> {
    match last {
        b'E' | b'G' => Some(KEYPAD_5),
        b'M' => Some(Input::Key(Key::Enter)),
        // The digits of the keypad.
        b'p'..=b'y' => Some(Input::Key(Key::Char(char::from(last - b'p' + b'0')))),
        _ => Some(arrow(lettered(last)?, false)),
    }
}

/// `ESC [ M`, then three bytes that are each 32 more than their number.
pub fn old_mouse(button: u8, x: u8, y: u8) -> Option<Input> {
    let number = |byte: u8| u16::from(byte).checked_sub(32);
    mouse(number(button)?, number(x)?, number(y)?)
}

fn numbers(parameters: &[u8]) -> Option<Vec<u16>> {
    str::from_utf8(parameters).ok()?.split_terminator(';').map(|number| number.parse().ok()).collect()
}

fn arrow(direction: Direction, shift: bool) -> Input {
    Input::Key(if shift { Key::ShiftArrow(direction) } else { Key::Arrow(direction) })
}

/// The arrows, End and Home.
fn lettered(letter: u8) -> Option<Direction> {
    match letter {
        b'A' => Some(North),
        b'B' => Some(South),
        b'C' => Some(East),
        b'D' => Some(West),
        b'F' => Some(SouthWest),
        b'H' => Some(NorthWest),
        _ => None,
    }
}

/// Home, End, Page Up and Page Down.
fn numbered(number: u16) -> Option<Direction> {
    match number {
        1 | 7 => Some(NorthWest),
        4 | 8 => Some(SouthWest),
        5 => Some(NorthEast),
        6 => Some(SouthEast),
        _ => None,
    }
}

/// A terminal counts columns and rows from 1.
fn mouse(button: u16, column: u16, row: u16) -> Option<Input> {
    const SHIFT_ALT_CTRL: u16 = 4 | 8 | 16;
    let at = Pos::new(column.checked_sub(1)?.into(), row.checked_sub(1)?.into());
    match button & !SHIFT_ALT_CTRL {
        0 => Some(Input::Click(at, Button::Left)),
        2 => Some(Input::Click(at, Button::Right)),
        32 => Some(Input::Drag(at, Button::Left)),
        34 => Some(Input::Drag(at, Button::Right)),
        64 => Some(Input::Scroll(-1)),
        65 => Some(Input::Scroll(1)),
        _ => None,
    }
}
