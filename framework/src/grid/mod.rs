//! Positions, sizes, grids and lines. `x` grows to the right and `y` downward, from 0 at the top left.

mod bits;
mod cells;
mod direction;
mod line;
#[cfg(feature = "mint")]
mod mint;
mod pos;
mod rect;
mod size;
#[cfg(feature = "serde")]
mod stored;

pub use bits::{BitGrid, for_each_run, ones};
pub use cells::Grid;
pub use direction::Direction;
pub use line::line;
pub use pos::{ParsePosError, Pos};
pub use rect::Rect;
pub use size::{Sides, Size, SizeError};
