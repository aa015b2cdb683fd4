//! Holding an algorithm to a property.

use super::budget::{Methods, TimeBudget};
use super::call_log::{CallLog, LoggedVision};
use super::long_maps::{self, Family};
use super::search::Search;
use super::sparse_map::MapBuffer;
use super::trial::Trial;
use super::violation::{Violation, is_regional};
use super::{Unanswered, Verdict, cross_check, small_maps, user_maps, viewpoint};
use crate::los::{Property, Range, SightMap, Vision};
use crate::mapfile::Map;

/// Searches fixtures and seeded maps, out to the map limit, for a violation of `property`; also `own_maps`, if the
/// property is of any map.
///
/// ```
/// # use delve_framework::{lab::check, los::Line, prelude::*};
/// let verdict = check(&mut Vision::new(Line), Property::Symmetric, &[]);
/// assert_eq!(verdict.counterexample().unwrap().map.size().area(), 6);
/// ```
///
/// # Panics
/// If the algorithm fails. [`try_check`] returns the fault instead.
#[must_use]
pub fn check(vision: &mut Vision, property: Property, own_maps: &[Map]) -> Verdict {
    try_check(vision, property, own_maps).unwrap_or_else(|unanswered| panic!("{unanswered}"))
}

/// [`check`], for an algorithm that may fail.
pub fn try_check(vision: &mut Vision, property: Property, own_maps: &[Map]) -> Result<Verdict, Unanswered> {
    check_within(TimeBudget::USUAL, vision, property, own_maps)
}

pub(super) fn check_within(
    budget: TimeBudget,
    vision: &mut Vision,
    property: Property,
    own_maps: &[Map],
) -> Result<Verdict, Unanswered> {
    let log = CallLog::default();
    let judge = judge_of(property, LoggedVision::new(vision, &log));
    Search::run(judge, &log, budget, |search| {
        search.try_each(small_trials(property))?;
        match property {
            Property::NoLeaks | Property::ConnectedView => {
                search.try_user_maps(own_maps.iter().map(user_maps::whole))?;
            }
            Property::Isotropic | Property::Consistent => {
                search.try_user_maps(own_maps.iter().flat_map(user_maps::in_pieces))?;
            }
            Property::Symmetric => {
                search.try_user_maps(own_maps.iter().flat_map(user_maps::in_pieces))?;
                search.try_each(own_maps.iter().filter_map(user_maps::from_viewer))?;
            }
            _ => {}
        }
        let methods = match property {
            Property::Consistent => Methods::ViewsOnly,
            _ if is_regional(property) => Methods::ViewsFirst,
            _ => Methods::Both,
        };
        search.try_long_maps(&long_families(property), methods)
    })
}

/// The function that looks for a violation of `property` in a trial, given with its map drawn.
pub(super) fn judge_of(
    property: Property,
    mut vision: LoggedVision,
) -> impl FnMut(&Trial, &SightMap) -> Option<Violation> {
    let mut turned_map = MapBuffer::default();
    move |trial, map| {
        let rule = match property {
            Property::Symmetric => return cross_check::one_way_pair(&mut vision, trial, map),
            Property::Isotropic => return cross_check::change_on_turning(&mut vision, trial, map, &mut turned_map),
            Property::Consistent => return cross_check::contradiction(&mut vision, trial, map),
            Property::ExpansiveWalls => viewpoint::hidden_room_wall,
            Property::ExpandingShadows => viewpoint::narrow_shadow,
            Property::NoBlindCorners => viewpoint::blind_corner,
            Property::ConnectedView => viewpoint::stray_floor,
            Property::ConnectedShadows => viewpoint::stray_shadow,
            Property::NoLeaks => viewpoint::leak,
        };
        let violation = viewpoint::first_violation(&mut vision, trial, map, rule)?;
        Some(Violation { is_regional: is_regional(property), ..violation })
    }
}

fn small_trials(property: Property) -> Box<dyn Iterator<Item = Trial>> {
    let any_map =
        |random| small_maps::every_small_map(8).chain(small_maps::random_maps(random)).chain(small_maps::scenes());
    match property {
        Property::Symmetric | Property::ConnectedView => Box::new(any_map(400)),
        Property::ExpansiveWalls => Box::new(small_maps::rooms()),
        Property::ExpandingShadows => Box::new(small_maps::lone_pillars(1)),
        Property::NoBlindCorners => Box::new(small_maps::corners()),
        Property::ConnectedShadows => Box::new(small_maps::lone_pillars(8)),
        Property::NoLeaks => Box::new(small_maps::sealed_rooms(60).chain(any_map(100))),
        Property::Isotropic => Box::new(any_map(100)),
        Property::Consistent => {
            // A game asks both questions at its own radius, and from doorways.
            let limited = small_maps::random_maps(20).zip([2, 3, 5, 8].into_iter().cycle());
            let limited = limited.map(|(trial, radius)| Trial { range: Range::circle(radius), ..trial });
            Box::new(
                any_map(60)
                    .chain(limited)
                    .chain(small_maps::each_radius())
                    .chain(small_maps::random_maps(60).map(Trial::in_a_doorway)),
            )
        }
    }
}

fn long_families(property: Property) -> Vec<Family> {
    match property {
        Property::Symmetric => long_maps::TUNNELS.into(),
        Property::Consistent => [long_maps::CORRIDOR].into_iter().chain(long_maps::TUNNELS).collect(),
        // Its judge turns each map every way, so one orientation is enough.
        Property::Isotropic => long_maps::TUNNELS.map(|family| Family { turns: &family.turns[..1], ..family }).into(),
        Property::ConnectedView => long_maps::WIDE_TUNNELS.into(),
        Property::NoLeaks => long_maps::DEAD_ENDS.into(),
        Property::ExpansiveWalls => long_maps::ROOMS.into(),
        Property::ExpandingShadows => long_maps::ADJACENT_PILLARS.into(),
        Property::ConnectedShadows => long_maps::DISTANT_PILLARS.into(),
        Property::NoBlindCorners => long_maps::CORNERS.into(),
    }
}
