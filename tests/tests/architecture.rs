//! The shape that docs/architecture.md describes.

use std::fs;
use std::path::{Path, PathBuf};

use delve_tests::repository;

/// The Rust files of a module, or of a folder.
fn files(module: &Path) -> Vec<PathBuf> {
    match fs::read_dir(module) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(module.extension().is_some_and(|kind| kind == "rs").then(|| module.into())),
    }
}

/// `layers` names every top-level module of the crate, lowest first.
fn assert_imports_run_down(package: &str, layers: &str) {
    let source = repository(package).join("src");
    let height = |name: &str| layers.split(' ').position(|layer| layer == name.to_lowercase());
    for file in files(&source).iter().filter(|file| !file.ends_with("tests.rs")) {
        let module = file.strip_prefix(&source).unwrap().iter().next().unwrap().to_str().unwrap().replace(".rs", "");
        let own = height(&module).unwrap_or_else(|| panic!("`{module}` is in no layer"));
        let text = fs::read_to_string(file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines().filter(|line| !line.contains("//"));
        for path in code.flat_map(|line| line.split("crate::").skip(1)) {
            let imported = path.split(|symbol: char| !symbol.is_alphanumeric()).next().unwrap();
            assert!(height(imported) <= Some(own), "{} imports `{imported}`, which is above it", file.display());
        }
    }
}

#[test]
fn the_frameworks_imports_run_one_way() {
    let layers =
        "bounded grid rng path los generate display light mapfile world plugin terminal lab builtin source lib";
    assert_imports_run_down("framework", layers);
}

#[test]
fn the_games_imports_run_one_way() {
    let layers = "disk home bundled plugins content rules pilot runs simulation lab ui config cli lib main";
    assert_imports_run_down("delve", layers);
}
