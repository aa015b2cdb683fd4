//! One call across the boundary, and how its failure gets back: `call` on one side, `serve` on the other.

use std::any::Any;
use std::cell::{Cell, OnceCell};
use std::ffi::{CStr, CString, c_char};
use std::panic::{self, AssertUnwindSafe};
use std::{io, slice};

use super::lent::check_size;
use crate::display::printable;
use crate::plugin::abi::*;
use crate::plugin::{Fault, debug_log};

/// Why a call failed.
pub(super) struct Failure {
    /// A `DELVE_FAILURE_*`.
    pub kind: u32,
    /// The plugin at fault, if it is not the one that was called.
    pub culprit: Option<String>,
    pub reason: String,
}

impl Failure {
    pub fn error(reason: impl ToString) -> Self {
        Self { kind: DELVE_FAILURE_ERROR, culprit: None, reason: reason.to_string() }
    }

    /// Whether the plugin is at fault, and did not just refuse. So it is for a kind that this side does not know.
    pub fn is_bug(&self) -> bool {
        !matches!(self.kind, DELVE_FAILURE_ERROR | DELVE_FAILURE_CLOSED)
    }

    /// The fault of `called`, or of the plugin that it wraps.
    pub fn fault(self, called: &str) -> Fault {
        Fault { plugin: self.culprit.unwrap_or_else(|| called.into()), reason: self.reason }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { kind: DELVE_FAILURE_BUG, culprit: Some(fault.plugin), reason: fault.reason }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        let kind = if error.kind() == io::ErrorKind::BrokenPipe { DELVE_FAILURE_CLOSED } else { DELVE_FAILURE_ERROR };
        Self { kind, ..Self::error(error) }
    }
}

/// One call in progress. The other side gets a pointer to `host`, which is the first field, so `fail` can cast it back.
#[repr(C)]
struct Caller {
    host: DelveHost,
    failure: OnceCell<Box<Failure>>,
}

/// Gives `work` a host for one call to the other side. The call fails if the other side calls that host's `fail`.
#[inline]
pub(super) fn call<T>(work: impl FnOnce(*const DelveHost) -> T) -> Result<T, Box<Failure>> {
    let caller = Caller { host: DelveHost { size: size_of::<DelveHost>(), log, fail }, failure: OnceCell::new() };
    let result = work((&raw const caller).cast());
    match caller.failure.into_inner() {
        None => Ok(result),
        Some(failure) => Err(failure),
    }
}

unsafe extern "C" fn log(line: *const c_char) {
    // SAFETY: a string or null, by the contract.
    debug_log(unsafe { text(line) }.unwrap_or_default());
}

unsafe extern "C" fn fail(host: *const DelveHost, kind: u32, culprit: *const c_char, reason: *const c_char) {
    // SAFETY: this function is only ever found in a `Caller`.
    let caller = unsafe { &*host.cast::<Caller>() };
    // SAFETY: a string or null, by the contract.
    let culprit = unsafe { text(culprit) };
    // SAFETY: as above.
    let reason = unsafe { text(reason) };
    let reason = printable(reason.as_deref().unwrap_or("it gave no reason"));
    caller.failure.get_or_init(|| Box::new(Failure { kind, culprit: culprit.as_deref().map(printable), reason }));
}

thread_local! {
    /// Where the latest panic happened, which its payload does not say.
    pub(super) static PANIC_SITE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Does `work` for the other side. An error or a panic goes to `host`, and the result is then `None`.
///
/// # Safety
/// `host` is null, or that of the call being served.
#[inline]
pub(super) unsafe fn serve<T>(
    host: *const DelveHost,
    name: &str,
    work: impl FnOnce() -> Result<T, Failure>,
) -> Option<T> {
    let failure = match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(result)) => return Some(result),
        Ok(Err(failure)) => failure,
        Err(payload) => panicked(&*payload),
    };
    let culprit = c_text(failure.culprit.as_deref().unwrap_or(name));
    let reason = c_text(&failure.reason);
    // SAFETY: the host is valid during the call, and the strings outlive it.
    unsafe {
        if !host.is_null() && check_size(host).is_ok() {
            ((*host).fail)(host, failure.kind, culprit.as_ptr(), reason.as_ptr());
        }
    }
    None
}

#[cold]
fn panicked(payload: &(dyn Any + Send)) -> Failure {
    let message = if let Some(literal) = payload.downcast_ref::<&str>() {
        literal
    } else if let Some(formatted) = payload.downcast_ref::<String>() {
        formatted.as_str()
    } else {
        "no message"
    };
    let site = PANIC_SITE.take().map(|site| format!(" at {site}")).unwrap_or_default();
    let reason = format!("it panicked{site}: {}", message.replace('\n', " "));
    Failure { kind: DELVE_FAILURE_BUG, culprit: None, reason }
}

/// A copy of a C string, with anything that is not UTF-8 replaced.
///
/// # Safety
/// `pointer` is null or a C string.
pub(super) unsafe fn text(pointer: *const c_char) -> Option<String> {
    if pointer.is_null() {
        return None;
    }
    // SAFETY: as required.
    Some(unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}

pub(super) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).expect("every zero was replaced")
}

/// A C array, which may be null when it is empty.
///
/// # Safety
/// `first` is null or points to `count` items that stay as they are during `'a`.
#[inline]
pub(super) unsafe fn items<'a, T>(first: *const T, count: usize) -> &'a [T] {
    // SAFETY: as required.
    if first.is_null() { &[] } else { unsafe { slice::from_raw_parts(first, count) } }
}
