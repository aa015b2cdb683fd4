//! The cycle that a plan starts from.

use delve_framework::prelude::*;

use crate::cycles::{MAIN, MainCycle, Purpose, fits, least_rooms, stretches};
use crate::plan::Plan;

/// How many rings are tried for a type of cycle before it is given up.
const TRIES: usize = 12;

impl Plan {
    /// A plan on a grid of at least 3×2 plots, with a main cycle that has locks or has none.
    pub fn with_main_cycle(size: Size, has_locks: bool, rng: &mut Rng) -> Self {
        let mut types: Vec<_> = MAIN.iter().filter(|cycle| (cycle.keys() > 0) == has_locks).collect();
        loop {
            let &cycle = rng.pick_weighted(&types, |cycle| cycle.weight).expect("some type fits every ring");
            if let Some(plan) = (0..TRIES).find_map(|_| Self::on_ring(cycle, size, &ring(size, rng), rng)) {
                return plan;
            }
            types.retain(|other| other.name != cycle.name);
        }
    }

    /// Lays a cycle round a ring, from its first plot, if it fits.
    fn on_ring(cycle: &MainCycle, size: Size, ring: &[Pos], rng: &mut Rng) -> Option<Self> {
        // The entrance and the meeting room are on neither arc.
        let rooms = ring.len() - 2;
        let wanted = rng.range(rooms as i32 / 3..=(rooms as i32 - 1) / 2) as usize;
        let short = if stretches(cycle.short) == 0 { 0 } else { wanted }.max(least_rooms(cycle.short));
        let long = rooms.checked_sub(short).filter(|&long| fits(cycle.long, long))?;

        let mut plan = Self::new(cycle.name, size);
        let nodes: Vec<_> = ring.iter().map(|&plot| plan.add_node(plot)).collect();
        let entrance = nodes[0];
        let meeting = nodes[short + 1];
        plan.nodes[entrance].purpose = Purpose::Entrance;
        plan.nodes[meeting].purpose = cycle.meeting;
        plan.lay(cycle.short, &nodes[..=short + 1], short);
        let way_round: Vec<_> = [entrance].into_iter().chain(nodes[short + 1..].iter().copied().rev()).collect();
        plan.lay(cycle.long, &way_round, long);

        let beyond = plan.wander(meeting, least_rooms(cycle.beyond), rng);
        if !fits(cycle.beyond, beyond.len()) {
            return None;
        }
        plan.add_arc(cycle.beyond, meeting, &beyond, None);
        plan.keys = cycle.keys();

        // The hall, or else the goal, is the level's great room if there is space for one.
        if let Some(&plot) = plan.wander(meeting, 1, rng).first() {
            plan.add_annex(meeting, plot);
        }
        Some(plan)
    }
}

/// A closed walk of at least six plots that spans most of the grid, from anywhere on it and in either direction.
fn ring(size: Size, rng: &mut Rng) -> Vec<Pos> {
    let mut side = |plots: i32| if plots <= 3 { plots } else { rng.range((plots - 3).max(3)..=plots - 1) };
    let extent = Size::new(side(size.width), side(size.height));
    let mut ring = outline(rng.rect_in(size.rect(), extent));
    bend(&mut ring, size, rng);
    let start = rng.below(ring.len() as u32) as usize;
    ring.rotate_left(start);
    if rng.one_in(2) {
        ring.reverse();
    }
    ring
}

/// The edge of a box, clockwise.
fn outline(bounds: Rect) -> Vec<Pos> {
    let Rect { min, max } = bounds;
    let corners = [min, Pos::new(max.x, min.y), max, Pos::new(min.x, max.y), min];
    corners.windows(2).flat_map(|side| line(side[0], side[1]).skip(1)).collect()
}

/// Takes the squareness out of a ring by two moves. It bulges only while it has under two fifths of the plots.
///
/// ```text
/// a b      a .                c d
/// . c  ->  b c       a b  ->  a b     which is now walked a, c, d, b
///   a fold              a bulge
/// ```
fn bend(ring: &mut Vec<Pos>, size: Size, rng: &mut Rng) {
    let mut is_free = Grid::new(size, true);
    for &plot in ring.iter() {
        is_free[plot] = false;
    }
    for _ in 0..2 * ring.len() {
        let place = rng.below(ring.len() as u32) as usize;
        let [a, b, c] = [0, 1, 2].map(|ahead| ring[(place + ahead) % ring.len()]);
        let folded = a + c - b;
        let aside = (b - a).transposed() * if rng.one_in(2) { 1 } else { -1 };
        let bulge = [a + aside, b + aside];
        if is_free.get(folded) == Some(&true) {
            let corner = (place + 1) % ring.len();
            ring[corner] = folded;
            is_free[folded] = false;
            is_free[b] = true;
        } else if ring.len() * 5 < size.area() * 2 && bulge.iter().all(|&plot| is_free.get(plot) == Some(&true)) {
            ring.splice(place + 1..place + 1, bulge);
            for plot in bulge {
                is_free[plot] = false;
            }
        }
    }
}
