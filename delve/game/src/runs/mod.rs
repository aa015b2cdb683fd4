//! Runs as they are kept: saves, recordings, scores and morgue files, as bytes and text.
//!
//! A [`Run`] plays actions and tells the host's [`Saver`] of each. A [`Playback`] plays one again.

mod container;
mod inputs;
mod listing;
mod morgue;
mod playback;
mod recording;
mod retired;
mod run;
mod save;
mod saver;
mod score;
mod short_strings;
mod stamp;

pub use container::{FileKind, FormatError, HEAD, LARGE, SMALL};
pub use inputs::Inputs;
pub use listing::{Listing, RunState};
pub use playback::Playback;
pub use recording::Recording;
pub use run::Run;
pub use save::{Checkpoint, Save, Summary};
pub use saver::{Changes, Ending, Saver};
pub use score::Score;
pub use stamp::Stamp;
