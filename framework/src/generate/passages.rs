//! Changing how a level is got round: more loops, fewer dead ends.

use super::blueprint::{beside_anywhere, beside_within_border};
use super::{Blueprint, Role};
use crate::Rng;
use crate::grid::{Direction, Pos};

/// The thickest wall that a shortcut goes through.
const LONGEST_SHORTCUT: i32 = 5;

impl Blueprint {
    /// Digs short, straight passages between places that are more than `detour` steps apart on foot.
    /// `percent` is how many in a hundred cells are tried as a start.
    pub fn add_loops(&mut self, percent: i32, detour: usize, rng: &mut Rng) {
        let mut reached = vec![false; self.size().area()];
        for _ in 0..self.size().area() * percent.max(0) as usize / 100 {
            let from = rng.pos_in(self.interior());
            let direction = Direction::ORTHOGONAL[rng.below(4) as usize];
            if let Some(to) = self.through_wall(from, direction)
                && !self.within_steps(from, to, detour, &mut reached)
            {
                self.tunnel_through([from, to]);
                self.step("shortcut");
            }
        }
    }

    /// The floor on the far side of the wall that `from` faces, if a passage there would graze nothing.
    fn through_wall(&self, from: Pos, direction: Direction) -> Option<Pos> {
        let ahead = direction.offset();
        let side = direction.turned(2).offset();
        let is_rock = |pos| [pos, pos + side, pos - side].into_iter().all(|pos| !self.is_open(pos));
        if self.get(from) != Role::Floor {
            return None;
        }
        let thickness = (1..=LONGEST_SHORTCUT).take_while(|&step| is_rock(from + ahead * step)).count() as i32;
        let to = from + ahead * (thickness + 1);
        if thickness == 0 || self.get(to) != Role::Floor {
            return None;
        }
        let breaches_vault = (1..=thickness).any(|step| self.in_vault.get(from + ahead * step));
        if breaches_vault { None } else { Some(to) }
    }

    /// Whether a breadth-first search gets from one cell to the other in so many steps.
    ///
    /// `reached` is all false before and after, so that a search costs only what it visits.
    fn within_steps(&self, from: Pos, to: Pos, steps: usize, reached: &mut [bool]) -> bool {
        let size = self.size();
        if self.has_border() {
            self.search(from, to, steps, reached, |index| beside_within_border(index, size))
        } else {
            self.search(from, to, steps, reached, |index| beside_anywhere(index, size))
        }
    }

    fn search(
        &self,
        from: Pos,
        to: Pos,
        steps: usize,
        reached: &mut [bool],
        beside: impl Fn(usize) -> [usize; 4],
    ) -> bool {
        let roles = self.roles.values();
        let Some(from) = self.size().index(from) else { return false };
        let Some(to) = self.size().index(to) else { return false };
        let mut queue = vec![from];
        let mut head = 0;
        reached[from] = true;
        for _ in 0..steps {
            let ring = head..queue.len();
            if reached[to] || ring.is_empty() {
                break;
            }
            head = ring.end;
            for index in ring {
                for next in beside(queue[index]) {
                    if roles[next].is_open() && !reached[next] {
                        reached[next] = true;
                        queue.push(next);
                    }
                }
            }
        }
        let found = reached[to];
        for cell in queue {
            reached[cell] = false;
        }
        found
    }

    /// The open cells that have exactly one open cell beside them, in reading order.
    #[must_use]
    pub fn dead_ends(&self) -> Vec<Pos> {
        self.interior().cells().filter(|&pos| self.only_way_out(pos).is_some()).collect()
    }

    /// Walls up every passage that leads nowhere, back to where it branches off. Stairs, marks and vaults count as
    /// somewhere.
    pub fn prune_dead_ends(&mut self) {
        self.begin("prune");
        for mut pos in self.dead_ends() {
            while let Some(next) = self.only_way_out(pos)
                && !matches!(self.get(pos), Role::StairsUp | Role::StairsDown)
                && !self.marked.get(pos)
                && !self.in_vault.get(pos)
            {
                self.put(pos, Role::Wall);
                pos = next;
            }
        }
    }

    fn only_way_out(&self, pos: Pos) -> Option<Pos> {
        if !self.is_open(pos) {
            return None;
        }
        let mut ways = pos.orthogonal_neighbours().into_iter().filter(|&next| self.is_open(next));
        let first = ways.next()?;
        if ways.next().is_some() { None } else { Some(first) }
    }
}
