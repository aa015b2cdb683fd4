//! The properties that can be judged from one viewer's place, each as a search for a cell that breaks it.
//!
//! A property of one kind of map finds nothing on any other kind, so shrinking cannot lose what made the map count.

use std::collections::BTreeSet;

use super::call_log::LoggedVision;
use super::connectivity::{are_joined, flood_fill};
use super::trial::{Method, Trial};
use super::violation::{Observation, Violation};
use crate::grid::{Direction, Pos, ones};
use crate::los::{Fov, SightMap};

/// A cell and what is wrong with it.
type WrongCell = (Pos, String);

/// What `rule` finds from the first of the trial's viewers from which it finds anything.
pub(super) fn first_violation(
    vision: &mut LoggedVision,
    trial: &Trial,
    map: &SightMap,
    rule: fn(&mut Viewpoint) -> Option<WrongCell>,
) -> Option<Violation> {
    for &at in &trial.viewers {
        let mut viewpoint = Viewpoint::new(vision, trial, map, at);
        if let Some((cell, reason)) = rule(&mut viewpoint) {
            let observation = Observation::new(trial.method, at, cell, viewpoint.sees(cell));
            return Some(Violation::new(reason, vec![observation]));
        }
    }
    None
}

/// What one viewer of a trial sees, by the trial's method.
pub(super) struct Viewpoint<'a> {
    trial: &'a Trial,
    map: &'a SightMap,
    at: Pos,
    source: Source<'a>,
}

