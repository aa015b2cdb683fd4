//! Making the map that shows a violation as small as it can be.
//!
//! Each step proposes a smaller map, and keeps it if the violation still shows. The steps repeat until none helps.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::orientation::Orientation;
use super::sparse_map::{Ground, MapBuffer, SparseMap};
use super::trial::{Method, Trial};
use super::violation::{Observation, Violation};
use super::{Counterexample, Evidence, Question};
use crate::grid::{Pos, Rect, Size, line};
use crate::los::SightMap;

/// Up to this many cells, a smaller map may show its violation from any viewpoint, not just the one found so far.
const ANY_VIEWER_AREA: usize = 100;
/// Up to this many cells, a view costs little whatever the algorithm. On larger maps shrinking has a time limit.
const SMALL_AREA: usize = 32 * 32;
const TIME_LIMIT: Duration = Duration::from_secs(3);
/// Up to this many cells, every wall, row and column is tried. On a larger map only some are.
const THOROUGH_AREA: usize = 128 * 128;
const TRIES_ON_LARGE_MAPS: usize = 8;
/// Up to this many cells, a view is worth the second or so that it may take where nothing else shows the violation well.
const PICTURED_REGION_AREA: usize = 1024 * 1024;

/// The smallest map on which `judge` still finds a violation, as it did in `trial`.
pub(super) fn shrink(
    trial: Trial,
    violation: Violation,
    judge: impl FnMut(&Trial, &SightMap) -> Option<Violation>,
) -> Counterexample {
    let deadline = Instant::now() + TIME_LIMIT;
    let mut shrinker = Shrinker { trial, violation, judge, buffer: MapBuffer::default(), deadline, refused: None };
    if !shrinker.is_small() {
        shrinker.attempt_by(Method::HasLos);
    }
    shrinker.crop();
    shrinker.straighten();
    loop {
        let before = shrinker.trial.map.clone();
        shrinker.hollow_out();
        for along in [Pos::new(1, 0), Pos::new(0, 1), Pos::new(1, 1)] {
            shrinker.drop_lines(along);
        }
        shrinker.drop_walls();
        if shrinker.trial.map == before {
            break;
        }
    }
    // A picture shows more than a yes or a no.
    let needs_picture = shrinker.violation.is_regional && shrinker.size().area() <= PICTURED_REGION_AREA;
    if !shrinker.is_large() || needs_picture {
        shrinker.attempt_by(Method::View);
    }
    counterexample(&shrinker.trial, shrinker.violation)
}

fn counterexample(trial: &Trial, violation: Violation) -> Counterexample {
    let unturned = Arc::new(trial.map.to_sight_map());
    let mut evidence = Vec::new();
    for Observation { turn, method, at, cell, seen } in violation.observations {
        let map = match turn {
            Orientation::UNTURNED => Arc::clone(&unturned),
            _ => Arc::new(trial.map.turned(turn).to_sight_map()),
        };
        let at = turn.pos(trial.map.size, at);
        let cell = turn.pos(trial.map.size, cell);
        let to = match method {
            Method::View => None,
            Method::HasLos => Some(cell),
        };
        evidence.push(Evidence { question: Question { map, at, to, range: trial.range }, cell, seen });
    }
    let Violation { at, cell, reason, .. } = violation;
    Counterexample { map: SightMap::clone(&unturned), at, cell, range: trial.range, reason, evidence }
}

/// The smallest failing trial so far.
struct Shrinker<J> {
    trial: Trial,
    violation: Violation,
    judge: J,
    buffer: MapBuffer,
    deadline: Instant,
    /// The last map, viewer and cell that showed nothing. Dropping any of several empty columns proposes the same.
    refused: Option<(SparseMap, Pos, Pos)>,
}

impl<J: FnMut(&Trial, &SightMap) -> Option<Violation>> Shrinker<J> {
    fn size(&self) -> Size {
        self.trial.map.size
    }

    fn is_small(&self) -> bool {
        self.size().area() <= SMALL_AREA
    }

    fn is_large(&self) -> bool {
        self.size().area() > THOROUGH_AREA
    }

    /// Moves on to `map` if it still shows a violation. `moved` says where the old map's cells are on it.
    fn attempt(&mut self, map: SparseMap, moved: impl Fn(Pos) -> Pos) -> bool {
        let at = map.size.rect().clamp(moved(self.violation.at));
        let cell = map.size.rect().clamp(moved(self.violation.cell));
        let proposal = Some((map.clone(), at, cell));
        let is_out_of_time = !self.is_small() && Instant::now() > self.deadline;
        if self.refused == proposal || is_out_of_time {
            return false;
        }
        let shows_violation = self.move_to(map, at, cell, self.trial.method);
        self.refused = if shows_violation { None } else { proposal };
        shows_violation
    }

    /// Changes to this method if it shows the violation too.
    fn attempt_by(&mut self, method: Method) {
        if method != self.trial.method {
            self.move_to(self.trial.map.clone(), self.violation.at, self.violation.cell, method);
        }
    }

