//! The situations in which sight algorithms are known to differ.

use crate::Rng;
use crate::grid::{Pos, Rect, Size};
use crate::los::SightMap;

/// A small map with a place to stand.
#[derive(Clone, Debug)]
pub struct Scene {
    /// What it is called.
    pub name: &'static str,
    /// What to look for in it.
    pub summary: &'static str,
    /// The map.
    pub map: SightMap,
    /// The place to stand.
    pub viewer: Pos,
}

/// With its frame, a pane of this size fills half of an 80×24 terminal.
const SIZE: Size = Size::new(37, 17);

impl Scene {
    /// Every built-in scene.
    #[must_use]
    pub fn all() -> Vec<Self> {
        let pillars = [Pos::new(4, 0), Pos::new(4, -3), Pos::new(-3, 3), Pos::new(-5, -2), Pos::new(1, 4)];
        let mut rng = Rng::new(1, "forest", 0);
        vec![
            Self::new("pillar-near", "Does the shadow of an adjacent pillar widen?", |at| at == Pos::new(1, 0)),
            Self::new("pillar-far", "Do shadows stay joined to their pillars?", |at| pillars.contains(&at)),
            Self::new("corner", "How far round the corner can you see?", |at| {
                !(at.y == 0 && at.x <= 1 || at.x == 1 && at.y <= 0)
            }),
            Self::t_junction(),
            Self::doorway(),
            Self::diagonal_gap(),
            Self::new("forest", "Is the view patchy among many small blockers?", |_| rng.percent(12)),
        ]
    }

    /// The viewer is in the stem, one step below the bar.
    pub(super) fn t_junction() -> Self {
        Self::new("t-junction", "How much of the crossing corridor can you peek at?", |at| {
            !(at.y == -1 || at.x == 0 && at.y >= 0)
        })
    }

    /// The viewer is two steps left of the doorway.
    pub(super) fn doorway() -> Self {
        Self::new("doorway", "How wide is the beam past the doorway?", |at| at.x == 2 && at.y != 0)
    }

    /// The viewer is in the bottom right corner of a room that lacks its corner wall.
    pub(super) fn diagonal_gap() -> Self {
        Self::new("diagonal-gap", "What passes between two diagonal walls?", |at| {
            at.x == 1 && at.y <= 0 || at.y == 1 && at.x <= 0
        })
    }

    /// A walled hall with the viewer in the middle; `blocks` is given offsets from there.
    fn new(name: &'static str, summary: &'static str, mut blocks: impl FnMut(Pos) -> bool) -> Self {
        let inside: Rect = SIZE.rect().grown(-1);
        let viewer = inside.centre();
        let map = SightMap::from_fn(SIZE, |pos| !inside.contains(pos) || (pos != viewer && blocks(pos - viewer)));
        Self { name, summary, map, viewer }
    }
}
