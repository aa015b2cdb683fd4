//! A* (Peter Hart, Nils Nilsson and Bertram Raphael, 1968): a cheapest path between two cells, at any prices.
//!
//! Each cell waits in the [`OpenList`] under an *estimate*: what was spent to reach it, plus the least that the rest
//! of the way could cost. The search expands the cell with the lowest estimate, until that cell is the goal.
//!
//! With four-way moves from `@` to `>`, where the mud `b` costs 5 to enter and every other cell 1:
//!
//! ```text
//!   @ b >      expand   and queue, at spent + least left = estimate
//!   c d e      @        b at 5 + 1 = 6, and c at 1 + 3 = 4
//!              c        d at 2 + 2 = 4
//!              d        e at 3 + 1 = 4
//!              e        > at 4 + 0 = 4
//! ```
//!
//! The goal comes out next, so the path is `c d e >` at a cost of 4, and `b` is never expanded.

use super::enclosure::EnclosureCheck;
use super::graph::Graph;
use super::movement::{Movement, Units};
use super::open_list::OpenList;
use super::search_tree::SearchTree;
use super::{Moves, PathMap};
use crate::grid::{Pos, Rect};

/// One search by A*.
pub(super) struct AStar<'a, M> {
    pub graph: &'a Graph<'a, M>,
    pub movement: Movement,
    /// One cell, or for a large creature the positions from which it covers one.
    pub goal: Rect,
    /// The most that the path may cost.
    pub budget: Units,
    pub tree: &'a mut SearchTree,
    pub open_list: &'a mut OpenList,
}

impl<M: PathMap> AStar<'_, M> {
    /// The end of a cheapest path from `start`, which must be the tree's root. The path is left in the tree.
    #[inline(always)]
    pub fn search(self, start: Pos) -> Option<Pos> {
        let Self { graph, movement, goal, budget, tree, open_list } = self;
        let mut enclosure = EnclosureCheck::new(graph.size(), movement, start, goal);
        open_list.push(movement.heuristic(start, goal.clamp(start)), 0, start);
        while let Some((estimate, pos)) = open_list.pop() {
            let least_left = movement.heuristic(pos, goal.clamp(pos));
            let spent = estimate - least_left;
            if tree.has_cheaper_way(pos, spent) {
                continue;
            }
            if least_left == 0 {
                return Some(pos);
            }
            if enclosure.proves_no_path(|pos| graph.is_open(pos)) {
                break;
            }
            let cost_after_step = |diagonal, price| spent + movement.biased_step_cost(diagonal, price);
            tree.relax_neighbours(
                graph,
                movement,
                pos,
                cost_after_step,
                #[inline(always)]
                |next, cost| {
                    let target = goal.clamp(next);
                    let estimate = cost + movement.heuristic(next, target);
                    if estimate <= budget {
                        open_list.push(estimate, tie_break(movement.moves, start, target, next), next);
                    }
                },
            );
        }
        None
    }
}

/// Orders cells of equal estimate: first by fewest steps left, then by nearness to the line from `start` to `goal`.
#[inline]
fn tie_break(moves: Moves, start: Pos, goal: Pos, pos: Pos) -> u32 {
    const DRIFT_BITS: u32 = 18;
    const MAX_DRIFT: u64 = (1 << DRIFT_BITS) - 1;
    let (straight, diagonal) = moves.step_counts(pos, goal);
    let whole_way = goal - start;
    let way_left = goal - pos;
    // The cross product of the two grows with the cell's distance from the line.
    let cross = i64::from(whole_way.x) * i64::from(way_left.y) - i64::from(whole_way.y) * i64::from(way_left.x);
    let drift = cross.unsigned_abs().min(MAX_DRIFT) as u32;
    (straight + diagonal) << DRIFT_BITS | drift
}
