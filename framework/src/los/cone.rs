//! View cones, decided in integers so that every machine agrees on their edges.

use std::fmt;
use std::str::FromStr;

use super::fov::first_bits;
use crate::grid::{Direction, Pos};

/// A wedge with its tip at the viewer. A cell is inside when its centre is, edges included.
///
/// Written with a point of the compass, as `ne,90`, or with an offset, as `5,-2,90`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cone {
    /// The offset from the viewer of any cell on its middle line. [`Pos::ZERO`] points nowhere, and is all round.
    #[cfg_attr(feature = "serde", serde(with = "stored_facing"))]
    pub facing: Pos,
    /// Its whole width; 360 or more is all round.
    pub degrees: u16,
}

const COMPASS_POINTS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

/// Which of [`Direction::ALL`] has this offset.
fn compass_point(facing: Pos) -> Option<usize> {
    Direction::ALL.iter().position(|direction| direction.offset() == facing)
}

impl fmt::Display for Cone {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let degrees = self.degrees.min(360);
        match compass_point(self.facing) {
            Some(point) => write!(f, "{},{degrees}", COMPASS_POINTS[point]),
            None => write!(f, "{},{degrees}", self.facing),
        }
    }
}

impl FromStr for Cone {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (facing, degrees) = text.rsplit_once(',')?;
            let facing = match COMPASS_POINTS.iter().position(|point| point.eq_ignore_ascii_case(facing.trim())) {
                Some(point) => Direction::ALL[point].offset(),
                None => facing.parse().ok()?,
            };
            let degrees = degrees.trim().parse().ok().filter(|&degrees| degrees <= 360)?;
            Some(Self { facing, degrees })
        };
        parse().ok_or(
            "expected a direction (n, ne, e, se, s, sw, w, nw) or an offset, and up to 360 degrees, \
             such as ne,90 or 5,-2,90",
        )
    }
}

/// A facing is saved as a [`Direction`] is if it is one, and otherwise as a ninth variant.
#[cfg(feature = "serde")]
mod stored_facing {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Direction, Pos, compass_point};

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Direction")]
    enum Facing {
        North,
        NorthEast,
        East,
        SouthEast,
        South,
        SouthWest,
        West,
        NorthWest,
        Toward(Pos),
    }

    pub fn serialize<S: Serializer>(&facing: &Pos, serializer: S) -> Result<S::Ok, S::Error> {
        match compass_point(facing) {
            Some(point) => Direction::ALL[point].serialize(serializer),
            None => Facing::Toward(facing).serialize(serializer),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Pos, D::Error> {
        Ok(match Facing::deserialize(deserializer)? {
            Facing::North => Direction::North.offset(),
            Facing::NorthEast => Direction::NorthEast.offset(),
            Facing::East => Direction::East.offset(),
            Facing::SouthEast => Direction::SouthEast.offset(),
            Facing::South => Direction::South.offset(),
            Facing::SouthWest => Direction::SouthWest.offset(),
            Facing::West => Direction::West.offset(),
            Facing::NorthWest => Direction::NorthWest.offset(),
            Facing::Toward(offset) => offset,
        })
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
        let x = i64::from(cone.facing.x);
        let y = i64::from(cone.facing.y);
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
    fn dot(self, offset: Pos) -> i128 {
        i128::from(self.x) * i128::from(offset.x) + i128::from(self.y) * i128::from(offset.y)
    }

    /// Which of the 64 cells from `offset` rightward are inside. The edge crosses a row at most once.
    fn bits(self, offset: Pos) -> u64 {
        let dot = self.dot(offset);
        let step = i128::from(self.x);
        let first_is_inside = dot >= 0;
        let last_is_inside = dot + 63 * step >= 0;
        match (first_is_inside, last_is_inside) {
            (true, true) => u64::MAX,
            (false, false) => 0,
            (true, false) => first_bits(quotient(dot, -self.x) + 1),
            (false, true) => !first_bits(quotient(step - 1 - dot, self.x)),
        }
    }
}

/// A quotient that is known to be small. Only a very far target needs the slow division of 128 bits.
#[inline]
fn quotient(dividend: i128, divisor: i64) -> i32 {
    match i64::try_from(dividend) {
        Ok(dividend) => (dividend / divisor) as i32,
        Err(_) => (dividend / i128::from(divisor)) as i32,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::grid::Rect;

    /// The angle between two offsets, in degrees.
    fn angle(a: Pos, b: Pos) -> f64 {
        let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(i128::from);
        ((ax * by - ay * bx) as f64).atan2((ax * bx + ay * by) as f64).abs().to_degrees()
    }

    #[test]
    fn a_cone_holds_the_cells_within_half_its_angle_of_any_target() {
        let mut rng = Rng::new(1, "cones", 0);
        let corners = [Pos::new(i32::MIN, i32::MIN), Pos::new(i32::MAX, i32::MIN), Pos::new(1, i32::MAX)];
        for round in 0..3000 {
            let near_or_far = rng.pos_in(Rect::around(Pos::ZERO, [9, 1000, 1_000_000_000][round % 3]));
            let facing = if round % 50 == 0 { corners[round % 3] } else { near_or_far };
            let degrees = if rng.one_in(2) { rng.range(0..=4) * 90 } else { rng.range(0..=360) } as u16;
            let sides = ConeSides::from(Cone { facing, degrees });
            assert!(sides.contains(facing), "{facing},{degrees} misses its target");
            let start = Pos::new(rng.range(-63..=0), rng.range(-20..=20));
            for bit in 0..64 {
                let offset = start + Pos::new(bit, 0);
                let inside = angle(facing, offset) <= f64::from(degrees) / 2.0 + 1e-12;
                assert_eq!(sides.contains(offset), inside, "{offset} in {facing},{degrees}");
                assert_eq!(sides.bits(start) >> bit & 1 == 1, inside, "{offset} in a row of {facing},{degrees}");
            }
        }
    }

    #[test]
    fn a_cone_that_points_nowhere_is_all_round() {
        for degrees in [0, 90, 270] {
            let sides = ConeSides::from(Cone { facing: Pos::ZERO, degrees });
            assert!((-2..=2).all(|y| sides.bits(Pos::new(-30, y)) == u64::MAX));
        }
    }

    #[test]
    fn a_cone_reads_as_it_is_written() {
        for (text, facing) in [("ne,90", Pos::new(1, -1)), ("-5,2,90", Pos::new(-5, 2))] {
            let cone = Cone { facing, degrees: 90 };
            assert_eq!(text.parse(), Ok(cone));
            assert_eq!(cone.to_string(), text);
        }
        for text in ["5,90", "ne,361", "1,2,3,4", "ne"] {
            assert!(text.parse::<Cone>().is_err(), "{text}");
        }
    }

    #[test]
    #[cfg(feature = "serde")]
    fn a_cone_is_saved_by_its_direction_if_it_has_one() {
        let named = Direction::ALL.map(|direction| (direction.offset(), format!(r#""{direction:?}""#)));
        for (facing, stored) in named.into_iter().chain([(Pos::new(5, -2), r#"{"Toward":[5,-2]}"#.into())]) {
            let cone = Cone { facing, degrees: 90 };
            let json = format!(r#"{{"facing":{stored},"degrees":90}}"#);
            assert_eq!(serde_json::to_string(&cone).unwrap(), json);
            assert_eq!(serde_json::from_str::<Cone>(&json).unwrap(), cone);
            assert_eq!(rmp_serde::from_slice::<Cone>(&rmp_serde::to_vec(&cone).unwrap()).unwrap(), cone);
        }
    }
}