    /// Moves on to `map` and `method` if they show a violation from `at` or `cell`, or on a tiny map from anywhere.
    fn move_to(&mut self, map: SparseMap, at: Pos, cell: Pos, method: Method) -> bool {
        let was_in_doorway = self.trial.map.blocks(self.violation.at);
        let drawn = self.buffer.load(&map);
        let mut trial = Trial { map, viewers: Vec::new(), targets: Vec::new(), range: self.trial.range, method };
        if drawn.size().area() <= ANY_VIEWER_AREA {
            trial.viewers.extend(drawn.open_cells());
        } else {
            trial.viewers.extend([at, cell].into_iter().filter(|&pos| !drawn.blocks(pos)));
            trial.targets.extend([cell, at]);
        }
        if was_in_doorway && drawn.blocks(at) {
            trial.viewers.push(at);
        }
        let Some(violation) = (self.judge)(&trial, drawn) else { return false };
        self.trial = trial;
        self.violation = violation;
        true
    }

    /// Most violations need only what lies between the viewer and the cell.
    fn crop(&mut self) {
        let near = Rect::spanning(self.violation.at, self.violation.cell).grown(1).intersection(self.size().rect());
        let kept = self.trial.map.exceptions.iter().filter(|&&pos| near.contains(pos));
        let exceptions = kept.map(|&pos| pos - near.min).collect();
        self.attempt(SparseMap { size: near.size(), ground: self.trial.map.ground, exceptions }, |pos| pos - near.min);
    }

    /// Many need only the cells on the line between the two, laid out as one row or column.
    fn straighten(&mut self) {
        let Violation { at, cell, .. } = self.violation;
        let bounds = Rect::spanning(at, cell);
        let is_wide = bounds.size().width >= bounds.size().height;
        let flattened = move |pos: Pos| {
            let Pos { x, y } = pos - bounds.min;
            if is_wide { Pos::new(x, 0) } else { Pos::new(0, y) }
        };
        let size = Rect::spanning(flattened(at), flattened(cell)).size();
        let map = self.buffer.load(&self.trial.map);
        let straight = SparseMap::open(size, line(at, cell).filter(|&pos| map.blocks(pos)).map(flattened));
        if size.area() < self.size().area() {
            self.attempt(straight, flattened);
        }
    }

    /// Turns rock into walls on open ground, which can then be dropped. A large map keeps those that touch a floor.
    fn hollow_out(&mut self) {
        let size = self.size();
        // On large open ground a view is slow, and would leave no time for the rest.
        let is_too_slow = self.is_large() && self.trial.method == Method::View;
        if self.trial.map.ground == Ground::Open || is_too_slow {
            return;
        }
        let floors: HashSet<_> = self.trial.map.exceptions.iter().copied().collect();
        let mut walls: Vec<_> = if self.is_large() {
            floors.iter().flat_map(|floor| floor.neighbours()).filter(|&pos| size.contains(pos)).collect()
        } else {
            size.cells().collect()
        };
        walls.retain(|pos| !floors.contains(pos));
        walls.sort_unstable();
        walls.dedup();
        if self.attempt(SparseMap::open(size, walls), |pos| pos) {
            self.drop_walls();
        }
    }

    /// Removes what columns it can, or rows, or both at once, as `along` says: long runs first, at last one at a time.
    fn drop_lines(&mut self, along: Pos) {
        let extent = |size: Size| match along {
            Pos { y: 0, .. } => size.width,
            Pos { x: 0, .. } => size.height,
            _ => size.width.min(size.height),
        };
        for run in halves(extent(self.size()) as usize).map(|run| run as i32) {
            let mut start = 0;
            while start + run <= extent(self.size()) && run < extent(self.size()) {
                let cut = Cut { start, lines: along * run };
                if !self.attempt(cut.apply(&self.trial.map), |pos| cut.moved(pos)) {
                    let spacing = if self.is_large() { extent(self.size()) / TRIES_ON_LARGE_MAPS as i32 } else { 0 };
                    start += run.max(spacing);
                }
            }
        }
    }

    /// Removes what walls it can: many at once first, at last one at a time.
    fn drop_walls(&mut self) {
        if self.trial.map.ground == Ground::Rock {
            return;
        }
        for run in halves(self.trial.map.exceptions.len()) {
            let walls = self.trial.map.exceptions.clone();
            if self.is_large() && walls.len() / run > 4 * TRIES_ON_LARGE_MAPS {
                return;
            }
            for group in walls.chunks(run) {
                let group: HashSet<_> = group.iter().collect();
                let mut map = self.trial.map.clone();
                map.exceptions.retain(|wall| !group.contains(wall));
                self.attempt(map, |pos| pos);
            }
        }
    }
}

/// The removal of `lines.x` columns and `lines.y` rows, each from the one numbered `start`.
#[derive(Clone, Copy)]
struct Cut {
    start: i32,
    lines: Pos,
}

impl Cut {
    fn moved(self, pos: Pos) -> Pos {
        let shifted = |place, count| if place >= self.start { place - count } else { place };
        Pos::new(shifted(pos.x, self.lines.x), shifted(pos.y, self.lines.y))
    }

    fn apply(self, map: &SparseMap) -> SparseMap {
        let is_cut = |place, count| (self.start..self.start + count).contains(&place);
        let kept = map.exceptions.iter().filter(|pos| !is_cut(pos.x, self.lines.x) && !is_cut(pos.y, self.lines.y));
        SparseMap {
            size: Size::new(map.size.width - self.lines.x, map.size.height - self.lines.y),
            ground: map.ground,
            exceptions: kept.map(|&pos| self.moved(pos)).collect(),
        }
    }
}

/// Half of `whole`, half of that, and so on down to 1.
pub(super) fn halves(whole: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some((whole / 2).max(1)), |&run| (run > 1).then_some(run / 2))
}
