//! The peers that ask about each cell of a game's map, and report each cell seen through a callback.

use coord_2d::{ICoord, UCoord};
use delve_framework::prelude::*;
use shadowcast::vision_distance::Circle;

pub trait Cast {
    /// Whether it may report a cell twice.
    const REPEATS: bool = true;

    fn cast(&mut self, walls: &Grid<bool>, from: Pos, radius: i32, mark: impl FnMut(Pos));
}

/// adam_fov_rs
pub struct Adam;

impl Cast for Adam {
    fn cast(&mut self, walls: &Grid<bool>, from: Pos, radius: i32, mut mark: impl FnMut(Pos)) {
        let size = [walls.size().width as u32, walls.size().height as u32];
        let blocks = |at: adam_fov_rs::IVec2| walls[Pos::new(at.x, at.y)];
        let mark = |at: adam_fov_rs::IVec2| mark(Pos::new(at.x, at.y));
        adam_fov_rs::compute_fov([from.x, from.y], radius as usize, size, blocks, mark);
    }
}

/// symmetric-shadowcasting. It has no radius, so what is out of range blocks.
pub struct Ford;

impl Cast for Ford {
    fn cast(&mut self, walls: &Grid<bool>, from: Pos, radius: i32, mut mark: impl FnMut(Pos)) {
        let in_range = |(x, y): (isize, isize)| {
            Some(Pos::new(x as i32, y as i32))
                .filter(|&pos| walls.size().contains(pos) && pos.distance_squared(from) <= radius * radius)
        };
        let mut blocks = |at| in_range(at).is_none_or(|pos| walls[pos]);
        let mut mark = |at| {
            if let Some(pos) = in_range(at) {
                mark(pos);
            }
        };
        symmetric_shadowcasting::compute_fov((from.x as isize, from.y as isize), &mut blocks, &mut mark);
    }
}

/// The `shadowcast` crate.
#[derive(Default)]
pub struct Gridbugs(shadowcast::Context<u8>);

struct Input;

impl shadowcast::InputGrid for Input {
    type Grid = Grid<bool>;
    type Opacity = u8;

    fn size(&self, walls: &Grid<bool>) -> UCoord {
        UCoord::new(walls.size().width as u32, walls.size().height as u32)
    }

    fn get_opacity(&self, walls: &Grid<bool>, at: ICoord) -> u8 {
        walls[Pos::new(at.x, at.y)].into()
    }
}

impl Cast for Gridbugs {
    const REPEATS: bool = false;

    fn cast(&mut self, walls: &Grid<bool>, from: Pos, radius: i32, mut mark: impl FnMut(Pos)) {
        let mark = |at: ICoord, _, _| mark(Pos::new(at.x, at.y));
        self.0.for_each_visible(ICoord::new(from.x, from.y), &Input, walls, Circle::new(radius as u32), 1u8, mark);
    }
}
