//! Joining rooms by passages that leave them squarely, so that each room keeps its outline and each door has posts.

use super::{Blueprint, network};
use crate::Rng;
use crate::grid::{Direction, Pos};

/// Where a passage may leave a room.
///
/// ```text
/// .....###
/// ......p#    p is the porch, and outward is to the right
/// .....###
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    /// The first cell beyond the doorway that is clear of the room.
    pub porch: Pos,
    /// The orthogonal step that leads away from the room.
    pub outward: Pos,
}

impl Blueprint {
    /// Joins the rooms that have these `centres`, choosing the pairs as [`network`] does.
    ///
    /// A room has an exit on each side. For two exits, `courses` offers ways from porch to porch, as points for
    /// [`tunnel_through`](Self::tunnel_through). Of all that it offers for two rooms, the one is dug that keeps best
    /// to solid rock without going far round.
    ///
    /// # Panics
    /// As [`network`] does.
    pub fn link_rooms<C: IntoIterator<Item = Vec<Pos>>>(
        &mut self,
        centres: &[Pos],
        loop_percent: i32,
        rng: &mut Rng,
        mut courses: impl FnMut(Exit, Exit) -> C,
    ) {
        let exits_of = |&centre: &Pos| Direction::ORTHOGONAL.map(|side| self.exit(centre, side.offset()));
        let exits: Vec<_> = centres.iter().map(exits_of).collect();
        for (a, b) in network(centres, loop_percent, rng) {
            let mut offered = Vec::new();
            for from in facing(exits[a], centres[b] - centres[a]) {
                for to in facing(exits[b], centres[a] - centres[b]) {
                    offered.extend(courses(from, to));
                }
            }
            let best = self.cheapest_course(offered);
            self.tunnel_through([centres[a]].into_iter().chain(best).chain([centres[b]]));
        }
    }

    fn exit(&self, centre: Pos, outward: Pos) -> Exit {
        let mut wall = centre;
        while self.is_open(wall) {
            wall += outward;
        }
        // A wall that slants or curves may overhang the doorway.
        let overhangs = self.is_open(wall + outward.transposed()) || self.is_open(wall - outward.transposed());
        let clearance = if overhangs { 2 } else { 1 };
        Exit { porch: wall + outward * clearance, outward }
    }
}

/// The exits that do not lead away from `direction`.
fn facing(exits: [Exit; 4], direction: Pos) -> impl Iterator<Item = Exit> {
    exits.into_iter().filter(move |exit| exit.outward.x * direction.x + exit.outward.y * direction.y >= 0)
}
