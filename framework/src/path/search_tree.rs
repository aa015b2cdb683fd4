//! What a search has learnt: for each cell that it reached, the cheapest cost so far and the step that led there.
//!
//! Following those steps backward from any cell leads to the *root*, the cell where the search started. To *relax* a cell
//! is to record a new way into it, if that is cheaper than the known one.

use super::bordered::Bordered;
use super::graph::Graph;
use super::movement::{Movement, Units, for_each_step};
use super::{Moves, PathMap};
use crate::grid::{Direction, Pos, Size};

/// One cell's entry, packed so that of two nodes the greater is the better:
///
/// ```text
///   !( cost: 60 bits | code: 4 bits )      code 0 is a wall, 1 the root, and 8 to 15 the step into the cell
/// ```
///
/// So the cheaper node wins, and at equal cost the one whose step comes first in [`Moves::directions`]. All bits are
/// flipped so that zeroed memory is the worst node: one that has not been reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Node(u64);

impl Node {
    const UNREACHED: Self = Self(0);
    const ROOT: Self = Self(!1);
    /// The greatest node. Nothing improves on it, so the price of a wall is asked only once.
    const WALL: Self = Self(!0);
    /// A step's code is this plus its place in [`Moves::directions`].
    const FIRST_STEP_CODE: u64 = 8;
    /// The step that loses every tie.
    const LAST_STEP: Direction = Direction::NorthWest;

    #[inline]
    fn new(cost: Units, step: Direction) -> Self {
        let place = (step as u64 >> 1) + 4 * u64::from(step.is_diagonal());
        Self(!(cost << 4 | (Self::FIRST_STEP_CODE + place)))
    }

    /// An unreached cell has the greatest cost that there is.
    #[inline]
    fn cost(self) -> Units {
        !self.0 >> 4
    }

    #[inline]
    fn step(self) -> Option<Direction> {
        let place = (!self.0 & 15).checked_sub(Self::FIRST_STEP_CODE)?;
        Some(Moves::Eight.directions()[place as usize])
    }
}

/// The cheapest way found so far to each cell. Starting again costs only what the last search touched.
#[derive(Clone, Debug, Default)]
pub(super) struct SearchTree {
    layout: Bordered,
    /// The bits of each [`Node`]. They are plain numbers because a vector of zeros is allocated without being written.
    nodes: Vec<u64>,
    /// The indices of the nodes that the next search must clear.
    touched: Vec<u32>,
}

impl SearchTree {
    /// Forgets the last search, and begins one from `root` on a map of `size`.
    pub fn reset(&mut self, size: Size, root: Pos) {
        for index in self.touched.drain(..) {
            self.nodes[index as usize] = Node::UNREACHED.0;
        }
        self.layout = Bordered { size };
        let len = self.layout.len();
        if self.nodes.len() < len {
            self.nodes = vec![Node::UNREACHED.0; len];
        }
        self.set(self.layout.index(root), Node::ROOT);
    }

    /// The cost of reaching the cell, if it was reached.
    #[inline]
    pub fn cost(&self, pos: Pos) -> Option<Units> {
        if !self.layout.size.contains(pos) {
            return None;
        }
        match self.node(pos) {
            Node::UNREACHED | Node::WALL => None,
            node => Some(node.cost()),
        }
    }

    /// Whether a cheaper way has turned up to a cell that was queued at `cost`. That entry is then out of date.
    #[inline]
    pub fn has_cheaper_way(&self, pos: Pos, cost: Units) -> bool {
        self.node(pos).cost() < cost
    }

    /// The step that entered a cell that was reached, unless it is the root.
    #[inline]
    pub fn step_into(&self, pos: Pos) -> Option<Direction> {
        self.node(pos).step()
    }

    /// The cells from the root to `end`, both included. Every cell on the way must have been recorded.
    pub fn cells_to(&self, end: Pos) -> Vec<Pos> {
        let mut cells = vec![end];
        let mut pos = end;
        while let Some(step) = self.step_into(pos) {
            pos = pos - step.offset();
            cells.push(pos);
        }
        cells.reverse();
        cells
    }

    /// Records a way into a cell of the map, if it is the cheapest yet. Says whether it was.
    #[inline]
    pub fn relax(&mut self, pos: Pos, step: Direction, cost: Units) -> bool {
        let is_cheaper = cost < self.node(pos).cost();
        if is_cheaper {
            self.set(self.layout.index(pos), Node::new(cost, step));
        }
        is_cheaper
    }

    /// Relaxes every neighbour of `from`, and calls `improved` with each that became cheaper and its new cost.
    ///
    /// `cost_after_step(diagonal, price)` is the total cost on arriving at a neighbour by a step of that price. The
    /// map is asked only about cells that might improve.
    #[inline(always)]
    pub fn relax_neighbours(
        &mut self,
        graph: &Graph<impl PathMap>,
        movement: Movement,
        from: Pos,
        cost_after_step: impl Fn(bool, u32) -> Units,
        mut improved: impl FnMut(Pos, Units),
    ) {
        let size = self.layout.size;
        let stride = self.layout.stride();
        // The three by three nodes round `from`, sliced once so that no step needs a bounds check.
        let top_left = self.layout.index(from) - stride - 1;
        let (above, rest) = self.nodes[top_left..].split_at_mut(stride);
        let (beside, below) = rest.split_at_mut(stride);
        let around = [&mut above[..3], &mut beside[..3], &mut below[..3]];

        // Relaxes one neighbour, and says whether it is passable.
        macro_rules! relax {
            ($direction:ident) => {{
                let step = Direction::$direction;
                let to = from + step;
                let row = (step.offset().y + 1) as usize;
                let column = (step.offset().x + 1) as usize;
                let known = Node(around[row][column]);
                // A way in at the same cost may still win, by its step. With octile moves it would look no better, so
                // there it is taken to lose, which saves asking for a price.
                let step_in_a_tie = if movement.moves == Moves::Octile { Node::LAST_STEP } else { step };
                let best_possible = Node::new(cost_after_step(step.is_diagonal(), movement.least_price), step_in_a_tie);
                let cannot_improve = known >= best_possible;
                if cannot_improve {
                    known != Node::WALL
                } else {
                    let price = if size.contains(to) { graph.price(to) } else { None };
                    let node = match price.map(|price| graph.step_price(from, to, price)) {
                        None => Node::WALL,
                        // The cell is passable, but not by this step.
                        Some(None) => known,
                        Some(Some(price)) => {
                            let cost = cost_after_step(step.is_diagonal(), price);
                            if cost < known.cost() {
                                improved(to, cost);
                            }
                            known.max(Node::new(cost, step))
                        }
                    };
                    if known == Node::UNREACHED {
                        self.touched.push((top_left + row * stride + column) as u32);
                    }
                    around[row][column] = node.0;
                    price.is_some()
                }
            }};
        }
        for_each_step!(movement, relax);
    }

    #[inline]
    fn node(&self, pos: Pos) -> Node {
        Node(self.nodes[self.layout.index(pos)])
    }

    #[inline]
    fn set(&mut self, index: usize, node: Node) {
        let old = std::mem::replace(&mut self.nodes[index], node.0);
        if old == Node::UNREACHED.0 {
            self.touched.push(index as u32);
        }
    }
}
