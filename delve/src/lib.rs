//! Delve: a twelve-floor terminal roguelike, and a lab for sight and dungeon algorithms.

#![allow(missing_docs, reason = "public only for the tests and benchmarks; the library to build on is the framework")]
#![warn(missing_debug_implementations)]

pub mod bundled;
mod choice;
pub mod cli;
pub mod config;
mod disk;
pub mod home;
pub mod lab;
pub mod plugins;
pub mod runs;
