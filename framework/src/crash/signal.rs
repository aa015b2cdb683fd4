//! What a signal does: a safe wrapper of `sigaction`.
//!
//! `signal_hook` will not do here. It refuses the signals of a crash, and cannot give a signal its default action back.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::mem;

/// A handler that takes the arguments of `SA_SIGINFO`.
pub type Handler = unsafe extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

/// What the process does on a signal.
pub struct Action(libc::sigaction);

impl Action {
    /// What the system does where no handler is installed.
    pub fn system_default() -> Self {
        Self::new(libc::SIG_DFL, 0)
    }

    pub fn ignore() -> Self {
        Self::new(libc::SIG_IGN, 0)
    }

    /// Calls `handler` on the spare stack that the standard library gives each thread: after an overflow, no other
    /// is usable.
    ///
    /// # Safety
    ///
    /// `handler` must be async-signal-safe.
    pub unsafe fn call(handler: Handler) -> Self {
        Self::new(handler as libc::sighandler_t, libc::SA_SIGINFO | libc::SA_ONSTACK)
    }

    fn new(handler: libc::sighandler_t, flags: c_int) -> Self {
        // SAFETY: `sigaction` is plain data, and zeroes are an empty mask.
        let mut action: libc::sigaction = unsafe { mem::zeroed() };
        action.sa_sigaction = handler;
        action.sa_flags = flags;
        Self(action)
    }

    /// Puts this action in force for `signal`, and returns the one that it replaces.
    pub fn install(&self, signal: c_int) -> Self {
        let mut replaced = Self::system_default();
        // SAFETY: both pointers are valid. A handler in `self` was vouched for in `call`, or has been in force before.
        unsafe { libc::sigaction(signal, &self.0, &mut replaced.0) };
        replaced
    }

    /// The function that this action calls, if it is a [`Handler`].
    pub fn handler(&self) -> Option<Handler> {
        let is_function = ![libc::SIG_DFL, libc::SIG_IGN].contains(&self.0.sa_sigaction);
        if !is_function || self.0.sa_flags & libc::SA_SIGINFO == 0 {
            return None;
        }
        // SAFETY: it is the address of a function, and SA_SIGINFO says that the function has this type.
        Some(unsafe { mem::transmute::<libc::sighandler_t, Handler>(self.0.sa_sigaction) })
    }
}
