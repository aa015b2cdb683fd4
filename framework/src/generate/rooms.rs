//! The `rooms` generator.

use std::ops::RangeInclusive;

use super::{Blueprint, Decor, DungeonGenerator, GenerateError, IntParam, Lattice, Role, Tunnel};
use crate::Rng;
use crate::grid::{Pos, Rect, Size};

/// Rectangles that do not overlap, each joined to the one before by an L-shaped tunnel, with the stairs in the first
/// and the last. The rooms grow with the level, so that they fill any size.
///
/// ```text
/// .....         .......
/// ..<..+......  .......
/// .....      .  ....>..
///          ..+..   .
///          .....+...
/// ```
///
/// Each field is the parameter of the same name, and `delve list` shows its default and range. A value out of range
/// gives [`GenerateError::OutOfRange`].
///
/// ```
/// use delve_framework::generate::{LevelSeed, Rooms, build};
/// use delve_framework::prelude::*;
///
/// let mut rooms = Rooms { count: 8, ..Rooms::default() };
/// let level = build(&mut rooms, Size::new(80, 20), LevelSeed::new(7, 1))?;
/// println!("{level}");
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rooms {
    /// Greatest number of rooms; they grow to fill the level.
    pub count: i32,
    /// Percentage of rooms with a second tunnel to a near one.
    pub loops: i32,
    /// How richly the level is furnished.
    pub decor: Decor,
}

impl Default for Rooms {
    fn default() -> Self {
        Self { count: 16, loops: 25, decor: Decor::default() }
    }
}

impl DungeonGenerator for Rooms {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        Self::COUNT.check(self.count)?;
        Self::LOOPS.check(self.loops)?;
        self.decor.check()?;
        level.require(Blueprint::SMALLEST)?;
        let lattice = Lattice::new(level, rng);
        let plans = chain(self.scatter(lattice.size(), rng), rng);
        let rooms: Vec<_> = plans.iter().map(|&plan| lattice.cells(plan)).collect();
        for &room in &rooms {
            level.fill_rect(room, Role::Floor);
            level.add_room(room);
        }
        for (index, &plan) in plans.iter().enumerate().skip(1) {
            let shortcut = match shortcut_to(plan, &plans[..index]) {
                Some(other) if rng.percent(self.loops) => Some(other),
                _ => None,
            };
            connect(level, lattice, plans[index - 1], plan, rng);
            if let Some(other) = shortcut {
                connect(level, lattice, other, plan, rng);
            }
        }
        level.set(rng.pos_in(rooms[0].grown(-1)), Role::StairsUp);
        level.set(rng.pos_in(rooms[rooms.len() - 1].grown(-1)), Role::StairsDown);
        level.step("stairs");
        self.decor.furnish(level, &rooms, rng);
        Ok(())
    }
}

impl Rooms {
    pub(crate) const COUNT: IntParam =
        IntParam::new("count", "Greatest number of rooms; they grow to fill the level", 2..=1000);
    pub(crate) const LOOPS: IntParam =
        IntParam::new("loops", "Percentage of rooms with a second tunnel to a near one", 0..=100);

    /// How much wider and taller than usual the rooms must be to fill the lattice, in sixteenths.
    fn scale(&self, lattice: Size) -> Pos {
        // Rooms have their usual size while each has up to 22 crossings to itself.
        let area = (lattice.area() * 256 / 22 / self.count as usize) as i32;
        // On a long, thin level they can grow only one way.
        let widest = lattice.width;
        let tallest = 4 * lattice.height;
        let across = area.isqrt().min(widest).max(area / tallest).max(16);
        Pos::new(across, (area / across).max(16))
    }

