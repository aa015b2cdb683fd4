//! Windows and chasms. They only ever replace rock, so they change what is seen and never what is reached.

use delve_framework::generate::ellipse;
use delve_framework::prelude::*;

use crate::Cyclic;
use crate::carve::{Gate, Site};

impl Site {
    /// Takes away the rock between rooms that see each other. A thin wall gets windows, and a thick one is a chasm.
    pub fn open_views(&self, level: &mut Blueprint) {
        for (gate, [a, b]) in self.views() {
            let between = between(a, b, gate.inward.x != 0);
            let is_thin = gate.level_with(between.min) == gate.level_with(between.max);
            let (way, rock): (Vec<_>, Vec<_>) = between.cells().partition(|&pos| level.is_open(pos));
            if is_thin {
                level.paint(rock.into_iter().filter(|pos| pos.distance(gate.at) <= 1), &Cyclic::WINDOW);
                level.step("window");
            } else {
                level.paint(rock, &Cyclic::CHASM);
                level.paint(way, &Cyclic::BRIDGE);
                widen_chasm(level, between, gate);
                level.step("chasm");
            }
        }
    }

    /// Cuts the tall grass that furnishing left in rooms that see each other.
    pub fn clear_views(&self, level: &mut Blueprint) {
        for pos in self.views().flat_map(|(_, rooms)| rooms).flat_map(Rect::cells) {
            if level.get(pos) == Role::Grass {
                level.set(pos, Role::Floor);
                level.step("clear the view");
            }
        }
    }

    /// The gate of each link that has a view, and its two rooms.
    fn views(&self) -> impl Iterator<Item = (Gate, [Rect; 2])> {
        let gates = self.gates.iter().map(|&[gate, _]| gate).filter(|gate| gate.link.has_view);
        gates.map(|gate| (gate, gate.link.ends.map(|node| self.places[node].bounds())))
    }
}

/// Lets a chasm bulge to both sides, as far as it can while every other place keeps its wall.
fn widen_chasm(level: &mut Blueprint, chasm: Rect, gate: Gate) {
    // Cells are taller than wide on a screen.
    let reach = if gate.inward.x == 0 { Pos::new(3, 0) } else { Pos::new(0, 1) };
    let is_harmless = |pos: Pos| chasm.contains(pos) || !level.is_open(pos);
    let is_clear = |pos: Pos| Rect::around(pos, 1).cells().all(is_harmless);
    let bulge = ellipse(Rect::spanning(chasm.min - reach, chasm.max + reach));
    let rock = bulge.filter(|&pos| !chasm.contains(pos) && line(chasm.clamp(pos), pos).skip(1).all(is_clear));
    level.paint(rock.collect::<Vec<_>>(), &Cyclic::CHASM);
}

/// The cells between two boxes that are side by side, or else one above the other, where they face each other.
fn between(a: Rect, b: Rect, are_side_by_side: bool) -> Rect {
    // Along the axis that parts the boxes, their intersection is inside out, and its ends are their facing sides.
    let Rect { min, max } = a.intersection(b);
    if are_side_by_side {
        Rect { min: Pos::new(max.x + 1, min.y), max: Pos::new(min.x - 1, max.y) }
    } else {
        Rect { min: Pos::new(min.x, max.y + 1), max: Pos::new(max.x, min.y - 1) }
    }
}
