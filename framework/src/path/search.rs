//! The request that every search takes.

use super::graph::{Frame, Graph};
use super::map::Reversed;
use super::movement::Movement;
use super::{Corners, FromFn, Moves, PathMap, StepRule};
use crate::grid::{Pos, Rect, Size, SizeError};

/// A map, and how a creature moves on it. [`Pathfinder`](super::Pathfinder) and [`DistanceMap`](super::DistanceMap)
/// take the same one.
///
/// It costs nothing to make, and holds no answers. By default a creature is one cell, moves eight ways, and may spend
/// up to `u32::MAX` on a path.
///
/// ```
/// use delve_framework::grid::{Pos, Size};
/// use delve_framework::path::{Corners, Moves, Pathfinder, Search};
///
/// let door = Pos::new(1, 1);
/// let search = Search::from_fn(Size::new(3, 3), |_| Some(10))
///     .least_price(10)
///     .moves(Moves::Eight)
///     .corners(Corners::Cut)
///     .limit(100)
///     // No diagonal step into a door, or out of one.
///     .step_rule(|from, to, price| {
///         let is_diagonal = from.x != to.x && from.y != to.y;
///         if is_diagonal && (from == door || to == door) { None } else { Some(price) }
///     });
/// let path = Pathfinder::default().find(&search, Pos::new(0, 0), Pos::new(2, 2));
/// assert_eq!(path.unwrap().length(), 30.0);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "a search does nothing until a `Pathfinder` or a `DistanceMap` is given it"]
pub struct Search<M> {
    map: M,
    pub(super) options: Options,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Options {
    moves: Moves,
    /// `None` stands for what is usual with the moves.
    corners: Option<Corners>,
    least_price: u32,
    footprint: Size,
    pub limit: u32,
    pub straighten: bool,
    pub flee_percent: u16,
}

/// Keeps the heuristic of the longest path within 64 bits.
const GREATEST_LEAST_PRICE: u32 = 1 << 16;

impl<F: Fn(Pos) -> Option<u32>> Search<FromFn<F>> {
    /// A search on a map of your own. `price` says what it costs to enter a cell, or `None` if nothing can pass.
    ///
    /// It is asked only about cells within `bounds`: the map's [`Size`], or a [`Rect`] cut from an endless world.
    ///
    /// # Panics
    /// If a side is past [`Size::MAX_SIDE`].
    #[track_caller]
    pub fn from_fn(bounds: impl Into<Rect>, price: F) -> Self {
        Self::new(FromFn { bounds: bounds.into(), price })
    }
}

impl<M: PathMap> Search<M> {
    /// A search on this map. On a [`WalkMap`](super::WalkMap) it is many times faster than on any other.
    ///
    /// # Panics
    /// If a side is past [`Size::MAX_SIDE`].
    #[track_caller]
    pub fn new(map: M) -> Self {
        let Rect { min, max } = map.bounds();
        let width = i64::from(max.x) - i64::from(min.x) + 1;
        let height = i64::from(max.y) - i64::from(min.y) + 1;
        if width.max(height) > Size::MAX_SIDE.into() {
            panic!(
                "a map of {}; search a part of it, such as `Rect::around(from, 100)`",
                SizeError::TooLarge(width, height)
            );
        }
        let options = Options {
            moves: Moves::default(),
            corners: None,
            least_price: 1,
            footprint: Size::new(1, 1),
            limit: u32::MAX,
            straighten: true,
            flee_percent: 160,
        };
        Self { map, options }
    }

    /// Which steps may be taken, and what a diagonal one costs.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.options.moves = moves;
        self
    }

    /// What a diagonal step needs of the two cells beside it.
    pub fn corners(mut self, corners: Corners) -> Self {
        self.options.corners = Some(corners);
        self
    }

    /// The most that a path may cost. In a distance map, that includes the starting value of its goal.
    pub fn limit(mut self, limit: u32) -> Self {
        self.options.limit = limit;
        self
    }

    /// The price of the cheapest ground, from 1 (the default) to 65,536. A lower price then counts as this one.
    ///
    /// Give it if prices start higher than 1. The search can then head for its goal, rather than look all round for
    /// cheaper ground that is not there.
    pub fn least_price(mut self, price: u32) -> Self {
        self.options.least_price = price.clamp(1, GREATEST_LEAST_PRICE);
        self
    }

    /// Makes the price of a step depend on where it comes from, as for a ledge or a door.
    ///
    /// `rule(from, to, price)` is given the price of the passable cell `to`. It returns the price of the step, or `None`
    /// to forbid it.
    pub fn step_rule<F: Fn(Pos, Pos, u32) -> Option<u32>>(self, rule: F) -> Search<StepRule<M, F>> {
        Search { map: StepRule { map: self.map, rule }, options: self.options }
    }

    /// The size of a creature that is larger than a cell. Its position is that of its top left cell.
    ///
    /// It fits where every cell that it covers is passable, pays for the dearest of them, and has arrived once it
    /// covers the goal. Each of its cells must keep to the [`step_rule`](Self::step_rule).
    ///
    /// # Panics
    /// If the size has no cells.
    #[track_caller]
    pub fn footprint(mut self, size: Size) -> Self {
        assert!(size.area() > 0, "a footprint of {size} has no cells");
        self.options.footprint = size;
        self
    }

    /// Whether a path is redrawn along straight lines where that costs no more, as it is by default.
    /// Without that it is just as cheap, and found a little sooner.
    pub fn straighten(mut self, straighten: bool) -> Self {
        self.options.straighten = straighten;
        self
    }

    /// How much [`DistanceMap::flee`](super::DistanceMap::flee) values distance from a threat, as a percentage of what
    /// it costs to walk. The default is 160. The higher it is, the more readily a creature runs past a threat to a far
    /// refuge. At 100 or less it only backs into the nearest corner, or stays where it is.
    pub fn flee_percent(mut self, percent: u16) -> Self {
        self.options.flee_percent = percent;
        self
    }

    /// The search of whatever this one's creature runs from. It is one cell, and comes the other way.
    pub(super) fn pursuer(&self) -> Search<Reversed<&M>> {
        Search { map: Reversed(&self.map), options: Options { footprint: Size::new(1, 1), ..self.options } }
    }

    pub(super) fn movement(&self) -> Movement {
        let Options { moves, corners, least_price, .. } = self.options;
        Movement { moves, corners: corners.unwrap_or(moves.usual_corners()), least_price }
    }

    /// The map as the algorithms read it.
    pub(super) fn graph(&self) -> Graph<'_, M> {
        let footprint = self.options.footprint;
        Graph { map: &self.map, frame: Frame::new(self.map.bounds(), footprint), footprint }
    }
}
