//! Opening a shared library, with every defect that can be seen from outside refused before its code runs.

#![allow(unsafe_code)]

mod entries;
mod link;
mod private_copy;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::abi::DELVE_ABI_VERSION;
use super::bridge::descriptors::{self, EntryFn, Refusal};
use super::{Kind, Plugin};

const ENTRY_PREFIX: &str = "delve_plugin_";
const LARGEST_FILE: u64 = 512 << 20;

/// The plugins of one shared library.
#[derive(Clone, Debug)]
pub struct Library {
    /// The file, as it was named.
    pub path: PathBuf,
    /// A checksum of its contents.
    pub fingerprint: u32,
    /// What it describes.
    pub plugins: Vec<Plugin>,
}

/// A library, or a folder of them, that gave no plugins.
#[derive(Debug, thiserror::Error)]
#[error("cannot load {}: {problem}", path.display())]
pub struct LoadError {
    /// The file or folder.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: LoadProblem,
}

/// What is wrong with a library.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it all")]
#[non_exhaustive]
pub enum LoadProblem {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is past the limit of {} MB", LARGEST_FILE >> 20)]
    TooLarge,
    #[error("it is not a shared library")]
    NotALibrary,
    #[error("it is truncated or damaged")]
    Truncated,
    #[error("it has no entry: no function named {ENTRY_PREFIX}*, as `export_plugin!` and DELVE_EXPORT define")]
    NoEntry,
    #[error("it is a library for {0}")]
    OtherSystem(&'static str),
    #[error("the file is sound, but it may be rebuilt while in use, and no private copy of it could be made: {0}")]
    NoCopy(io::Error),
    #[error("the system's loader refused it: {0}")]
    Unlinkable(String),
    #[error("it was built for ABI version {0}, and this program has version {DELVE_ABI_VERSION}")]
    Version(u32),
    #[error("its descriptors are invalid: {0}")]
    Invalid(String),
    #[error("the {kind} `{name}` is also in {}", other.display())]
    Duplicate { kind: Kind, name: String, other: PathBuf },
    #[error("the {kind} `{name}` is also in {}, so neither can be used", other.display())]
    Contested { kind: Kind, name: String, other: PathBuf },
    #[error("the {kind} `{name}` is bundled, and only a library named on the command line may take over its name")]
    Bundled { kind: Kind, name: String },
    #[error("the folder has no .{} file", env::consts::DLL_EXTENSION)]
    EmptyFolder,
}

impl Library {
    /// Loads a library. What runs is a private copy that is never unloaded, so the file may be rebuilt and opened again.
    ///
    /// # Safety
    /// **This runs the library's native code, with all the rights of the process:** its initialisers and its entry now,
    /// its plugins whenever they are used, and its finalisers when the process ends. That is like calling an unknown
    /// foreign function, so although this one is not marked `unsafe`, it is only as sound as the library is.
    ///
    /// Load only what you would run as a program. The library must keep to `include/delve.h`, as one made with
    /// [`export_plugin!`](crate::export_plugin) does. Its values are checked, but its pointers cannot be.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        Self::load(path).map_err(|problem| LoadError { path: path.into(), problem })
    }

    fn load(path: &Path) -> Result<Self, LoadProblem> {
        let bytes = read(path)?;
        let entry_names = entries::names(&bytes)?;
        let fingerprint = crc32fast::hash(&bytes);
        let library = link::link(path, &bytes, fingerprint)?;
        let mut plugins = Vec::new();
        for name in entry_names {
            // SAFETY: a function of this name is an entry, by the contract.
            let entry = unsafe { library.get::<EntryFn>(&name) }.or(Err(LoadProblem::NoEntry))?;
            // SAFETY: as above, and the library is never unloaded.
            match unsafe { descriptors::read(*entry) } {
                Ok(described) => plugins.extend(described),
                Err(Refusal::Version(version)) => return Err(LoadProblem::Version(version)),
                Err(Refusal::Invalid(reason)) => return Err(LoadProblem::Invalid(reason)),
            }
        }
        Ok(Self { path: path.into(), fingerprint, plugins })
    }

    /// The libraries in a folder, in the order of their names. Other files and subfolders are left out.
    pub fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|end| end == env::consts::DLL_EXTENSION) && !path.is_dir() {
                files.push(path);
            }
        }
        files.sort();
        Ok(files)
    }
}

fn read(path: &Path) -> Result<Vec<u8>, LoadProblem> {
    let file = fs::metadata(path)?;
    // Opening a pipe would wait for ever.
    if !file.is_file() {
        return Err(LoadProblem::NotALibrary);
    } else if file.len() > LARGEST_FILE {
        return Err(LoadProblem::TooLarge);
    }
    let mut bytes = Vec::with_capacity(file.len() as usize);
    fs::File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
    Ok(bytes)
}
