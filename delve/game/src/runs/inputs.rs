//! The files that a run's SPECs name, such as the map of `file:path=own.txt`, as they were.

use std::collections::BTreeMap;

use delve_framework::bounded::Limit;
use serde::{Deserialize, Deserializer, Serialize};

/// A checksum for each path. The host reads the files.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inputs(#[serde(deserialize_with = "checksums")] pub BTreeMap<String, u32>);

fn checksums<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<String, u32>, D::Error> {
    // Two SPECs of the greatest length cannot name this many.
    Limit::new(4096, "input files").map(from)
}

impl Inputs {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A sentence for each file that is no longer as it was.
    #[must_use]
    pub fn changes_since(&self, then: &Self) -> Vec<String> {
        let changed = self.0.iter().filter(|&(path, sum)| then.0.get(path).is_some_and(|old| old != sum));
        changed.map(|(path, _)| format!("The file {path} has changed since the run was saved.")).collect()
    }
}
