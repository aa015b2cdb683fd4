//! A map as the algorithms read it: the positions that a creature can have, counted from the map's top left corner.
//!
//! So no algorithm knows of bounds that start elsewhere than at 0, or of creatures that cover several cells.

use super::movement::{Movement, Units};
use super::{PathMap, WalkMap};
use crate::grid::{Pos, Rect, Size};

const ONE_CELL: Size = Size::new(1, 1);

/// Converts between the caller's *world* positions and the algorithms' *local* ones.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frame {
    origin: Pos,
    /// The local positions at which the whole creature is on the map.
    pub size: Size,
}

impl Frame {
    pub fn new(bounds: Rect, footprint: Size) -> Self {
        let map = bounds.size();
        Self { origin: bounds.min, size: Size::new(map.width - footprint.width + 1, map.height - footprint.height + 1) }
    }

    /// The local position, if the creature is on the map there.
    #[inline]
    pub fn to_local(self, world: Pos) -> Option<Pos> {
        let local = self.offset(world);
        self.size.contains(local).then_some(local)
    }

    /// The way from the map's corner to a cell that may be far off the map.
    #[inline]
    pub fn offset(self, world: Pos) -> Pos {
        Pos::new(world.x.saturating_sub(self.origin.x), world.y.saturating_sub(self.origin.y))
    }

    #[inline]
    pub fn to_world(self, local: Pos) -> Pos {
        local + self.origin
    }
}

/// The prices that one creature pays on a map. Positions are local, and must be within `frame.size`.
pub(super) struct Graph<'a, M> {
    pub map: &'a M,
    pub frame: Frame,
    pub footprint: Size,
}

impl<M: PathMap> Graph<'_, M> {
    /// The same graph with its footprint as a constant, if that is one cell. An inlined search then never tests it.
    #[inline(always)]
    pub fn of_one_cell(&self) -> Option<Self> {
        (self.footprint == ONE_CELL).then_some(Self { map: self.map, frame: self.frame, footprint: ONE_CELL })
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.frame.size
    }

    /// The map as bits, if every step on it has a price of 1.
    #[inline]
    pub fn uniform(&self, movement: Movement) -> Option<&WalkMap> {
        self.map.as_walk_map().filter(|_| movement.least_price == 1 && self.footprint == ONE_CELL)
    }

    /// The price of the position, or `None` if the creature does not fit there.
    #[inline(always)]
    pub fn price(&self, pos: Pos) -> Option<u32> {
        if self.footprint == ONE_CELL {
            return self.map.price(self.frame.to_world(pos));
        }
        self.dearest_covered(pos, |cell| self.map.price(cell))
    }

    #[inline(always)]
    pub fn is_open(&self, pos: Pos) -> bool {
        self.price(pos).is_some()
    }

    /// The price of a step into a neighbouring position, whose own price is given. Corners are not looked at.
    #[inline(always)]
    pub fn step_price(&self, from: Pos, to: Pos, price: u32) -> Option<u32> {
        if self.footprint == ONE_CELL {
            return self.map.step_price(self.frame.to_world(from), self.frame.to_world(to), price);
        }
        self.dearest_covered(from, |cell| self.map.step_price(cell, cell + (to - from), price))
    }

    /// The cost of a step into a neighbouring position, or `None` if any rule forbids it.
    #[inline(always)]
    pub fn step_cost(&self, movement: Movement, from: Pos, to: Pos) -> Option<Units> {
        let price = self.price(to)?;
        let is_diagonal = from.x != to.x && from.y != to.y;
        if is_diagonal && !movement.allows_diagonal(false, false) {
            let one_side_is_open = self.is_open(Pos::new(from.x, to.y));
            let other_side_is_open = self.is_open(Pos::new(to.x, from.y));
            if !movement.allows_diagonal(one_side_is_open, other_side_is_open) {
                return None;
            }
        }
        Some(movement.step_cost(is_diagonal, self.step_price(from, to, price)?))
    }

    /// The positions from which the creature covers a cell of the world. They may be off the map.
    pub fn covering(&self, cell: Pos) -> Rect {
        let max = self.frame.offset(cell);
        let min =
            Pos::new(max.x.saturating_sub(self.footprint.width - 1), max.y.saturating_sub(self.footprint.height - 1));
        Rect { min, max }
    }

    /// The positions on the map from which the creature covers a cell of the world, and would fit if that cell were
    /// passable.
    pub fn positions_on(&self, cell: Pos) -> impl Iterator<Item = Pos> {
        let price_but_for_cell = move |other| if other == cell { Some(1) } else { self.map.price(other) };
        let on_map = self.covering(cell).intersection(self.size().rect());
        on_map.cells().filter(move |&pos| self.dearest_covered(pos, price_but_for_cell).is_some())
    }

    /// The highest price among the world's cells that the creature covers at `pos`, if they all have one.
    #[inline(never)]
    fn dearest_covered(&self, pos: Pos, price: impl Fn(Pos) -> Option<u32>) -> Option<u32> {
        let mut dearest = 0;
        for offset in self.footprint.cells() {
            dearest = dearest.max(price(self.frame.to_world(pos + offset))?);
        }
        Some(dearest)
    }
}
