//! Stopping for the shell, as Ctrl-Z asks.

#![allow(unsafe_code)]

use std::thread;
use std::time::Duration;

use libc::SIGTSTP;

use crate::crash::signal::Action;

/// What is to be stopped.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// This process alone.
    Process,
    /// Also the script that started it, as Ctrl-Z would outside raw mode.
    Job,
}

/// Stops until the shell says to go on. Unlike SIGSTOP, it does nothing where there is no shell to say so.
pub fn stop(target: Target) {
    let our_action = Action::system_default().install(SIGTSTP);
    match target {
        // SAFETY: the call takes no pointer.
        Target::Process => unsafe { libc::raise(SIGTSTP) },
        // SAFETY: the call takes no pointer. Process 0 stands for our process group.
        Target::Job => unsafe { libc::kill(0, SIGTSTP) },
    };
    let woke_in_background = is_in_background();
    our_action.install(SIGTSTP);
    if woke_in_background {
        // A shell's `kill` wakes a stopped job to deliver its signal. Give that time to arrive, since a background
        // job is stopped again as soon as it touches the terminal.
        thread::sleep(Duration::from_millis(200));
    }
}

fn is_in_background() -> bool {
    // SAFETY: neither call takes a pointer.
    unsafe { libc::tcgetpgrp(libc::STDIN_FILENO) != libc::getpgrp() }
}