/// Where its answers come from: one view made at the start, or a call for each cell.
enum Source<'a> {
    View(&'a Fov),
    HasLos(LoggedVision<'a>),
}

impl<'a> Viewpoint<'a> {
    pub fn new(vision: &'a mut LoggedVision, trial: &'a Trial, map: &'a SightMap, at: Pos) -> Self {
        let source = match trial.method {
            Method::View => Source::View(vision.view(map, at, trial.range)),
            Method::HasLos => Source::HasLos(vision.reborrow()),
        };
        Self { trial, map, at, source }
    }

    pub fn sees(&mut self, cell: Pos) -> bool {
        match &mut self.source {
            Source::View(view) => view.contains(cell),
            Source::HasLos(vision) => vision.sees(self.map, self.at, cell, self.trial.range),
        }
    }

    /// The whole view, or without one, those of the trial's targets that are seen.
    pub fn seen_cells(&mut self) -> Vec<Pos> {
        match self.source {
            Source::View(view) => cells_of(view).collect(),
            Source::HasLos(_) => self.trial.asked_cells().filter(|&cell| self.sees(cell)).collect(),
        }
    }

    /// The first cell that is among the [`seen_cells`](Self::seen_cells) or the `expected` ones, but not both.
    pub fn first_difference(&mut self, expected: impl ExactSizeIterator<Item = Pos> + Clone) -> Option<Pos> {
        // Nearly always there is none, which a view can tell without a list of its cells.
        if let Source::View(view) = self.source
            && view.count() == expected.len()
            && expected.clone().all(|pos| view.contains(pos))
        {
            return None;
        }
        let seen = BTreeSet::from_iter(self.seen_cells());
        seen.symmetric_difference(&expected.collect()).next().copied()
    }
}

/// The cells of a view as they lie in memory, which on a large map is many times quicker than reading order.
pub(super) fn cells_of(view: &Fov) -> impl Iterator<Item = Pos> {
    let words =
        view.strips().flat_map(|(corner, rows)| (corner.y..).zip(rows).map(move |(y, &bits)| (corner.x, y, bits)));
    words
        .filter(|&(_, _, bits)| bits != 0)
        .flat_map(|(left, y, bits)| ones(bits).map(move |bit| Pos::new(left + bit, y)))
}

/// In an empty room, a wall that is not seen.
pub(super) fn hidden_room_wall(viewpoint: &mut Viewpoint) -> Option<WrongCell> {
    let Viewpoint { trial, map, at, .. } = *viewpoint;
    let room = map.size().rect();
    let is_room = map.open_count() == room.grown(-1).size().area() && room.edge().all(|pos| map.blocks(pos));
    if !is_room {
        return None;
    }
    let wall = match viewpoint.source {
        Source::View(view) => room.edge().find(|&wall| !view.contains(wall))?,
        Source::HasLos(_) => trial.asked_cells().find(|&cell| map.blocks(cell) && !viewpoint.sees(cell))?,
    };
    Some((wall, format!("{at} does not see the wall {wall} of its own room")))
}

/// Behind an adjacent pillar, a ring of cells in which the shadow narrows, or the last if it has never widened.
pub(super) fn narrow_shadow(viewpoint: &mut Viewpoint) -> Option<WrongCell> {
    /// A shadow gets at least this many rings in which to grow.
    const RINGS_TO_GROW: i32 = 8;
    /// Past this many rings, only some are looked at.
    const NEAR_RINGS: i32 = 32;
    let Viewpoint { trial, map, at, .. } = *viewpoint;
    let pillar = trial.map.lone_pillar()?;
    if pillar.distance(at) != 1 {
        return None;
    }
    let toward = Direction::toward(at, pillar)?;
    let ring_fits = |&distance: &i32| {
        let left_end = at + toward.turned(-1).offset() * distance;
        let right_end = at + toward.turned(1).offset() * distance;
        map.size().contains(left_end) && map.size().contains(right_end)
    };
    let last = (1..).take_while(ring_fits).last()?;
    let far_rings = (1..=8).map(|eighths| last * eighths / 8).filter(|&distance| distance > NEAR_RINGS);

    let mut widest = 0;
    for distance in (2..=last.min(NEAR_RINGS)).chain(far_rings) {
        // Where each answer is a call, it is enough to know that a far ring is no narrower.
        let enough = if trial.method == Method::HasLos && distance > NEAR_RINGS { widest } else { usize::MAX };
        let hidden = ring(at, toward, distance).filter(|&pos| !viewpoint.sees(pos)).take(enough).count();
        if hidden < widest {
            let seen = ring(at, toward, distance).find(|&pos| viewpoint.sees(pos))?;
            return Some((seen, format!("{distance} cells from {at}, the shadow narrows from {widest} to {hidden}")));
        }
        widest = hidden;
    }
    if last >= RINGS_TO_GROW && widest <= 1 {
        let reason = format!("{last} cells from {at}, the pillar's shadow has not grown past one cell");
        return Some((at + toward.offset() * last, reason));
    }
    None
}

/// The cells `distance` steps from `at` within 45° of a direction, from the middle outward.
fn ring(at: Pos, toward: Direction, distance: i32) -> impl Iterator<Item = Pos> {
    let middle = at + toward.offset() * distance;
    let eighths = if toward.is_diagonal() { 3 } else { 2 };
    let arms = [toward.turned(-eighths).offset(), toward.turned(eighths).offset()];
    std::iter::once(middle).chain((1..=distance).flat_map(move |steps| arms.map(|arm| middle + arm * steps)))
}

/// A hidden floor that a diagonal step round a corner would end beside.
///
/// A corner is the end of a wall at least two cells long: no rule sees the cell straight behind a lone pillar.
pub(super) fn blind_corner(viewpoint: &mut Viewpoint) -> Option<WrongCell> {
    let Viewpoint { map, at, .. } = *viewpoint;
    let rounds_corner = |step: Direction, side: i32| {
        let wall = step.turned(side);
        let way = step.turned(-side);
        map.blocks(at + wall) && map.blocks(at + wall + wall) && !map.blocks(at + way)
    };
    for step in Direction::ALL {
        let to = at + step;
        if !step.is_diagonal() || map.blocks(to) || !(rounds_corner(step, 1) || rounds_corner(step, -1)) {
            continue;
        }
        for floor in to.neighbours() {
            if !map.blocks(floor) && !viewpoint.sees(floor) {
                return Some((floor, format!("A step from {at} to {to} ends beside {floor}, which was hidden")));
            }
        }
    }
    None
}

/// A seen floor that no chain of seen cells joins to the viewer.
pub(super) fn stray_floor(viewpoint: &mut Viewpoint) -> Option<WrongCell> {
    let Viewpoint { trial, map, at, .. } = *viewpoint;
    let cell = match viewpoint.source {
        Source::View(view) => {
            let joined = flood_fill(map.size(), at, |pos| view.contains(pos));
            cells_of(view).find(|&pos| !map.blocks(pos) && !joined.get(pos))?
        }
        Source::HasLos(_) => {
            let seen_floor =
                trial.asked_cells().find(|&cell| cell != at && !map.blocks(cell) && viewpoint.sees(cell))?;
            if are_joined(map.size(), at, seen_floor, |pos| viewpoint.sees(pos)) {
                return None;
            }
            seen_floor
        }
    };
    Some((cell, format!("{at} sees {cell}, but no chain of seen cells leads there")))
}

/// A cell hidden by a lone pillar that no chain of hidden cells joins to it.
pub(super) fn stray_shadow(viewpoint: &mut Viewpoint) -> Option<WrongCell> {
    let Viewpoint { trial, map, at, .. } = *viewpoint;
    let pillar = trial.map.lone_pillar()?;
    let cell = match viewpoint.source {
        Source::View(view) => {
            let joined = flood_fill(map.size(), pillar, |pos| !view.contains(pos));
            // Counting is much quicker than a visit to each cell of a large plain.
            let in_shadow = joined.iter().filter(|&pos| !view.contains(pos)).count();
            if in_shadow + view.count() == map.size().area() {
                return None;
            }
            map.open_cells().find(|&pos| !view.contains(pos) && !joined.get(pos))?
        }
        Source::HasLos(_) => {
            let hidden = trial.asked_cells().find(|&cell| cell != pillar && !viewpoint.sees(cell))?;
            if are_joined(map.size(), pillar, hidden, |pos| !viewpoint.sees(pos)) {
                return None;
            }
            hidden
        }
    };
    Some((cell, format!("{cell} is hidden from {at}, but no chain of hidden cells joins it to the pillar")))
}

/// A seen cell that the viewer could neither walk to nor touch.
pub(super) fn leak(viewpoint: &mut Viewpoint) -> Option<WrongCell> {
    let Viewpoint { trial, map, at, .. } = *viewpoint;
    let is_open = |pos| !map.blocks(pos);
    let cell = match viewpoint.source {
        Source::View(view) => {
            let room = flood_fill(map.size(), at, is_open);
            cells_of(view).find(|&pos| !room.get(pos))?
        }
        Source::HasLos(_) => {
            let is_in_room = |cell: Pos| are_joined(map.size(), at, cell, is_open);
            trial.asked_cells().find(|&cell| viewpoint.sees(cell) && !is_in_room(cell))?
        }
    };
    Some((cell, format!("{at} is sealed in, but sees {cell} outside")))
}
