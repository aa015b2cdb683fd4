//! The plugins that a program can choose from.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use super::describe::Instance;
use super::{Kind, ParamKind, Plugin, Setup, SetupError, Spec};
use crate::display::DisplayHooks;
use crate::generate::DungeonGenerator;
use crate::los::LosAlgorithm;

/// Plugins by kind and name. The default holds those of the framework.
#[derive(Clone, Debug)]
pub struct Registry {
    pub(super) entries: BTreeMap<(Kind, String), Entry>,
    /// Names that no plugin has, because all these libraries claim them.
    pub(super) contested: BTreeMap<(Kind, String), Vec<PathBuf>>,
}

/// A plugin in a registry.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The plugin.
    pub plugin: Plugin,
    /// Where it comes from.
    pub source: Source,
    /// A checksum of its library's contents, to tell when that has changed. A bundled plugin has none.
    pub fingerprint: Option<u32>,
    /// Whether its library took over the name of a bundled plugin.
    pub replaces_bundled: bool,
}

/// Where a plugin comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// It is linked into the program.
    Bundled,
    /// It was loaded from this library.
    Library(PathBuf),
}

/// Why a SPEC gave no instance.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it all")]
#[non_exhaustive]
pub enum RegistryError {
    #[error("there is no {kind} named `{name}`{}", suggest(name, known))]
    UnknownName { kind: Kind, name: String, known: Vec<String> },
    #[error("the {kind} `{name}` is in {}; keep only one", listed(libraries))]
    Contested { kind: Kind, name: String, libraries: Vec<PathBuf> },
    #[error("`{plugin}` has no parameter `{name}`{}", suggest(name, known))]
    UnknownParam { plugin: String, name: String, known: Vec<String> },
    #[error("`{name}` of `{plugin}` must be {expected}, not {value:?}")]
    BadValue { plugin: String, name: String, value: String, expected: ParamKind },
    #[error("compounds may be up to {} deep", Registry::MAX_DEPTH)]
    TooDeep,
    #[error("these compounds wrap each other in a cycle: {}", .0.join(" → "))]
    Cycle(Vec<String>),
    #[error("the {kind} `{plugin}` could not start: {reason}")]
    Failed { kind: Kind, plugin: String, reason: SetupError },
}

fn listed(libraries: &[PathBuf]) -> String {
    Vec::from_iter(libraries.iter().map(|path| path.display().to_string())).join(" and in ")
}

fn suggest(name: &str, known: &[String]) -> String {
    let likeness = |other: &&String| strsim::jaro_winkler(name, other);
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) => format!("; the nearest is `{nearest}` (choose from {})", known.join(", ")),
        None => "; there are none".into(),
    }
}

impl Registry {
    /// How many compounds may be wrapped round an algorithm.
    pub const MAX_DEPTH: usize = 8;

    pub(crate) fn empty() -> Self {
        Self { entries: BTreeMap::new(), contested: BTreeMap::new() }
    }

    /// Adds plugins that are linked into the program. Each replaces any of its kind and name.
    pub fn bundle(&mut self, plugins: impl IntoIterator<Item = Plugin>) {
        for plugin in plugins {
            let key = (plugin.kind, plugin.name.clone());
            let entry = Entry { plugin, source: Source::Bundled, fingerprint: None, replaces_bundled: false };
            self.entries.insert(key, entry);
        }
    }

    /// The plugins of one kind, by name.
    pub fn entries(&self, kind: Kind) -> impl Iterator<Item = &Entry> {
        self.entries.values().filter(move |entry| entry.plugin.kind == kind)
    }

    /// The plugin of this kind and name.
    pub fn entry(&self, kind: Kind, name: &str) -> Result<&Entry, RegistryError> {
        let key = (kind, name.to_ascii_lowercase());
        if let Some(entry) = self.entries.get(&key) {
            return Ok(entry);
        }
        if let Some(libraries) = self.contested.get(&key) {
            return Err(RegistryError::Contested { kind, name: name.into(), libraries: libraries.clone() });
        }
        let known = self.entries(kind).map(|entry| entry.plugin.name.clone()).collect();
        Err(RegistryError::UnknownName { kind, name: name.into(), known })
    }

    /// A new instance of a sight algorithm.
    pub fn los(&self, spec: &Spec) -> Result<Box<dyn LosAlgorithm>, RegistryError> {
        let Instance::Los(los) = self.make(Kind::Los, spec, &[])? else { unreachable!("filed by kind") };
        Ok(los)
    }

    /// A new instance of a generator.
    pub fn generator(&self, spec: &Spec) -> Result<Box<dyn DungeonGenerator>, RegistryError> {
        let Instance::Generator(made) = self.make(Kind::Generator, spec, &[])? else { unreachable!("filed by kind") };
        Ok(made)
    }

    /// A new instance of a display.
    pub fn display(&self, spec: &Spec) -> Result<Box<dyn DisplayHooks>, RegistryError> {
        let Instance::Display(display) = self.make(Kind::Display, spec, &[])? else { unreachable!("filed by kind") };
        Ok(display)
    }

