//! Opening a shared library, with every fault that can be seen from outside refused before its code runs.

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
#[derive(Clone)]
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
    /// Loads a library. This runs its code, with all the rights of the process.
    ///
    /// What runs is a private copy that is never unloaded, so the file may be rebuilt and opened again.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let open = || {
            let bytes = read(path)?;
            let entries = entries::names(&bytes)?;
            let fingerprint = crc32fast::hash(&bytes);
            let library = link::link(path, &bytes, fingerprint)?;
            let mut plugins = Vec::new();
            for name in entries {
                // SAFETY: a function of this name is an entry, by the contract; the library is never unloaded.
                let described =
                    unsafe { descriptors::read(*library.get::<EntryFn>(&name).or(Err(LoadProblem::NoEntry))?) };
                plugins.extend(described.map_err(|refusal| match refusal {
                    Refusal::Version(version) => LoadProblem::Version(version),
                    Refusal::Invalid(reason) => LoadProblem::Invalid(reason),
                })?);
            }
            Ok(Self { path: path.into(), fingerprint, plugins })
        };
        open().map_err(|problem| LoadError { path: path.into(), problem })
    }

    /// The libraries in a folder, in the order of their names. Other files and subfolders are left out.
    pub fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        files.retain(|file| file.extension().is_some_and(|end| end == env::consts::DLL_EXTENSION) && !file.is_dir());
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
