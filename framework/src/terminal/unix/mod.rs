//! Input on Unix, where keys and the mouse come as bytes.
//!
//! crossterm's reader will not do here. It drops keypad 5, and after any sequence that it does not know it blocks in
//! `read`, deaf to a resize.

mod decoder;
mod reader;
mod sequence;
pub mod signals;

pub use reader::Reader;
