//! A beam: all the straight lines that leave a source and pass between the same obstacles.
//!
//! Lines travel toward greater `y`. The corners that narrow a beam are its bumps, as Jonathon Duerig calls them; the
//! two ends of the source are the first. Each edge of the beam leans on a near bump of the other side and a far bump
//! of its own, so the edges cross, and beyond the last bump they bound every line.
//!
//! ```text
//!   \       /
//!    L     R      far bumps
//!     \   /
//!       X
//!     /   \
//!    L     R      near bumps
//! ```
//!
//! A line may touch a bump. Where it must not, the bump is moved inward by one unit, which is too little to change
//! any other decision.
//!
//! # A worked example
//!
//! The source runs from 0,0 to 1,0, and its beam passes a gap from 1,2 to 2,2. Points are given in cells.
//!
//! ```text
//! y = 4        |-----------/   p      the beam covers x = 1 to 4
//!              |       /
//! y = 2    ####L   R####
//!              X                      the edges cross
//! y = 0    L---R
//!      x = 0   1   2   3   4   5
//! ```
//!
//! 1. The left bump 1,2 is inside the left edge. That edge turns until it passes through the bump, and leans on the
//!    right end of the source: it is now the line `x = 1`.
//! 2. The right bump 2,2 does the same to the right edge. Of the left bumps 1,2 and 0,0 it leans on 0,0: it is now the
//!    line `x = y`.
//! 3. A left bump at `p` would be beyond the right edge. No line has it on its left, so the beam would end.

use delve_framework::grid::{Pos, Rect, Size};

/// The units to a cell. Three points on sixteenths of a cell that are not in line make a cross product of at least
/// `CELL² / 16` if two are on cell corners, and moving them by a unit changes it by less.
pub const CELL: i32 = 64 * Size::MAX_SIDE;

/// A side of a beam: the left has the lesser `x`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// Positive if `point` is on the inner side of a `line` that bounds this side, and zero if it is on the line.
    #[inline]
    fn inward(self, line: Line, point: Pos) -> i64 {
        let offset = point - line.start;
        let rightward = i64::from(offset.x) * i64::from(line.step.y) - i64::from(offset.y) * i64::from(line.step.x);
        if self == Self::Left { rightward } else { -rightward }
    }
}

/// The line through `start` and `start + step`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    pub start: Pos,
    pub step: Pos,
}

impl Line {
    fn through(start: Pos, end: Pos) -> Self {
        Self { start, step: end - start }
    }
}

/// The bumps of all the beams from one source. Beams that split share those that they had in common.
#[derive(Clone, Debug, Default)]
pub struct Bumps(Vec<Bump>);

/// A link in a convex chain that ends at the source.
#[derive(Clone, Copy, Debug)]
struct Bump {
    point: Pos,
    nearer: Option<u32>,
}

impl Bumps {
    /// Makes room for a view of `window`. Only a huge and intricate one needs more.
    pub fn reserve(&mut self, window: Rect) {
        self.0.clear();
        self.0.reserve((2 * window.size().area() + 2).min(1 << 16));
    }

    /// Forgets all beams and starts one. Each edge starts at its end of the source, and spreads as far as is wanted.
    pub fn start(&mut self, edges: [Line; 2]) -> Beam {
        self.0.clear();
        self.0.extend(edges.map(|edge| Bump { point: edge.start, nearer: None }));
        Beam { edges, farthest: [0, 1] }
    }

    /// Follows a chain toward the source while `skip(bump, the next nearer)`.
    #[inline]
    fn follow(&self, mut index: u32, skip: impl Fn(Pos, Pos) -> bool) -> u32 {
        while let Bump { point, nearer: Some(nearer) } = self.0[index as usize]
            && skip(point, self.0[nearer as usize].point)
        {
            index = nearer;
        }
        index
    }
}

/// Each field has the left side and then the right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Beam {
    edges: [Line; 2],
    /// The far end of each side's chain, as an index into [`Bumps`].
    farthest: [u32; 2],
}

impl Beam {
    /// Keeps the lines that have `point` on that side of them; false if there are none.
    /// The point must be no nearer than any bump so far.
    #[inline]
    pub fn narrow(&mut self, bumps: &mut Bumps, side: Side, point: Pos) -> bool {
        let own = side as usize;
        let other = side.other() as usize;
        let is_inside_own_edge = side.inward(self.edges[own], point) > 0;
        if !is_inside_own_edge {
            return true;
        }
        let is_beyond_other_edge = side.inward(self.edges[other], point) > 0;
        if is_beyond_other_edge {
            return false;
        }
        // The new edge is the tangent from the point to the other side's chain.
        let pivot = bumps.follow(self.farthest[other], |bump, next| side.inward(Line::through(bump, point), next) <= 0);
        self.edges[own] = Line::through(bumps.0[pivot as usize].point, point);
        // The point joins its own side's chain, past the bumps that no line can touch any more.
        let nearer = bumps.follow(self.farthest[own], |bump, next| side.inward(Line::through(next, point), bump) <= 0);
        self.farthest[own] = bumps.0.len() as u32;
        bumps.0.push(Bump { point, nearer: Some(nearer) });
        true
    }

    /// The column in which an edge reaches `row * CELL`, and whether it does so exactly at the column's left side.
    /// Columns far outside any map are clamped.
    #[inline]
    pub fn column(&self, side: Side, row: i32) -> (i32, bool) {
        let Line { start, step } = self.edges[side as usize];
        // Both are multiplied by `step.y`, to stay whole numbers.
        let x = i64::from(start.x) * i64::from(step.y) + i64::from(step.x) * i64::from(row * CELL - start.y);
        let cell = i64::from(step.y) * i64::from(CELL);
        (x.div_euclid(cell).min(CELL.into()) as i32, x % cell == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example_holds() {
        let point = |x, y| Pos::new(x, y) * CELL;
        let mut bumps = Bumps::default();
        let mut beam = bumps.start([Line::through(point(0, 0), point(-1, 1)), Line::through(point(1, 0), point(2, 1))]);
        assert!(beam.narrow(&mut bumps, Side::Left, point(1, 2)));
        assert!(beam.narrow(&mut bumps, Side::Right, point(2, 2)));
        assert_eq!(beam.edges.map(|edge| edge.start), [point(1, 0), point(0, 0)]);
        assert_eq!(beam.column(Side::Left, 4), (1, true));
        assert_eq!(beam.column(Side::Right, 4), (4, true));
        assert!(!beam.narrow(&mut bumps, Side::Left, point(5, 4)));
    }
}
