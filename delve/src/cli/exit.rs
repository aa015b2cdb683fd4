//! From a command's outcome to one message and an exit status.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Error, Result};
use delve_framework::display::printable_lines;
use delve_framework::plugin::RegistryError;

/// A mistake in the arguments that only shows once the command runs. It gives exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Reports how a command ended. 0: done. 1: a check failed or the work could not be done. 2: wrong usage.
pub fn status_of(outcome: Result<()>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let is_unknown = matches!(error.downcast_ref(), Some(RegistryError::UnknownName { .. }));
            let hint = if is_unknown { "; for your own, pass --plugin PATH" } else { "" };
            warn(&format!("{error:#}{hint}"));
            ExitCode::from(if is_usage(&error) { 2 } else { 1 })
        }
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, it cannot panic or pass on an escape code.
pub fn warn(text: &str) {
    let _ = writeln!(io::stderr(), "delve: {}", printable_lines(text));
}

/// Whether the reader of stdout has left, as `head` does once it has enough. That is not a failure.
fn is_closed_pipe(error: &Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

fn is_usage(error: &Error) -> bool {
    match error.downcast_ref() {
        Some(RegistryError::Failed { .. } | RegistryError::Contested { .. }) => false,
        // The other errors of a registry are mistakes in a SPEC.
        Some(_) => true,
        None => error.is::<Usage>(),
    }
}
