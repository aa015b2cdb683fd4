//! The line that a dying process writes.

use std::sync::{Arc, Mutex, PoisonError};

use crate::display::printable;

/// The line of each [`LastWords`] that exists, oldest first.
static LINES: Mutex<Vec<Arc<str>>> = Mutex::new(Vec::new());

/// A line for stderr, should a Unix process crash or exit while this exists. An exit then has status 1.
///
/// Of several, the latest is written.
#[derive(Debug)]
#[must_use = "the line is withdrawn once this is dropped"]
pub struct LastWords(Arc<str>);

impl LastWords {
    /// Keeps `text` ready.
    pub fn prepare(text: &str) -> Self {
        #[cfg(unix)]
        super::handlers::install();
        let line: Arc<str> = (printable(text) + "\n").into();
        change_lines(|lines| lines.push(Arc::clone(&line)));
        Self(line)
    }
}

impl Drop for LastWords {
    fn drop(&mut self) {
        change_lines(|lines| lines.retain(|line| !Arc::ptr_eq(line, &self.0)));
    }
}

fn change_lines(change: impl FnOnce(&mut Vec<Arc<str>>)) {
    let mut lines = LINES.lock().unwrap_or_else(PoisonError::into_inner);
    change(&mut lines);
    #[cfg(unix)]
    latest::set(lines.last().cloned());
}

/// The latest line, where a signal handler can reach it with no lock.
#[cfg(unix)]
#[allow(unsafe_code)]
pub(super) mod latest {
    use std::ptr;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicPtr, Ordering::SeqCst};

    /// Null, or from `Box::into_raw`. Whoever swaps the box out owns it.
    static LINE: AtomicPtr<Arc<str>> = AtomicPtr::new(ptr::null_mut());

    pub fn set(line: Option<Arc<str>>) {
        let new = line.map_or(ptr::null_mut(), |line| Box::into_raw(Box::new(line)));
        let old = LINE.swap(new, SeqCst);
        if !old.is_null() {
            // SAFETY: it comes from `Box::into_raw`, and the swap has made it ours alone.
            drop(unsafe { Box::from_raw(old) });
        }
    }

    /// The line is never freed, since that could need a lock that the crashed thread holds.
    pub fn take() -> Option<&'static str> {
        let line = LINE.swap(ptr::null_mut(), SeqCst);
        // SAFETY: it is null or comes from `Box::into_raw`, and the swap has made it ours alone.
        unsafe { line.as_ref() }.map(|line| &**line)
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
        let _held = LINES.lock().unwrap();
        assert_eq!(latest::take(), Some("second\n"));
    }
}
