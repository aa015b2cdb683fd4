//! The last acts of a process that a plugin is taking down: let a save finish, put the terminal back, and say why.
//!
//! A segfault, an abort or a call to `exit` runs no destructor and no panic hook. Only a signal handler and an exit
//! handler still run, and neither can be installed, or touch the terminal without taking a lock, in safe Rust.
//! The few calls of job control that the standard library lacks are here too. Elsewhere than on Unix, nothing is done.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};

#[cfg(unix)]
pub(crate) use unix::{Whom, exit_now, guard_terminal, release_terminal, stop};

static UNFINISHED: AtomicUsize = AtomicUsize::new(0);
static LAST_WORDS: Mutex<Vec<Arc<str>>> = Mutex::new(Vec::new());

/// Work on another thread that should outlast a crash, such as a save.
///
/// While one exists, a Unix process that crashes or exits waits up to two seconds for it to be dropped.
#[derive(Debug)]
pub struct UnfinishedWork(());

impl UnfinishedWork {
    /// Marks the start of the work.
    pub fn begin() -> Self {
        #[cfg(unix)]
        unix::install();
        UNFINISHED.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for UnfinishedWork {
    fn drop(&mut self) {
        UNFINISHED.fetch_sub(1, SeqCst);
    }
}

/// A line for stderr, should a Unix process crash or exit while this exists. An exit then has status 1.
///
/// Of several, the latest is written.
#[derive(Debug)]
pub struct LastWords(Arc<str>);

impl LastWords {
    /// Keeps `text` ready.
    pub fn prepare(text: &str) -> Self {
        #[cfg(unix)]
        unix::install();
        let line: Arc<str> = (crate::display::printable(text) + "\n").into();
        change_last_words(|lines| lines.push(Arc::clone(&line)));
        Self(line)
    }
}

impl Drop for LastWords {
    fn drop(&mut self) {
        change_last_words(|lines| lines.retain(|line| !Arc::ptr_eq(line, &self.0)));
    }
}

fn change_last_words(change: impl FnOnce(&mut Vec<Arc<str>>)) {
    let mut lines = LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner);
    change(&mut lines);
    #[cfg(unix)]
    unix::hand_over(lines.last().cloned());
}

#[cfg(not(unix))]
pub(crate) fn guard_terminal(_leave: &'static str) {}

#[cfg(not(unix))]
pub(crate) fn release_terminal() {}

#[cfg(unix)]
#[allow(unsafe_code)]
mod unix {
    use std::ffi::{c_int, c_void};
    use std::sync::atomic::{AtomicBool, AtomicPtr};
    use std::sync::{Arc, Once, OnceLock};
    use std::time::Duration;
    use std::{mem, ptr, thread};

    use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGQUIT, SIGSEGV, SIGTRAP, STDIN_FILENO, STDOUT_FILENO};

    use super::{SeqCst, UNFINISHED};

    type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

    const FATAL: [c_int; 7] = [SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGQUIT];

    /// The handlers that ours replaced. The standard library's is the one that reports a stack overflow.
    static EARLIER: OnceLock<[(c_int, libc::sigaction); FATAL.len()]> = OnceLock::new();
    /// The terminal's modes as they were found, and the codes that undo the rest.
    static FOUND: OnceLock<(libc::termios, &str)> = OnceLock::new();
    static GUARDING: AtomicBool = AtomicBool::new(false);
    /// The latest last words, where a handler can reach them with no lock. Whoever swaps the box out owns it.
    static LINE: AtomicPtr<Arc<str>> = AtomicPtr::new(ptr::null_mut());

    pub fn hand_over(line: Option<Arc<str>>) {
        let earlier = LINE.swap(line.map_or(ptr::null_mut(), |line| Box::into_raw(Box::new(line))), SeqCst);
        if !earlier.is_null() {
            // SAFETY: it comes from `Box::into_raw`, and the swap has made it ours alone.
            drop(unsafe { Box::from_raw(earlier) });
        }
    }

    /// The line is never freed, since that could need a lock that the crashed thread holds.
    pub fn take_line() -> Option<&'static str> {
        // SAFETY: it is null or comes from `Box::into_raw`, and the swap has made it ours alone.
        unsafe { LINE.swap(ptr::null_mut(), SeqCst).as_ref() }.map(|line| &**line)
    }

    pub fn install() {
        static ONCE: Once = Once::new();
        ONCE.call_once(|| {
            // SA_ONSTACK: after an overflow, only the spare stack that the standard library gives each thread is usable.
            let flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            let _ =
                EARLIER.set(FATAL.map(|signal| (signal, replace(signal, &action(on_crash as Handler as _, flags)))));
            // Past `ulimit -f`, a write should fail as it does on a full disk, and not kill the process.
            replace(libc::SIGXFSZ, &action(libc::SIG_IGN, 0));
            // SAFETY: `on_exit` is a function of this program, and does not unwind.
            unsafe { libc::atexit(on_exit) };
        });
    }

