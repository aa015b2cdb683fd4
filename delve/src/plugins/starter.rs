//! The project that `delve new` writes: a working plugin with a test.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fs, io};

use delve_framework::plugin::Kind;
use delve_framework::source;

use super::workspace::Workspace;

/// The framework's package, and the folder of its copy.
const FRAMEWORK: &str = "delve-framework";
const STANDS_ALONE: &str = "\n# This project stands alone, even inside another workspace's folder.\n[workspace]\n";

/// The languages that there are starters for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    /// A Cargo project, with a copy of the framework
    Rust,
    /// A Makefile project, with the header
    C,
}

/// A name that can stand for a folder, a plugin, a crate and a C function, with no quoting anywhere.
#[derive(Clone, Debug)]
pub struct Name(String);

impl FromStr for Name {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let allowed = |symbol: char| symbol.is_ascii_alphanumeric() || symbol == '-' || symbol == '_';
        let starts_with_letter = text.starts_with(|first: char| first.is_ascii_alphabetic());
        if starts_with_letter && text.chars().all(allowed) && text.len() <= 64 {
            Ok(Self(text.into()))
        } else {
            Err("expected a letter, then up to 63 letters, digits, `-` or `_`")
        }
    }
}

/// A new plugin's project.
#[derive(Debug)]
pub struct Starter {
    /// The trait that it implements.
    pub kind: Kind,
    /// What it is written in.
    pub language: Language,
    /// The name of its folder.
    pub name: Name,
}

impl Starter {
    /// Its folder, relative to the working folder.
    #[must_use]
    pub fn folder(&self) -> &str {
        &self.name.0
    }

    /// The name that SPECs use.
    #[must_use]
    pub fn plugin_name(&self) -> String {
        self.name.0.to_ascii_lowercase()
    }

    fn identifier(&self) -> String {
        self.plugin_name().replace('-', "_")
    }

    /// The file with the algorithm, within the folder.
    #[must_use]
    pub fn main_file(&self) -> &'static str {
        match self.language {
            Language::Rust => "src/lib.rs",
            Language::C => "plugin.c",
        }
    }

    fn library_name(&self) -> String {
        format!("{DLL_PREFIX}{}{DLL_SUFFIX}", self.identifier())
    }

    /// The library that it builds, as seen from its folder, once that has been written.
    #[must_use]
    pub fn library(&self) -> PathBuf {
        if self.language == Language::C {
            return self.library_name().into();
        }
        // Cargo may not be installed yet, and will then start with its default.
        let target = Workspace::of(self.folder()).map_or("target".into(), |workspace| workspace.target_from_package());
        target.join("release").join(self.library_name())
    }

    /// Creates the folder, which must not exist. A failure leaves nothing behind.
    pub fn write(&self) -> io::Result<()> {
        fs::create_dir(self.folder())?;
        let written = match self.language {
            Language::Rust => self.write_rust(),
            Language::C => self.write_c(),
        };
        if written.is_err() {
            let _ = fs::remove_dir_all(self.folder());
        }
        written
    }

    fn write_c(&self) -> io::Result<()> {
        let main = match self.kind {
            Kind::Los => include_str!("../../templates/c/los.c"),
            Kind::Generator => include_str!("../../templates/c/generator.c"),
            Kind::Display => include_str!("../../templates/c/display.c"),
        };
        self.put(self.main_file(), self.filled(main))?;
        self.put("Makefile", self.filled(include_str!("../../templates/c/Makefile")))?;
        self.put(".gitignore", self.filled("/@library@\n"))?;
        self.put("delve.h", source::C_HEADER)
    }

    fn write_rust(&self) -> io::Result<()> {
        let main = match self.kind {
            Kind::Los => include_str!("../../templates/rust/los.rs"),
            Kind::Generator => include_str!("../../templates/rust/generator.rs"),
            Kind::Display => include_str!("../../templates/rust/display.rs"),
        };
        self.put(self.main_file(), self.filled(main))?;
        self.put(".gitignore", "/target\n")?;
        for (path, contents) in source::files() {
            self.put(Path::new(FRAMEWORK).join(path), contents)?;
        }

        // A workspace whose `members` match this folder breaks if the project has a `[workspace]` of its own, and any
        // other one refuses to build it if it has none. Only Cargo can tell which it is, once there is a manifest.
        // In a workspace the copy of the framework needs a name that no other copy has.
        let framework_manifest = Path::new(FRAMEWORK).join("Cargo.toml");
        let framework = fs::read_to_string(Path::new(self.folder()).join(&framework_manifest))?;
        let write_manifests = |copy_name: &str, ending: &str| {
            let manifest = self.filled(include_str!("../../templates/rust/manifest.toml"));
            self.put("Cargo.toml", manifest.replace("@framework@", copy_name) + ending)?;
            self.put(&framework_manifest, framework.replacen(FRAMEWORK, copy_name, 1))
        };
        write_manifests(&format!("{}-{FRAMEWORK}", self.plugin_name()), "")?;
        if Workspace::of(self.folder()).is_some_and(|workspace| workspace.encloses_package()) {
            return Ok(());
        }
        write_manifests(FRAMEWORK, STANDS_ALONE)
    }

    /// Writes a file of the project.
    fn put(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
        let path = Path::new(self.folder()).join(path);
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        fs::write(path, contents)
    }

    fn filled(&self, template: &str) -> String {
        let text = template.replace("@name@", &self.plugin_name()).replace("@identifier@", &self.identifier());
        text.replace("@library@", &self.library_name())
    }
}
