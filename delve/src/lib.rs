//! Delve: a twelve-floor terminal roguelike, and a lab for sight and dungeon algorithms.

#![allow(missing_docs, reason = "public only for the tests and benchmarks; the library to build on is the framework")]

pub mod bundled;
pub mod cli;
pub mod config;
pub mod content;
mod disk;
pub mod home;
pub mod lab;
pub mod pilot;
pub mod plugins;
pub mod rules;
pub mod runs;
pub mod simulation;
pub mod ui;
