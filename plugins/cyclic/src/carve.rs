//! Turning a plan into cells.
//!
//! Each link first gets a gate, in the wall between its plots. Each room is then drawn to face all its gates, so that
//! a corridor runs straight in from each.
//!
//! ```text
//! ########g#####
//! ########.#####
//! ####.......###
//! g..........###
//! ####.......###
//! ```

use delve_framework::generate::{Mark, Room};
use delve_framework::prelude::*;

use crate::cycles::Purpose;
use crate::plan::{Link, Node, Plan, Way};
use crate::plots::Plots;
use crate::shape::Shape;

/// Where a link crosses the wall between two plots, as one of its ends sees it.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub at: Pos,
    /// The step into the plot of that end.
    pub inward: Pos,
    pub link: Link,
}

/// What a node becomes.
#[derive(Debug)]
pub struct Place {
    pub purpose: Purpose,
    /// None for a mere passage.
    pub room: Option<Room>,
    /// The cell that its corridors make for.
    pub hub: Pos,
}

/// A plan with cells chosen for everything.
#[derive(Debug)]
pub struct Site {
    pub name: &'static str,
    /// One for each node.
    pub places: Vec<Place>,
    /// For each link, its gate as each of its ends sees it.
    pub gates: Vec<[Gate; 2]>,
}

impl Site {
    pub fn new(plan: &Plan, plots: &Plots, passages: i32, rng: &mut Rng) -> Self {
        let area = |node: &Node| node.annex.map_or(plots.cells(node.plot), |annex| plots.joined(node.plot, annex));
        let areas: Vec<_> = plan.nodes.iter().map(area).collect();
        let mut gates = Vec::new();
        let mut gates_by_node = vec![Vec::new(); plan.nodes.len()];
        for &link in &plan.links {
            let [from, to] = link.ends.map(|node| plan.nodes[node].plot);
            let [a, b] = link.ends.map(|node| areas[node]);
            let at = choose_gate(plots.cells(from.min(to)), from.y == to.y, a, b, rng);
            let sides = [from - to, to - from].map(|inward| Gate { at, inward, link });
            for (node, gate) in link.ends.into_iter().zip(sides) {
                gates_by_node[node].push(gate);
            }
            gates.push(sides);
        }

        let mut places = Vec::new();
        for ((node, area), gates) in plan.nodes.iter().zip(areas).zip(gates_by_node) {
            let is_plain = node.purpose == Purpose::Plain && node.annex.is_none();
            let may_shrink = is_plain && gates.len() < 4 && gates.iter().all(|gate| !gate.link.has_view);
            places.push(if may_shrink && rng.percent(passages) {
                Place::passage(area, &gates, rng)
            } else {
                Place::room(node, area, &gates, rng)
            });
        }
        Self { name: plan.name, places, gates }
    }

    pub fn carve_rooms(&self, level: &mut Blueprint) {
        for room in self.places.iter().filter_map(|place| place.room.as_ref()) {
            for &part in room.boxes() {
                level.fill_rect(part, Role::Floor);
            }
            level.step("room");
        }
    }

    pub fn dig_corridors(&self, level: &mut Blueprint) {
        for gates in self.gates.iter().filter(|gates| gates[0].link.way != Way::Barred) {
            for (gate, node) in gates.iter().zip(gates[0].link.ends) {
                let place = &self.places[node];
                let bend = gate.level_with(place.hub);
                let way = line(gate.at, bend).chain(line(bend, place.hub));
                level.dig(way.take_while(|&pos| !place.holds(pos)));
            }
            level.step("corridor");
        }
    }

    pub fn hang_locks(&self, level: &mut Blueprint) {
        for [gate, _] in &self.gates {
            if let Way::Locked(key) = gate.link.way {
                level.mark(gate.at, Mark::LOCK, key);
                level.step("lock");
            }
        }
    }
}

