//! Work that a dying process waits for.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

static COUNT: AtomicUsize = AtomicUsize::new(0);

/// Work on another thread that should outlast a crash, such as a save.
///
/// While one exists, a Unix process that crashes or exits waits up to two seconds for it to be dropped.
#[derive(Debug)]
#[must_use = "the work counts as finished once this is dropped"]
pub struct UnfinishedWork(());

impl UnfinishedWork {
    /// Marks the start of the work.
    pub fn begin() -> Self {
        #[cfg(unix)]
        super::handlers::install();
        COUNT.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for UnfinishedWork {
    fn drop(&mut self) {
        COUNT.fetch_sub(1, SeqCst);
    }
}

/// Whether any work is unfinished. A signal handler may call this.
#[cfg(unix)]
pub(super) fn exists() -> bool {
    COUNT.load(SeqCst) > 0
}