    /// Throws boxes at the lattice, large ones first, and keeps those that land clear of the rest.
    fn scatter(&self, lattice: Size, rng: &mut Rng) -> Vec<Rect> {
        let third = Size::new(lattice.width / 3, lattice.height);
        let scale = self.scale(lattice);
        // One room at each end, where they cannot collide, makes sure of two.
        let ends = [third.rect(), Rect::new(Pos::new(lattice.width - third.width, 0), third)];
        let tries = 32 * self.count;
        let mut plans: Vec<Rect> = Vec::new();
        for attempt in 0..tries {
            let zone = ends.get(attempt as usize).copied().unwrap_or(lattice.rect());
            let (widths, heights) = if attempt < tries / 20 { (4..=7, 3..=4) } else { (3..=6, 2..=3) };
            let width = scaled_side(widths, scale.x, rng).min(third.width);
            let height = scaled_side(heights, scale.y, rng).min(lattice.height - 1);
            let plan = rng.rect_in(zone, Size::new(width, height));
            if !plans.iter().any(|other| other.overlaps(plan.grown(1))) {
                plans.push(plan);
                if plans.len() == self.count as usize {
                    break;
                }
            }
        }
        plans
    }
}

/// A length from the `usual` ones, times `scale` sixteenths.
fn scaled_side(usual: RangeInclusive<i32>, scale: i32, rng: &mut Rng) -> i32 {
    rng.range(usual.start() * scale..=usual.end() * scale + 15) / 16
}

/// The nearest of the `earlier` rooms of the chain, if it is near enough for a second tunnel. The last two would make
/// too small a loop.
fn shortcut_to(room: Rect, earlier: &[Rect]) -> Option<Rect> {
    let [candidates @ .., _, previous] = earlier else { return None };
    let &nearest = candidates.iter().min_by_key(|&&other| distance(room, other))?;
    (distance(room, nearest) <= 2 * distance(room, *previous)).then_some(nearest)
}

/// Digs from any crossing of one room to any of another.
fn connect(level: &mut Blueprint, lattice: Lattice, from: Rect, to: Rect, rng: &mut Rng) {
    let from = lattice.cell(rng.pos_in(from));
    let to = lattice.cell(rng.pos_in(to));
    level.tunnel(from, to, Tunnel::Elbow, rng);
}

/// Puts two or more rooms in an order that keeps tunnels short: any one first, the farthest from it last, and each of
/// the others where it adds least to the way.
fn chain(mut rooms: Vec<Rect>, rng: &mut Rng) -> Vec<Rect> {
    let first = rooms.swap_remove(rng.below(rooms.len() as u32) as usize);
    rooms.sort_by_key(|&room| -distance(first, room));
    let mut chain = vec![first];
    for room in rooms {
        let added = |&index: &usize| {
            let before = chain[index - 1];
            let after = chain[index];
            distance(before, room) + distance(room, after) - distance(before, after)
        };
        chain.insert((1..chain.len()).min_by_key(added).unwrap_or(1), room);
    }
    chain
}

/// The length of an L between the middles of two boxes.
fn distance(a: Rect, b: Rect) -> i32 {
    let apart = a.centre() - b.centre();
    apart.x.abs() + apart.y.abs()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_two_to_sixteen_rooms_and_none_touches_another() {
        for seed in 0..300 {
            let mut rng = Rng::new(seed, "rooms", 0);
            let lattice = Size::new(rng.range(9..=90), rng.range(4..=40));
            let plans = Rooms::default().scatter(lattice, &mut rng);
            assert!((2..=16).contains(&plans.len()), "{} rooms in {lattice}", plans.len());
            for (place, plan) in plans.iter().enumerate() {
                assert_eq!(plan.intersection(lattice.rect()), *plan);
                assert!(!plans[..place].iter().any(|other| other.overlaps(plan.grown(1))));
            }
        }
    }

    #[test]
    fn the_chain_ends_far_from_where_it_starts_and_keeps_tunnels_short() {
        for seed in 0..20 {
            let row = [30, 0, 20, 40, 10].map(|x| Rect::around(Pos::new(x, 0), 1));
            let chain = chain(row.into(), &mut Rng::new(seed, "chain", 0));
            let way: i32 = chain.windows(2).map(|pair| distance(pair[0], pair[1])).sum();
            let direct = distance(chain[0], chain[4]);
            assert!(row.iter().all(|&room| chain.contains(&room) && distance(chain[0], room) <= direct));
            assert_eq!(way, 40 + (40 - direct), "out to the near end, then straight to the far one");
        }
    }
}
