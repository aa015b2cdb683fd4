//! Looking for a map on which two algorithms disagree.

use super::budget::{Methods, TimeBudget};
use super::call_log::{CallLog, LoggedVision};
use super::search::Search;
use super::trial::{Method, Trial};
use super::viewpoint::cells_of;
use super::violation::{Observation, Violation};
use super::{Unanswered, Verdict, long_maps, small_maps, user_maps};
use crate::grid::Pos;
use crate::los::{Fov, Radius, Range, SightMap, Vision};
use crate::mapfile::Map;

/// Searches every map of up to 12 cells, seeded larger ones and `own_maps` for a cell that only one of two named
/// algorithms sees, at each of `ranges` in turn. Views are compared first, then the answers of `has_los`. If a range is
/// unlimited, both are then compared out to the map limit. A counterexample's evidence is what the first side said.
///
/// ```
/// # use delve_framework::{lab::diff, los::Line, prelude::*};
/// let mut old = Vision::new(Line);
/// let mut new = Vision::new(Line);
/// assert!(diff([("old", &mut old), ("new", &mut new)], &[Range::circle(8)], &[]).holds());
/// ```
///
/// # Panics
/// If either algorithm fails. [`try_diff`] returns the fault instead.
#[must_use]
pub fn diff(sides: [(&str, &mut Vision); 2], ranges: &[Range], own_maps: &[Map]) -> Verdict {
    try_diff(sides, ranges, own_maps).unwrap_or_else(|unanswered| panic!("{unanswered}"))
}

/// [`diff`], for algorithms that may fail.
///
/// # Errors
/// At the first fault of either. [`Vision::fault`] tells whose it was.
pub fn try_diff(sides: [(&str, &mut Vision); 2], ranges: &[Range], own_maps: &[Map]) -> Result<Verdict, Unanswered> {
    let log = CallLog::default();
    let [mut first, mut second] = sides.map(|(name, vision)| Side { name, vision: LoggedVision::new(vision, &log) });
    let judge = |trial: &Trial, map: &SightMap| difference(&mut first, &mut second, trial, map);
    Search::run(judge, &log, TimeBudget::USUAL, |search| {
        if let Some(&range) = ranges.first() {
            search.try_each(small_maps::every_small_map(12).map(|trial| Trial { range, ..trial }))?;
        }
        for &range in ranges {
            search.try_each(seeded_trials(400).map(|trial| Trial { range, ..trial }))?;
            search.try_user_maps(own_maps.iter().map(|map| Trial { range, ..user_maps::whole(map) }))?;
        }
        for &range in ranges {
            let trials = seeded_trials(20).chain(own_maps.iter().flat_map(user_maps::in_pieces));
            search.try_each(trials.map(|trial| Trial { range, method: Method::HasLos, ..trial }))?;
        }
        if ranges.iter().any(|range| range.radius == Radius::Unlimited && range.cone.is_none()) {
            search.try_long_maps(&long_maps::TUNNELS, Methods::Both)?;
        }
        Ok(())
    })
}

struct Side<'a> {
    name: &'a str,
    vision: LoggedVision<'a>,
}

/// `count` random maps, the scenes, and the same random maps seen from a doorway.
fn seeded_trials(count: u64) -> impl Iterator<Item = Trial> {
    let in_doorways = small_maps::random_maps(count).map(Trial::in_a_doorway);
    small_maps::random_maps(count).chain(small_maps::scenes()).chain(in_doorways)
}

/// A cell that only one side sees. The observation is that of the first side.
fn difference(first: &mut Side, second: &mut Side, trial: &Trial, map: &SightMap) -> Option<Violation> {
    for &at in &trial.viewers {
        let Some((cell, first_sees)) = disputed_cell(&mut first.vision, &mut second.vision, trial, map, at) else {
            continue;
        };
        let verb = if trial.method == Method::View { "sees" } else { "has_los to" };
        let seeing = if first_sees { first.name } else { second.name };
        let blind = if first_sees { second.name } else { first.name };
        let reason = format!("From {at}, {seeing} {verb} {cell} and {blind} does not");
        return Some(Violation::new(reason, vec![Observation::new(trial.method, at, cell, first_sees)]));
    }
    None
}

/// A cell that only one side sees from `at`, and whether that is the first.
fn disputed_cell(
    first: &mut LoggedVision,
    second: &mut LoggedVision,
    trial: &Trial,
    map: &SightMap,
    at: Pos,
) -> Option<(Pos, bool)> {
    if trial.method == Method::View {
        let first_view = first.view(map, at, trial.range);
        let second_view = second.view(map, at, trial.range);
        let cell = first_difference(first_view, second_view)?;
        return Some((cell, first_view.contains(cell)));
    }
    for cell in trial.asked_cells() {
        let first_sees = first.sees(map, at, cell, trial.range);
        if first_sees != second.sees(map, at, cell, trial.range) {
            return Some((cell, first_sees));
        }
    }
    None
}

fn first_difference(a: &Fov, b: &Fov) -> Option<Pos> {
    cells_of(a).chain(cells_of(b)).find(|&cell| a.contains(cell) != b.contains(cell))
}
