//! Keeping vaults whole: a tunnel that would breach one goes round it, or in by its doors.
//!
//! ```text
//! wanted               dug
//!      #####              .......
//! a----#---#----b      a...#####....b
//!      ##+##               #...#
//!                          ##+##
//! ```

use super::{Blueprint, Role};
use crate::grid::Pos;
use crate::path::{Moves, Pathfinder, Search};

/// What a vault's door costs a detour, in steps. It is so high that no detour cuts through a vault that it can go round.
const DOOR_COST: u32 = 10_000;

impl Blueprint {
    #[inline]
    pub(super) fn has_vaults(&self) -> bool {
        self.in_vault.size().width > 0
    }

    #[inline]
    pub(super) fn is_vault_wall(&self, pos: Pos) -> bool {
        self.in_vault.get(pos) && !self.is_open(pos)
    }

    /// The cells outside a vault that lie before this cell, if it is one of the vault's doors.
    pub(super) fn porches(&self, door: Pos) -> impl Iterator<Item = Pos> {
        let is_vault_door = self.in_vault.get(door) && self.get(door) == Role::Door;
        door.orthogonal_neighbours().into_iter().filter(move |&pos| is_vault_door && !self.in_vault.get(pos))
    }

    /// Whether the cell is a wall of a vault, or a door that leads out of one.
    pub(super) fn encloses_vault(&self, pos: Pos) -> bool {
        self.is_vault_wall(pos) || self.porches(pos).next().is_some()
    }

    /// A course of orthogonal steps, with the stretch that meets vaults replaced by the shortest way that keeps them
    /// whole. It is empty if there is no such way. An end that lies in a vault's wall is cut short.
    pub(super) fn round_vaults(&self, course: &[Pos]) -> Vec<Pos> {
        let Some(start) = course.iter().position(|&pos| !self.is_vault_wall(pos)) else { return Vec::new() };
        let end = course.iter().rposition(|&pos| !self.is_vault_wall(pos)).unwrap_or(start);
        let course = &course[start..=end];
        let Some(first) = course.iter().position(|&pos| self.encloses_vault(pos)) else { return course.to_vec() };
        let last = course.iter().rposition(|&pos| self.encloses_vault(pos)).unwrap_or(first);
        let leave = first.saturating_sub(1);
        let rejoin = (last + 1).min(course.len() - 1);

        let cost = |pos| {
            if !self.interior().contains(pos) || self.is_vault_wall(pos) {
                return None;
            }
            Some(if self.encloses_vault(pos) { DOOR_COST } else { 1 })
        };
        let search = Search::from_fn(self.size(), cost).moves(Moves::Four);
        match Pathfinder::default().find(&search, course[leave], course[rejoin]) {
            Some(detour) => [&course[..=leave], detour.steps(), &course[rejoin..]].concat(),
            None => Vec::new(),
        }
    }
}
