//! Keeping runs: saves, recordings, scores and morgue files.
//!
//! Screens hold a [`Run`], which plays actions and keeps the [`Store`] up to date. A [`Playback`] plays one again.

mod container;
mod ending;
mod files;
mod inputs;
mod libraries;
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
mod store;

pub use container::FormatError;
pub use ending::Ending;
pub use files::run_id;
pub use playback::Playback;
pub use run::{ActError, Run};
pub use save::{Notes, Save, Summary};
pub use score::{Feat, Score};
pub use store::{Listing, RunState, Store};
