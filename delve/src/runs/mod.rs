//! The game's host on a disk: a folder of saves, recordings, scores and morgue files.

mod command;
mod disk_saver;
mod files;
mod finished;
mod host;
mod inputs;
mod libraries;
mod store;
mod writer;

pub use files::run_id;
pub use finished::FinishedRun;
pub use host::{DiskHost, open_recording};
pub use store::Store;
