//! The traits carried over the C ABI, both ways.
//!
//! A *foreign* instance lives on the other side and is called through its table; an *exported* one lives here and is
//! called from there. Host and library each have both, since a compound in a library wraps an instance of the host's.
//! Only `repr(C)` data crosses, nothing unwinds across, and each side frees only what it allocated.
//!
//! # Safety
//!
//! A plugin is native code, so its pointers are taken at their word: that is the contract in `include/delve.h`, and
//! what every `unsafe extern "C"` function here requires of its caller. Its *values* are never trusted.

#![allow(unsafe_code)]

mod call;
mod contents;
#[cfg(feature = "loader")]
pub(super) mod descriptors;
mod display;
mod entry;
#[cfg(feature = "loader")]
mod factory;
#[cfg(feature = "loader")]
mod foreign_display;
mod generator;
mod instance;
mod lent;
mod level;
mod los;
mod setup;
mod steps;

pub use entry::entry;
#[cfg(feature = "loader")]
pub(crate) use los::take_stray_mark;
