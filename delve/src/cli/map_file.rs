//! What the commands that read map files share.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use delve_framework::grid::Pos;
use delve_framework::mapfile::{self, Map, MapError};

use super::exit::Usage;

// The one map of a command, with or without the flag that other commands need.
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
    /// All the characters that are walls in the map file, such as '#|-'
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    walls: Option<String>,
}

impl MapFileArgs {
    /// Reads a map of any kind. An error names the file and, where the flag would help, says how.
    pub fn read(&self, path: &Path) -> Result<Map> {
        Ok(self.read_titled(path)?.0)
    }

    /// Like [`read`](Self::read), with the map's title if it has one.
    pub fn read_titled(&self, path: &Path) -> Result<(Map, Option<String>)> {
        mapfile::read_titled(path, self.walls.as_deref()).map_err(|error| match &error {
            MapError::Ambiguous { walls, .. } if self.walls.is_none() => {
                let quoted = walls.replace('\'', r"'\''");
                anyhow!(
                    "{}: {error}\nTo read it as it is, name all its walls, such as --walls '{quoted}'",
                    path.display()
                )
            }
            _ => anyhow!("{}: {error}", path.display()),
        })
    }
}

/// The map's `@`, for want of a position given with `flag`.
pub fn viewer(map: &Map, flag: &str) -> Result<Pos, Usage> {
    map.viewer.ok_or_else(|| {
        let open = map.size().cells().find(|&pos| map.is_walkable(pos)).unwrap_or_default();
        Usage(format!("the map has no @, so say where with {flag} X,Y, such as {flag} {open}"))
    })
}

/// Refuses a position given with `flag` that is off the map.
pub fn on_map(map: &Map, flag: &str, pos: Pos) -> Result<(), Usage> {
    let size = map.size();
    let outside =
        || Usage(format!("{flag} {pos} is outside the map, which is {size}: from 0,0 to {}", size.rect().max));
    size.index(pos).map(drop).ok_or_else(outside)
}
