//! How far out an algorithm's speed lets each of its methods be tried.

use std::time::Duration;

/// How long a method may take over a property's maps of one length, for it to be tried on longer ones.
///
/// Nothing tells what a call will cost: a view may follow a line to every cell, and `has_los` may make a whole view.
/// At twice the length either takes at most eight times as long, so the time of one length bounds that of the next.
#[derive(Clone, Copy)]
pub(super) struct TimeBudget {
    pub views: Duration,
    /// For a few calls on each map. It is about a hundred times what a line to the far end needs.
    pub has_los: Duration,
    /// For `has_los` in place of a view, which takes a call for every cell along the way.
    pub has_los_for_views: Duration,
}

impl TimeBudget {
    pub const USUAL: Self = Self {
        views: Duration::from_millis(24),
        has_los: Duration::from_secs(2),
        has_los_for_views: Duration::from_millis(40),
    };
}

/// How a property uses the two methods on long maps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Methods {
    /// Each finds flaws of its own.
    Both,
    /// `has_los` takes many calls to tell, so it only stands in for views that have grown too slow.
    ViewsFirst,
    ViewsOnly,
}
