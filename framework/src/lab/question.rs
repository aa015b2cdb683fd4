//! One call to a sight algorithm, with all that it takes to make the call again.

use std::fmt;
use std::sync::Arc;

use crate::fault::Fault;
use crate::generate::Role;
use crate::grid::{Grid, Pos, Size};
use crate::los::{Fov, Range, Shape, Sight, SightMap, Vision};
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

/// A question on which an algorithm failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault} (in {question})")]
pub struct Unanswered {
    /// What it was asked.
    pub question: Question,
    /// How it failed.
    pub fault: Fault,
}

impl Unanswered {
    #[cold]
    fn new(fault: Fault, map: &SightMap, at: Pos, to: Option<Pos>, range: Range) -> Self {
        Self { question: Question::being_asked(&map.sight(at, range.max_distance()), to, None), fault }
    }
}

/// [`Vision::try_view`], with the question beside a fault.
#[inline]
pub fn ask_view<'a>(vision: &'a mut Vision, map: &SightMap, at: Pos, range: Range) -> Result<&'a Fov, Unanswered> {
    vision.try_view(map, at, range).map_err(|fault| Unanswered::new(fault, map, at, None, range))
}

/// [`Vision::try_sees`], with the question beside a fault.
#[inline]
pub(super) fn ask_has_los(
    vision: &mut Vision,
    map: &SightMap,
    at: Pos,
    to: Pos,
    range: Range,
) -> Result<bool, Unanswered> {
    vision.try_sees(map, at, to, range).map_err(|fault| Unanswered::new(fault, map, at, Some(to), range))
}

impl Question {
    /// The question that an algorithm is being asked. If it is about the `last` map, that is not copied again.
    pub(super) fn being_asked(sight: &Sight, to: Option<Pos>, last: Option<&Arc<SightMap>>) -> Self {
        let map = match last {
            Some(last) if last.size() == sight.size() && last.sight(Pos::ZERO, 0).opacity == sight.opacity => {
                Arc::clone(last)
            }
            _ => {
                let opacity = Grid::from_vec(sight.size(), sight.opacity.to_vec()).expect("one value for each cell");
                Arc::new(SightMap::from_opacity(opacity))
            }
        };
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
    pub fn ask(&self, vision: &mut Vision) -> Result<Vec<Pos>, Unanswered> {
        let Some(to) = self.to else {
            return Ok(ask_view(vision, &self.map, self.at, self.range)?.iter().collect());
        };
        let seen = ask_has_los(vision, &self.map, self.at, to, self.range)?;
        Ok(if seen { vec![to] } else { Vec::new() })
    }

    /// The map as [`Counterexample::map_text`](super::Counterexample::map_text) gives it.
    #[must_use]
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
    let viewer = if sight.blocks(at) { None } else { Some(at) };
    if sight.size().area() > MOST_CELLS_DRAWN || sight.size().height > MOST_ROWS_DRAWN {
        return mapfile::wall_list::text(sight, viewer);
    }
    let mut map = Map::from_sight(sight, viewer);
    if viewer.is_none() {
        map.set(at, Role::Door);
    }
    map.to_string()
}
