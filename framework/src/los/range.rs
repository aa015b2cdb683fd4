//! How far a viewer sees, and which way. The host applies this last, alike for every algorithm.

use std::fmt;
use std::str::FromStr;

use super::cone::ConeSides;
use super::fov::first_bits;
use super::{Cone, Fov};
use crate::grid::{Direction, Pos, Rect, Size};

/// The part of the map that a viewer could see if nothing blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Range {
    /// How far.
    pub radius: Radius,
    /// How distance is measured.
    pub shape: Shape,
    /// Which way; `None` is all round.
    pub cone: Option<Cone>,
}

/// How far a viewer sees. Written as a number or `unlimited`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Radius {
    /// This many cells.
    Cells(u16),
    /// To the edge of the map.
    Unlimited,
}

/// How distance is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Shape {
    /// `dx² + dy² ≤ r²`
    Circle,
    /// `max(|dx|, |dy|) ≤ r`
    Square,
    /// `|dx| + |dy| ≤ r`
    Diamond,
}

impl Range {
    /// The whole map.
    pub const UNLIMITED: Self = Self { radius: Radius::Unlimited, shape: Shape::Circle, cone: None };

    /// A circle of this radius.
    #[must_use]
    pub const fn circle(radius: u16) -> Self {
        Self { radius: Radius::Cells(radius), ..Self::UNLIMITED }
    }

    /// A square that reaches this many cells to each side.
    #[must_use]
    pub const fn square(radius: u16) -> Self {
        Self { shape: Shape::Square, ..Self::circle(radius) }
    }

    /// This range, narrowed to a cone `degrees` wide.
    #[must_use]
    pub const fn facing(self, facing: Direction, degrees: u16) -> Self {
        self.toward(facing.offset(), degrees)
    }

    /// This range, narrowed to a cone `degrees` wide that points at the cell `offset` from the viewer.
    /// With no offset it stays all round.
    ///
    /// ```
    /// # use delve_framework::prelude::*;
    /// let guard = Pos::new(10, 10);
    /// let noise = Pos::new(15, 8);
    /// let gaze = Range::circle(8).toward(noise - guard, 30);
    /// assert!(gaze.contains(Pos::new(5, -1)) && !gaze.contains(Pos::new(5, 0)));
    /// ```
    #[must_use]
    pub const fn toward(self, offset: Pos, degrees: u16) -> Self {
        Self { cone: Some(Cone { facing: offset, degrees }), ..self }
    }

    /// Whether the cell at `offset` from the viewer is in range.
    #[inline(always)]
    #[must_use]
    pub fn contains(self, offset: Pos) -> bool {
        let dx = u64::from(offset.x.unsigned_abs());
        let dy = u64::from(offset.y.unsigned_abs());
        let near = match (self.radius, self.shape) {
            (Radius::Unlimited, _) => true,
            (Radius::Cells(radius), Shape::Circle) => dx * dx + dy * dy <= u64::from(radius).pow(2),
            (Radius::Cells(radius), Shape::Square) => dx.max(dy) <= radius.into(),
            (Radius::Cells(radius), Shape::Diamond) => dx + dy <= radius.into(),
        };
        near && self.cone.is_none_or(|cone| ConeSides::from(cone).contains(offset))
    }

    /// All that an algorithm learns of the range.
    #[inline]
    #[must_use]
    pub fn max_distance(self) -> i32 {
        match self.radius {
            Radius::Cells(radius) => Size::MAX_SIDE.min(radius.into()),
            Radius::Unlimited => Size::MAX_SIDE,
        }
    }

    /// How many columns to either side are in range in the row `dy` from the viewer's, whatever the cone.
    /// The row must be within the greatest distance.
    #[inline]
    pub(super) fn half_width(self, dy: i32) -> i32 {
        match (self.radius, self.shape) {
            (Radius::Unlimited, _) | (_, Shape::Square) => self.max_distance(),
            (Radius::Cells(radius), Shape::Diamond) => i32::from(radius) - dy.abs(),
            (Radius::Cells(radius @ ..128), Shape::Circle) => {
                HALF_WIDTHS[usize::from(radius)][dy.unsigned_abs() as usize].into()
            }
            // A square root is rounded exactly on every platform, so it never crosses a whole number.
            (Radius::Cells(radius), Shape::Circle) => (f64::from(radius).powi(2) - f64::from(dy * dy)).sqrt() as i32,
        }
    }

    /// Unmarks what is out of range of `viewer`, in a view that is already within the greatest distance.
    #[inline]
    pub(super) fn mask(self, viewer: Pos, view: &mut Fov) {
        let Rect { min, max } = view.bounds();
        let farthest = Pos::new((viewer.x - min.x).max(max.x - viewer.x), (viewer.y - min.y).max(max.y - viewer.y));
        match (self.radius, self.shape) {
            // The view's window is already this square.
            (Radius::Unlimited, _) | (_, Shape::Square) => {}
            (Radius::Cells(radius @ ..32), Shape::Circle) => view.edit_strips(|start, rows| {
                let masks = &CIRCLE_MASKS[usize::from(radius)][(start.y - viewer.y + 31) as usize..];
                let shift = 31 - (viewer.x - start.x);
                for (bits, mask) in rows.iter_mut().zip(masks) {
                    *bits &= mask >> shift;
                }
            }),
            // Walls have kept the whole view within the radius.
            _ if (Self { cone: None, ..self }).contains(farthest) => {}
            // Each of these gets a loop of its own, in which `half_width` has no choice left to make.
            (_, Shape::Diamond) => trim_rows(viewer, view, |dy| self.half_width(dy)),
            (Radius::Cells(..128), Shape::Circle) => trim_rows(viewer, view, |dy| self.half_width(dy)),
            (_, Shape::Circle) => trim_rows(viewer, view, |dy| self.half_width(dy)),
        }
        if let Some(sides) = self.cone.map(ConeSides::from) {
            view.retain_bits(|start, _| sides.bits(start - viewer));
        }
    }
}

