//! Jump point search (Daniel Harabor and Alban Grastien, 2011): A* for a map on which every cell costs the same. It
//! has their later ideas too: scanning bits a word at a time, and not queueing the cells along a diagonal (2014).
//!
//! Of all equal paths, only the one that takes its diagonal steps first is followed. Once it runs straight, such a path
//! turns only where a wall beside it ends, at a *jump point*. So the search walks along a diagonal, scans straight out
//! from each of its cells, and queues just the jump points that those scans find. With octile moves from `@` to `>`:
//!
//! ```text
//!      0 1 2 3 4 5
//!   0  | | | / # >      /  the diagonal north-east from the start
//!   1  | | / - # |      -  scans to the east
//!   2  | / - - - J      |  scans to the north
//!   3  @ - - - - -      J  the only jump point
//! ```
//!
//! 1. `@` is expanded in every direction. Its diagonal visits (1, 2), (2, 1) and (3, 0), and scans east and north from
//!    each. All scans come to a dead end but the one along row 2, which passes the end of the wall. It queues `J`, at
//!    a cost of √2 + 4.
//! 2. `J` is expanded onward and round the wall. Its scan to the north meets the goal, and queues it at √2 + 6.
//! 3. The goal comes out of the queue. Three of the 22 open cells were queued.
//!
//! With four-way moves, north and south play the part of the diagonals, and the scans go east and west.

use super::directions::DirectionSet;
use super::enclosure::EnclosureCheck;
use super::movement::{Movement, Units, specialised};
use super::open_list::OpenList;
use super::search_tree::SearchTree;
use super::{Corners, Moves, WalkMap};
use crate::grid::{Direction, Pos, Rect};

/// A diagonal is put back in the queue when its estimate has grown by this many steps. Otherwise even a short path on
/// a large open map would scan all of it.
const MAX_DETOUR: Units = 16;

/// The cells of a shortest path from `start`, which must be the tree's root, to `goal`, if it costs `budget` or less.
pub(super) fn search(
    map: &WalkMap,
    movement: Movement,
    start: Pos,
    goal: Pos,
    budget: Units,
    tree: &mut SearchTree,
    open_list: &mut OpenList,
) -> Option<Vec<Pos>> {
    // It is 1 already, but this tells the compiler so.
    let movement = Movement { least_price: 1, ..movement };
    specialised!(
        movement.moves,
        specialised!(movement.corners, JumpPointSearch { map, movement, goal, budget, tree, open_list }.run(start))
    )
}

struct JumpPointSearch<'a> {
    map: &'a WalkMap,
    movement: Movement,
    goal: Pos,
    budget: Units,
    tree: &'a mut SearchTree,
    open_list: &'a mut OpenList,
}

