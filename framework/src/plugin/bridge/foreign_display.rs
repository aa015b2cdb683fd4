//! A [`DisplayHooks`] that lives in a library, called from the host.

use std::ffi::c_void;
use std::time::Duration;
use std::{io, mem};

use super::call::{Failure, c_text, call};
use super::instance::Foreign;
use crate::display::{Button, Color, DisplayHooks, Emphasis, Glyph, Input, Key, USUAL_SCREEN};
use crate::fault::Fault;
use crate::grid::{Direction, Pos, Size};
use crate::plugin::abi::*;

/// A display on the other side. It gathers the cells of a frame, to send them in one call.
pub(super) struct ForeignDisplay {
    foreign: Foreign,
    cells: Vec<DelveCell>,
    player: Option<Pos>,
    /// The failure of a method that cannot return one. The next method that can returns it, and calls nothing.
    deferred: Option<io::Error>,
}

impl ForeignDisplay {
    pub fn new(foreign: Foreign) -> Self {
        Self { foreign, cells: Vec::new(), player: None, deferred: None }
    }

    /// Calls the other side with its state and the host.
    fn ask<T>(&mut self, work: impl FnOnce(*mut c_void, *const DelveHost) -> T) -> io::Result<T> {
        if let Some(error) = self.deferred.take() {
            return Err(error);
        }
        call(|host| work(self.foreign.state, host)).map_err(|failure| self.io_error(*failure))
    }

    /// [`ask`](Self::ask), for a method that cannot return an error.
    fn ask_or_defer<T>(&mut self, work: impl FnOnce(*mut c_void, *const DelveHost) -> T) -> Option<T> {
        match self.ask(work) {
            Ok(answer) => Some(answer),
            Err(error) => {
                self.deferred = Some(error);
                None
            }
        }
    }

    fn io_error(&self, failure: Failure) -> io::Error {
        let kind = if failure.kind == DELVE_FAILURE_CLOSED { io::ErrorKind::BrokenPipe } else { io::ErrorKind::Other };
        io::Error::new(kind, failure.fault(&self.foreign.name))
    }
}

impl DisplayHooks for ForeignDisplay {
    fn size(&mut self) -> Size {
        let Some(screen_size) = self.foreign.table.screen_size else { return USUAL_SCREEN };
        // SAFETY: the state is this table's.
        let size = self.ask_or_defer(|state, host| unsafe { screen_size(state, host) });
        size.map_or(USUAL_SCREEN, |size| size.clamped(Size::MAX_SIDE))
    }

    fn display_cell(&mut self, at: Pos, glyph: Glyph) {
        self.cells.push(cell(at, glyph));
    }

    fn display_message(&mut self, text: &str) {
        if let Some(display_message) = self.foreign.table.display_message {
            // SAFETY: the state is this table's, and the text outlives the call.
            self.ask_or_defer(|state, host| unsafe { display_message(state, host, c_text(text).as_ptr()) });
        }
    }

    fn highlight_player(&mut self, at: Pos) {
        self.player = Some(at);
    }

    fn present(&mut self) -> io::Result<()> {
        let present = self.foreign.table.present.expect("checked when it was loaded");
        let cells = mem::take(&mut self.cells);
        let player = self.player.take();
        self.ask(|state, host| {
            let frame = DelveFrame {
                size: size_of::<DelveFrame>(),
                host,
                cells: cells.as_ptr(),
                cell_count: cells.len(),
                has_player: player.is_some(),
                player: player.unwrap_or_default(),
            };
            // SAFETY: the state is this table's, and the cells outlive the call.
            unsafe { present(state, &frame) }
        })
    }

    fn get_key(&mut self, timeout: Option<Duration>) -> io::Result<Input> {
        let get_key = self.foreign.table.get_key.expect("checked when it was loaded");
        // SAFETY: the state is this table's.
        let raw = self.ask(|state, host| unsafe { get_key(state, host, milliseconds(timeout)) })?;
        decode_input(&raw).ok_or_else(|| {
            let reason = format!("there is no input of kind {} and value {}", raw.kind, raw.value);
            io::Error::other(Fault::new(&self.foreign.name, reason))
        })
    }
}

