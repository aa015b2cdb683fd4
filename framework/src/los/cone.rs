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

const POINTS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

impl fmt::Display for Cone {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", POINTS[self.facing as usize], self.degrees.min(360))
    }
}

impl FromStr for Cone {
    type Err = &'static str;
    /// Reads `DIRECTION,DEGREES`, such as `ne,90`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (facing, degrees) = text.split_once(',')?;
            let point = POINTS.iter().position(|point| point.eq_ignore_ascii_case(facing.trim()))?;
            let degrees = degrees.trim().parse().ok().filter(|&degrees| degrees <= 360)?;
            Some(Self { facing: Direction::ALL[point], degrees })
        };
        parse().ok_or("expected a direction (n, ne, e, se, s, sw, w, nw) and up to 360 degrees, such as ne,90")
    }
}

/// A cone as half-planes through the viewer, so that a row of cells needs no test for each.
#[derive(Clone, Copy)]
pub(super) struct Wedge {
    sides: [HalfPlane; 2],
    /// Without this, the two sides of a cone of no width would also hold the line behind the viewer.
    front: HalfPlane,
    /// A cone of more than 180 degrees is the union of its sides, and a narrower one what they share.
    wide: bool,
}

impl From<Cone> for Wedge {
    #[inline]
    fn from(cone: Cone) -> Self {
        let degrees = usize::from(cone.degrees.min(360));
        let (cos, sin) = (i64::from(HALF_COSINES[degrees]), i64::from(HALF_COSINES[degrees.abs_diff(180)]));
        let (x, y) = (i64::from(cone.facing.offset().x), i64::from(cone.facing.offset().y));
        let sides = [cos, -cos].map(|cos| HalfPlane { x: x * sin + y * cos, y: y * sin - x * cos });
        Self { sides, front: HalfPlane { x, y }, wide: degrees > 180 }
    }
}

impl Wedge {
    /// Whether the cell at `offset` from the viewer is inside.
    #[inline]
    pub(super) fn contains(self, offset: Pos) -> bool {
        self.combine(|half| u64::from(half.depth(offset) >= 0)) == 1
    }

    /// Which of the 64 cells from `offset` rightward are inside.
    pub(super) fn bits(self, offset: Pos) -> u64 {
        self.combine(|half| half.bits(offset))
    }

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
    #[inline]
    fn depth(self, offset: Pos) -> i64 {
        self.x * i64::from(offset.x) + self.y * i64::from(offset.y)
    }

    fn bits(self, offset: Pos) -> u64 {
        let depth = self.depth(offset);
        match (depth >= 0, depth + 63 * self.x >= 0) {
            (true, true) => u64::MAX,
            (false, false) => 0,
            (true, false) => first_bits((depth / -self.x) as i32 + 1),
            (false, true) => !first_bits(((self.x - 1 - depth) / self.x) as i32),
        }
    }
}

/// The cosine of half of each whole angle, times 2³⁰. By its series, since the last digit of `f64::cos` depends on the platform.
static HALF_COSINES: [i32; 361] = {
    let (mut table, mut degrees) = ([0; 361], 0);
    while degrees <= 360 {
        let angle = (degrees as f64 / 2.0).to_radians();
        let (mut cosine, mut term) = (1.0, 28.0);
        while term > 0.0 {
            cosine = 1.0 - cosine * angle * angle / (term * (term - 1.0));
            term -= 2.0;
        }
        table[degrees] = (cosine * (1 << 30) as f64).round() as i32;
        degrees += 1;
    }
    table
};
