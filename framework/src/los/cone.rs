//! View cones, decided in integers so that every machine agrees on their edges.

use std::fmt;
use std::str::FromStr;

use super::fov::first_bits;
use crate::grid::{Direction, Pos};

/// A wedge with its tip at the viewer. A cell is inside when its centre is, edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cone {
    /// Where its middle points.
    pub facing: Direction,
    /// Its whole width; 360 or more is all round.
    pub degrees: u16,
}

const COMPASS_POINTS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

impl fmt::Display for Cone {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", COMPASS_POINTS[self.facing as usize], self.degrees.min(360))
    }
}

impl FromStr for Cone {
    type Err = &'static str;
    /// Reads `DIRECTION,DEGREES`, such as `ne,90`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (facing, degrees) = text.split_once(',')?;
            let point = COMPASS_POINTS.iter().position(|point| point.eq_ignore_ascii_case(facing.trim()))?;
            let degrees = degrees.trim().parse().ok().filter(|&degrees| degrees <= 360)?;
            Some(Self { facing: Direction::ALL[point], degrees })
        };
        parse().ok_or("expected a direction (n, ne, e, se, s, sw, w, nw) and up to 360 degrees, such as ne,90")
    }
}

/// A cone as half-planes through the viewer, so that a row of cells needs no test for each.
#[derive(Clone, Copy)]
pub(super) struct ConeSides {
    sides: [HalfPlane; 2],
    /// Without this, the two sides of a cone of no width would also hold the line behind the viewer.
    front: HalfPlane,
    /// A cone of more than 180 degrees is the union of its sides, and a narrower one what they share.
    wide: bool,
}

impl From<Cone> for ConeSides {
    #[inline]
    fn from(cone: Cone) -> Self {
        let degrees = usize::from(cone.degrees.min(360));
        let cos = i64::from(HALF_COSINES[degrees]);
        let sin = i64::from(HALF_COSINES[degrees.abs_diff(180)]);
        let x = i64::from(cone.facing.offset().x);
        let y = i64::from(cone.facing.offset().y);
        // Each side is the facing, turned by half the width and then back by a right angle, to point into the cone.
        let sides = [cos, -cos].map(|cos| HalfPlane { x: x * sin + y * cos, y: y * sin - x * cos });
        Self { sides, front: HalfPlane { x, y }, wide: degrees > 180 }
    }
}

impl ConeSides {
    /// Whether the cell at `offset` from the viewer is inside.
    #[inline]
    pub(super) fn contains(self, offset: Pos) -> bool {
        self.combine(|half| u64::from(half.dot(offset) >= 0)) == 1
    }

    /// Which of the 64 cells from `offset` rightward are inside.
    pub(super) fn bits(self, offset: Pos) -> u64 {
        self.combine(|half| half.bits(offset))
    }

    /// Makes the cells of the cone from those that `inside` gives for each half-plane, all as bits.
    #[inline]
    fn combine(self, inside: impl Fn(HalfPlane) -> u64) -> u64 {
        let [left, right] = self.sides.map(&inside);
        if self.wide { left | right } else { left & right & inside(self.front) }
    }
}

/// The offsets that make no obtuse angle with this vector.
#[derive(Clone, Copy)]
struct HalfPlane {
    x: i64,
    y: i64,
}

impl HalfPlane {
    /// The dot product with `offset`, which is inside unless this is negative.
    #[inline]
    fn dot(self, offset: Pos) -> i64 {
        self.x * i64::from(offset.x) + self.y * i64::from(offset.y)
    }

    /// Which of the 64 cells from `offset` rightward are inside. The edge crosses a row at most once.
    fn bits(self, offset: Pos) -> u64 {
        let dot = self.dot(offset);
        let first_is_inside = dot >= 0;
        let last_is_inside = dot + 63 * self.x >= 0;
        match (first_is_inside, last_is_inside) {
            (true, true) => u64::MAX,
            (false, false) => 0,
            (true, false) => first_bits((dot / -self.x) as i32 + 1),
            (false, true) => !first_bits(((self.x - 1 - dot) / self.x) as i32),
        }
    }
}

/// The cosine of half of each whole angle, times 2³⁰.
///
/// It is summed from the Taylor series, since the last digit of `f64::cos` depends on the platform.
static HALF_COSINES: [i32; 361] = {
    let mut table = [0; 361];
    let mut degrees = 0;
    while degrees <= 360 {
        let angle = (degrees as f64 / 2.0).to_radians();
        let mut cosine = 1.0;
        let mut term = 28.0;
        while term > 0.0 {
            cosine = 1.0 - cosine * angle * angle / (term * (term - 1.0));
            term -= 2.0;
        }
        table[degrees] = (cosine * (1 << 30) as f64).round() as i32;
        degrees += 1;
    }
    table
};
