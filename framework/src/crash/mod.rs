//! What a process does when a plugin takes it down: let a save finish, put the terminal back, and say why.
//!
//! A segfault, an abort or a call to `exit` runs no destructor and no panic hook. Only a signal handler and an exit
//! handler still run, so this module installs those. Elsewhere than on Unix, it does nothing.

#[cfg(unix)]
pub(crate) mod handlers;
mod last_words;
#[cfg(unix)]
pub(crate) mod signal;
mod unfinished_work;

pub use last_words::LastWords;
pub use unfinished_work::UnfinishedWork;
