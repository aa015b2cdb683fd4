//! What every command starts from.

use std::path::PathBuf;

use anyhow::Result;
use delve_framework::crash::LastWords;
use delve_framework::plugin::{Kind, LoadError, LoadProblem, Registry, RegistryError, Spec, keep_debug_log};

use super::exit::warn;
use crate::bundled;
use crate::home::Home;
use crate::plugins::{self, Watch};

/// The user's folders, and the plugins that they can choose from.
pub struct Context {
    pub home: Home,
    pub registry: Registry,
    /// The paths given with `--plugin`.
    pub plugin_paths: Vec<PathBuf>,
}

impl Context {
    /// So far the registry holds only the bundled plugins.
    pub fn new(plugin_paths: Vec<PathBuf>) -> Result<Self> {
        let home = Home::find()?;
        keep_debug_log(home.debug_log.clone());
        Ok(Self { home, registry: bundled::registry(), plugin_paths })
    }

    /// Loads the user's folder and the paths given with `--plugin`.
    /// While the result is kept, a library that ends the process is named, and cannot make that look like success.
    pub fn load_plugins(&mut self) -> Result<Option<LastWords>> {
        let libraries = plugins::files(&self.home.plugins, &self.plugin_paths);
        let last_words = if libraries.is_empty() { None } else { Some(name_on_crash(&libraries)) };
        warn_of(&self.registry.load_installed(&self.home.plugins));
        warn_of(&plugins::add(&mut self.registry, &self.plugin_paths)?);
        Ok(last_words)
    }

    /// Finds a mistake in any of the SPECs, so that it is reported before the first result.
    pub fn check_specs(&self, kind: Kind, specs: &[Spec]) -> Result<(), RegistryError> {
        for spec in specs {
            self.registry.ingredients(kind, spec)?;
        }
        Ok(())
    }

    /// The files that are read for these SPECs: the libraries, and those that parameters name.
    pub fn inputs(&self, kind: Kind, specs: &[Spec]) -> Vec<PathBuf> {
        let named = specs.iter().flat_map(|spec| plugins::inputs(&self.registry, kind, spec)).map(PathBuf::from);
        named.chain(plugins::files(&self.home.plugins, &self.plugin_paths)).collect()
    }

    /// Starts to watch the libraries for rebuilds.
    pub fn watch(&self) -> Watch {
        Watch::new(&self.home.plugins, &self.plugin_paths)
    }
}

/// Prepares a message that names these libraries, to be printed if the process crashes or exits early.
fn name_on_crash(libraries: &[PathBuf]) -> LastWords {
    let names: Vec<_> = libraries.iter().map(|path| path.display().to_string()).collect();
    let names = names.join(", ");
    LastWords::prepare(&format!(
        "delve: cut short, perhaps by a plugin; `delve check` can tell. Libraries in use: {names}"
    ))
}

fn warn_of(skipped: &[LoadError]) {
    for LoadError { path, problem } in skipped {
        let verb = if matches!(problem, LoadProblem::Contested { .. }) { "in" } else { "skipped" };
        warn(&format!("{verb} {}: {problem}", path.display()));
    }
}