/// How many columns each row of a circle reaches to either side, by radius and distance from the middle row.
static HALF_WIDTHS: [[u8; 128]; 128] = {
    let mut half_widths = [[0; 128]; 128];
    let mut radius = 0;
    while radius < 128 {
        let mut half_width = radius;
        let mut row = 0;
        while row <= radius {
            if half_width * half_width + row * row > radius * radius {
                half_width -= 1;
            } else {
                half_widths[radius][row] = half_width as u8;
                row += 1;
            }
        }
        radius += 1;
    }
    half_widths
};

/// The rows of each circle that fits in a word, with the viewer in bit 31 of row 31.
static CIRCLE_MASKS: [[u64; 63]; 32] = {
    let mut masks = [[0; 63]; 32];
    let mut index = 0;
    while index < 32 * 63 {
        let radius = index / 63;
        let row: usize = index % 63;
        let half_width = HALF_WIDTHS[radius][row.abs_diff(31)];
        masks[radius][row] = ((2 << (2 * half_width)) - 1) << (31 - half_width);
        index += 1;
    }
    masks
};

/// Keeps of the row `dy` below the viewer the cells up to `half_width(dy)` columns from theirs.
#[inline]
fn trim_rows(viewer: Pos, view: &mut Fov, half_width: impl Fn(i32) -> i32) {
    view.edit_strips(|start, rows| {
        let Pos { x: middle, y } = viewer - start;
        for (dy, bits) in (-y..).zip(rows) {
            let half_width = half_width(dy);
            // A strip to one side of the viewer has only one end to trim.
            if middle < 64 {
                *bits &= first_bits(middle + half_width + 1);
            }
            if middle > 0 {
                *bits &= !first_bits(middle - half_width);
            }
        }
    });
}

impl fmt::Display for Radius {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cells(radius) => radius.fmt(f),
            Self::Unlimited => f.pad("unlimited"),
        }
    }
}

impl FromStr for Radius {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("unlimited") {
            return Ok(Self::Unlimited);
        }
        text.parse().map(Self::Cells).map_err(|_| "expected a number from 0 to 65535, or `unlimited`")
    }
}

impl Shape {
    /// Every shape.
    pub const ALL: [Self; 3] = [Self::Circle, Self::Square, Self::Diamond];
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Circle => "circle",
            Self::Square => "square",
            Self::Diamond => "diamond",
        })
    }
}

impl FromStr for Shape {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |shape: &Self| shape.to_string().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(named).ok_or("expected circle, square or diamond")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    fn cells_in(range: Range) -> usize {
        Rect::around(Pos::ZERO, 10).cells().filter(|&offset| range.contains(offset)).count()
    }

    #[test]
    fn shapes_have_their_stated_areas() {
        assert_eq!(Shape::ALL.map(|shape| cells_in(Range { shape, ..Range::circle(8) })), [197, 289, 145]);
    }

    #[test]
    fn a_cone_includes_its_edges() {
        let square = Range { shape: Shape::Square, ..Range::circle(2) };
        let widths = [0, 90, 180, 270, 360];
        assert_eq!(widths.map(|degrees| cells_in(square.facing(Direction::East, degrees))), [3, 9, 15, 21, 25]);
        assert_eq!(widths.map(|degrees| cells_in(square.facing(Direction::NorthWest, degrees))), [3, 9, 15, 21, 25]);
    }

    #[test]
    fn a_cone_holds_the_cells_within_half_its_angle() {
        for (facing, degrees) in Direction::ALL.into_iter().flat_map(|facing| (0..=360).map(move |d| (facing, d))) {
            for offset in Rect::around(Pos::ZERO, 5).edge() {
                let ahead = facing.offset();
                let along = offset.x * ahead.x + offset.y * ahead.y;
                let across = offset.x * ahead.y - offset.y * ahead.x;
                let angle = f64::from(across).atan2(along.into()).abs().to_degrees();
                let inside = Range::UNLIMITED.facing(facing, degrees).contains(offset);
                assert_eq!(inside, angle <= f64::from(degrees) / 2.0 + 1e-9, "{offset} in {facing:?},{degrees}");
            }
        }
    }

    #[test]
    fn masking_keeps_exactly_the_cells_in_range() {
        let mut rng = Rng::new(1, "mask", 0);
        let mut view = Fov::default();
        for round in 0..1500 {
            let radius = rng.range(0..=if round % 10 == 0 { 140 } else { 35 });
            let degrees = if rng.one_in(2) { rng.range(0..=9) * 45 } else { rng.range(0..=360) } as u16;
            let cone =
                Some(Cone { facing: rng.pos_in(Rect::around(Pos::ZERO, 3)), degrees }).filter(|_| round % 4 != 0);
            let range = Range { shape: Shape::ALL[round % 3], cone, ..Range::circle(radius as u16) };
            let map = Size::new(200, 40).rect();
            let viewer = rng.pos_in(map);
            let window = Rect::around(viewer, radius).intersection(map);
            view.reset(window);
            for pos in window.cells() {
                view.mark(pos);
            }
            range.mask(viewer, &mut view);
            assert!(
                view.iter().eq(window.cells().filter(|&pos| range.contains(pos - viewer))),
                "{range:?} at {viewer}"
            );
        }
    }
}
