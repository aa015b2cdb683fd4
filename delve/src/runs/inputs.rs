//! The files that a run's SPECs name, such as the map of `file:path=own.txt`, as they were.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use delve_framework::bounded::Limit;
use delve_framework::mapfile::MAX_FILE_BYTES;
use delve_framework::plugin::{Kind, Registry};
use flate2::CrcWriter;
use serde::{Deserialize, Deserializer, Serialize};

use crate::plugins::inputs;
use crate::rules::Settings;

/// A checksum for each path.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Inputs(#[serde(deserialize_with = "checksums")] BTreeMap<String, u32>);

fn checksums<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<String, u32>, D::Error> {
    // Two SPECs of the greatest length cannot name this many.
    Limit::new(4096, "input files").map(from)
}

impl Inputs {
    /// The files of these settings as they are now.
    pub fn of(registry: &Registry, settings: &Settings) -> Self {
        let specs = [(Kind::Los, &settings.los), (Kind::Generator, &settings.generator)];
        let paths = specs.into_iter().flat_map(|(kind, spec)| inputs(registry, kind, spec));
        Self(paths.filter_map(|path| checksum(path.as_ref()).map(|sum| (path, sum))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A sentence for each file that is no longer as it was.
    pub fn changes_since(&self, then: &Self) -> Vec<String> {
        let changed = self.0.iter().filter(|&(path, sum)| then.0.get(path).is_some_and(|old| old != sum));
        changed.map(|(path, _)| format!("The file {path} has changed since the run was saved.")).collect()
    }
}

fn checksum(path: &Path) -> Option<u32> {
    // To read a pipe would take what is meant for the plugin, or wait for ever.
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let mut sum = CrcWriter::new(io::sink());
    io::copy(&mut file.take(MAX_FILE_BYTES), &mut sum).ok()?;
    Some(sum.crc().sum())
}
