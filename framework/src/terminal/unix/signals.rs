//! The thread that turns signals into notices.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level;

use super::job_control::Target;
use crate::display::Input;
use crate::terminal::events::{Notice, ask_to_end, force_exit, interrupt, is_ending, is_open, notify};

/// How long a program has to put its work away once its terminal has closed.
const GRACE: Duration = Duration::from_secs(3);

/// Starts the thread, unless it runs already. It outlasts the terminal, since a handler cannot be taken back.
pub fn watch() -> io::Result<()> {
    static WATCHING: Mutex<bool> = Mutex::new(false);
    let mut watching = WATCHING.lock().unwrap_or_else(PoisonError::into_inner);
    if !*watching {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH])?;
        thread::Builder::new().name("signals".into()).spawn(move || {
            for signal in signals.forever() {
                handle(signal);
            }
        })?;
        *watching = true;
    }
    Ok(())
}

/// The terminal has closed: asks the program to end, and later makes it.
pub fn hang_up() -> ! {
    ask_to_end();
    thread::sleep(GRACE);
    force_exit(SIGHUP)
}

fn handle(signal: i32) {
    // A closing terminal can send several signals, and the program may still be saving after it has dropped `Terminal`.
    let is_ours = is_open() || is_ending();
    match signal {
        SIGHUP if is_ours => hang_up(),
        SIGINT | SIGTERM if is_ours => interrupt(signal),
        SIGTSTP if is_open() => notify(Notice::Stop(Target::Process)),
        SIGCONT => notify(Notice::Continued),
        SIGWINCH => notify(Notice::Input(Input::Resize)),
        _ => drop(low_level::emulate_default_handler(signal)),
    }
}