impl JumpPointSearch<'_> {
    #[inline(always)]
    fn run(mut self, start: Pos) -> Option<Vec<Pos>> {
        let mut enclosure = EnclosureCheck::new(self.map.size(), self.movement, start, Rect::around(self.goal, 0));
        self.enqueue(start, 0);
        while let Some((estimate, pos)) = self.open_list.pop() {
            let spent = estimate - self.movement.heuristic(pos, self.goal);
            if self.tree.has_cheaper_way(pos, spent) {
                continue;
            }
            if pos == self.goal {
                return Some(retrace(self.tree, self.movement, pos, spent));
            }
            if enclosure.proves_no_path(|pos| self.map.is_open(pos)) {
                break;
            }
            for direction in self.directions_from(pos).iter() {
                if self.acts_as_diagonal(direction) {
                    let max_estimate = estimate + MAX_DETOUR * self.movement.unit();
                    self.jump_diagonally(pos, direction, spent, max_estimate);
                } else {
                    self.jump_straight(pos, direction, spent);
                }
            }
        }
        None
    }

    #[inline(always)]
    fn acts_as_diagonal(&self, direction: Direction) -> bool {
        if self.movement.moves == Moves::Four { direction.offset().x == 0 } else { direction.is_diagonal() }
    }

    /// The directions in which to go on from a queued cell: those that no equal path covers.
    #[inline(always)]
    fn directions_from(&self, pos: Pos) -> DirectionSet {
        let Some(arrival) = self.tree.step_into(pos) else {
            return self.movement.moves.directions().iter().copied().collect();
        };
        DirectionSet::of(arrival) | self.turns_from(pos, arrival, -1) | self.turns_from(pos, arrival, 1)
    }

    /// The turns that are worth taking to one `side` of the direction of arrival: -1 for left, and 1 for right.
    ///
    /// A path has come from `p` to `x`. It goes on to `+` whatever the map, and to `!` only because of the wall: without
    /// that, an equal path gets there without passing `x`. These are the turns to the left:
    ///
    /// ```text
    ///             if corners are cut     if they are not
    ///   diagonal      ! + .                  . + .
    ///                 # x .                  . x .
    ///                 p . .                  p . .
    ///
    ///   straight      . # !                  # ! !
    ///                 p x .                  p x .
    /// ```
    #[inline(always)]
    fn turns_from(&self, pos: Pos, arrival: Direction, side: i32) -> DirectionSet {
        // Angles are in eighths of a turn toward `side`: 1 is half ahead, 2 is beside, and 3 is half behind.
        let turn = |eighths: i32| DirectionSet::of(arrival.turned(eighths * side));
        let is_open = |eighths: i32| self.map.is_open(pos + arrival.turned(eighths * side));
        let least_turn = if self.movement.moves == Moves::Four { 2 } else { 1 };
        if self.movement.cuts_corners() {
            if self.acts_as_diagonal(arrival) {
                turn(1) | turn(2).only_if(!is_open(3))
            } else {
                turn(1).only_if(!is_open(2))
            }
        } else if self.acts_as_diagonal(arrival) {
            turn(least_turn)
        } else {
            (turn(least_turn) | turn(2)).only_if(!is_open(3) & is_open(2))
        }
    }

    /// Walks along a diagonal, and scans straight out from each of its cells.
    #[inline(always)]
    fn jump_diagonally(&mut self, mut pos: Pos, direction: Direction, mut spent: Units, max_estimate: Units) {
        let movement = self.movement;
        let step = direction.offset();
        while self.map.allows(movement, pos, step) {
            pos += step;
            spent += movement.biased_step_cost(direction.is_diagonal(), 1);
            if !self.tree.relax(pos, direction, spent) {
                // Another path came here as cheaply. It has gone on from here already, or will.
                return;
            }
            let passed_wall = |side: i32| !self.map.is_open(pos + direction.turned(3 * side));
            let is_jump_point = movement.cuts_corners() && (passed_wall(-1) || passed_wall(1));
            if is_jump_point || pos == self.goal || spent + movement.heuristic(pos, self.goal) > max_estimate {
                self.enqueue(pos, spent);
                return;
            }
            if movement.moves == Moves::Four {
                self.jump_straight(pos, Direction::East, spent);
                self.jump_straight(pos, Direction::West, spent);
            } else {
                self.jump_straight(pos, if step.x > 0 { Direction::East } else { Direction::West }, spent);
                self.jump_straight(pos, if step.y > 0 { Direction::South } else { Direction::North }, spent);
            }
        }
    }

    /// Scans along a row or a column, and queues the goal or the jump point that the scan finds, if any.
    #[inline(always)]
    fn jump_straight(&mut self, from: Pos, direction: Direction, spent: Units) {
        let scan = self.map.scan(self.movement, from, direction);
        let step = direction.offset();
        let to_goal = from.distance(self.goal);
        let meets_goal = to_goal <= scan.length && from + step * to_goal == self.goal;
        if scan.found_jump_point || meets_goal {
            let length = if meets_goal { to_goal } else { scan.length };
            let end = from + step * length;
            let cost = spent + length as Units * self.movement.unit();
            if self.tree.relax(end, direction, cost) {
                self.enqueue(end, cost);
            }
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, pos: Pos, spent: Units) {
        let estimate = spent + self.movement.heuristic(pos, self.goal);
        if estimate <= self.budget {
            self.open_list.push(estimate, pos.distance(self.goal) as u32, pos);
        }
    }
}

/// Walks back from the goal, which was reached at `cost`, and returns the cells in the order of travel.
///
/// A straight jump records only its last cell in the tree. So the walk keeps its direction until it comes to a
/// cell whose recorded cost is just what is left: a cell that the jump could have started from.
fn retrace(tree: &SearchTree, movement: Movement, goal: Pos, mut cost: Units) -> Vec<Pos> {
    let mut cells = vec![goal];
    let mut pos = goal;
    let mut arrival = tree.step_into(pos);
    while let Some(step) = arrival {
        pos = pos - step.offset();
        cells.push(pos);
        cost -= movement.biased_step_cost(step.is_diagonal(), 1);
        if tree.cost(pos) == Some(cost) {
            arrival = tree.step_into(pos);
        }
    }
    cells.reverse();
    cells
}
