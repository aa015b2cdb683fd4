//! A plugin's failure, as a value.

use std::borrow::Borrow;
use std::panic::{self, AssertUnwindSafe};

/// A plugin failed in the middle of a call.
///
/// | From | It comes as |
/// |---|---|
/// | A sight algorithm | The error of [`Vision::try_view`](crate::los::Vision::try_view) and the other `try_` calls |
/// | A generator | [`GenerateError::Fault`](crate::generate::GenerateError::Fault) |
/// | A display | An [`io::Error`](std::io::Error) that holds it, from `present` or `get_key` |
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the plugin `{plugin}` failed: {reason}")]
pub struct Fault {
    /// Its name. In a compound, that of the innermost plugin that failed.
    pub plugin: String,
    /// What happened.
    pub reason: String,
}

impl Fault {
    /// The fault of the plugin with this name.
    #[must_use]
    pub fn new(plugin: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { plugin: plugin.into(), reason: reason.into() }
    }

    /// Unwinds to the nearest [`guard`], printing nothing.
    pub fn raise(self) -> ! {
        panic::resume_unwind(Box::new(self))
    }
}

/// Runs `work`, and returns the fault if a loaded plugin fails inside it. Other panics pass through.
///
/// What `work` was changing may be half done after a fault.
pub fn guard<T>(work: impl FnOnce() -> T) -> Result<T, Fault> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| match payload.downcast() {
        Ok(fault) => *fault,
        Err(other) => panic::resume_unwind(other),
    })
}

/// Turns a `try_` call into its plain twin, which panics with the fault's message.
#[inline]
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T, impl Borrow<Fault>>) -> T {
    match result {
        Ok(value) => value,
        Err(fault) => panic_with(fault.borrow()),
    }
}

#[cold]
#[inline(never)]
#[track_caller]
pub(crate) fn panic_with(fault: &Fault) -> ! {
    fault.clone().raise()
}