/// A timeout as the ABI has it: rounded up, and negative for none.
fn milliseconds(timeout: Option<Duration>) -> i64 {
    const FOR_EVER: i64 = -1;
    match timeout {
        Some(time) => time.as_nanos().div_ceil(1_000_000).try_into().unwrap_or(FOR_EVER),
        None => FOR_EVER,
    }
}

fn cell(at: Pos, glyph: Glyph) -> DelveCell {
    let color = |color| match color {
        Color::Default => DELVE_COLOR_DEFAULT,
        Color::Indexed(index) => DELVE_COLOR_INDEXED | u32::from(index),
        Color::Rgb(red, green, blue) => DELVE_COLOR_RGB | u32::from_be_bytes([0, red, green, blue]),
    };
    let Emphasis { bold, dim, underline, reverse } = glyph.emphasis;
    let bit = |is_set, bit| if is_set { bit } else { 0 };
    DelveCell {
        at,
        symbol: glyph.symbol.into(),
        foreground: color(glyph.foreground),
        background: color(glyph.background),
        emphasis: bit(bold, DELVE_BOLD)
            | bit(dim, DELVE_DIM)
            | bit(underline, DELVE_UNDERLINE)
            | bit(reverse, DELVE_REVERSE),
    }
}

fn decode_input(&DelveInput { kind, value, at }: &DelveInput) -> Option<Input> {
    let symbol = char::from_u32(value as u32);
    let direction = Direction::ALL.get(value as usize).copied();
    let button = [Button::Left, Button::Right].get(value as usize).copied();
    let at = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).rect().clamp(at);
    Some(match kind {
        DELVE_INPUT_END => Input::End,
        DELVE_INPUT_TIMEOUT => Input::Timeout,
        DELVE_INPUT_RESIZE => Input::Resize,
        DELVE_INPUT_CHAR => Input::Key(Key::Char(symbol?)),
        DELVE_INPUT_CTRL => Input::Key(Key::Ctrl(symbol?)),
        DELVE_INPUT_ARROW => Input::Key(Key::Arrow(direction?)),
        DELVE_INPUT_SHIFT_ARROW => Input::Key(Key::ShiftArrow(direction?)),
        DELVE_INPUT_ENTER => Input::Key(Key::Enter),
        DELVE_INPUT_ESCAPE => Input::Key(Key::Escape),
        DELVE_INPUT_TAB => Input::Key(Key::Tab),
        DELVE_INPUT_BACKSPACE => Input::Key(Key::Backspace),
        DELVE_INPUT_CLICK => Input::Click(at, button?),
        DELVE_INPUT_DRAG => Input::Drag(at, button?),
        DELVE_INPUT_SCROLL => Input::Scroll(value.clamp(-Size::MAX_SIDE, Size::MAX_SIDE)),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::super::display::{encode_input, glyph};
    use super::*;

    #[test]
    fn every_input_arrives_as_it_was_sent() {
        let keys = [Key::Char('é'), Key::Ctrl('z'), Key::Enter, Key::Escape, Key::Tab, Key::Backspace];
        let arrows = Direction::ALL.into_iter().flat_map(|way| [Key::Arrow(way), Key::ShiftArrow(way)]);
        let click = Input::Click(Pos::new(3, 4), Button::Right);
        let drag = Input::Drag(Pos::new(5, 0), Button::Left);
        let others = [click, drag, Input::Scroll(-2), Input::Resize, Input::Timeout, Input::End];
        for input in arrows.chain(keys).map(Input::Key).chain(others) {
            assert_eq!(decode_input(&encode_input(input)), Some(input));
        }
        let north_west = DelveInput { kind: DELVE_INPUT_ARROW, value: 7, at: Pos::ZERO };
        assert_eq!(decode_input(&north_west), Some(Input::Key(Key::Arrow(Direction::NorthWest))));
        assert_eq!(decode_input(&DelveInput { value: 8, ..north_west }), None);
    }

    #[test]
    fn every_glyph_arrives_as_it_was_sent() {
        let plain = Glyph::new('█', Color::Rgb(1, 2, 3));
        let underlined = Glyph { emphasis: Emphasis { underline: true, ..plain.emphasis }, ..plain };
        for sent in [Glyph::BLANK, plain.on(Color::Indexed(200)).bold(), plain.dim(), plain.reverse(), underlined] {
            assert_eq!(glyph(&cell(Pos::ZERO, sent)), sent);
        }
    }
}
