use std::path::PathBuf;
use std::{env, fs};

/// A folder of maps made by other people, under the one that `DELVE_MAPS` names.
///
/// A test that calls this is ignored unless `cfg(public_maps)`, which the build script sets.
pub fn public_maps(name: &str) -> PathBuf {
    let maps = env::var_os("DELVE_MAPS").expect("DELVE_MAPS is set");
    fs::canonicalize(maps).expect("DELVE_MAPS is a folder").join(name)
}
