//! The searches that start from one cell. Each picks an algorithm, readies the memory and runs it.

use std::collections::BTreeMap;

use super::astar::AStar;
use super::bucket_queue::BucketQueue;
use super::destination::sealed::Target;
use super::dijkstra::Dijkstra;
use super::movement::{Movement, Units, specialised};
use super::open_list::OpenList;
use super::search_tree::SearchTree;
use super::straighten::straighten;
use super::{Destination, Moves, PathMap, Search, jump_point};
use crate::grid::{Pos, Rect};

/// A cheapest way from one cell to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// The start, and then every step.
    cells: Vec<Pos>,
    length: f64,
}

impl Path {
    /// The cells to enter, in order: not the start, but the end. Empty if they are one cell.
    #[must_use]
    pub fn steps(&self) -> &[Pos] {
        &self.cells[1..]
    }

    /// The cell to enter next, unless the path ends where it starts.
    #[must_use]
    pub fn first_step(&self) -> Option<Pos> {
        self.steps().first().copied()
    }

    /// Where it ends.
    #[must_use]
    pub fn end(&self) -> Pos {
        self.cells[self.cells.len() - 1]
    }

    /// The total cost.
    #[must_use]
    pub fn length(&self) -> f64 {
        self.length
    }
}

/// Finds paths. Keep one and reuse it, on maps of any size: a search then costs only what it explores.
///
/// It remembers nothing about a map, so cells may change freely between searches. The start need not be passable.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    pub(super) tree: SearchTree,
    open_list: OpenList,
    buckets: BucketQueue,
}

/// The cells of a path in local positions, from its start to its end.
type Cells = Vec<Pos>;

impl Pathfinder {
    /// A cheapest path, or `None` if there is none within the search's limit. `to` is a cell, or another
    /// [`Destination`].
    ///
    /// ```
    /// use delve_framework::grid::{Pos, Size};
    /// use delve_framework::path::{Closest, Pathfinder, Search};
    ///
    /// let search = Search::from_fn(Size::new(9, 1), |pos| (pos.x != 5).then_some(1));
    /// let mut pathfinder = Pathfinder::default();
    /// let start = Pos::new(0, 0);
    /// assert_eq!(pathfinder.find(&search, start, Pos::new(8, 0)), None);
    /// assert_eq!(pathfinder.find(&search, start, Closest(Pos::new(8, 0))).unwrap().end(), Pos::new(4, 0));
    /// assert_eq!(pathfinder.find(&search, start, |pos: Pos| pos.x > 1).unwrap().length(), 2.0);
    /// ```
    #[must_use]
    pub fn find(&mut self, search: &Search<impl PathMap>, from: Pos, to: impl Destination) -> Option<Path> {
        let graph = search.graph();
        let start = graph.frame.to_local(from)?;
        let mut cells = match to.into_target() {
            Target::Cell(cell) => self.path_to(search, start, graph.covering(cell))?,
            Target::Closest(cell) => self.path_toward(search, start, graph.covering(cell)),
            Target::Any(mut is_goal) => self.path_to_any(search, start, |pos| is_goal(graph.frame.to_world(pos)))?,
        };
        let length = search.movement().length(self.tree.cost(*cells.last()?)?);
        if search.options.straighten {
            straighten(&graph, search.movement(), &mut cells);
        }
        for cell in &mut cells {
            *cell = graph.frame.to_world(*cell);
        }
        Some(Path { cells, length })
    }

    /// Every cell that can be reached within the search's limit, `from` too, with what it costs to get there.
    ///
    /// ```
    /// use delve_framework::grid::{Pos, Size};
    /// use delve_framework::path::{Moves, Pathfinder, Search};
    ///
    /// let search = Search::from_fn(Size::new(9, 9), |_| Some(1)).moves(Moves::Four).limit(2);
    /// let range = Pathfinder::default().reach(&search, Pos::new(4, 4));
    /// assert_eq!(range.len(), 13);
    /// assert_eq!(range[&Pos::new(5, 5)], 2.0);
    /// ```
    #[must_use]
    pub fn reach(&mut self, search: &Search<impl PathMap>, from: Pos) -> BTreeMap<Pos, f64> {
        let frame = search.graph().frame;
        let movement = search.movement();
        let mut reached = Vec::new();
        if let Some(start) = frame.to_local(from) {
            self.spread(search, start, |pos, cost| {
                reached.push((frame.to_world(pos), movement.length(cost)));
                false
            });
        }
        reached.into_iter().collect()
    }

    /// A path to any cell of `goal`: by jump point search where every step has one price, and else by A*.
    fn path_to(&mut self, search: &Search<impl PathMap>, start: Pos, goal: Rect) -> Option<Cells> {
        let graph = &search.graph();
        let goal = goal.intersection(graph.size().rect());
        if !goal.contains(start) && !goal.cells().any(|pos| graph.is_open(pos)) {
            return None;
        }
        let movement = search.movement();
        let budget = movement.budget(search.options.limit);
        let Self { tree, open_list, .. } = self;
        tree.reset(graph.size(), start);
        open_list.clear();
        if let Some(map) = graph.uniform(movement) {
            return jump_point::search(map, movement, start, goal.min, budget, tree, open_list);
        }
        let end = match &graph.of_one_cell() {
            Some(graph) => {
                let goal = Rect::around(goal.min, 0);
                specialised!(movement.moves, AStar { graph, movement, goal, budget, tree, open_list }.search(start))?
            }
            None => AStar { graph, movement, goal, budget, tree, open_list }.search(start)?,
        };
        Some(tree.cells_to(end))
    }

    /// A path to `goal`, or else to the cell nearest to it.
    fn path_toward(&mut self, search: &Search<impl PathMap>, start: Pos, goal: Rect) -> Cells {
        if let Some(cells) = self.path_to(search, start, goal) {
            return cells;
        }
        let mut best = (squared_distance(start, goal), 0, start);
        self.spread(search, start, |pos, cost| {
            let distance = squared_distance(pos, goal);
            best = best.min((distance, cost, pos));
            // The goal itself is out of reach, so no cell can be nearer than one beside it.
            distance == 1
        });
        let (_, _, end) = best;
        self.tree.cells_to(end)
    }

    /// A path to the cheapest cell for which `is_goal` is true.
    fn path_to_any(
        &mut self,
        search: &Search<impl PathMap>,
        start: Pos,
        mut is_goal: impl FnMut(Pos) -> bool,
    ) -> Option<Cells> {
        let end = self.spread(search, start, |pos, _| is_goal(pos))?;
        Some(self.tree.cells_to(end))
    }

    /// Runs [`Dijkstra::search`] from `start`.
    fn spread(
        &mut self,
        search: &Search<impl PathMap>,
        start: Pos,
        is_goal: impl FnMut(Pos, Units) -> bool,
    ) -> Option<Pos> {
        let graph = &search.graph();
        let movement = search.movement();
        let budget = movement.budget(search.options.limit);
        let Self { tree, buckets: queue, .. } = self;
        tree.reset(graph.size(), start);
        queue.reset(movement.cheapest_step(), [(0, start)]);
        specialised!(movement.moves, Dijkstra { graph, movement, budget, tree, queue }.search(is_goal))
    }
}

/// The square of the straight distance from a cell to the nearest cell of a box, however far that is.
fn squared_distance(pos: Pos, to: Rect) -> u64 {
    let nearest = to.clamp(pos);
    let dx = u64::from(pos.x.abs_diff(nearest.x));
    let dy = u64::from(pos.y.abs_diff(nearest.y));
    dx * dx + dy * dy
}
