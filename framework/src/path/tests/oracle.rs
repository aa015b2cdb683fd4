//! The rules of movement as the documentation gives them, Dijkstra's algorithm at its plainest, and seeded cases.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::SQRT_2;

use crate::Rng;
use crate::grid::{Grid, Pos, Rect, Size};
use crate::path::{Corners, Moves, Path, PathMap, Search, WalkMap};

pub const ALL_MOVES: [Moves; 3] = [Moves::Four, Moves::Eight, Moves::Octile];
pub const ALL_CORNERS: [Corners; 3] = [Corners::Squeeze, Corners::Cut, Corners::Avoid];

/// Two lengths that are closer than this are equal.
pub const EPSILON: f64 = 1e-5;

/// A map, and every option of a search on it.
#[derive(Clone, Debug)]
pub struct Case {
    /// The world position of the grids' top left cell.
    pub origin: Pos,
    pub moves: Moves,
    pub corners: Corners,
    pub least_price: u32,
    pub footprint: Size,
    pub limit: Option<u32>,
    pub prices: Grid<Option<u32>>,
    /// A step up by 1 costs 3 more, and a step up by 2 is forbidden.
    pub heights: Grid<u8>,
    /// The map as bits, if the search is to be told that it is uniform.
    pub walk_map: Option<WalkMap>,
    /// The start of a path, which counts as passable.
    pub start: Option<Pos>,
    /// The goals of a distance map, which can be entered even if they are impassable.
    pub goals: Vec<Pos>,
    /// The positions that a flee map leaves out.
    pub barred: BTreeSet<Pos>,
}

impl PathMap for Case {
    fn bounds(&self) -> Rect {
        Rect::new(self.origin, self.prices.size())
    }

    /// Panics off the map, where no search may ask.
    fn price(&self, pos: Pos) -> Option<u32> {
        self.prices[pos - self.origin]
    }

    fn step_price(&self, from: Pos, to: Pos, price: u32) -> Option<u32> {
        match self.heights[to - self.origin].saturating_sub(self.heights[from - self.origin]) {
            0 => Some(price),
            1 => Some(price + 3),
            _ => None,
        }
    }

    fn as_walk_map(&self) -> Option<&WalkMap> {
        self.walk_map.as_ref()
    }
}

impl Case {
    /// A flat map on which each open cell costs 1, and the search knows it.
    pub fn uniform(open: &Grid<bool>, moves: Moves, corners: Corners) -> Self {
        Self {
            origin: Pos::ZERO,
            prices: open.map(|open| open.then_some(1)),
            heights: open.map(|_| 0),
            moves,
            corners,
            least_price: 1,
            footprint: Size::new(1, 1),
            limit: None,
            walk_map: Some(WalkMap::from_fn(open.size(), |pos| open[pos])),
            start: None,
            goals: Vec::new(),
            barred: BTreeSet::new(),
        }
    }

    pub fn search(&self) -> Search<&Self> {
        Search::new(self)
            .moves(self.moves)
            .corners(self.corners)
            .least_price(self.least_price)
            .footprint(self.footprint)
            .limit(self.limit.unwrap_or(u32::MAX))
    }

    pub fn with_goals(&self, goals: impl IntoIterator<Item = Pos>) -> Self {
        Self { goals: goals.into_iter().collect(), ..self.clone() }
    }

    /// The cells that the creature covers.
    pub fn body(&self, pos: Pos) -> Rect {
        Rect::new(pos, self.footprint)
    }

    pub fn is_on_map(&self, pos: Pos) -> bool {
        self.body(pos).cells().all(|cell| self.bounds().contains(cell))
    }

    pub fn position_price(&self, pos: Pos) -> Option<u32> {
        if !self.is_on_map(pos) || self.barred.contains(&pos) {
            return None;
        }
        let prices: Option<Vec<u32>> = self.body(pos).cells().map(|cell| self.price(cell)).collect();
        match prices {
            Some(prices) => prices.into_iter().max(),
            None => (self.start == Some(pos)).then_some(self.least_price),
        }
    }

    pub fn step_cost(&self, from: Pos, to: Pos) -> Option<f64> {
        let sides = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
        let open_sides = || sides.iter().filter(|&&side| self.position_price(side).is_some()).count();
        let factor = match (from.distance_squared(to), self.moves, self.corners) {
            (1, ..) => 1.0,
            (3.. | ..=0, ..) | (_, Moves::Four, _) => return None,
            (_, _, Corners::Cut) if open_sides() < 1 => return None,
            (_, _, Corners::Avoid) if open_sides() < 2 => return None,
            (_, Moves::Eight, _) => 1.0,
            (_, Moves::Octile, _) => SQRT_2,
        };
        self.position_price(from)?;
        let price = self.position_price(to).or(self.goals.contains(&to).then_some(self.least_price))?;
        let mut dearest = self.least_price;
        for cell in self.body(from).cells() {
            dearest = dearest.max(self.step_price(cell, cell + (to - from), price)?);
        }
        Some(f64::from(dearest) * factor)
    }

