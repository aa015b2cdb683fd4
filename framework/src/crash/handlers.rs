//! The signal handler and the exit handler.
//!
//! The crashed thread may hold any lock, also the allocator's. So once they are installed, everything here uses only
//! atomics and the calls that POSIX lists as async-signal-safe.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::{Once, OnceLock};

use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGQUIT, SIGSEGV, SIGTRAP};
use signal_hook::low_level;

use super::signal::Action;
use super::{last_words, unfinished_work};

const FATAL_SIGNALS: [c_int; 7] = [SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGQUIT];

/// The actions that ours replaced. The standard library's is the one that reports a stack overflow.
static REPLACED: OnceLock<[(c_int, Action); FATAL_SIGNALS.len()]> = OnceLock::new();
static CLEANUP: OnceLock<fn()> = OnceLock::new();

/// Installs both handlers, unless that has been done.
pub fn install() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // SAFETY: `on_crash` is async-signal-safe.
        let action = unsafe { Action::call(on_crash) };
        let _ = REPLACED.set(FATAL_SIGNALS.map(|signal| (signal, action.install(signal))));
        // Past `ulimit -f`, a write should fail as it does on a full disk, and not kill the process.
        Action::ignore().install(libc::SIGXFSZ);
        // SAFETY: `on_exit` is a function of this program, and does not unwind.
        unsafe { libc::atexit(on_exit) };
    });
}

/// Has a dying process call `cleanup` before it writes its last words. Only the first one that is set counts.
///
/// # Safety
///
/// `cleanup` must be async-signal-safe.
pub unsafe fn set_cleanup(cleanup: fn()) {
    install();
    let _ = CLEANUP.set(cleanup);
}

/// Exits without the exit handlers of libraries, one of which may be in the middle of a call.
pub fn exit_now(status: i32) -> ! {
    wind_up();
    low_level::exit(status)
}

/// Writes for a dying process, and has it killed two seconds later: a terminal that has stopped reading would block
/// the write for ever.
pub fn write_with_deadline(file: c_int, text: &str) {
    // SAFETY: the pointer and length are those of `text`.
    unsafe {
        libc::alarm(2);
        libc::write(file, text.as_ptr().cast(), text.len());
    }
}

extern "C" fn on_exit() {
    let had_last_words = wind_up();
    if had_last_words {
        low_level::exit(1);
    }
}

unsafe extern "C" fn on_crash(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    wind_up();
    Action::system_default().install(signal);
    if let Some(replaced) = REPLACED.get()
        && let Some((_, action)) = replaced.iter().find(|(number, _)| *number == signal)
        && let Some(handler) = action.handler()
    {
        // SAFETY: it gets the arguments that the system would have given it.
        unsafe { handler(signal, info, context) };
    }
    // The signal is blocked until this handler returns, and then ends the process.
    let _ = low_level::raise(signal);
}

/// Waits for unfinished work, cleans up and writes the last words. Returns whether there were any.
fn wind_up() -> bool {
    wait_for_unfinished_work();
    if let Some(cleanup) = CLEANUP.get() {
        cleanup();
    }
    let Some(line) = last_words::latest::take() else { return false };
    write_with_deadline(libc::STDERR_FILENO, line);
    true
}

fn wait_for_unfinished_work() {
    const LIMIT_MS: c_int = 2000;
    const STEP_MS: c_int = 10;
    for _ in 0..LIMIT_MS / STEP_MS {
        if !unfinished_work::exists() {
            return;
        }
        // SAFETY: with no files to watch, this only sleeps. Unlike `nanosleep`, it is async-signal-safe.
        unsafe { libc::poll(ptr::null_mut(), 0, STEP_MS) };
    }
}
