//! The C ABI, version 1: everything that crosses between a host and a library.
//!
//! `include/delve.h` is generated from these files, so their comments speak to C authors. Published fields and numbers
//! never change. A struct that begins with its `size` may gain fields at its end, whose zero value means "as before".

#![allow(missing_docs, reason = "the comments are those of the C header, which leaves the obvious fields bare")]

mod display;
mod generator;
mod library;
mod los;
mod size;

pub use display::*;
pub use generator::*;
pub use library::*;
pub use los::*;
pub use size::*;
