//! Input on Windows, where the console reports keys, the mouse and resizes as events.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{io, thread};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::events::{ask_to_end, is_open, pass_on};
use crate::display::{Button, Input, Key};
use crate::grid::{Direction, Pos};

/// Nothing can wake the thread, so it may still be there when the terminal is opened again.
static READING: AtomicBool = AtomicBool::new(false);

/// Passes input on, up to the first event after the terminal has been given back.
pub struct Reader;

impl Reader {
    pub fn start() -> io::Result<Self> {
        if !READING.swap(true, SeqCst) {
            thread::Builder::new().name("keys".into()).spawn(read_keys)?;
        }
        Ok(Self)
    }
}

fn read_keys() {
    while is_open() {
        let Ok(event) = crossterm::event::read() else {
            ask_to_end();
            break;
        };
        if let Some(input) = input(event) {
            pass_on(input);
        }
    }
    READING.store(false, SeqCst);
}

fn input(event: Event) -> Option<Input> {
    match event {
        Event::Key(event) if event.kind != KeyEventKind::Release => key(event).map(Input::Key),
        Event::Mouse(event) => mouse(event),
        Event::Resize(..) => Some(Input::Resize),
        _ => None,
    }
}

fn key(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Key> {
    // Windows reports AltGr as Ctrl with Alt.
    let ctrl = modifiers.contains(KeyModifiers::CONTROL) && !modifiers.contains(KeyModifiers::ALT);
    let arrow = if modifiers.contains(KeyModifiers::SHIFT) { Key::ShiftArrow } else { Key::Arrow };
    Some(match code {
        KeyCode::Char('h') if ctrl => Key::Backspace,
        KeyCode::Char('j') if ctrl => Key::Enter,
        KeyCode::Char(letter) if ctrl && letter.is_ascii_alphabetic() => Key::Ctrl(letter.to_ascii_lowercase()),
        KeyCode::Char(_) if ctrl => return None,
        KeyCode::Char(symbol) => Key::Char(symbol),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Up => arrow(Direction::North),
        KeyCode::PageUp => arrow(Direction::NorthEast),
        KeyCode::Right => arrow(Direction::East),
        KeyCode::PageDown => arrow(Direction::SouthEast),
        KeyCode::Down => arrow(Direction::South),
        KeyCode::End => arrow(Direction::SouthWest),
        KeyCode::Left => arrow(Direction::West),
        KeyCode::Home => arrow(Direction::NorthWest),
        KeyCode::KeypadBegin => Key::Char('5'),
        _ => return None,
    })
}

fn mouse(event: MouseEvent) -> Option<Input> {
    let at = Pos::new(event.column.into(), event.row.into());
    let button = |button| match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Right => Some(Button::Right),
        MouseButton::Middle => None,
    };
    match event.kind {
        MouseEventKind::Down(pressed) => Some(Input::Click(at, button(pressed)?)),
        MouseEventKind::Drag(held) => Some(Input::Drag(at, button(held)?)),
        MouseEventKind::ScrollDown => Some(Input::Scroll(1)),
        MouseEventKind::ScrollUp => Some(Input::Scroll(-1)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pressed(code: KeyCode, modifiers: KeyModifiers) -> Option<Key> {
        key(KeyEvent::new(code, modifiers))
    }

    #[test]
    fn modifiers_never_turn_into_steps() {
        assert_eq!(pressed(KeyCode::Char('h'), KeyModifiers::CONTROL), Some(Key::Backspace));
        assert_eq!(pressed(KeyCode::Char('j'), KeyModifiers::CONTROL), Some(Key::Enter));
        assert_eq!(pressed(KeyCode::Char('4'), KeyModifiers::CONTROL), None);
        assert_eq!(pressed(KeyCode::Char('S'), KeyModifiers::SHIFT), Some(Key::Char('S')));
    }

    #[test]
    fn releases_are_ignored() {
        let release = KeyEvent::new_with_kind(KeyCode::Up, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(input(Event::Key(release)), None);
    }
}
