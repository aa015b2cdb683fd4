//! A forged recording must play to its end or stop with an error.

#![no_main]

use std::sync::LazyLock;

use delve_fuzz::forgery::{Edit, Original};
use delve_fuzz::played::{self, REGISTRY};
use delve_game::runs::Playback;

// A save holds its run's recording. The run is too short for a hash to stop it on the way, so every action is tried.
static ORIGINAL: LazyLock<Original> = LazyLock::new(|| {
    let original = Original::new(&played::save(12)).first_parts(2);
    assert!(plays(&original.forge(&[]).expect("the run names no file")), "a forgery gets past the checksum");
    original
});

libfuzzer_sys::fuzz_target!(|edits: Vec<Edit>| {
    if let Some(forged) = ORIGINAL.forge(&edits) {
        plays(&forged);
    }
});

fn plays(file: &[u8]) -> bool {
    REGISTRY.with(|registry| Playback::decode(registry, &[], file).and_then(|mut playback| playback.verify()).is_ok())
}
