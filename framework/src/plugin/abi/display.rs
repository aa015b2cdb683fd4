//! What a display shows and reports.

use super::DelveHost;
use crate::grid::Pos;

/// The display's own foreground or background.
pub const DELVE_COLOR_DEFAULT: u32 = 0;
/// Plus one of the 256 terminal colours.
pub const DELVE_COLOR_INDEXED: u32 = 1 << 24;
/// Plus 0xRRGGBB.
pub const DELVE_COLOR_RGB: u32 = 2 << 24;

pub const DELVE_BOLD: u32 = 1 << 0;
pub const DELVE_DIM: u32 = 1 << 1;
pub const DELVE_UNDERLINE: u32 = 1 << 2;
pub const DELVE_REVERSE: u32 = 1 << 3;

/// No more input will come: the program puts its work away and leaves.
pub const DELVE_INPUT_END: u32 = 0;
pub const DELVE_INPUT_TIMEOUT: u32 = 1;
/// The screen changed size or lost its contents, and needs a whole frame.
pub const DELVE_INPUT_RESIZE: u32 = 2;
/// `value` is a Unicode code point. Capitals stand for Shift.
pub const DELVE_INPUT_CHAR: u32 = 3;
/// `value` is a lower-case letter.
pub const DELVE_INPUT_CTRL: u32 = 4;
/// `value` is a direction, from 0 for north, clockwise to 7 for north-west.
pub const DELVE_INPUT_ARROW: u32 = 5;
pub const DELVE_INPUT_SHIFT_ARROW: u32 = 6;
pub const DELVE_INPUT_ENTER: u32 = 7;
pub const DELVE_INPUT_ESCAPE: u32 = 8;
pub const DELVE_INPUT_TAB: u32 = 9;
pub const DELVE_INPUT_BACKSPACE: u32 = 10;
/// `at` is the cell; `value` is 0 for the left button and 1 for the right.
pub const DELVE_INPUT_CLICK: u32 = 11;
pub const DELVE_INPUT_DRAG: u32 = 12;
/// `value` is the number of steps; down is positive.
pub const DELVE_INPUT_SCROLL: u32 = 13;

/// What one screen cell shows.
#[repr(C)]
#[derive(Debug)]
pub struct DelveCell {
    pub at: Pos,
    /// A Unicode code point, never a control character.
    pub symbol: u32,
    /// A DELVE_COLOR_*.
    pub foreground: u32,
    pub background: u32,
    /// Bits: DELVE_BOLD, DELVE_DIM, DELVE_UNDERLINE, DELVE_REVERSE.
    pub emphasis: u32,
}

/// The cells that changed since the last frame: all of them at first, and after a change of size.
#[repr(C)]
#[derive(Debug)]
pub struct DelveFrame {
    pub size: usize,
    pub host: *const DelveHost,
    pub cells: *const DelveCell,
    pub cell_count: usize,
    pub has_player: bool,
    /// Where the player is on the screen.
    pub player: Pos,
}

/// Something that the user did, or the reason why nothing came.
#[repr(C)]
#[derive(Debug, Default)]
pub struct DelveInput {
    /// A DELVE_INPUT_*.
    pub kind: u32,
    pub value: i32,
    pub at: Pos,
}
