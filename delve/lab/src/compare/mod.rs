//! Two to four algorithms side by side: sight algorithms on one map, or generators under one sight algorithm.
//!
//! The state is a [`Comparison`]. A key goes from `screen` to `keys`, which names its command, and on to `input`, which
//! carries it out. Each frame, `paint` has `view` compute what every pane sees, and draws that.

mod bars;
mod contents;
mod dialog;
mod document;
mod document_list;
mod glyphs;
mod input;
mod keys;
mod mouse;
mod options;
mod paint;
mod panes;
mod screen;
mod state;
mod still;
mod view;

pub use options::{FirstMap, LevelSettings, Options, PANES};
pub use state::{Comparison, UnsavedMap};
