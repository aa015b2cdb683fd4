//! Delve, the twelve-floor roguelike: its rules, content, bot and screens.
//!
//! Nothing here touches a terminal, a file, a thread or a clock. A host implements [`ui::Host`] and [`runs::Saver`],
//! and shows a [`ui::Session`] or a [`ui::Replay`].

#![warn(missing_debug_implementations)]
#![allow(missing_docs, reason = "public only for its hosts; the library to build on is the framework")]

pub mod content;
pub mod journal;
pub mod pilot;
pub mod rules;
pub mod runs;
pub mod simulation;
pub mod ui;
