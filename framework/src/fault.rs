//! A plugin's failure, as a value.

use std::borrow::Borrow;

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
    panic!("{fault}")
}
