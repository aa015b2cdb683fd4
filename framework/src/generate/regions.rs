//! The parts of a level that cannot be reached from each other: finding them, and joining them.
//!
//! # A worked example
//!
//! To find where to dig, all regions spread through the rock in one breadth-first search. Each cell remembers its
//! region, and the open cell that it was reached from: its origin. This is one row, with three regions.
//!
//! ```text
//! x               1 2 3 4 5 6 7 8 9
//! level           a a # # # b # c c
//! origin, at 1    1 2 2 - 6 6 6 8 9     c finds 7 taken by b: dig from 8 to 6
//! origin, at 2    1 2 2 2 6 6 6 8 9     b finds 4 taken by a: dig from 6 to 2
//! ```
//!
//! Thin rock is crossed first. Regions that meet when they have been joined already, even by way of others, get no
//! second tunnel. So the search ends with one tunnel fewer than there are regions.

use super::union_find::UnionFind;
use super::{Blueprint, Role, Tunnel};
use crate::Rng;
use crate::grid::Pos;

impl Blueprint {
    /// The groups of open cells that orthogonal steps join, in the reading order of their first cells.
    #[must_use]
    pub fn regions(&self) -> Vec<Vec<Pos>> {
        let size = self.size();
        let mut regions = Vec::new();
        self.each_region(|cells| regions.push(cells.iter().map(|&index| size.pos(index as usize)).collect()));
        regions
    }

    /// Walls up every region of fewer than `least` cells.
    pub fn fill_pockets(&mut self, least: usize) {
        let mut pockets = Vec::new();
        self.each_region(|cells| {
            if cells.len() < least {
                pockets.extend_from_slice(cells);
            }
        });
        for index in pockets {
            self.roles.values_mut()[index as usize] = Role::Wall;
        }
    }

    /// Makes all regions one, by tunnels where the rock between them is thinnest.
    pub fn join_regions(&mut self, tunnel: Tunnel, rng: &mut Rng) {
        for (from, to) in self.tunnel_ends() {
            self.tunnel(from, to, tunnel, rng);
        }
    }

    /// The ends of the tunnels that join all regions.
    fn tunnel_ends(&self) -> Vec<(Pos, Pos)> {
        // The cells 0 and 1 are on the border, so neither is the origin of anything.
        const UNCLAIMED: u32 = 0;
        const BORDER: u32 = 1;
        let size = self.size();
        let mut origin = vec![UNCLAIMED; size.area()];
        let mut region_of = vec![0; size.area()];
        let mut queue = Vec::new();
        let mut regions = 0;
        self.each_region(|cells| {
            for &index in cells {
                origin[index as usize] = index;
                region_of[index as usize] = regions;
            }
            queue.extend_from_slice(cells);
            regions += 1;
        });
        for index in size.rect().edge().filter_map(|pos| size.index(pos)) {
            origin[index] = BORDER;
        }

        let mut joined = UnionFind::new(regions as usize);
        let mut ends = Vec::new();
        let mut head = 0;
        while ends.len() + 1 < regions as usize {
            let here = queue[head] as usize;
            head += 1;
            for next in self.beside(here) {
                if origin[next] == UNCLAIMED {
                    origin[next] = origin[here];
                    region_of[next] = region_of[here];
                    queue.push(next as u32);
                } else if region_of[next] != region_of[here] && origin[next] != BORDER {
                    let were_apart = joined.join(region_of[here], region_of[next]);
                    if were_apart {
                        ends.push((size.pos(origin[here] as usize), size.pos(origin[next] as usize)));
                    }
                }
            }
        }
        ends
    }

    /// Visits the indices of each region's cells.
    fn each_region(&self, mut visit: impl FnMut(&[u32])) {
        let mut unreached = self.roles.map(|role| role.is_open());
        let unreached = unreached.values_mut();
        let mut queue = vec![0; unreached.len()];
        for start in 0..unreached.len() {
            if unreached[start] {
                visit(self.flood_fill(start, unreached, &mut queue));
            }
        }
    }

    /// Crosses off the `unreached` cells that are joined to `start` and returns them, nearest first.
    /// `queue` must have room for one more than that.
    pub(super) fn flood_fill<'a>(&self, start: usize, unreached: &mut [bool], queue: &'a mut [u32]) -> &'a [u32] {
        queue[0] = start as u32;
        unreached[start] = false;
        let mut head = 0;
        let mut length = 1;
        while head < length {
            for next in self.beside(queue[head] as usize) {
                // Always writing, and keeping only what is new, spares a branch that no processor could predict.
                queue[length] = next as u32;
                length += usize::from(std::mem::take(&mut unreached[next]));
            }
            head += 1;
        }
        &queue[..length]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;

    #[test]
    fn the_worked_example_holds() {
        let mut level = Blueprint::new(Size::new(11, 3));
        level.stamp(&"..###.#..".parse().unwrap(), Pos::new(1, 1));
        let columns: Vec<_> = level.tunnel_ends().iter().map(|(from, to)| (from.x, to.x)).collect();
        assert_eq!(columns, [(8, 6), (6, 2)]);
    }
}
