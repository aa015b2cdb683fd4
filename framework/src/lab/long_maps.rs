//! Maps of any length up to the limit, where overflow and rounding show.
//!
//! Each runs from its left edge to its right, and the search turns it every way. Most are a tunnel through rock:
//! there a view is small however far it reaches, and a line grazes the walls all the way.
//!
//! ```text
//! @..#########     The viewer is at one end, and the targets are at or near the other.
//! ##.....#####     A plug is one column left solid.
//! #####..#...#
//! #########..t
//! ```

use super::orientation::Orientation;
use super::sparse_map::SparseMap;
use super::trial::Trial;
use crate::Rng;
use crate::grid::{Pos, Rect, Size, line};

/// Maps of one kind. Those of one length have one size.
#[derive(Clone, Copy)]
pub(super) struct Family {
    /// Makes a map of the given length.
    pub make: fn(i32, &mut Rng) -> Trial,
    pub turns: &'static [Orientation],
    /// How many times the usual time budget it gets.
    pub budget_factor: u32,
}

/// For a map that runs along an axis or a diagonal, where a mirror image would add little.
const fn four_ways(make: fn(i32, &mut Rng) -> Trial) -> Family {
    Family { make, turns: &Orientation::QUARTER_TURNS, budget_factor: 1 }
}

const fn eight_ways(make: fn(i32, &mut Rng) -> Trial) -> Family {
    Family { make, turns: &Orientation::ALL, budget_factor: 1 }
}

const STRAIGHT: Family = four_ways(|length, rng| Tunnel::straight(length, rng).open(rng));
const DIAGONAL: Family = four_ways(|length, rng| Tunnel::diagonal(length, rng).open(rng));
const SLANTED: Family = eight_ways(|length, rng| Tunnel::slanted(length, rng).open(rng));
const ONE_LINE: Family = eight_ways(|length, rng| Tunnel::one_line(length, rng).open(rng));
const PLUGGED_STRAIGHT: Family = four_ways(|length, rng| Tunnel::straight(length, rng).plugged(length - 2, rng));
const PLUGGED_DIAGONAL: Family = four_ways(|length, rng| Tunnel::diagonal(length, rng).plugged(length - 2, rng));

/// One row of floor: the only map of the full length on which even a slow algorithm's view can be afforded.
pub(super) const CORRIDOR: Family = Family {
    budget_factor: 24,
    ..four_ways(|length, rng| {
        let size = Size::new(length, 1);
        Tunnel { size, start: Pos::ZERO, end: size.rect().max, floors: size.cells().collect() }.open(rng)
    })
};

/// For comparing answers with each other. In a slanted tunnel some targets are hidden even without a plug.
pub(super) const TUNNELS: [Family; 6] = [STRAIGHT, PLUGGED_STRAIGHT, DIAGONAL, PLUGGED_DIAGONAL, SLANTED, ONE_LINE];

/// Those in which much is seen.
pub(super) const WIDE_TUNNELS: [Family; 4] = [STRAIGHT, PLUGGED_STRAIGHT, DIAGONAL, SLANTED];

/// Tunnels that are plugged next to the viewer, or next to the far end.
pub(super) const DEAD_ENDS: [Family; 5] = [
    four_ways(|length, rng| Tunnel::straight(length, rng).plugged(1, rng)),
    PLUGGED_STRAIGHT,
    PLUGGED_DIAGONAL,
    eight_ways(|length, rng| Tunnel::slanted(length, rng).plugged(1, rng)),
    eight_ways(|length, rng| Tunnel::slanted(length, rng).plugged(length - 2, rng)),
];

pub(super) const ROOMS: [Family; 3] = [
    four_ways(|length, rng| room(Size::new(length, 3), rng)),
    eight_ways(|length, rng| room(Size::new(length, 6), rng)),
    four_ways(|length, rng| room(Size::new(length, length), rng)),
];

pub(super) const ADJACENT_PILLARS: [Family; 2] = [
    four_ways(|length, _| pillar(length, Pos::new(0, length / 2), Pos::new(length - 1, length / 2), 1)),
    four_ways(|length, _| pillar(length, Pos::ZERO, Pos::new(length - 1, length - 1), 1)),
];

pub(super) const DISTANT_PILLARS: [Family; 1] = [eight_ways(|length, rng| {
    let rises = [0, length - 1, rng.range(1..=length - 2), rng.range(1..=length - 2)];
    let behind = Pos::new(length - 1, rises[rng.below(4) as usize]);
    pillar(length, Pos::ZERO, behind, rng.range(length / 8..=length * 3 / 4))
})];

