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

use super::Moves;
use super::enclosure::EnclosureCheck;
use super::moves::Units;
use super::open_list::OpenList;
use super::search_tree::SearchTree;
use crate::grid::Pos;

/// One search by A*.
pub(super) struct AStar<'a> {
    pub moves: Moves,
    pub goal: Pos,
    /// The most that the path may cost.
    pub budget: Units,
    pub tree: &'a mut SearchTree,
    pub open_list: &'a mut OpenList,
}

impl AStar<'_> {
    /// The cost of a cheapest path from `start`, which must be the tree's root. The path is left in the tree.
    #[inline(always)]
    pub fn search(self, start: Pos, mut price: impl FnMut(Pos) -> Option<u32>) -> Option<Units> {
        let Self { moves, goal, budget, tree, open_list } = self;
        let mut enclosure = EnclosureCheck::new(tree.size(), moves, start, goal);
        open_list.push(moves.heuristic(start, goal), 0, start);
        while let Some((estimate, pos)) = open_list.pop() {
            let spent = estimate - moves.heuristic(pos, goal);
            if tree.has_cheaper_way(pos, spent) {
                continue;
            }
            if pos == goal {
                return Some(spent);
            }
            if enclosure.proves_no_path(|pos| price(pos).is_some()) {
                break;
            }
            let cost_after_step = |diagonal, price| spent + moves.biased_step_cost(diagonal, price);
            tree.relax_neighbours(
                moves,
                pos,
                &mut price,
                cost_after_step,
                #[inline(always)]
                |next, cost| {
                    let estimate = cost + moves.heuristic(next, goal);
                    if estimate <= budget {
                        open_list.push(estimate, tie_break(moves, start, goal, next), next);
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
