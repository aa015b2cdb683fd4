use super::flood::Flood;
use super::frontier::Frontier;
use super::jump::Jumps;
use super::moves::{Units, specialised};
use super::pocket::Pocket;
use super::trail::Trail;
use super::{Moves, WalkMap};
use crate::grid::{Pos, Size};

/// A cheapest way from one cell to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub(super) steps: Vec<Pos>,
    pub(super) length: f64,
}

impl Path {
    /// The cells to enter, in order: not the start, but the goal. Empty if they are one cell.
    pub fn steps(&self) -> &[Pos] {
        &self.steps
    }

    /// The total cost.
    pub fn length(&self) -> f64 {
        self.length
    }
}

/// Finds paths. Keep one and reuse it, on maps of any size: a search then costs only what it explores.
///
/// It remembers nothing about a map, so cells may change freely between searches. The start need not be passable.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    pub(super) trail: Trail,
    frontier: Frontier,
    flood: Flood,
}

impl Pathfinder {
    /// A cheapest path by A*, or `None` if there is none that costs `limit` or less.
    ///
    /// Among equal paths it takes one with few diagonals that keeps near the straight line.
    ///
    /// # Panics
    /// If a side is past [`Size::MAX_SIDE`].
    pub fn find(
        &mut self,
        size: Size,
        moves: Moves,
        from: Pos,
        to: Pos,
        limit: Option<u32>,
        mut cost: impl FnMut(Pos) -> Option<u32>,
    ) -> Option<Path> {
        if !size.contains(to) || from != to && cost(to).is_none() || !self.start(size, from) {
            return None;
        }
        let (budget, mut pocket) = (moves.budget(limit), Pocket::new(size, moves, from, to));
        self.frontier.push(moves.least(from, to), 0, from);
        specialised!(moves, {
            while let Some((estimate, pos)) = self.frontier.pop() {
                let spent = estimate - moves.least(pos, to);
                if self.trail.is_beaten(pos, spent) {
                    continue;
                }
                if pos == to {
                    return Some(self.path(moves, to, spent));
                }
                if pocket.is_sealed(|pos| cost(pos).is_some()) {
                    break;
                }
                let total = |diagonal, price| spent + moves.aimed_step(diagonal, price);
                self.trail.spread(moves, pos, &mut cost, total, |next, spent| {
                    let estimate = spent + moves.least(next, to);
                    if estimate <= budget {
                        self.frontier.push(estimate, rank(moves, from, to, next), next);
                    }
                });
            }
        });
        None
    }

    /// [`find`](Self::find) for a map on which every open cell costs 1, by jump point search.
    ///
    /// The length is the same. Among equal paths it takes one that makes its diagonal steps first.
    pub fn find_uniform(
        &mut self,
        map: &WalkMap,
        moves: Moves,
        from: Pos,
        to: Pos,
        limit: Option<u32>,
    ) -> Option<Path> {
        if from != to && !map.is_open(to) || !self.start(map.size(), from) {
            return None;
        }
        let (trail, frontier, budget) = (&mut self.trail, &mut self.frontier, moves.budget(limit));
        let steps = specialised!(moves, Jumps { map, moves, goal: to, budget, trail, frontier }.search(from))?;
        Some(Path { steps, length: moves.length(self.trail.cost(to)?) })
    }

    /// A cheapest path to whichever goal is nearest, which may be `from` itself. The search stops there.
    ///
    /// # Panics
    /// If a side is past [`Size::MAX_SIDE`].
    pub fn nearest(
        &mut self,
        size: Size,
        moves: Moves,
        from: Pos,
        mut cost: impl FnMut(Pos) -> Option<u32>,
        mut is_goal: impl FnMut(Pos) -> bool,
    ) -> Option<Path> {
        if !self.start(size, from) {
            return None;
        }
        let (mut goal, mut budget) = (None, moves.budget(None));
        self.flood.reset([from]);
        specialised!(moves, {
            // A wave is in no order, so the rest of the one that holds a goal may hold a nearer one.
            while let Some(wave) = self.flood.advance(moves, budget) {
                for &(spent, pos) in &wave {
                    if spent > budget || self.trail.is_beaten(pos, spent) {
                        continue;
                    }
                    if is_goal(pos) {
                        (goal, budget) = (Some((pos, spent)), spent.saturating_sub(1));
                        continue;
                    }
                    let total = |diagonal, price| spent + moves.step(diagonal, price);
                    self.trail.spread(moves, pos, &mut cost, total, |next, cost| self.flood.push(moves, cost, next));
                }
                self.flood.recycle(wave);
            }
        });
        goal.map(|(pos, spent)| self.path(moves, pos, spent))
    }

    /// Readies a search. False if `from` is off the map.
    fn start(&mut self, size: Size, from: Pos) -> bool {
        self.frontier.clear();
        self.trail.reset(size);
        self.trail.start(from)
    }

    fn path(&self, moves: Moves, to: Pos, cost: Units) -> Path {
        let (mut steps, mut pos) = (Vec::new(), to);
        while let Some(step) = self.trail.step_into(pos) {
            steps.push(pos);
            pos = pos - step.offset();
        }
        steps.reverse();
        Path { steps, length: moves.length(cost) }
    }
}

/// Orders cells that are equally promising: fewest steps left, then nearest the straight line.
#[inline]
fn rank(moves: Moves, from: Pos, to: Pos, pos: Pos) -> u32 {
    const DRIFT_BITS: u32 = 18;
    let (straight, diagonal) = moves.steps(pos, to);
    let (whole, left) = (to - from, to - pos);
    let drift = (i64::from(whole.x) * i64::from(left.y)).abs_diff(i64::from(whole.y) * i64::from(left.x));
    (straight + diagonal) << DRIFT_BITS | drift.min((1 << DRIFT_BITS) - 1) as u32
}
