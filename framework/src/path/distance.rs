//! The searches that measure the way to some goals from every cell at once.

use super::directions::DirectionSet;
use super::graph::Frame;
use super::movement::{Movement, Units, specialised};
use super::reverse_dijkstra::{OFFSET, ReverseDijkstra};
use super::uniform_dijkstra::UniformDijkstra;
use super::{Goal, Moves, PathMap, Search, downhill};
use crate::grid::{Direction, Pos, Rect};

/// For every cell, the cost of getting to the best of some goals, and the steps that lead there. Also called a
/// Dijkstra map.
///
/// One map steers any number of creatures. Keep it and compute it again: that costs only what is reached.
///
/// ```
/// use delve_framework::grid::{Pos, Size};
/// use delve_framework::path::{DistanceMap, Search};
///
/// let search = Search::from_fn(Size::new(9, 1), |_| Some(1));
/// let player = Pos::new(2, 0);
/// let monster = Pos::new(5, 0);
///
/// let mut chase = DistanceMap::default();
/// chase.compute(&search, [player]);
/// assert_eq!(chase.get(monster), Some(3));
/// assert_eq!(chase.downhill(monster), Some(Pos::new(4, 0)));
///
/// let mut escape = DistanceMap::default();
/// escape.flee(&search, [player]);
/// assert_eq!(escape.downhill(monster), Some(Pos::new(6, 0)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct DistanceMap {
    frame: Frame,
    movement: Movement,
    /// `weighted` may hold costs above this. They are not final, and count as unreached.
    budget: Units,
    /// The local positions of the goals, sorted. A flee map has none.
    goals: Vec<Pos>,
    weighted: ReverseDijkstra,
    /// Holds the answers instead of `weighted`, if they are for a uniform map.
    uniform: Option<UniformDijkstra>,
}

impl DistanceMap {
    /// Measures every passable cell from which one of the `goals` can be reached within the search's limit. Its distance
    /// is the cost of the way plus the goal's starting value, for the goal that makes this lowest.
    ///
    /// A goal that is impassable (a creature stands there, say) still counts. It can be entered, at the least price, but
    /// not passed.
    pub fn compute(&mut self, search: &Search<impl PathMap>, goals: impl IntoIterator<Item = impl Into<Goal>>) {
        let graph = &search.graph();
        let movement = search.movement();
        let mut starts = Vec::new();
        for goal in goals {
            let Goal { pos, value } = goal.into();
            starts.extend(graph.positions_on(pos).map(|pos| (pos, value)));
        }
        self.begin(search, OFFSET + movement.budget(search.options.limit));
        self.goals.extend(starts.iter().map(|&(pos, _)| pos));
        self.goals.sort_unstable();

        // The uniform algorithm always measures the whole map, and starts all its goals alike.
        if let Some(map) = graph.uniform(movement)
            && search.options.limit == u32::MAX
            && starts.iter().all(|&(pos, value)| value == 0 && map.is_open(pos))
        {
            self.uniform.get_or_insert_default().compute(map, movement, &self.goals);
            return;
        }
        self.uniform = None;
        self.weighted.reset(graph.size());
        for (pos, value) in starts {
            self.weighted.add_goal(pos, stored_cost(movement, value.into()), graph.is_open(pos));
        }
        specialised!(movement.moves, self.weighted.spread(graph, movement, self.budget, |pos| graph.is_open(pos)));
    }

    /// Makes this a map for running from `threats`, as Brian Walker's Brogue does.
    ///
    /// Merely walking uphill on their distance map ends in the nearest corner. So every cell that they can reach becomes
    /// a goal, which starts at its distance times -1.6 (see [`Search::flee_percent`]), and the map is scanned again. A far
    /// refuge is then worth some steps toward a threat. Unless moves are octile, starting values are rounded toward zero.
    ///
    /// A threat is taken to be one cell that moves by the same rules. Nothing steps on it, or beyond what it can reach
    /// within the search's limit.
    pub fn flee(&mut self, search: &Search<impl PathMap>, threats: impl IntoIterator<Item = impl Into<Goal>>) {
        self.compute(&search.pursuer(), threats);
        let graph = &search.graph();
        let movement = search.movement();
        let percent = f64::from(search.options.flee_percent);
        let mut refuges = Vec::new();
        // Both searches count their local positions from the same corner.
        self.for_each_reached(|pos| {
            if graph.size().contains(pos)
                && graph.is_open(pos)
                && let Some(distance) = self.distance_from_threats(Rect::new(pos, graph.footprint))
            {
                refuges.push((pos, stored_cost(movement, -distance * percent / 100.0)));
            }
        });

        self.begin(search, Units::MAX);
        self.uniform = None;
        self.weighted.reset(graph.size());
        for (pos, cost) in refuges {
            self.weighted.add_goal(pos, cost, true);
        }
        // Every cell that can be walked is a goal already.
        let is_open = |_| false;
        specialised!(movement.moves, self.weighted.spread(graph, movement, self.budget, is_open));
    }

