//! A map that is open in a comparison, with its viewer, its scroll position and its edits.

use anyhow::{Context, Result};
use delve_framework::generate::{self, GenerateError, Role};
use delve_framework::grid::{Direction, Pos, Rect, Size};
use delve_framework::lab::Scene;
use delve_framework::los::{Radius, Range, SightMap};
use delve_framework::mapfile::Map;
use delve_framework::plugin::{Registry, Spec};

use super::options::LevelSettings;
use crate::viewpoint::viewpoint;

/// How far a view reaches on a large map. Some algorithms follow a line to every cell in range, which over millions
/// of cells would take many seconds for each step.
const LARGE_MAP_RADIUS: u16 = 128;

pub struct Document {
    pub name: String,
    /// What to look for, or how to make the level again.
    pub note: String,
    /// What made the map, if it is a level.
    pub generator: Option<Spec>,
    /// Whether it has been edited since it was last saved.
    pub unsaved: bool,
    /// The cell of a counterexample, which may be beyond the picture and the range used here.
    pub far_cell: Option<Pos>,
    map: Map,
    sight: SightMap,
    viewer: Pos,
    /// The cell to show in the middle of a pane, as far as the map's edges allow.
    camera: Pos,
}

impl Document {
    pub fn new(name: &str, note: &str, map: Map) -> Self {
        let viewer = viewpoint(&map);
        Self {
            name: name.into(),
            note: note.into(),
            generator: None,
            unsaved: false,
            far_cell: None,
            sight: map.sight_map(),
            map,
            viewer,
            camera: viewer,
        }
    }

    pub fn of_scene(scene: Scene) -> Self {
        Self::new(scene.name, scene.summary, Map::from_sight(&scene.map, Some(scene.viewer)))
    }

    /// A generator's level. `pane` is the size to fill, for a level that has a pane to itself.
    pub fn generate(registry: &Registry, spec: &Spec, settings: LevelSettings, pane: Option<Size>) -> Result<Self> {
        let size = settings.chosen_size.or(pane).unwrap_or(settings.default_size);
        let level = match generate::build(&mut registry.generator(spec)?, size, settings.seed) {
            // A fault already names its plugin.
            Err(GenerateError::Fault(fault)) => return Err(fault.into()),
            outcome => outcome.with_context(|| format!("`{spec}` made no level"))?,
        };
        let note = format!("seed {}, {}", settings.seed.seed, level.roles.size());
        let mut document = Self::new(&spec.to_string(), &note, Map::new(&level.roles, None));
        document.generator = Some(spec.clone());
        Ok(document)
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn sight(&self) -> &SightMap {
        &self.sight
    }

    pub fn viewer(&self) -> Pos {
        self.viewer
    }

    /// The range to use on this map when `wanted` is asked for.
    pub fn limit_range(&self, wanted: Range) -> Range {
        let limit = i32::from(LARGE_MAP_RADIUS);
        let is_large = self.map.size().area() > Rect::around(Pos::ZERO, limit).size().area();
        if is_large && wanted.max_distance() > limit {
            Range { radius: Radius::Cells(LARGE_MAP_RADIUS), ..wanted }
        } else {
            wanted
        }
    }

    /// Puts the viewer on any cell of the map, even a wall, and scrolls there.
    pub fn force_viewer(&mut self, to: Pos) {
        self.viewer = to;
        self.camera = to;
    }

    /// Moves the viewer unless a wall is there. It does not scroll, so the map stays still under a mouse.
    pub fn move_viewer(&mut self, to: Pos) {
        if self.map.is_walkable(to) {
            self.viewer = to;
        }
    }

    pub fn step_viewer(&mut self, direction: Direction) {
        self.move_viewer(self.viewer + direction);
        self.camera = self.viewer;
    }

    pub fn scroll_to(&mut self, pos: Pos) {
        self.camera = pos;
    }

    pub fn scroll_by(&mut self, offset: Pos, pane: Size) {
        // Near an edge the camera is not in the middle of the pane, so start from the cell that is.
        self.camera = self.shown_cells(pane).min + half(pane) + offset;
    }

    /// The cells that a pane of this size shows. A map that fits is centred, so they may lie outside it.
    pub fn shown_cells(&self, pane: Size) -> Rect {
        let size = self.map.size();
        let wanted = self.camera - half(pane);
        let left = first_shown(wanted.x, size.width, pane.width);
        let top = first_shown(wanted.y, size.height, pane.height);
        Rect::new(Pos::new(left, top), pane)
    }

    /// Makes a cell wall or floor, unless the viewer is on it.
    pub fn set_wall(&mut self, at: Pos, wall: bool) {
        if self.map.size().contains(at) && at != self.viewer && self.sight.blocks(at) != wall {
            self.map.set(at, if wall { Role::Wall } else { Role::Floor });
            self.sight.set_blocks(at, wall);
            self.unsaved = true;
        }
    }

    /// The map as a text file. `@` stands for floor, so it is left out where it would replace other terrain.
    pub fn text(&self) -> String {
        let mut map = self.map.clone();
        let is_on_floor = map.role(self.viewer) == Role::Floor;
        map.viewer = is_on_floor.then_some(self.viewer);
        map.to_string()
    }
}

/// Along one axis, the first cell that a pane shows.
fn first_shown(wanted: i32, map_length: i32, pane_length: i32) -> i32 {
    let overflow = map_length - pane_length;
    if overflow < 0 { overflow / 2 } else { wanted.clamp(0, overflow) }
}

fn half(size: Size) -> Pos {
    Pos::new(size.width / 2, size.height / 2)
}