    /// The plugins that a SPEC uses: its own, then those that it wraps.
    pub fn ingredients(&self, kind: Kind, spec: &Spec) -> Result<Vec<&Entry>, RegistryError> {
        let mut found = Vec::new();
        self.gather(kind, spec, &[], &mut found)?;
        Ok(found)
    }

    /// The files that those plugins were loaded from, each once.
    pub fn libraries(&self, kind: Kind, spec: &Spec) -> Result<Vec<PathBuf>, RegistryError> {
        let mut libraries = Vec::new();
        for entry in self.ingredients(kind, spec)? {
            if let Source::Library(path) = &entry.source
                && !libraries.contains(path)
            {
                libraries.push(path.clone());
            }
        }
        Ok(libraries)
    }

    /// Checks a SPEC and those that it wraps, and adds their plugins to `found`.
    fn gather<'a>(
        &'a self,
        kind: Kind,
        spec: &Spec,
        outer: &[Spec],
        found: &mut Vec<&'a Entry>,
    ) -> Result<(), RegistryError> {
        let entry = self.entry(kind, spec.name())?;
        let chain = extend_chain(outer, spec)?;
        found.push(entry);
        for (param, (_, value)) in entry.plugin.params.iter().zip(values(&entry.plugin, spec)?) {
            match (&param.kind, value.parse()) {
                (ParamKind::Los, Ok(inner)) => self.gather(Kind::Los, &inner, &chain, found)?,
                (ParamKind::Generator, Ok(inner)) => self.gather(Kind::Generator, &inner, &chain, found)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// `outer` is the chain of compounds that are asking for this instance.
    fn make(&self, kind: Kind, spec: &Spec, outer: &[Spec]) -> Result<Instance, RegistryError> {
        // A mistake anywhere in the SPEC is reported as such, before any factory can wrap it in its own error.
        self.gather(kind, spec, outer, &mut Vec::new())?;
        let plugin = &self.entry(kind, spec.name())?.plugin;
        let chain = extend_chain(outer, spec)?;
        let make_inner = |kind, inner: &str| Ok(self.make(kind, &inner.parse()?, &chain)?);
        let setup = Setup { values: values(plugin, spec)?, make_inner: &make_inner };
        (plugin.factory)(&setup).map_err(|reason| RegistryError::Failed { kind, plugin: plugin.name.clone(), reason })
    }
}

/// The chain of compounds with one more SPEC inside it, unless that makes a cycle or goes too deep.
fn extend_chain(outer: &[Spec], spec: &Spec) -> Result<Vec<Spec>, RegistryError> {
    let chain = [outer, std::slice::from_ref(spec)].concat();
    if outer.contains(spec) {
        Err(RegistryError::Cycle(chain.iter().map(|spec| spec.name().into()).collect()))
    } else if outer.len() > Registry::MAX_DEPTH {
        Err(RegistryError::TooDeep)
    } else {
        Ok(chain)
    }
}

/// The name and checked value of each of the plugin's parameters.
fn values(plugin: &Plugin, spec: &Spec) -> Result<Vec<(String, String)>, RegistryError> {
    let known: Vec<_> = plugin.params.iter().map(|param| param.name.clone()).collect();
    if let Some((name, _)) = spec.params().find(|(name, _)| !known.iter().any(|param| param == name)) {
        return Err(RegistryError::UnknownParam { plugin: plugin.name.clone(), name: name.into(), known });
    }
    let mut values = Vec::new();
    for param in &plugin.params {
        let given = spec.params().find(|(name, _)| *name == param.name);
        let value = given.map_or(&*param.default, |(_, value)| value);
        let Some(checked) = param.kind.canonical(value) else {
            return Err(RegistryError::BadValue {
                plugin: plugin.name.clone(),
                name: param.name.clone(),
                value: value.into(),
                expected: param.kind.clone(),
            });
        };
        values.push((param.name.clone(), checked));
    }
    Ok(values)
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bundled => f.pad("bundled"),
            Self::Library(path) => path.display().fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plugin::Param;

    fn error_of(spec: &str) -> Option<String> {
        let wrapper =
            |name, inner| Plugin::los(name, "", |setup| setup.los("inner")).param(Param::los("inner", "", inner));
        let mut registry = Registry::default();
        registry.bundle([wrapper("wrap", "line"), wrapper("ping", "pong"), wrapper("pong", "ping")]);
        registry.los(&spec.parse().unwrap()).err().map(|error| error.to_string())
    }

    #[test]
    fn unknown_names_get_the_nearest() {
        assert!(error_of("wrap:inner=lien").unwrap().contains("no LOS named `lien`; the nearest is `line`"));
        assert!(error_of("wrap:iner=line").unwrap().contains("no parameter `iner`; the nearest is `inner`"));
    }

    #[test]
    fn compounds_nest_eight_deep_and_never_in_a_cycle() {
        let nested = |depth| "wrap:inner=".repeat(depth) + "line";
        assert_eq!(error_of(&nested(8)), None);
        assert_eq!(error_of(&nested(9)).unwrap(), "compounds may be up to 8 deep");
        assert!(error_of("ping").unwrap().ends_with("ping → pong → ping"));
    }
}
