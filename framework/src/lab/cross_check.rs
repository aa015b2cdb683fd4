//! The properties that compare several answers with each other: symmetry, isotropy and consistency.

use super::call_log::LoggedVision;
use super::orientation::Orientation;
use super::sparse_map::MapBuffer;
use super::trial::{Method, Trial};
use super::viewpoint::Viewpoint;
use super::violation::{Observation, Violation};
use crate::grid::Pos;
use crate::los::{Range, SightMap};

/// For each viewer, whether their view has each of these cells.
fn in_views(vision: &mut LoggedVision, map: &SightMap, range: Range, viewers: &[Pos], cells: &[Pos]) -> Vec<Vec<bool>> {
    let mut rows = Vec::new();
    for &at in viewers {
        let view = vision.view(map, at, range);
        rows.push(cells.iter().map(|&cell| view.contains(cell)).collect());
    }
    rows
}

/// Two open cells of which only one sees the other.
pub(super) fn one_way_pair(vision: &mut LoggedVision, trial: &Trial, map: &SightMap) -> Option<Violation> {
    let (at, cell) = match trial.method {
        Method::View => one_way_in_views(vision, trial, map)?,
        Method::HasLos => one_way_in_has_los(vision, trial, map)?,
    };
    let there = Observation::new(trial.method, at, cell, true);
    let back = Observation::new(trial.method, cell, at, false);
    Some(Violation::new(format!("{at} sees {cell}, which does not see it back"), vec![there, back]))
}

/// The one who sees, and the one who does not see back.
fn one_way_in_views(vision: &mut LoggedVision, trial: &Trial, map: &SightMap) -> Option<(Pos, Pos)> {
    let mut viewers = trial.viewers.clone();
    // A long map has only one viewer, so its first target, at the far end, looks back.
    if let Some(&far_end) = trial.targets.first()
        && !map.blocks(far_end)
        && !viewers.contains(&far_end)
    {
        viewers.push(far_end);
    }
    let sees = in_views(vision, map, trial.range, &viewers, &viewers);
    for (a, &seeing) in viewers.iter().enumerate() {
        for (b, &blind) in viewers.iter().enumerate() {
            if sees[a][b] && !sees[b][a] {
                return Some((seeing, blind));
            }
        }
    }
    None
}

/// The one who sees, and the one who does not see back.
fn one_way_in_has_los(vision: &mut LoggedVision, trial: &Trial, map: &SightMap) -> Option<(Pos, Pos)> {
    for &a in &trial.viewers {
        for b in trial.asked_cells().filter(|&cell| !map.blocks(cell)) {
            let a_sees_b = vision.sees(map, a, b, trial.range);
            let b_sees_a = vision.sees(map, b, a, trial.range);
            if a_sees_b != b_sees_a {
                return Some(if a_sees_b { (a, b) } else { (b, a) });
            }
        }
    }
    None
}

/// A cell that is seen with the map one way round, and hidden with it another.
pub(super) fn change_on_turning(
    vision: &mut LoggedVision,
    trial: &Trial,
    map: &SightMap,
    buffer: &mut MapBuffer,
) -> Option<Violation> {
    let size = map.size();
    let mut unturned_views = Vec::new();
    for &at in &trial.viewers {
        unturned_views.push(Viewpoint::new(vision, trial, map, at).seen_cells());
    }
    for &turn in &Orientation::ALL[1..] {
        let turned_trial = trial.turned(turn);
        let turned_map = buffer.load(&turned_trial.map);
        for (&at, unturned) in trial.viewers.iter().zip(&unturned_views) {
            let expected = unturned.iter().map(|&pos| turn.pos(size, pos));
            let mut viewpoint = Viewpoint::new(vision, &turned_trial, turned_map, turn.pos(size, at));
            if let Some(changed) = viewpoint.first_difference(expected) {
                let cell = turn.undo(size, changed);
                let before = Observation::new(trial.method, at, cell, unturned.contains(&cell));
                return Some(changed_by(turn, before));
            }
        }
    }
    None
}

fn changed_by(turn: Orientation, before: Observation) -> Violation {
    let Observation { at, cell, seen, .. } = before;
    let reason = if seen {
        format!("{cell} is seen from {at}, but hidden with the map {}", turn.name)
    } else {
        format!("{cell} is hidden from {at}, but seen with the map {}", turn.name)
    };
    let after = Observation { turn, seen: !seen, ..before };
    Violation::new(reason, vec![before, after])
}

/// A cell on which the view and `has_los` disagree.
pub(super) fn contradiction(vision: &mut LoggedVision, trial: &Trial, map: &SightMap) -> Option<Violation> {
    let cells: Vec<_> = trial.asked_cells().collect();
    let views = in_views(vision, map, trial.range, &trial.viewers, &cells);
    for (&at, view) in trial.viewers.iter().zip(views) {
        for (&cell, in_view) in cells.iter().zip(view) {
            let has_los = vision.sees(map, at, cell, trial.range);
            if has_los == in_view {
                continue;
            }
            let reason = if in_view {
                format!("{cell} is in the view from {at}, but has_los says no")
            } else {
                format!("{cell} is not in the view from {at}, but has_los says yes")
            };
            let by_view = Observation::new(Method::View, at, cell, in_view);
            let by_has_los = Observation::new(Method::HasLos, at, cell, has_los);
            return Some(Violation::new(reason, vec![by_view, by_has_los]));
        }
    }
    None
}