    /// The cell's distance, rounded down for [`Moves::Octile`]. `None` if it was not reached.
    #[inline]
    #[must_use]
    pub fn get(&self, pos: Pos) -> Option<i64> {
        let cost = self.cost(self.frame.to_local(pos)?)?;
        Some(cost.div_euclid(self.movement.unit() as i64))
    }

    /// The same distance, not rounded.
    #[inline]
    #[must_use]
    pub fn length(&self, pos: Pos) -> Option<f64> {
        self.local_length(self.frame.to_local(pos)?)
    }

    /// The next cell on a cheapest way to a goal. `None` on a cell that was not reached, and where the way ends: on a
    /// goal, or on a flee map where a creature is cornered.
    ///
    /// Of the [`best_steps`](Self::best_steps), it takes the one that makes the whole way look straight.
    #[must_use]
    pub fn downhill(&self, pos: Pos) -> Option<Pos> {
        Some(pos + self.straightest_step(pos)?)
    }

    /// Every neighbour that is next on some cheapest way to a goal: first [`downhill`](Self::downhill), and then the
    /// others by how little they turn from it. A creature in a crowd takes the first that is free.
    pub fn best_steps(&self, pos: Pos) -> impl Iterator<Item = Pos> + use<> {
        let best = self.frame.to_local(pos).map(|pos| self.local_best_steps(pos)).unwrap_or_default();
        let straightest = self.straightest_step(pos).unwrap_or(Direction::North);
        let by_turn = [0, 1, -1, 2, -2, 3, -3, 4].map(|eighths| straightest.turned(eighths));
        by_turn.into_iter().filter(move |&step| best.contains(step)).map(move |step| pos + step)
    }

    fn straightest_step(&self, pos: Pos) -> Option<Direction> {
        downhill::straightest(self.frame.to_local(pos)?, |pos| self.steps_with_fewest_diagonals(pos))
    }

    fn begin(&mut self, search: &Search<impl PathMap>, budget: Units) {
        self.frame = search.graph().frame;
        self.movement = search.movement();
        self.budget = budget;
        self.goals.clear();
    }

    /// The biased cost from a local position on the map, if it was reached.
    #[inline]
    fn cost(&self, pos: Pos) -> Option<i64> {
        match &self.uniform {
            Some(uniform) => uniform.cost(self.movement, pos).map(Units::cast_signed),
            None => {
                let stored = self.weighted.cost(pos).filter(|&cost| cost <= self.budget)?;
                Some(stored.wrapping_sub(OFFSET).cast_signed())
            }
        }
    }

    #[inline]
    fn local_length(&self, pos: Pos) -> Option<f64> {
        let cost = self.cost(pos)?;
        let bias = self.movement.bias_in(cost.cast_unsigned()).cast_signed();
        Some((cost - bias) as f64 / self.movement.unit() as f64)
    }

    fn local_best_steps(&self, pos: Pos) -> DirectionSet {
        match &self.uniform {
            Some(uniform) => uniform.best_steps(self.movement, pos),
            None if self.cost(pos).is_some() => self.weighted.best_steps(pos),
            None => DirectionSet::default(),
        }
    }

    /// Those of the best steps that begin a way with no needless diagonals.
    fn steps_with_fewest_diagonals(&self, pos: Pos) -> DirectionSet {
        let best = self.local_best_steps(pos);
        if self.movement.moves != Moves::Eight {
            return best;
        }
        let diagonals = |step: Direction| {
            let onward = self.cost(pos + step).unwrap_or(0).cast_unsigned();
            self.movement.bias_in(onward) + self.movement.bias_of_step(step.is_diagonal())
        };
        let fewest = best.iter().map(diagonals).min();
        best.iter().filter(|&step| Some(diagonals(step)) == fewest).collect()
    }

    /// Calls `visit` with the local position of each cell that was reached.
    fn for_each_reached(&self, visit: impl FnMut(Pos)) {
        let is_reached = |&pos: &Pos| self.cost(pos).is_some();
        match self.uniform {
            Some(_) => self.frame.size.cells().filter(is_reached).for_each(visit),
            None => self.weighted.touched().filter(is_reached).for_each(visit),
        }
    }

    /// The least distance among the cells of a creature's body, unless one of them holds a goal.
    #[inline]
    fn distance_from_threats(&self, body: Rect) -> Option<f64> {
        let mut least = f64::INFINITY;
        for cell in body.cells() {
            if self.goals.binary_search(&cell).is_ok() {
                return None;
            }
            least = least.min(self.local_length(cell).unwrap_or(least));
        }
        Some(least)
    }
}

/// A starting value as [`ReverseDijkstra`] stores it.
fn stored_cost(movement: Movement, value: f64) -> Units {
    /// Leaves room to add a whole path. Only a flee map of enormous distances comes near it.
    const FARTHEST: i64 = (OFFSET / 2) as i64;
    let unit = movement.unit() as i64;
    // With other moves, the fractions of a step are taken up by biases.
    let cost = if movement.moves == Moves::Octile {
        (value * unit as f64).round() as i64
    } else {
        (value as i64).saturating_mul(unit)
    };
    OFFSET.wrapping_add_signed(cost.clamp(-FARTHEST, FARTHEST))
}
