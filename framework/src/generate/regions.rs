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

use super::blueprint::{beside_anywhere, beside_within_border};
use super::union_find::UnionFind;
use super::{Blueprint, Role, Tunnel};
use crate::Rng;
use crate::grid::{Grid, Pos};

impl Blueprint {
    /// The groups of open cells that orthogonal steps join, in the reading order of their first cells.
    #[must_use]
    pub fn regions(&self) -> Vec<Vec<Pos>> {
        let size = self.size();
        let mut regions = Vec::new();
        self.each_region(self.open_cells(), |cells| {
            regions.push(cells.iter().map(|&index| size.pos(index as usize)).collect())
        });
        regions
    }

    /// Walls up every region of fewer than `least` cells, unless it has a mark or is part of a vault.
    pub fn fill_pockets(&mut self, least: usize) {
        self.begin("fill pockets");
        let size = self.size();
        let is_wanted = |&index: &u32| {
            let pos = size.pos(index as usize);
            self.marked.get(pos) || self.in_vault.get(pos)
        };
        let mut pockets = Vec::new();
        self.each_region(self.open_cells(), |cells| {
            if cells.len() < least && (self.is_bare() || !cells.iter().any(is_wanted)) {
                pockets.extend_from_slice(cells);
            }
        });
        for index in pockets {
            self.roles.values_mut()[index as usize] = Role::Wall;
        }
        self.drop_stale_terrain();
    }

    /// Makes all regions one, by tunnels where the rock between them is thinnest.
    ///
    /// Tunnels go round vaults, and one leads to each of their doors. A vault with no way in stays sealed, which
    /// finishing reports as [`GenerateError::SealedVault`](super::GenerateError::SealedVault).
    pub fn join_regions(&mut self, tunnel: Tunnel, rng: &mut Rng) {
        let porches: Vec<_> = self.in_vault.iter().flat_map(|pos| self.porches(pos)).collect();
        self.begin("porches");
        self.open_up(porches);
        for (from, to) in self.tunnel_ends() {
            self.tunnel(from, to, tunnel, rng);
        }
    }

    /// The ends of the tunnels that join all regions.
    fn tunnel_ends(&self) -> Vec<(Pos, Pos)> {
        let size = self.size();
        if self.has_border() {
            self.spread_regions(|index| beside_within_border(index, size))
        } else {
            self.spread_regions(|index| beside_anywhere(index, size))
        }
    }

    fn spread_regions(&self, beside: impl Fn(usize) -> [usize; 4]) -> Vec<(Pos, Pos)> {
        const UNCLAIMED: u32 = u32::MAX;
        const BARRED: u32 = u32::MAX - 1;
        let size = self.size();
        let mut origin = vec![UNCLAIMED; size.area()];
        let mut open = self.open_cells();
        // With their doors barred too, vaults join nothing, so what lies before each door gets a tunnel of its own.
        let mut bar = |pos| {
            origin[size.index(pos).expect("the cell is on the level")] = BARRED;
            open[pos] = false;
        };
        self.in_vault.iter().filter(|&pos| self.encloses_vault(pos)).for_each(&mut bar);
        if self.has_border() {
            size.rect().edge().for_each(bar);
        }
        let mut region_of = vec![0; size.area()];
        let mut queue = Vec::new();
        let mut regions = 0;
        self.each_region(open, |cells| {
            for &index in cells {
                origin[index as usize] = index;
                region_of[index as usize] = regions;
            }
            queue.extend_from_slice(cells);
            regions += 1;
        });

        let mut joined = UnionFind::new(regions as usize);
        let mut ends = Vec::new();
        let mut head = 0;
        while ends.len() + 1 < regions as usize && head < queue.len() {
            let here = queue[head] as usize;
            head += 1;
            for next in beside(here) {
                if origin[next] == UNCLAIMED {
                    origin[next] = origin[here];
                    region_of[next] = region_of[here];
                    queue.push(next as u32);
                } else if region_of[next] != region_of[here] && origin[next] != BARRED {
                    let were_apart = joined.join(region_of[here], region_of[next]);
                    if were_apart {
                        ends.push((size.pos(origin[here] as usize), size.pos(origin[next] as usize)));
                    }
                }
            }
        }
        ends
    }

    fn open_cells(&self) -> Grid<bool> {
        self.roles.map(|role| role.is_open())
    }

    /// Visits the indices of the cells of each region that the `unreached` cells form.
    fn each_region(&self, mut unreached: Grid<bool>, mut visit: impl FnMut(&[u32])) {
        let unreached = unreached.values_mut();
        let mut queue = vec![0; unreached.len() + 4];
        for start in 0..unreached.len() {
            if unreached[start] {
                visit(self.flood_fill(start, unreached, &mut queue));
            }
        }
    }

    /// Crosses off the `unreached` cells that are joined to `start` and returns them, nearest first.
    /// `queue` must have room for four more than that.
    pub(super) fn flood_fill<'a>(&self, start: usize, unreached: &mut [bool], queue: &'a mut [u32]) -> &'a [u32] {
        let size = self.size();
        // Choosing here keeps the test out of the loop.
        if self.has_border() {
            flood_fill(start, unreached, queue, |index| beside_within_border(index, size))
        } else {
            flood_fill(start, unreached, queue, |index| beside_anywhere(index, size))
        }
    }
}

fn flood_fill<'a>(
    start: usize,
    unreached: &mut [bool],
    queue: &'a mut [u32],
    beside: impl Fn(usize) -> [usize; 4],
) -> &'a [u32] {
    queue[0] = start as u32;
    unreached[start] = false;
    let mut head = 0;
    let mut length = 1;
    while head < length {
        let sides = beside(queue[head] as usize);
        let spare = &mut queue[length..length + 4];
        let mut added = 0;
        for next in sides {
            // Always writing, and keeping only what is new, spares a branch that no processor could predict.
            spare[added] = next as u32;
            added += usize::from(std::mem::take(&mut unreached[next]));
        }
        length += added;
        head += 1;
    }
    &queue[..length]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;

    #[test]
    fn the_worked_example_holds() {
        let mut level = Blueprint::new(Size::new(11, 3));
        level.dig([1, 2, 6, 8, 9].map(|x| Pos::new(x, 1)));
        let columns: Vec<_> = level.tunnel_ends().iter().map(|(from, to)| (from.x, to.x)).collect();
        assert_eq!(columns, [(8, 6), (6, 2)]);
    }
}