    /// The cost from `start` to each position that it can reach within the limit.
    pub fn costs_from(&self, start: Pos) -> BTreeMap<Pos, f64> {
        if !self.is_on_map(start) {
            return BTreeMap::new();
        }
        let case = Self { start: Some(start), ..self.clone() };
        self.dijkstra(&[(start, 0.0)], |here, next| case.step_cost(here, next))
    }

    /// The cost from each passable position to the best of `goals`, with its value, if that is within the limit.
    pub fn costs_to(&self, goals: &[(Pos, f64)]) -> BTreeMap<Pos, f64> {
        self.dijkstra(goals, |here, next| self.step_cost(next, here))
    }

    fn dijkstra(&self, starts: &[(Pos, f64)], step_cost: impl Fn(Pos, Pos) -> Option<f64>) -> BTreeMap<Pos, f64> {
        // Positive floats sort as their bits do, and this makes every cost positive.
        const SHIFT: f64 = 1_000_000.0;
        let mut costs = BTreeMap::new();
        let mut waiting: BTreeSet<_> = starts.iter().map(|&(pos, cost)| ((cost + SHIFT).to_bits(), pos)).collect();
        while let Some((bits, pos)) = waiting.pop_first() {
            let shifted = f64::from_bits(bits);
            if costs.contains_key(&pos) || self.limit.is_some_and(|limit| shifted - SHIFT > f64::from(limit) + 1e-7) {
                continue;
            }
            costs.insert(pos, shifted - SHIFT);
            for next in pos.neighbours() {
                if !costs.contains_key(&next)
                    && let Some(cost) = step_cost(pos, next)
                {
                    waiting.insert(((shifted + cost).to_bits(), next));
                }
            }
        }
        costs
    }

    /// Asserts that the path is legal, and costs both what it says and `expected`.
    #[track_caller]
    pub fn assert_path(&self, from: Pos, path: Option<&Path>, expected: Option<f64>) {
        let context = || format!("from {from}, {path:?} on {self:?}");
        assert_close(path.map(Path::length), expected, context);
        if let Some(path) = path {
            let case = Self { start: Some(from), ..self.clone() };
            let cells = [&[from], path.steps()].concat();
            assert_eq!(cells.last(), Some(&path.end()));
            assert_close(cells.windows(2).map(|pair| case.step_cost(pair[0], pair[1])).sum(), expected, context);
        }
    }
}

#[track_caller]
pub fn assert_close(actual: Option<f64>, expected: Option<f64>, context: impl Fn() -> String) {
    let agree = actual.zip(expected).map_or(actual == expected, |(a, b)| (a - b).abs() < EPSILON);
    assert!(agree, "{actual:?} is not {expected:?}: {}", context());
}

/// Borderless maps from empty to crowded, under every kind of moves and corners. The last ones take several words to a
/// row or a column.
pub fn uniform_cases(mut visit: impl FnMut(&Case, &mut Rng)) {
    let mut rng = Rng::new(1, "paths", 0);
    let sizes = [(1, 1, 2), (1, 9, 7), (9, 7, 140), (24, 31, 21), (200, 5, 7), (5, 200, 7), (70, 66, 4)];
    for (width, height, maps) in sizes {
        for walls in [15, 35, 0, 5, 1, 25, 45].into_iter().cycle().take(maps) {
            let open = Grid::from_fn(Size::new(width, height), |_| !rng.percent(walls));
            for moves in ALL_MOVES {
                let corners = if moves == Moves::Four { &ALL_CORNERS[..1] } else { &ALL_CORNERS };
                for &corners in corners {
                    let limit = rng.one_in(4).then(|| rng.range(0..=30) as u32);
                    visit(&Case { limit, ..Case::uniform(&open, moves, corners) }, &mut rng);
                }
            }
        }
    }
}

/// Each of the [`uniform_cases`], and then that case with a random mix of the other options.
pub fn all_cases(mut visit: impl FnMut(&Case, &mut Rng)) {
    uniform_cases(|uniform, rng| {
        visit(uniform, rng);
        let mut case = uniform.clone();
        if !rng.one_in(5) {
            case.walk_map = None;
            case.origin =
                [Pos::ZERO, Pos::new(-3, -1000), Pos::new(2_000_000_000, -2_000_000_000)][rng.below(3) as usize];
            let dearest = [1, 9, 40][rng.below(3) as usize];
            let mut price = |_| if rng.one_in(4) { rng.range(0..=dearest) as u32 } else { 1 };
            case.prices = Grid::from_fn(case.prices.size(), |pos| case.prices[pos].map(&mut price));
            if rng.one_in(2) {
                case.heights = Grid::from_fn(case.prices.size(), |_| [0, 0, 0, 0, 1, 2][rng.below(6) as usize]);
            }
        }
        if rng.one_in(3) {
            case.least_price = rng.range(2..=10) as u32;
        }
        if rng.one_in(4) {
            case.footprint = Size::new(rng.range(1..=3), rng.range(1..=2));
        }
        visit(&case, rng);
    });
}
