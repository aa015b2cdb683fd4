//! The peers that compute views, each in its cheapest honest use: it leaves a result that can be queried, and pays
//! for clearing only the window of its last one.

use std::collections::HashSet;

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};
use delve_framework::los::Radius;
use delve_framework::prelude::*;
use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, FovRestrictive, MapData};

use crate::callbacks::{Adam, Cast, Ford, Gridbugs};
use crate::libtcod;

/// Another library's sight on one map.
pub trait Viewer {
    /// Replaces the view.
    fn look(&mut self, from: Pos, radius: Radius);
    /// Whether the view has this cell of the map.
    fn sees(&self, pos: Pos) -> bool;
}

pub struct Peer {
    pub name: &'static str,
    /// The SPEC of ours that runs the same algorithm, if there is one.
    pub like: Option<&'static str>,
    pub viewer: Box<dyn Viewer>,
}

/// Every peer, set up on a map.
pub fn peers(map: &SightMap) -> Vec<Peer> {
    let tcod = |algorithm| {
        let map = libtcod::Map::new(map.size(), |pos| !map.blocks(pos))?;
        Some(Box::new(Tcod { map, algorithm }) as Box<dyn Viewer>)
    };
    let walls = || Grid::from_fn(map.size(), |pos| map.blocks(pos));
    let bracket = |algorithm| boxed(Bracket { algorithm, walls: Walls(walls()), seen: HashSet::new() });
    let all = [
        ("doryen-fov", Some("recursive"), doryen(map, FovRecursiveShadowCasting::new())),
        ("doryen-fov restrictive", Some("restrictive"), doryen(map, FovRestrictive::new())),
        ("shadowcast", Some("recursive"), marking(walls(), Gridbugs::default())),
        ("adam_fov_rs", Some("beveled:symmetric=yes"), marking(walls(), Adam)),
        ("symmetric-shadowcasting", Some("shadowcast"), marking(walls(), Ford)),
        ("bracket-pathfinding", Some("recursive"), bracket(FieldOfViewAlg::RecursiveShadowcasting)),
        ("bracket-pathfinding symmetric", Some("shadowcast"), bracket(FieldOfViewAlg::SymmetricShadowcasting)),
        ("libtcod BASIC", Some("bresenham"), tcod(0)),
        // Not diamond walls, but a way of spreading rays.
        ("libtcod DIAMOND", None, tcod(1)),
        ("libtcod SHADOW", Some("recursive"), tcod(2)),
        ("libtcod PERMISSIVE_8", Some("permissive"), tcod(11)),
        ("libtcod RESTRICTIVE", Some("restrictive"), tcod(12)),
        ("libtcod SYMMETRIC", Some("shadowcast"), tcod(13)),
    ];
    all.into_iter().filter_map(|(name, like, viewer)| Some(Peer { name, like, viewer: viewer? })).collect()
}

fn boxed(viewer: impl Viewer + 'static) -> Option<Box<dyn Viewer>> {
    Some(Box::new(viewer))
}

/// The radius as a number, for a peer that has no unlimited one: just enough to reach every corner.
fn cells(radius: Radius, from: Pos, size: Size) -> i32 {
    match radius {
        Radius::Cells(radius) => radius.into(),
        Radius::Unlimited => {
            let corner = Pos::new(from.x.max(size.width - 1 - from.x), from.y.max(size.height - 1 - from.y));
            corner.distance_squared(Pos::ZERO).isqrt() + 1
        }
    }
}

/// Clears the cells of `window`, and moves it round the next viewer.
fn clear(seen: &mut [bool], size: Size, window: &mut Rect, from: Pos, radius: i32) {
    let Rect { min, max } = std::mem::replace(window, Rect::around(from, radius).intersection(size.rect()));
    for y in min.y..max.y + 1 {
        seen[(y * size.width + min.x) as usize..=(y * size.width + max.x) as usize].fill(false);
    }
}

struct Tcod {
    map: libtcod::Map,
    algorithm: i32,
}

impl Viewer for Tcod {
    fn look(&mut self, from: Pos, radius: Radius) {
        let radius = if let Radius::Cells(radius) = radius { radius.into() } else { 0 };
        self.map.compute_fov(from, radius, self.algorithm);
    }

    fn sees(&self, pos: Pos) -> bool {
        self.map.is_in_fov(pos)
    }
}

struct Doryen<A> {
    algorithm: A,
    map: MapData,
    window: Rect,
}

fn doryen(sight: &SightMap, algorithm: impl FovAlgorithm + 'static) -> Option<Box<dyn Viewer>> {
    let mut map = MapData::new(sight.size().width as usize, sight.size().height as usize);
    map.transparent = sight.size().cells().map(|pos| !sight.blocks(pos)).collect();
    boxed(Doryen { algorithm, map, window: sight.size().rect() })
}

impl<A: FovAlgorithm> Viewer for Doryen<A> {
    fn look(&mut self, from: Pos, radius: Radius) {
        let size = Size::new(self.map.width as i32, self.map.height as i32);
        let radius = cells(radius, from, size);
        clear(&mut self.map.fov, size, &mut self.window, from, radius);
        self.algorithm.compute_fov(&mut self.map, from.x as usize, from.y as usize, radius as usize, true);
    }

    fn sees(&self, pos: Pos) -> bool {
        self.map.is_in_fov(pos.x as usize, pos.y as usize)
    }
}

/// A peer that reports cells through a callback.
struct Marking<F> {
    cast: F,
    walls: Grid<bool>,
    seen: Grid<bool>,
    window: Rect,
}

fn marking(walls: Grid<bool>, cast: impl Cast + 'static) -> Option<Box<dyn Viewer>> {
    boxed(Marking { cast, seen: walls.map(|_| false), window: walls.size().rect(), walls })
}

impl<F: Cast> Viewer for Marking<F> {
    fn look(&mut self, from: Pos, radius: Radius) {
        let size = self.walls.size();
        let radius = cells(radius, from, self.walls.size());
        clear(self.seen.values_mut(), size, &mut self.window, from, radius);
        self.cast.cast(&self.walls, from, radius, |pos| self.seen[pos] = true);
    }

    fn sees(&self, pos: Pos) -> bool {
        self.seen[pos]
    }
}

struct Bracket {
    algorithm: FieldOfViewAlg,
    walls: Walls,
    seen: HashSet<Point>,
}

/// A map as bracket-pathfinding takes it.
pub struct Walls(pub Grid<bool>);

impl BaseMap for Walls {
    fn is_opaque(&self, index: usize) -> bool {
        self.0.values().get(index) != Some(&false)
    }
}

impl Algorithm2D for Walls {
    fn dimensions(&self) -> Point {
        Point::new(self.0.size().width, self.0.size().height)
    }
}

impl Viewer for Bracket {
    fn look(&mut self, from: Pos, radius: Radius) {
        let radius = cells(radius, from, self.walls.0.size());
        self.seen = self.algorithm.field_of_view_set(Point::new(from.x, from.y), radius, &self.walls);
    }

    fn sees(&self, pos: Pos) -> bool {
        self.seen.contains(&Point::new(pos.x, pos.y))
    }
}
