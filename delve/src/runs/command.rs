//! The command line that starts a dungeon again.

use std::ffi::OsStr;
use std::path::PathBuf;

use delve_game::rules::{Levels, Settings};

/// The algorithms are always named, since the user's configuration can change their defaults.
pub fn same_dungeon(settings: &Settings, libraries: &[PathBuf]) -> String {
    let Settings { seed, los, generator, size, radius, shape, levels, practice } = settings;
    let usual = Settings::new(*seed);
    let mut command = String::from(if *practice { "delve --practice" } else { "delve" });
    let mut add = |flag: &str, value: &dyn AsRef<OsStr>| command += &format!(" {flag} {}", quoted(value.as_ref()));
    add("--seed", &seed.to_string());
    add("--los", &los.to_string());
    add("--generator", &generator.to_string());
    if *size != usual.size {
        add("--size", &size.to_string());
    }
    if *radius != usual.radius {
        add("--radius", &radius.to_string());
    }
    if *shape != usual.shape {
        add("--shape", &shape.to_string());
    }
    if *levels == Levels::Fresh {
        add("--levels", &"fresh");
    }
    for path in libraries {
        add("--plugin", path);
    }
    command
}

/// One word for a shell. Only its `$'..'` form can hold bytes that are not UTF-8.
fn quoted(word: &OsStr) -> String {
    match word.to_str() {
        Some(text) => shell_words::quote(text).into(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_is_safe_to_paste() {
        let generator = "file:path=my map; rm.txt".parse().unwrap();
        let settings = Settings { generator, levels: Levels::Fresh, ..Settings::new(7) };
        let expected = "delve --seed 7 --los bresenham --generator 'file:path=my map; rm.txt' --levels fresh";
        assert_eq!(same_dungeon(&settings, &[]), expected);
    }
}
