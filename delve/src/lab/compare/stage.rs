//! A map with a viewer on it, and the part of it that a pane shows.

use delve_framework::generate::Role;
use delve_framework::grid::{Direction, Pos, Rect, Size};
use delve_framework::lab::Scene;
use delve_framework::los::{Radius, Range, SightMap};
use delve_framework::mapfile::Map;
use delve_framework::plugin::Spec;

use crate::lab::viewpoint::viewpoint;

pub struct Stage {
    pub name: String,
    /// What to look for, or how to make the level again.
    pub note: String,
    /// What made the map, if it is a level.
    pub generator: Option<Spec>,
    /// Whether it has edits that are in no file.
    pub unsaved: bool,
    /// The cell of a counterexample, which may be beyond the picture and the range used here.
    pub far_cell: Option<Pos>,
    map: Map,
    sight: SightMap,
    viewer: Pos,
    /// The cell to show in the middle of a pane, as far as the map's edges allow.
    camera: Pos,
}

/// How far a view reaches on a large map. Some algorithms follow a line to every cell in range, which over millions
/// of cells would take many seconds for each step.
const LIVE_RADIUS: u16 = 128;

impl Stage {
    pub fn new(name: &str, note: &str, map: Map) -> Self {
        let (viewer, sight) = (viewpoint(&map), map.sight_map());
        Self {
            name: name.into(),
            note: note.into(),
            generator: None,
            unsaved: false,
            far_cell: None,
            map,
            sight,
            viewer,
            camera: viewer,
        }
    }

    pub fn of_scene(scene: Scene) -> Self {
        Self::new(scene.name, scene.summary, Map::from_sight(&scene.map, Some(scene.viewer)))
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

    /// The range to use here when `wanted` is asked for.
    pub fn range(&self, wanted: Range) -> Range {
        let is_large = self.map.size().area() > Rect::around(Pos::ZERO, LIVE_RADIUS.into()).size().area();
        let too_far = is_large && wanted.max_distance() > LIVE_RADIUS.into();
        if too_far { Range { radius: Radius::Cells(LIVE_RADIUS), ..wanted } } else { wanted }
    }

    /// Puts the viewer on any cell of the map, and looks there.
    pub fn jump(&mut self, to: Pos) {
        (self.viewer, self.camera) = (to, to);
    }

    /// Moves the viewer unless a wall is there. The picture stays still, as it must under a mouse.
    pub fn place(&mut self, at: Pos) {
        if self.map.is_walkable(at) {
            self.viewer = at;
        }
    }

    pub fn step(&mut self, direction: Direction) {
        self.place(self.viewer + direction);
        self.camera = self.viewer;
    }

    pub fn look_at(&mut self, pos: Pos) {
        self.camera = pos;
    }

    pub fn scroll(&mut self, by: Pos, pane: Size) {
        self.camera = self.window(pane).min + half(pane) + by;
    }

    /// The cells that a pane of this size shows. A map that fits is centred, so they may lie outside it.
    pub fn window(&self, pane: Size) -> Rect {
        let start = |wanted: i32, spare: i32| if spare < 0 { spare / 2 } else { wanted.clamp(0, spare) };
        let (wanted, size) = (self.camera - half(pane), self.map.size());
        Rect::new(Pos::new(start(wanted.x, size.width - pane.width), start(wanted.y, size.height - pane.height)), pane)
    }

    /// Makes a cell wall or floor, unless the viewer is on it.
    pub fn draw(&mut self, at: Pos, wall: bool) {
        if self.map.size().contains(at) && at != self.viewer && self.sight.blocks(at) != wall {
            self.map.set(at, if wall { Role::Wall } else { Role::Floor });
            self.sight.set_blocks(at, wall);
            self.unsaved = true;
        }
    }

    /// The map as a text file. `@` stands for floor, so it is left out where it would replace other terrain.
    pub fn text(&self) -> String {
        let mut map = self.map.clone();
        map.viewer = Some(self.viewer).filter(|&viewer| map.role(viewer) == Role::Floor);
        map.to_string()
    }
}

fn half(size: Size) -> Pos {
    Pos::new(size.width / 2, size.height / 2)
}
