//! The outlines of rooms.

use delve_framework::generate::{Room, ellipse};
use delve_framework::prelude::*;

use crate::cycles::Purpose;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Box,
    /// A box with its corners cut off.
    Octagon,
    Cross,
    Round,
    /// Round, with ragged sides.
    Cavern,
}

impl Shape {
    /// A shape that suits a purpose: fine rooms are regular, and lairs are rough.
    pub fn for_purpose(purpose: Purpose, rng: &mut Rng) -> Self {
        let shapes: &[Self] = match purpose {
            Purpose::Hall | Purpose::Goal => &[Self::Octagon, Self::Round, Self::Cross],
            Purpose::Key(_) => &[Self::Round, Self::Cross, Self::Box],
            Purpose::Danger | Purpose::Guard => &[Self::Cavern, Self::Cavern, Self::Box],
            Purpose::Vault | Purpose::Treasure => &[Self::Box],
            Purpose::Plain | Purpose::Entrance => &[Self::Box, Self::Box, Self::Box, Self::Octagon, Self::Cross],
        };
        *rng.pick(shapes).expect("every purpose has a shape")
    }

    /// A room within `bounds`. Each of its rows is unbroken and crosses the middle column.
    pub fn room(self, bounds: Rect, rng: &mut Rng) -> Room {
        let Sides { width, height } = *bounds.size();
        // In less space than this, every shape but a box is a blob.
        if width < 7 || height < 4 || (self == Self::Cross && height < 5) {
            return bounds.into();
        }
        let deepest = (width - 3) / 2;
        let row = |y: i32, left: i32, right: i32| Rect {
            min: Pos::new(bounds.min.x + left.min(deepest), y),
            max: Pos::new(bounds.max.x - right.min(deepest), y),
        };
        let rows = (bounds.min.y..=bounds.max.y).map(|y| (y, (y - bounds.min.y).min(bounds.max.y - y)));
        match self {
            Self::Box => bounds.into(),
            Self::Round => ellipse(bounds).collect(),
            Self::Octagon => {
                let cut = (height / 3).min(3);
                rows.map(|(y, from_end)| row(y, (cut - from_end).max(0), (cut - from_end).max(0))).collect()
            }
            Self::Cross => {
                let inset = |from_end| if from_end < (height + 1) / 4 { (width + 1) / 4 } else { 0 };
                rows.map(|(y, from_end)| row(y, inset(from_end), inset(from_end))).collect()
            }
            Self::Cavern => {
                let mut inset = |from_end: i32| (2 - from_end).max(0) * width / 8 + rng.range(0..=1);
                rows.map(|(y, from_end)| row(y, inset(from_end), inset(from_end))).collect()
            }
        }
    }
}