pub(super) const CORNERS: [Family; 1] = [eight_ways(|length, _| t_junction(length))];

/// The floor of a tunnel, from left to right.
struct Tunnel {
    size: Size,
    start: Pos,
    end: Pos,
    floors: Vec<Pos>,
}

/// A tunnel's walls are placed in sixteenths of a cell.
const CELL: i32 = 16;

impl Tunnel {
    fn straight(length: i32, rng: &mut Rng) -> Self {
        Self::dig(Size::new(length, 3), Pos::new(0, 1), Pos::new(length - 1, 1), CELL / 2, rng)
    }

    fn diagonal(length: i32, rng: &mut Rng) -> Self {
        Self::dig(Size::new(length, length), Pos::ZERO, Pos::new(length - 1, length - 1), CELL, rng)
    }

    fn slanted(length: i32, rng: &mut Rng) -> Self {
        let end = Pos::new(length - 1, rng.range(1..=length - 2));
        Self::dig(Size::new(length, length), Pos::ZERO, end, CELL / 2, rng)
    }

    /// Just the cells of Bresenham's line. An even run and an odd rise put its middle exactly between two cells.
    fn one_line(length: i32, rng: &mut Rng) -> Self {
        let run = (length - 1) / 2 * 2;
        let end = Pos::new(run, rng.range(0..=run - 1) | 1);
        Self { size: Size::new(length, length), start: Pos::ZERO, end, floors: line(Pos::ZERO, end).collect() }
    }

    /// The cells whose centres are within a margin of the segment: on each side `least_margin`, and up to a cell more.
    fn dig(size: Size, start: Pos, end: Pos, least_margin: i32, rng: &mut Rng) -> Self {
        let above = least_margin + rng.range(0..=CELL - 1);
        let below = least_margin + rng.range(0..=CELL - 1);
        let Pos { x: run, y: rise } = end - start;
        let is_within = |pos: &Pos| {
            let Pos { x, y } = *pos - start;
            (-above * run..=below * run).contains(&(CELL * (y * run - x * rise)))
        };
        let nearby = line(start, end).flat_map(|middle| (-2..=2).map(move |dy| middle + Pos::new(0, dy)));
        let floors = nearby.filter(|&pos| size.contains(pos)).filter(is_within).collect();
        Self { size, start, end, floors }
    }

    /// The trial of this tunnel: its end is a target, as are two cells near that and one in the far half.
    fn open(self, rng: &mut Rng) -> Trial {
        let last_few = &self.floors[self.floors.len() - 8..];
        let far_half = &self.floors[self.floors.len() / 2..];
        let mut targets = vec![self.end];
        for cells in [last_few, last_few, far_half] {
            targets.extend(rng.pick(cells));
        }
        Trial { targets, ..Trial::new(SparseMap::rock(self.size, self.floors), vec![self.start]) }
    }

    /// The trial of this tunnel with one column left solid. The targets are behind that, and one anywhere.
    fn plugged(mut self, column: i32, rng: &mut Rng) -> Trial {
        self.floors.retain(|pos| pos.x != column);
        let anywhere = rng.pos_in(self.size.rect());
        let mut trial = self.open(rng);
        trial.targets.retain(|pos| pos.x > column);
        trial.targets.push(anywhere);
        trial
    }
}

/// An empty room, seen from a corner.
fn room(size: Size, rng: &mut Rng) -> Trial {
    let map = SparseMap::open(size, size.rect().edge());
    let mut targets = vec![size.rect().max, Pos::new(size.width - 1, 0), Pos::new(size.width - 2, 0)];
    for _ in 0..4 {
        targets.extend(rng.pick(&map.exceptions));
    }
    Trial { targets, ..Trial::new(map, vec![Pos::new(1, 1)]) }
}

/// A square plain with one pillar, `distance` steps along the line from the viewer to the cell `behind` it.
fn pillar(length: i32, viewer: Pos, behind: Pos, distance: i32) -> Trial {
    let map = SparseMap::open(Size::new(length, length), line(viewer, behind).nth(distance as usize));
    Trial { targets: vec![behind], ..Trial::new(map, vec![viewer]) }
}

/// A corner is judged from next to it, so here it is the coordinates that are large.
fn t_junction(length: i32) -> Trial {
    let junction = Pos::new(length - 3, 2);
    let bar = Rect::spanning(junction - Pos::new(2, 0), junction + Pos::new(2, 0));
    let stem = [junction + Pos::new(0, 1), junction + Pos::new(0, 2)];
    let map = SparseMap::rock(Size::new(length, 5), bar.cells().chain(stem));
    Trial::new(map, vec![stem[0], junction + Pos::new(1, 0)])
}
