//! One channel, fed by threads that sleep until a key or a signal comes.
//!
//! Keys are not read on the program's own thread, since Ctrl-C must be seen while the program is stuck.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[cfg(unix)]
use super::unix::{Reader, job_control::Target, signals};
#[cfg(windows)]
use super::windows::Reader;
use crate::display::{Input, Key};

/// What the threads report.
pub enum Notice {
    Input(Input),
    /// Ctrl-Z or SIGTSTP.
    #[cfg(unix)]
    Stop(Target),
    /// SIGCONT.
    #[cfg(unix)]
    Continued,
}

/// The receiving end, for as long as a terminal is open.
pub struct Events {
    notices: Receiver<Notice>,
    _reader: Reader,
}

/// Signal handlers and the terminal belong to the process, so this does too.
struct Shared {
    listener: Option<Sender<Notice>>,
    /// The listener has been asked to end.
    ending: bool,
}

fn shared() -> MutexGuard<'static, Shared> {
    static SHARED: Mutex<Shared> = Mutex::new(Shared { listener: None, ending: false });
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Events {
    pub fn open() -> io::Result<Self> {
        let mut shared = shared();
        if shared.listener.is_some() {
            return Err(io::Error::other("the terminal is already open"));
        }
        #[cfg(unix)]
        signals::watch()?;
        let reader = Reader::start()?;
        let (sender, notices) = mpsc::channel();
        *shared = Shared { listener: Some(sender), ending: false };
        Ok(Self { notices, _reader: reader })
    }

    pub fn next(&self, timeout: Option<Duration>) -> Result<Notice, RecvTimeoutError> {
        self.notices.recv_timeout(timeout.unwrap_or(Duration::MAX))
    }
}

impl Drop for Events {
    fn drop(&mut self) {
        shared().listener = None;
    }
}

/// Whether anyone is listening.
pub fn is_open() -> bool {
    shared().listener.is_some()
}

/// Whether [`Input::End`] is on its way.
pub fn is_ending() -> bool {
    shared().ending
}

pub fn notify(notice: Notice) {
    if let Some(listener) = &shared().listener {
        let _ = listener.send(notice);
    }
}

/// Sends [`Input::End`]. Returns whether the program had been asked to end before.
pub fn ask_to_end() -> bool {
    let asked_before = std::mem::replace(&mut shared().ending, true);
    notify(Notice::Input(Input::End));
    asked_before
}

/// Ends the process, with the status that shells give to death by this signal.
pub fn force_exit(signal: i32) -> ! {
    #[cfg(unix)]
    crate::crash::handlers::exit_now(128 + signal);
    #[cfg(not(unix))]
    {
        super::modes::leave();
        std::process::exit(128 + signal)
    }
}

/// Asks the program to end. If it has been asked before, it is taken to be stuck, and the process exits.
pub fn interrupt(signal: i32) {
    let asked_before = ask_to_end();
    if asked_before {
        force_exit(signal);
    }
}

/// Reports an input. In raw mode Ctrl-C and Ctrl-Z send no signals, so they are given their meaning here.
pub fn pass_on(input: Input) {
    match input {
        Input::Key(Key::Ctrl('c')) => interrupt(signal_hook::consts::SIGINT),
        #[cfg(unix)]
        Input::Key(Key::Ctrl('z')) => notify(Notice::Stop(Target::Job)),
        Input::Key(Key::Ctrl('l')) => notify(Notice::Input(Input::Resize)),
        _ => notify(Notice::Input(input)),
    }
}