impl Gate {
    /// The cell straight in from the gate that is as far in as `pos`.
    pub fn level_with(self, pos: Pos) -> Pos {
        if self.inward.x == 0 { Pos::new(self.at.x, pos.y) } else { Pos::new(pos.x, self.at.y) }
    }
}

impl Place {
    /// Corridors that meet, with as few bends as their gates allow.
    fn passage(area: Rect, gates: &[Gate], rng: &mut Rng) -> Self {
        let hub = gates.iter().fold(rng.pos_in(area.grown(-1)), |hub, gate| gate.level_with(hub));
        Self { purpose: Purpose::Plain, room: None, hub }
    }

    fn room(node: &Node, area: Rect, gates: &[Gate], rng: &mut Rng) -> Self {
        let purpose = node.purpose;
        let Sides { width, height } = *area.size();
        let size = match purpose {
            Purpose::Hall | Purpose::Goal => area.size(),
            Purpose::Treasure | Purpose::Vault if node.annex.is_none() => Size::new(rng.range(4..=6), 3),
            Purpose::Key(_) if node.annex.is_none() => Size::new(7, 5),
            _ => Size::new(rng.range((width * 3 / 5).max(6)..=width), rng.range((height * 3 / 4).max(3)..=height)),
        };
        let mut bounds = rng.rect_in(area, size);
        for gate in gates {
            // A lock with a view is a door between windows, so the room comes right up to it.
            let is_glazed = gate.link.has_view && matches!(gate.link.way, Way::Locked(_));
            let faced = if is_glazed { gate.at } else { gate.level_with(bounds.centre()) };
            bounds = around_both(bounds, Rect::around(faced, 1).intersection(area));
        }
        let shaped = Shape::for_purpose(purpose, rng).room(bounds, rng);
        let room = if suits_gates(&shaped, gates) { shaped } else { bounds.into() };
        Self { purpose, room: Some(room), hub: bounds.centre() }
    }

    fn holds(&self, pos: Pos) -> bool {
        self.room.as_ref().is_some_and(|room| room.contains(pos))
    }

    pub fn bounds(&self) -> Rect {
        self.room.as_ref().map_or(Rect::around(self.hub, 0), Room::bounds)
    }
}

/// Whether a room that is not a box will do. A view needs a straight wall, and two corridors that met in a part
/// of the box that the room lacks would lead round it.
fn suits_gates(room: &Room, gates: &[Gate]) -> bool {
    let meet_inside = |a: &Gate, b: &Gate| {
        let crossing = a.level_with(b.at);
        // Without either cell before the crossing, a diagonal step would lead from one corridor to the other.
        let has_cell_before = room.contains(crossing - a.inward) || room.contains(crossing - b.inward);
        a.inward.x != 0 || b.inward.x == 0 || (room.contains(crossing) && has_cell_before)
    };
    let runs_in = |gate: &Gate| room.contains(gate.level_with(room.bounds().centre()));
    let suits =
        |gate: &Gate| !gate.link.has_view && runs_in(gate) && gates.iter().all(|other| meet_inside(gate, other));
    gates.iter().all(suits)
}

/// A cell of the wall to the right of the `first` plot, or else below it, that both areas face.
/// It keeps off their corners if it can.
fn choose_gate(first: Rect, is_to_right: bool, a: Rect, b: Rect, rng: &mut Rng) -> Pos {
    let shared = a.intersection(b);
    let mut within = |low: i32, high: i32| {
        let margin = ((high - low) / 2).min(2);
        rng.range(low + margin..=high - margin)
    };
    if is_to_right {
        Pos::new(first.max.x + 1, within(shared.min.y, shared.max.y))
    } else {
        Pos::new(within(shared.min.x.max(first.min.x), shared.max.x.min(first.max.x)), first.max.y + 1)
    }
}

fn around_both(a: Rect, b: Rect) -> Rect {
    Rect { min: Rect::spanning(a.min, b.min).min, max: Rect::spanning(a.max, b.max).max }
}
