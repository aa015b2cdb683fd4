//! One call to a sight algorithm, with all that it takes to make the call again.

use std::fmt;
use std::sync::Arc;

use crate::generate::Role;
use crate::grid::{Grid, Pos, Size};
use crate::los::{Range, Shape, Sight, SightMap, Vision};
use crate::mapfile::{self, Map};

/// A request for a view, or for one answer of `has_los`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The map, which several questions may share.
    pub map: Arc<SightMap>,
    /// Where the viewer stands.
    pub at: Pos,
    /// The cell that `has_los` is asked about, or `None` for the whole view.
    pub to: Option<Pos>,
    /// How far the viewer looks.
    pub range: Range,
}

impl Question {
    /// The question that an algorithm is being asked. If it is about the `last` map, that is not copied again.
    pub(super) fn being_asked(sight: &Sight, to: Option<Pos>, last: Option<&Arc<SightMap>>) -> Self {
        let is_same =
            |map: &&Arc<SightMap>| map.size() == sight.size() && map.sight(Pos::ZERO, 0).opacity == sight.opacity;
        let map = last.filter(is_same).cloned().unwrap_or_else(|| {
            let opacity = Grid::from_vec(sight.size(), sight.opacity.to_vec()).expect("one value for each cell");
            Arc::new(SightMap::from_opacity(opacity))
        });
        // An algorithm learns only the greatest distance, so any shape that holds the target will do.
        let mut range = match sight.max_distance() {
            Size::MAX_SIDE => Range::UNLIMITED,
            distance => Range::circle(distance as u16),
        };
        if to.is_some_and(|to| !range.contains(to - sight.viewer)) {
            range.shape = Shape::Square;
        }
        Self { map, at: sight.viewer, to, range }
    }

    /// The cells seen, in reading order: those of the view, or the target or none.
    pub fn ask(&self, vision: &mut Vision) -> Vec<Pos> {
        match self.to {
            None => vision.view(&self.map, self.at, self.range).iter().collect(),
            Some(to) if vision.sees(&self.map, self.at, to, self.range) => vec![to],
            Some(_) => Vec::new(),
        }
    }

    /// The map as [`Counterexample::map_text`](super::Counterexample::map_text) gives it.
    pub fn map_text(&self) -> String {
        map_text(&self.map, self.at)
    }
}

/// What is asked, without the map: `the view from 1,2 at radius 8`.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.to {
            None => write!(f, "the view from {}", self.at)?,
            Some(to) => write!(f, "has_los from {} to {to}", self.at)?,
        }
        write!(f, " at radius {}", self.range.radius)
    }
}

pub(super) fn map_text(sight: &SightMap, at: Pos) -> String {
    const MOST_CELLS_DRAWN: usize = 10_000;
    const MOST_ROWS_DRAWN: i32 = 200;
    let viewer = Some(at).filter(|&at| !sight.blocks(at));
    if sight.size().area() > MOST_CELLS_DRAWN || sight.size().height > MOST_ROWS_DRAWN {
        return mapfile::wall_list::text(sight, viewer);
    }
    let mut map = Map::from_sight(sight, viewer);
    if viewer.is_none() {
        map.set(at, Role::Door);
    }
    map.to_string()
}
