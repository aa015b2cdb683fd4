//! The terminal on Unix: signals, job control, and input, where keys and the mouse come as bytes.
//!
//! crossterm's reader will not do here. It drops keypad 5, and after any sequence that it does not know it blocks in
//! `read`, deaf to a resize.

mod decoder;
pub mod job_control;
mod reader;
pub mod restore;
mod sequence;
pub mod signals;

pub use reader::Reader;
