//! Trials on a user's map: from its `@` first, and from every open cell where that can be afforded.

use super::sparse_map::SparseMap;
use super::trial::{Method, Trial, sample};
use crate::grid::{Pos, Rect};
use crate::los::SightMap;
use crate::mapfile::Map;

/// The most viewers times area for a property that takes one view from each. Some algorithms visit every cell.
const ONE_VIEW_BUDGET: usize = 1 << 24;
/// The same for a property that takes eight views, or a question for each cell.
const MANY_VIEWS_BUDGET: usize = 1 << 20;
const FEWEST_VIEWERS: usize = 4;

/// For a property that one view shows.
pub(super) fn whole(map: &Map) -> Trial {
    trial(&map.sight_map(), map.viewer, ONE_VIEW_BUDGET)
}

/// For the other properties. A large map is cut into pieces, round its `@` and round seeded cells.
pub(super) fn in_pieces(map: &Map) -> Vec<Trial> {
    const REACH: i32 = 64;
    let sight = map.sight_map();
    if sight.size().area() <= MANY_VIEWS_BUDGET / FEWEST_VIEWERS {
        return vec![trial(&sight, map.viewer, MANY_VIEWS_BUDGET)];
    }
    let piece = |centre| {
        let rect = Rect::around(centre, REACH).intersection(sight.size().rect());
        let cropped = SightMap::from_fn(rect.size(), |pos| sight.blocks(pos + rect.min));
        trial(&cropped, Some(centre - rect.min), MANY_VIEWS_BUDGET / FEWEST_VIEWERS)
    };
    map.viewer.into_iter().chain(sample(&sight, FEWEST_VIEWERS)).map(piece).collect()
}

/// For symmetry, which a sample of viewers would test only among themselves: the `@` against cells all over the map.
pub(super) fn from_viewer(map: &Map) -> Option<Trial> {
    const TARGETS: usize = 4096;
    let viewer = map.viewer?;
    let sight = map.sight_map();
    let targets = sample(&sight, TARGETS);
    Some(Trial { targets, method: Method::HasLos, ..Trial::new(SparseMap::of(&sight), vec![viewer]) })
}

/// From `first`, and from as many other open cells as the budget allows.
fn trial(map: &SightMap, first: Option<Pos>, budget: usize) -> Trial {
    let count = (budget / map.size().area().max(1)).max(FEWEST_VIEWERS);
    let others = sample(map, count).into_iter().filter(|&pos| Some(pos) != first);
    Trial::new(SparseMap::of(map), first.into_iter().chain(others).collect())
}
