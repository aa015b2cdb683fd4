//! Reading the files that a run's SPECs name, to tell later whether they have changed.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use delve_framework::mapfile::MAX_FILE_BYTES;
use delve_framework::plugin::{Kind, Registry};
use delve_game::rules::Settings;
use delve_game::runs::Inputs;
use flate2::CrcWriter;

use crate::plugins::inputs;

/// The files of these settings as they are now.
pub fn checksums(registry: &Registry, settings: &Settings) -> Inputs {
    let mut paths = inputs(registry, Kind::Los, &settings.los);
    paths.extend(inputs(registry, Kind::Generator, &settings.generator));
    let mut checksums = Inputs::default();
    for path in paths {
        if let Some(sum) = checksum(path.as_ref()) {
            checksums.0.insert(path, sum);
        }
    }
    checksums
}

fn checksum(path: &Path) -> Option<u32> {
    // To read a pipe would take what is meant for the plugin, or wait for ever.
    if !path.is_file() {
        return None;
    }
    let mut file = File::open(path).ok()?.take(MAX_FILE_BYTES);
    let mut sum = CrcWriter::new(io::sink());
    io::copy(&mut file, &mut sum).ok()?;
    Some(sum.crc().sum())
}
