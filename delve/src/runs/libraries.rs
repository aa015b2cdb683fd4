//! The paths that a run was given with `--plugin`, as a JSON list.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// JSON strings are Unicode, so any other path is kept in the system's own units, as in `{"Unix": [47, 233]}`.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPath {
    Text(String),
    Native(OsString),
}

pub fn encode(paths: &[PathBuf]) -> serde_json::Result<Vec<u8>> {
    let store = |path: &PathBuf| match path.to_str() {
        Some(text) => StoredPath::Text(text.into()),
        None => StoredPath::Native(path.into()),
    };
    serde_json::to_vec(&Vec::from_iter(paths.iter().map(store)))
}

/// A damaged list names no library. A run that needs one then asks for it.
pub fn decode(bytes: &[u8]) -> Vec<PathBuf> {
    let stored: Vec<StoredPath> = serde_json::from_slice(bytes).unwrap_or_default();
    let restore = |path| match path {
        StoredPath::Text(text) => PathBuf::from(text),
        StoredPath::Native(units) => PathBuf::from(units),
    };
    stored.into_iter().map(restore).collect()
}