    /// From now on a dying process restores the terminal's present modes, and writes `leave` to it.
    pub fn guard_terminal(leave: &'static str) {
        install();
        // SAFETY: `termios` is plain data, for which zeroes are valid, and the call only writes to it.
        let mut modes = unsafe { mem::zeroed() };
        if unsafe { libc::tcgetattr(STDIN_FILENO, &mut modes) } == 0 {
            let _ = FOUND.set((modes, leave));
            GUARDING.store(true, SeqCst);
        }
    }

    pub fn release_terminal() {
        GUARDING.store(false, SeqCst);
    }

    fn action(handler: libc::sighandler_t, flags: c_int) -> libc::sigaction {
        // SAFETY: `sigaction` is plain data, and zeroes are an empty mask.
        let mut action: libc::sigaction = unsafe { mem::zeroed() };
        (action.sa_sigaction, action.sa_flags) = (handler, flags);
        action
    }

    /// Returns the action that was in force.
    fn replace(signal: c_int, new: &libc::sigaction) -> libc::sigaction {
        let mut old = action(libc::SIG_DFL, 0);
        // SAFETY: both pointers are valid, and callers pass no handler but `on_crash` or one that was in force.
        unsafe { libc::sigaction(signal, new, &mut old) };
        old
    }

    /// Returns whether there were last words.
    ///
    /// It runs in a signal handler, so it uses only atomics and calls that POSIX lists as async-signal-safe.
    fn last_acts() -> bool {
        for _ in (0..200).take_while(|_| UNFINISHED.load(SeqCst) > 0) {
            // SAFETY: with no files to watch, this only sleeps for 10 ms. `nanosleep` is not on that list.
            unsafe { libc::poll(ptr::null_mut(), 0, 10) };
        }
        let write = |file, text: &str| {
            // SAFETY: the pointer and length are those of `text`, and both calls are async-signal-safe.
            unsafe {
                // A terminal that has stopped reading would block the write for ever.
                libc::alarm(2);
                libc::write(file, text.as_ptr().cast(), text.len());
            }
        };
        if let Some((modes, leave)) = FOUND.get().filter(|_| GUARDING.swap(false, SeqCst)) {
            // SAFETY: the pointer is to a static, and the call is async-signal-safe.
            unsafe { libc::tcsetattr(STDIN_FILENO, libc::TCSANOW, modes) };
            write(STDOUT_FILENO, leave);
        }
        let Some(line) = take_line() else { return false };
        write(libc::STDERR_FILENO, line);
        true
    }

    /// Skips the exit handlers of libraries, one of which may be in the middle of a call.
    pub fn exit_now(status: i32) -> ! {
        last_acts();
        signal_hook::low_level::exit(status)
    }

    extern "C" fn on_exit() {
        if last_acts() {
            signal_hook::low_level::exit(1);
        }
    }

    extern "C" fn on_crash(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
        last_acts();
        replace(signal, &action(libc::SIG_DFL, 0));
        let earlier = EARLIER.get().into_iter().flatten().find(|(number, _)| *number == signal);
        if let Some((_, earlier)) = earlier.filter(|(_, earlier)| earlier.sa_flags & libc::SA_SIGINFO != 0)
            && ![libc::SIG_DFL, libc::SIG_IGN].contains(&earlier.sa_sigaction)
        {
            // SAFETY: SA_SIGINFO says that the handler has this type, and it gets the arguments that it would have got.
            unsafe { mem::transmute::<libc::sighandler_t, Handler>(earlier.sa_sigaction)(signal, info, context) };
        }
        // SAFETY: no pointers. The signal is blocked until this handler returns, and then ends the process.
        unsafe { libc::raise(signal) };
    }

    /// Who is to be stopped.
    #[derive(Clone, Copy)]
    pub enum Whom {
        /// This process alone.
        Process,
        /// Also the script that started it, as Ctrl-Z would outside raw mode.
        Job,
    }

    /// Stops until the shell says to go on. Unlike SIGSTOP, it does nothing where there is no shell to say so.
    pub fn stop(whom: Whom) {
        let ours = replace(libc::SIGTSTP, &action(libc::SIG_DFL, 0));
        // SAFETY: none of these calls takes a pointer.
        let in_background = unsafe {
            match whom {
                Whom::Process => libc::raise(libc::SIGTSTP),
                Whom::Job => libc::kill(0, libc::SIGTSTP),
            };
            libc::tcgetpgrp(STDIN_FILENO) != libc::getpgrp()
        };
        replace(libc::SIGTSTP, &ours);
        if in_background {
            // A shell's `kill` wakes a stopped job. Its signal must be seen before touching the terminal stops us again.
            thread::sleep(Duration::from_millis(200));
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_handler_gets_the_latest_words_even_while_their_lock_is_held() {
        let _first = LastWords::prepare("first");
        let _second = LastWords::prepare("second");
        drop(LastWords::prepare("withdrawn"));
        let _held = LAST_WORDS.lock().unwrap();
        assert_eq!(unix::take_line(), Some("second\n"));
    }
}
