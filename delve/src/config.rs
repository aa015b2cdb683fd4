//! `config.toml`: the player's keys, theme and default algorithms.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, ensure};
use delve_framework::plugin::{Kind, Registry, Spec};
use delve_game::ui::{Command, KeyName, Keymap, Preferences, Theme};
use serde::Deserialize;
use strum::VariantArray;
use toml::Spanned;

use crate::choice::NamedVariants;

const LARGEST_FILE: u64 = 1 << 20;

/// The settings file, read and checked.
#[derive(Debug)]
pub struct Config {
    pub preferences: Preferences,
    algorithms: BTreeMap<Kind, Spanned<Spec>>,
    source: ConfigText,
}

/// The file as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawConfig {
    theme: Option<Spanned<String>>,
    animate: Option<bool>,
    los: Option<Spanned<Spec>>,
    generator: Option<Spanned<Spec>>,
    display: Option<Spanned<Spec>>,
    #[serde(default)]
    keys: BTreeMap<Spanned<String>, Keys>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a key in quotes, or a list of them, such as \"o\" or [\"o\", \"ctrl-e\"]")]
enum Keys {
    One(String),
    Many(Vec<String>),
}

/// The text of the file, kept so that an error can give its line.
#[derive(Debug)]
struct ConfigText {
    path: PathBuf,
    text: String,
}

impl ConfigText {
    fn error(&self, span: Range<usize>, problem: impl std::fmt::Display) -> Error {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        anyhow!("{}, line {line}: {problem}", self.path.display())
    }

    /// Quotes the line with escapes, since the cause may be invisible: a no-break space, pasted from a web page.
    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let span = error.span().unwrap_or(0..0);
        let before = &self.text[..self.text.floor_char_boundary(span.start)];
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[start..].lines().next().unwrap_or_default();
        self.error(span, format!("{}, in {:?}", error.message(), &line[..line.floor_char_boundary(80)]))
    }
}

impl Config {
    /// Reads the file. If there is none, everything has its default.
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            Err(error) => return Err(error).with_context(|| format!("{} cannot be read", path.display())),
            Ok(_) => {}
        }
        ensure!(bytes.len() as u64 <= LARGEST_FILE, "{} is larger than the limit of 1 MiB", path.display());
        // This follows a byte-order mark, which some editors on Windows write.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Self::parse(ConfigText { path: path.into(), text: text.into() })
    }

    fn parse(source: ConfigText) -> Result<Self> {
        let RawConfig { theme, animate, los, generator, display, keys } =
            toml::from_str(&source.text).map_err(|error| source.syntax_error(&error))?;
        let theme = match theme {
            Some(name) => theme_named(&source, &name)?,
            None => Theme::default(),
        };
        let preferences = Preferences { theme, keys: keymap(&source, keys)?, animate: animate.unwrap_or(true) };
        let mut algorithms = BTreeMap::new();
        for (kind, spec) in [(Kind::Los, los), (Kind::Generator, generator), (Kind::Display, display)] {
            if let Some(spec) = spec {
                algorithms.insert(kind, spec);
            }
        }
        Ok(Self { preferences, algorithms, source })
    }

    /// The default algorithm of this kind, if the file names one.
    ///
    /// It is checked only now, so that one whose plugin is gone does not stop a run that has no need of it.
    pub fn algorithm(&self, registry: &Registry, kind: Kind) -> Result<Option<Spec>> {
        let Some(spec) = self.algorithms.get(&kind) else { return Ok(None) };
        registry.ingredients(kind, spec.get_ref()).map_err(|error| self.source.error(spec.span(), error))?;
        Ok(Some(spec.get_ref().clone()))
    }
}

fn theme_named(source: &ConfigText, name: &Spanned<String>) -> Result<Theme> {
    Theme::named(name.get_ref()).ok_or_else(|| {
        let names = Theme::VARIANTS.iter().map(|&theme| format!("`{}`", <&str>::from(theme)));
        let themes = Vec::from_iter(names).join(", ");
        source.error(name.span(), format!("there is no theme named `{}`; the themes are {themes}", name.get_ref()))
    })
}

/// A command that is named gets exactly the keys given. It is an error if that takes the last key of another.
fn keymap(source: &ConfigText, written: BTreeMap<Spanned<String>, Keys>) -> Result<Keymap> {
    let mut keymap = Keymap::default();
    let mut named = Vec::new();
    for (name, keys) in written {
        let command: Command = name.get_ref().parse().map_err(|problem| source.error(name.span(), problem))?;
        keymap.clear(command);
        let keys = match keys {
            Keys::One(key) => vec![key],
            Keys::Many(keys) => keys,
        };
        named.push((command, name.span(), keys));
    }
    named.sort_by_key(|(_, span, _)| span.start);
    for (command, span, keys) in &named {
        let error = |problem| source.error(span.clone(), problem);
        for key in keys {
            let key: KeyName = key.parse().map_err(error)?;
            let Some(previous) = keymap.bind(key.0, *command) else { continue };
            if previous == *command {
                continue;
            }
            if named.iter().any(|(other, ..)| *other == previous) {
                return Err(error(format!("{key} is given to both `{previous}` and `{command}`")));
            }
            if keymap.keys(previous).next().is_none() {
                return Err(error(format!("{key} is the last key of `{previous}`; give that another, or []")));
            }
        }
    }
    Ok(keymap)
}

#[cfg(test)]
mod tests {
    use delve_framework::display::Key;

    use super::*;

    fn parse(text: &str) -> Result<Config> {
        let config = Config::parse(ConfigText { path: "config.toml".into(), text: text.into() })?;
        config.algorithm(&Registry::default(), Kind::Los)?;
        Ok(config)
    }

    #[test]
    fn keys_can_be_swapped() {
        let keys = parse("[keys]\nexplore = ['z', 'Ctrl-E']\nrest = 'o'").unwrap().preferences.keys;
        let commands = [Key::Char('z'), Key::Ctrl('e'), Key::Char('o')].map(|key| keys.command(key).unwrap());
        assert_eq!(commands, [Command::Explore, Command::Explore, Command::Rest]);
    }

    #[test]
    fn an_invisible_character_is_shown() {
        let error = parse("# mine\r\ntheme\u{a0}= 'default'\r\n").unwrap_err().to_string();
        assert!(error.contains("line 2: ") && error.ends_with(r#"in "theme\u{a0}= 'default'""#), "{error}");
    }

    #[test]
    fn every_mistake_gets_its_line() {
        for (text, expected) in [
            ("\ntheme = 'pink'", "line 2: there is no theme named `pink`; the themes are `default`, `high-contrast`"),
            ("\n\nthem = 'default'", "line 3: unknown field `them`"),
            ("# mine\ntheme = default", "line 2: "),
            ("\nlos = 'lien'", "line 2: there is no LOS named `lien`; the nearest is `line`"),
            ("\nlos = 'line:x'", "line 2: \"x\" has no value"),
            ("[keys]\nexplor = 'o'", "line 2: there is no command named `explor`; the nearest is `explore`"),
            ("[keys]\nwait = 5", "line 2: expected a key in quotes"),
            ("[keys]\nwait = 'f13'", "line 2: \"f13\" is not a key"),
            ("[keys]\nwait = 'ctrl-c'", "line 2: Ctrl-c belongs to the terminal"),
            ("[keys]\nwait = 'w'\nrest = 'w'", "line 3: w is given to both `wait` and `rest`"),
            ("[keys]\nwait = 'S'", "line 2: S is the last key of `suspend`"),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.starts_with(&format!("config.toml, {expected}")), "{error}");
        }
    }
}
