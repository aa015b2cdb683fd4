//! Putting the terminal back when the process crashes or exits.
//!
//! That happens in a signal handler, which may take no lock. crossterm and `Stdout` both take one, so libc is used.

#![allow(unsafe_code)]

use std::mem;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use libc::{STDIN_FILENO, STDOUT_FILENO};

use crate::crash::handlers;

/// How to get back to the terminal as it was found.
struct Original {
    modes: libc::termios,
    /// The escape codes that undo what `modes` does not cover.
    codes: &'static str,
}

static ORIGINAL: OnceLock<Original> = OnceLock::new();
static ARMED: AtomicBool = AtomicBool::new(false);

/// From now on a dying process restores the modes that the first call found, and writes `codes` to the terminal.
pub fn arm(codes: &'static str) {
    // SAFETY: `restore` is async-signal-safe.
    unsafe { handlers::set_cleanup(restore) };
    // SAFETY: `termios` is plain data, for which zeroes are valid.
    let mut modes = unsafe { mem::zeroed() };
    // SAFETY: the call only writes to `modes`.
    if unsafe { libc::tcgetattr(STDIN_FILENO, &mut modes) } == 0 {
        let _ = ORIGINAL.set(Original { modes, codes });
        ARMED.store(true, SeqCst);
    }
}

/// From now on a dying process leaves the terminal alone.
pub fn disarm() {
    ARMED.store(false, SeqCst);
}

fn restore() {
    let Some(original) = ORIGINAL.get() else { return };
    if ARMED.swap(false, SeqCst) {
        // SAFETY: the pointer is to a static.
        unsafe { libc::tcsetattr(STDIN_FILENO, libc::TCSANOW, &original.modes) };
        handlers::write_with_deadline(STDOUT_FILENO, original.codes);
    }
}
