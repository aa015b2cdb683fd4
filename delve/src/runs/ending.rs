//! What is left of a run that has ended.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::score::Score;
use crate::rules::{Levels, Settings};

/// For the last screen.
#[derive(Clone, Debug)]
pub struct Ending {
    /// How it went. That of a practice run is shown, and not kept.
    pub score: Score,
    /// The command that starts the same dungeon.
    pub command: String,
}

/// The algorithms are always named, since the user's configuration can change their defaults.
pub(super) fn command(settings: &Settings, libraries: &[PathBuf]) -> String {
    let Settings { seed, los, generator, size, radius, shape, levels, .. } = settings;
    let usual = Settings::new(*seed);
    let flags = [
        Some(("--seed", seed.to_string())),
        Some(("--los", los.to_string())),
        Some(("--generator", generator.to_string())),
        (*size != usual.size).then(|| ("--size", size.to_string())),
        (*radius != usual.radius).then(|| ("--radius", radius.to_string())),
        (*shape != usual.shape).then(|| ("--shape", shape.to_string())),
        (*levels == Levels::Fresh).then(|| ("--levels", "fresh".into())),
    ];
    let libraries = libraries.iter().map(|path| ("--plugin", OsString::from(path)));
    let flags = flags.into_iter().flatten().map(|(flag, value)| (flag, value.into())).chain(libraries);
    let start = if settings.practice { "delve --practice" } else { "delve" };
    flags.fold(start.into(), |command, (flag, value)| format!("{command} {flag} {}", quoted(&value)))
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
        assert_eq!(command(&settings, &[]), expected);
    }
}
