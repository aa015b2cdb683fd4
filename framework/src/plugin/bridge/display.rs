//! A [`DisplayHooks`] that lives here, called from the other side.

use std::ffi::{c_char, c_void};
use std::time::Duration;

use super::call::{items, text};
use super::instance::{BARE_TABLE, Exported};
use super::lent::{check_size, host_of};
use crate::display::{Button, Color, DisplayHooks, Emphasis, Glyph, Input, Key};
use crate::grid::Pos;
use crate::plugin::abi::*;
use crate::plugin::describe::Instance;

pub(super) const TABLE: DelvePlugin = DelvePlugin {
    kind: DELVE_KIND_DISPLAY,
    screen_size: Some(screen_size),
    display_message: Some(display_message),
    present: Some(present),
    get_key: Some(get_key),
    ..BARE_TABLE
};

fn display(instance: &mut Instance) -> &mut dyn DisplayHooks {
    let Instance::Display(display) = instance else { unreachable!("this is the table of a display") };
    &mut **display
}

unsafe extern "C" fn screen_size(state: *mut c_void, host: *const DelveHost) -> DelveSize {
    // SAFETY: by the contract.
    unsafe { Exported::serve(state, host, |instance, _| Ok(display(instance).size().into())) }
}

unsafe extern "C" fn display_message(state: *mut c_void, host: *const DelveHost, message: *const c_char) {
    // SAFETY: by the contract.
    unsafe {
        Exported::serve(state, host, |instance, _| {
            display(instance).display_message(&text(message).unwrap_or_default());
            Ok(())
        });
    }
}

unsafe extern "C" fn present(state: *mut c_void, frame: *const DelveFrame) {
    // SAFETY: by the contract.
    unsafe {
        Exported::serve(state, host_of(frame), |instance, _| {
            check_size(frame)?;
            let frame = &*frame;
            let display = display(instance);
            for cell in items(frame.cells, frame.cell_count) {
                display.display_cell(cell.at, glyph(cell));
            }
            if frame.has_player {
                display.highlight_player(frame.player);
            }
            Ok(display.present()?)
        });
    }
}

unsafe extern "C" fn get_key(state: *mut c_void, host: *const DelveHost, timeout_ms: i64) -> DelveInput {
    // A negative timeout stands for none.
    let timeout = timeout_ms.try_into().ok().map(Duration::from_millis);
    // SAFETY: by the contract.
    unsafe { Exported::serve(state, host, |instance, _| Ok(encode_input(display(instance).get_key(timeout)?))) }
}

pub(super) fn glyph(cell: &DelveCell) -> Glyph {
    let has = |bit| cell.emphasis & bit != 0;
    let color = |number: u32| match (number & 0xff << 24, number.to_be_bytes()) {
        (DELVE_COLOR_INDEXED, [.., index]) => Color::Indexed(index),
        (DELVE_COLOR_RGB, [_, red, green, blue]) => Color::Rgb(red, green, blue),
        _ => Color::Default,
    };
    Glyph {
        symbol: char::from_u32(cell.symbol).unwrap_or(char::REPLACEMENT_CHARACTER),
        foreground: color(cell.foreground),
        background: color(cell.background),
        emphasis: Emphasis {
            bold: has(DELVE_BOLD),
            dim: has(DELVE_DIM),
            underline: has(DELVE_UNDERLINE),
            reverse: has(DELVE_REVERSE),
        },
    }
}

pub(super) fn encode_input(input: Input) -> DelveInput {
    let plain = |kind, value| DelveInput { kind, value, at: Pos::ZERO };
    let mouse = |kind, button, at| DelveInput { kind, value: i32::from(button == Button::Right), at };
    match input {
        Input::End => plain(DELVE_INPUT_END, 0),
        Input::Timeout => plain(DELVE_INPUT_TIMEOUT, 0),
        Input::Resize => plain(DELVE_INPUT_RESIZE, 0),
        Input::Key(Key::Char(symbol)) => plain(DELVE_INPUT_CHAR, symbol as i32),
        Input::Key(Key::Ctrl(letter)) => plain(DELVE_INPUT_CTRL, letter as i32),
        Input::Key(Key::Arrow(direction)) => plain(DELVE_INPUT_ARROW, direction as i32),
        Input::Key(Key::ShiftArrow(direction)) => plain(DELVE_INPUT_SHIFT_ARROW, direction as i32),
        Input::Key(Key::Enter) => plain(DELVE_INPUT_ENTER, 0),
        Input::Key(Key::Escape) => plain(DELVE_INPUT_ESCAPE, 0),
        Input::Key(Key::Tab) => plain(DELVE_INPUT_TAB, 0),
        Input::Key(Key::Backspace) => plain(DELVE_INPUT_BACKSPACE, 0),
        Input::Click(at, button) => mouse(DELVE_INPUT_CLICK, button, at),
        Input::Drag(at, button) => mouse(DELVE_INPUT_DRAG, button, at),
        Input::Scroll(steps) => plain(DELVE_INPUT_SCROLL, steps),
    }
}
