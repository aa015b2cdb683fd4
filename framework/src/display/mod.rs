//! The screen and the keyboard: the [`DisplayHooks`] trait, and what passes through it.

mod glyph;
mod input;
#[cfg(feature = "interface")]
mod interface;
mod memory;
#[cfg(feature = "interface")]
mod screen;
mod text;

use std::io;
use std::time::Duration;

pub use glyph::{Color, Emphasis, Glyph};
pub use input::{Button, Input, Key};
#[cfg(feature = "interface")]
pub use interface::{Frame, Interface};
pub use memory::MemoryDisplay;
#[cfg(feature = "interface")]
pub use screen::{Response, Screen};
#[cfg(feature = "terminal")]
pub(crate) use text::printable_char;
pub use text::{printable, printable_lines};

use crate::grid::{Pos, Size};

/// The size of a display that does not give one.
pub(crate) const USUAL_SCREEN: Size = Size::new(80, 24);

/// Larger screens are used up to this size, which bounds the cost of a frame.
#[cfg(any(feature = "interface", feature = "terminal"))]
pub(crate) const LARGEST_SCREEN: Size = Size::new(1000, 500);

/// Somewhere to show frames and get keys. Positions are screen cells.
///
/// A frame is the cells that changed since the last one, then `highlight_player` if there is a player to point at,
/// then `present`. After a change of size every cell is sent again.
pub trait DisplayHooks {
    /// The size of the screen now; 80×24 unless overridden.
    fn size(&mut self) -> Size {
        USUAL_SCREEN
    }

    /// Whether to be sent the unchanged cells too. It is for a display that has to compare frames itself, as the
    /// terminal does once it has fitted their colours. A display in a shared library is not asked.
    fn wants_every_cell(&self) -> bool {
        false
    }

    /// Changes one cell.
    fn display_cell(&mut self, at: Pos, glyph: Glyph);

    /// A new line of the message log. It is also drawn in the frame, so most displays ignore it.
    fn display_message(&mut self, text: &str) {
        let _ = text;
    }

    /// Where the player is in this frame.
    fn highlight_player(&mut self, at: Pos) {
        let _ = at;
    }

    /// Shows the finished frame.
    fn present(&mut self) -> io::Result<()>;

    /// Waits for input, for ever or until `timeout` has passed.
    fn get_key(&mut self, timeout: Option<Duration>) -> io::Result<Input>;
}
