//! Numbers as people read them.

use indicatif::HumanCount;

/// With commas between the thousands.
pub fn count(count: u64) -> String {
    HumanCount(count).to_string()
}
