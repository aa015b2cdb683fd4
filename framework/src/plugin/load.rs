//! Which library gets a name in a [`Registry`].

use std::path::{Path, PathBuf};
use std::{fs, io, mem};

use super::{Entry, Kind, Library, LoadError, LoadProblem, Registry, Source};

impl Registry {
    /// Loads a library, or every library in a folder, that the user has named: it may take over a bundled name.
    /// A file that is already loaded is skipped.
    ///
    /// A bad file in a folder does not stop the rest; the result lists those. Two libraries that claim one name are
    /// always an error.
    ///
    /// # Safety
    /// **This runs the libraries' native code, with all the rights of the process.** The compiler cannot check that code, so
    /// although this function is not marked `unsafe`, it is only as sound as they are. Load only what you
    /// would run as a program: see [`Library::open`].
    pub fn load(&mut self, path: &Path) -> Result<Vec<LoadError>, LoadError> {
        if !path.is_dir() {
            self.load_named(path)?;
            return Ok(Vec::new());
        }
        let refused = |problem| LoadError { path: path.into(), problem };
        let files = Library::files_in(path).map_err(|error| refused(error.into()))?;
        if files.is_empty() {
            return Err(refused(LoadProblem::EmptyFolder));
        }
        let mut skipped = Vec::new();
        for file in files {
            match self.load_named(&file) {
                Err(error @ LoadError { problem: LoadProblem::Duplicate { .. }, .. }) => return Err(error),
                Err(error) => skipped.push(error),
                Ok(()) => {}
            }
        }
        Ok(skipped)
    }

    /// Loads a folder that is read at every start, and need not exist. Its libraries take over no name, and nothing in
    /// it is fatal: the result lists what was skipped.
    ///
    /// A name that two of them claim goes to neither, since one may be stale. Asking for it is an error.
    ///
    /// # Safety
    /// **This runs the libraries' native code, with all the rights of the process.** The compiler cannot check that code, so
    /// although this function is not marked `unsafe`, it is only as sound as they are. Load only what you
    /// would run as a program: see [`Library::open`].
    /// Whoever can write to the folder chooses what runs.
    pub fn load_installed(&mut self, folder: &Path) -> Vec<LoadError> {
        let files = match Library::files_in(folder) {
            Ok(files) => files,
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Vec::new(),
            Err(error) => return vec![LoadError { path: folder.into(), problem: error.into() }],
        };
        let mut earlier = Vec::new();
        let mut skipped = Vec::new();
        for file in files {
            if self.has_loaded(&file) {
                continue;
            }
            match Library::open(&file) {
                Ok(mut library) => {
                    skipped.extend(self.contest(&mut library, &earlier));
                    if let Err(error) = self.insert(library, false) {
                        skipped.push(error);
                    }
                }
                Err(error) => skipped.push(error),
            }
            earlier.push(file);
        }
        skipped
    }

    /// Takes each name that the library shares with one of its `rivals` away from both.
    fn contest(&mut self, library: &mut Library, rivals: &[PathBuf]) -> Vec<LoadError> {
        let mut errors = Vec::new();
        for plugin in mem::take(&mut library.plugins) {
            let key = (plugin.kind, plugin.name.clone());
            let other = match self.first_claimant(&key) {
                Some(other) if rivals.contains(other) => other.clone(),
                _ => {
                    library.plugins.push(plugin);
                    continue;
                }
            };
            self.entries.remove(&key);
            self.contested.entry(key).or_insert_with(|| vec![other.clone()]).push(library.path.clone());
            let problem = LoadProblem::Contested { kind: plugin.kind, name: plugin.name, other };
            errors.push(LoadError { path: library.path.clone(), problem });
        }
        errors
    }

    /// The library that has this name, or else the first of those that contest it.
    fn first_claimant(&self, key: &(Kind, String)) -> Option<&PathBuf> {
        match self.entries.get(key) {
            Some(Entry { source: Source::Library(holder), .. }) => Some(holder),
            _ => self.contested.get(key)?.first(),
        }
    }

    fn load_named(&mut self, path: &Path) -> Result<(), LoadError> {
        if self.has_loaded(path) { Ok(()) } else { self.insert(Library::open(path)?, true) }
    }

    fn has_loaded(&self, path: &Path) -> bool {
        let is_this = |entry: &Entry| matches!(&entry.source, Source::Library(other) if is_same_file(other, path));
        self.entries.values().any(is_this)
    }

    /// Adds all of the library's plugins, or none.
    pub(crate) fn insert(&mut self, library: Library, may_take_over: bool) -> Result<(), LoadError> {
        let mut entries = self.entries.clone();
        for plugin in library.plugins {
            let kind = plugin.kind;
            let name = plugin.name.clone();
            let key = (kind, name.clone());
            let refused = |problem| Err(LoadError { path: library.path.clone(), problem });
            let mut claimants = self.contested.get(&key).into_iter().flatten();
            if let Some(other) = claimants.find(|other| !is_same_file(other, &library.path)) {
                return refused(LoadProblem::Duplicate { kind, name, other: other.clone() });
            }
            let replaces_bundled = match entries.get(&key).map(|entry| entry.source.clone()) {
                Some(Source::Library(other)) => return refused(LoadProblem::Duplicate { kind, name, other }),
                Some(Source::Bundled) if !may_take_over => return refused(LoadProblem::Bundled { kind, name }),
                Some(Source::Bundled) => true,
                None => false,
            };
            let source = Source::Library(library.path.clone());
            entries.insert(key, Entry { plugin, source, fingerprint: Some(library.fingerprint), replaces_bundled });
        }
        self.entries = entries;
        Ok(())
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}
