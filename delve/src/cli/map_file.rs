//! What the commands that read map files share.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use delve_framework::grid::Pos;
use delve_framework::mapfile::{Cells, Legend, Map, Options, Reading};

use super::exit::Usage;

// The map of a command that takes just one. `--map` is accepted too, since other commands need that flag.
#[derive(clap::Args, Clone)]
#[group(required = true, multiple = false)]
pub struct MapPath {
    /// A text, Moving AI or REXPaint map
    map: Option<PathBuf>,
    /// The same as MAP
    #[arg(long = "map", value_name = "FILE")]
    flagged: Option<PathBuf>,
}

impl MapPath {
    pub fn path(&self) -> &Path {
        self.map.as_deref().or(self.flagged.as_deref()).expect("the group is required")
    }
}

#[derive(clap::Args, Clone)]
pub struct MapFileArgs {
    /// All the characters or numbers that are walls in the map file, such as '#|-' or 1,2
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, overrides_with = "walls")]
    walls: Option<String>,
    /// What characters or numbers of the map file stand for, such as 'x=wall,space=floor,2=door'
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, overrides_with = "legend")]
    legend: Option<Legend>,
    /// How the rows of the map file are cut into cells: auto, characters or separated
    #[arg(long, value_name = "HOW", default_value_t, overrides_with = "cells")]
    cells: Cells,
}

impl MapFileArgs {
    /// Reads a map of any kind. An error names the file and, where flags would help, says how.
    pub fn read(&self, path: &Path) -> Result<Map> {
        let (map, _title) = self.read_titled(path)?;
        Ok(map)
    }

    /// Like [`read`](Self::read), with the map's title if it has one.
    pub fn read_titled(&self, path: &Path) -> Result<(Map, Option<String>)> {
        let mut options = Options::with_walls(self.walls.as_deref());
        options.legend = self.legend.clone().unwrap_or_default();
        options.cells = self.cells;
        options.read_titled(path).map_err(|error| anyhow!("{}: {}", path.display(), error.with_advice(flags)))
    }
}

/// The flags that ask for a reading, quoted for a shell. Added to a command, they override those that it has.
fn flags(reading: &Reading) -> String {
    let mut flags = Vec::new();
    for (name, value) in reading.settings() {
        flags.push(format!("--{name} {}", quoted(&value)));
    }
    flags.join(" ")
}

fn quoted(value: &str) -> String {
    let is_word = value.chars().all(|character| character.is_ascii_alphanumeric());
    if is_word { value.into() } else { format!("'{}'", value.replace('\'', r"'\''")) }
}

/// The map's `@`. If it has none, the error asks for a position with `flag`.
pub fn viewer(map: &Map, flag: &str) -> Result<Pos, Usage> {
    map.viewer.ok_or_else(|| {
        let open = map.size().cells().find(|&pos| map.is_walkable(pos)).unwrap_or_default();
        Usage(format!("the map has no @, so say where with {flag} X,Y, such as {flag} {open}"))
    })
}

/// Refuses a position given with `flag` that is off the map.
pub fn on_map(map: &Map, flag: &str, pos: Pos) -> Result<(), Usage> {
    let size = map.size();
    if size.contains(pos) {
        return Ok(());
    }
    Err(Usage(format!("{flag} {pos} is outside the map, which is {size}: from 0,0 to {}", size.rect().max)))
}
