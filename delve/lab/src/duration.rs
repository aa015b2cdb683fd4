//! Durations as people read them.

use std::time::Duration;

/// A duration to two or three digits, in the unit that suits it.
#[must_use]
pub fn format_duration(duration: Duration) -> String {
    match duration.as_nanos() {
        // Whole nanoseconds, and 10 to 999 of any larger unit, need no decimal.
        ..1000 | 10_000..1_000_000 | 10_000_000..1_000_000_000 => format!("{duration:.0?}"),
        _ => format!("{duration:.1?}"),
    }
}
