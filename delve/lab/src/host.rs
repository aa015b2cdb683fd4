//! What a comparison needs from the program that shows it.

use std::io;
use std::time::Duration;

/// A stopwatch, and a place to save maps under names.
pub trait ComparisonHost {
    /// The time since any fixed moment. Only the difference between two readings is used.
    fn stopwatch(&self) -> Duration;

    /// Whether something already has this name.
    fn is_taken(&self, name: &str) -> bool;

    /// Saves a text map under a new name.
    ///
    /// # Errors
    ///
    /// [`io::ErrorKind::AlreadyExists`] if the name is taken. The user is then asked whether to replace it.
    fn create_map(&mut self, name: &str, text: &str) -> io::Result<()>;

    /// Saves a text map in the place of whatever has this name.
    ///
    /// # Errors
    ///
    /// If the map cannot be saved. The old contents must then be left whole.
    fn replace_map(&mut self, name: &str, text: &str) -> io::Result<()>;
}

/// A name to save a map under that is not taken: for `cave.map`, the first of `cave-1.txt`, `cave-2.txt` and so on.
#[must_use]
pub fn free_file_name(map_name: &str, host: &dyn ComparisonHost) -> String {
    const LONGEST_STEM: usize = 60;
    // A map is named after a file or a SPEC, whose extension or parameters are left out.
    let stem = map_name.split(['.', ':']).next().unwrap_or_default();
    let stem: String = stem.chars().take(LONGEST_STEM).collect();
    let stem = stem.replace(|symbol: char| !symbol.is_alphanumeric(), "-");
    let mut number = 1;
    loop {
        let name = format!("{stem}-{number}.txt");
        if !host.is_taken(&name) {
            return name;
        }
        number += 1;
    }
}
