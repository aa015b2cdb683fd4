//! Where the viewer starts on a map.

use delve_framework::generate::Role;
use delve_framework::grid::{Pos, Rect};
use delve_framework::mapfile::Map;

/// The map's `@`; else the floor nearest its middle; else the nearest cell that can be walked; else the middle.
#[must_use]
pub fn viewpoint(map: &Map) -> Pos {
    map.viewer
        .or_else(|| outward(map).find(|&pos| map.role(pos) == Role::Floor))
        .or_else(|| outward(map).find(|&pos| map.is_walkable(pos)))
        .unwrap_or(map.size().rect().centre())
}

/// The cells of ever larger square rings round the middle of the map.
fn outward(map: &Map) -> impl Iterator<Item = Pos> {
    let size = map.size();
    let middle = size.rect().centre();
    (0..size.width.max(size.height)).flat_map(move |ring| Rect::around(middle, ring).edge())
}
