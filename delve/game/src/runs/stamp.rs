//! Which plugins a run was played with. A stamp holds no path, so no file can ask for a library to be loaded.

use anyhow::{Result, anyhow};
use delve_framework::bounded::Limit;
use delve_framework::plugin::{Entry, Kind, Plugin, Registry, RegistryError};
use serde::{Deserialize, Deserializer, Serialize};

use crate::rules::{RULES_VERSION, Settings};

/// The kinds of plugin that have a part in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum StampKind {
    Los,
    Generator,
}

/// One plugin, as it was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    kind: StampKind,
    name: String,
    version: String,
    /// The checksum of its library, unless it was bundled.
    fingerprint: Option<u32>,
}

impl Stamp {
    /// One for each plugin that these settings use.
    pub(super) fn all(registry: &Registry, settings: &Settings) -> Result<Vec<Self>, RegistryError> {
        let sight = registry.ingredients(Kind::Los, &settings.los)?;
        let levels = registry.ingredients(Kind::Generator, &settings.generator)?;
        let mut stamps = Vec::new();
        merge(&mut stamps, &Vec::from_iter(sight.into_iter().chain(levels).map(Self::of)));
        Ok(stamps)
    }

    fn of(Entry { plugin, fingerprint, .. }: &Entry) -> Self {
        let kind = if plugin.kind() == Kind::Los { StampKind::Los } else { StampKind::Generator };
        Self { kind, name: plugin.name.clone(), version: plugin.version.clone(), fingerprint: *fingerprint }
    }

    /// Whether it names this version of this plugin.
    pub(super) fn is_of(&self, plugin: &Plugin) -> bool {
        self.kind() == plugin.kind() && self.name == plugin.name && self.version == plugin.version
    }

    fn kind(&self) -> Kind {
        if self.kind == StampKind::Los { Kind::Los } else { Kind::Generator }
    }

    /// Its name, if it comes from a library.
    #[must_use]
    pub fn loaded_name(&self) -> Option<&str> {
        self.fingerprint.is_some().then_some(&self.name)
    }

    /// How the plugin has changed since, if it has. It is an error if it is missing.
    fn change(&self, registry: &Registry) -> Result<Option<String>> {
        let Self { name, version, .. } = self;
        let kind = self.kind();
        let missing = |error| match error {
            RegistryError::Contested { .. } => anyhow!("{error}"),
            _ => anyhow!("it needs the {kind} `{name}`, which is not loaded; name its library with --plugin"),
        };
        let now = Self::of(registry.entry(kind, name).map_err(missing)?);
        let change = match (self.fingerprint, now.fingerprint) {
            _ if *version != now.version => format!("it was version {version}, and is {}", now.version),
            (Some(_), None) => "it came from a library, and is the bundled one".into(),
            (None, Some(_)) => "it was the bundled one, and comes from a library".into(),
            (then, now) if then != now => "its library is another build".into(),
            _ => return Ok(None),
        };
        Ok(Some(format!("The {kind} `{name}` has changed: {change}.")))
    }
}

/// Reads the stamps of a file. A run gains one for each new build of a plugin that it is resumed with.
pub fn list<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Stamp>, D::Error> {
    Limit::new(4096, "plugins").list(from)
}

/// Adds those that are not there yet.
pub fn merge(stamps: &mut Vec<Stamp>, more: &[Stamp]) {
    for stamp in more {
        if !stamps.contains(stamp) {
            stamps.push(stamp.clone());
        }
    }
}

/// A sentence for the rules if they have changed, and one for each plugin that has.
pub fn changes(registry: &Registry, rules: u32, stamps: &[Stamp]) -> Result<Vec<String>> {
    let mut sentences = Vec::new();
    if rules != RULES_VERSION {
        sentences.push(format!("The rules have changed: they were version {rules}, and are {RULES_VERSION}."));
    }
    for stamp in stamps {
        sentences.extend(stamp.change(registry)?);
    }
    Ok(sentences)
}
