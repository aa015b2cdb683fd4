//! Tunnels from one cell to another.

use super::{Blueprint, Role, curve};
use crate::Rng;
use crate::grid::{Pos, line};

/// The course of a tunnel.
///
/// ```text
/// Elbow       Straight    Winding
/// a.......    a..           ....
///        .      ....      a..  ..
///        b         ..b          .b
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tunnel {
    /// An L: along a row and then a column, or the other way round.
    Elbow,
    /// As near to a line as orthogonal steps come.
    Straight,
    /// A smooth curve that swings to one side, or to each in turn.
    Winding,
}

impl Blueprint {
    /// Digs a tunnel that can be walked by orthogonal steps.
    pub fn tunnel(&mut self, from: Pos, to: Pos, course: Tunnel, rng: &mut Rng) {
        match course {
            Tunnel::Elbow => {
                let bend = if rng.one_in(2) { Pos::new(to.x, from.y) } else { Pos::new(from.x, to.y) };
                self.tunnel_through([from, bend, to]);
            }
            Tunnel::Straight => self.tunnel_through([from, to]),
            Tunnel::Winding => {
                let curves = (0..4).map(|_| curve(random_controls(from, to, rng)).collect());
                let best = self.cheapest_course(curves);
                self.tunnel_through(best);
            }
        }
    }

    /// The course that keeps best to solid rock without going far round.
    pub(super) fn cheapest_course(&self, courses: impl IntoIterator<Item = Vec<Pos>>) -> Vec<Pos> {
        courses.into_iter().min_by_key(|course| self.course_cost(course)).unwrap_or_default()
    }

    fn course_cost(&self, course: &[Pos]) -> i32 {
        let mut cost = course.first().map_or(0, |&start| self.cell_cost(start));
        for leg in course.windows(2) {
            for pos in line(leg[0], leg[1]).skip(1) {
                cost += self.cell_cost(pos);
            }
        }
        cost
    }

    fn cell_cost(&self, pos: Pos) -> i32 {
        if self.is_solid_rock(pos) { 1 } else { 6 }
    }

    /// Whether the cell has wall all round it on the level, and is wall itself.
    fn is_solid_rock(&self, pos: Pos) -> bool {
        let size = self.size();
        if !size.rect().grown(-1).contains(pos) {
            return false;
        }
        let is_wall_from = |y| {
            let start = (y * size.width + pos.x - 1) as usize;
            self.roles.values()[start..start + 3] == [Role::Wall; 3]
        };
        is_wall_from(pos.y) && is_wall_from(pos.y - 1) && is_wall_from(pos.y + 1)
    }

    /// Digs straight tunnels from each of `points` to the next. A point outside the interior is moved into it.
    ///
    /// Like every tunnel, it goes round a vault or in by its doors. If there is no such way, nothing is dug.
    pub fn tunnel_through(&mut self, points: impl IntoIterator<Item = Pos>) {
        self.begin("tunnel");
        let interior = self.interior();
        let points = points.into_iter().map(|point| interior.clamp(point));
        if self.has_vaults() {
            // The whole course must be known before any of it is dug.
            let mut course = Vec::new();
            self.follow(points, |_, pos| course.push(pos));
            self.open_up(self.round_vaults(&course));
        } else {
            self.follow(points, Self::dig_cell);
        }
    }

    /// Gives `take` the cells of a walk along the lines from point to point.
    fn follow(&mut self, points: impl Iterator<Item = Pos>, mut take: impl FnMut(&mut Self, Pos)) {
        let mut last = None;
        for point in points {
            let mut here = last.replace(point).unwrap_or(point);
            for next in line(here, point) {
                // A diagonal step needs one of the two cells beside it.
                if here.x != next.x && here.y != next.y {
                    let corner = Pos::new(here.x, next.y);
                    let corner = if self.is_open(corner) { corner } else { Pos::new(next.x, here.y) };
                    take(self, corner);
                }
                take(self, next);
                here = next;
            }
        }
    }
}

/// The control points of a curve that is pulled aside twice on its way.
fn random_controls(from: Pos, to: Pos, rng: &mut Rng) -> [Pos; 4] {
    let across = Pos::new(from.y - to.y, to.x - from.x);
    let mut pull = |percent: i32| {
        let aside = rng.range(30..=60) * if rng.one_in(2) { 1 } else { -1 };
        let offset = (to - from) * percent + across * aside;
        from + Pos::new(offset.x / 100, offset.y / 100)
    };
    [from, pull(30), pull(70), to]
}
