//! Looking for a map on which two algorithms disagree.

use super::flaws::{Answer, Flaw};
use super::look::cells_of;
use super::pace::{Methods, Patience};
use super::search::Search;
use super::timed::{Stopwatch, Timed};
use super::trial::{Method, Trial};
use super::{Verdict, far, near, own};
use crate::grid::Pos;
use crate::los::{Fov, Radius, Range, SightMap, Vision};
use crate::mapfile::Map;

/// Searches every map of up to 12 cells, seeded larger ones and `own_maps` for a cell that only one of two named
/// algorithms sees, at each of `ranges` in turn. Views are compared first, then the answers of `has_los`. If a range is
/// unlimited, both are then compared out to the map limit. A counterexample's evidence is what the first side said.
///
/// ```
/// # use delve_framework::{lab::diff, los::Line, prelude::*};
/// let (mut old, mut new) = (Vision::new(Line), Vision::new(Line));
/// assert!(diff([("old", &mut old), ("new", &mut new)], &[Range::circle(8)], &[]).holds());
/// ```
pub fn diff(sides: [(&str, &mut Vision); 2], ranges: &[Range], own_maps: &[Map]) -> Verdict {
    let seeded = |count| {
        let in_doorways = near::random_maps(count).map(Trial::in_a_doorway);
        near::random_maps(count).chain(near::scenes()).chain(in_doorways)
    };
    let stopwatch = Stopwatch::default();
    let mut sides = sides.map(|(name, vision)| (name, Timed { vision, stopwatch: &stopwatch }));
    let find = |trial: &Trial, map: &SightMap| difference(&mut sides, trial, map);
    Search::run(find, &stopwatch, Patience::USUAL, |search| {
        if let Some(&range) = ranges.first() {
            search.try_each(near::every_small_map(12).map(|trial| Trial { range, ..trial }))?;
        }
        for &range in ranges {
            search.try_each(seeded(400).map(|trial| Trial { range, ..trial }))?;
            search.try_own(own_maps.iter().flat_map(own::whole).map(|trial| Trial { range, ..trial }))?;
        }
        for &range in ranges {
            let trials = seeded(20).chain(own_maps.iter().flat_map(own::in_pieces));
            search.try_each(trials.map(|trial| Trial { range, method: Method::HasLos, ..trial }))?;
        }
        if ranges.iter().any(|range| range.radius == Radius::Unlimited && range.cone.is_none()) {
            search.try_far(&far::TUNNELS, Methods::Both)?;
        }
        Ok(())
    })
}

/// The flaw's answer is that of the first side.
fn difference(sides: &mut [(&str, Timed); 2], trial: &Trial, map: &SightMap) -> Option<Flaw> {
    let [(first_name, first), (second_name, second)] = sides;
    trial.viewers.iter().find_map(|&at| {
        let (cell, first_sees) = match trial.method {
            Method::View => {
                let view = first.view(map, at, trial.range);
                let cell = first_difference(view, second.view(map, at, trial.range))?;
                (cell, view.contains(cell))
            }
            Method::HasLos => trial.asked_cells().find_map(|cell| {
                let first_sees = first.sees(map, at, cell, trial.range);
                (first_sees != second.sees(map, at, cell, trial.range)).then_some((cell, first_sees))
            })?,
        };
        let verb = if trial.method == Method::View { "sees" } else { "has_los to" };
        let (seeing, blind) = if first_sees { (&first_name, &second_name) } else { (&second_name, &first_name) };
        let reason = format!("From {at}, {seeing} {verb} {cell} and {blind} does not");
        Some(Flaw::new(reason, vec![Answer::new(trial.method, at, cell, first_sees)]))
    })
}

fn first_difference(a: &Fov, b: &Fov) -> Option<Pos> {
    cells_of(a).chain(cells_of(b)).find(|&cell| a.contains(cell) != b.contains(cell))
}
