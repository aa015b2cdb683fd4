//! Holding an algorithm to a property.

use super::far::{self, Family};
use super::pace::{Methods, Patience};
use super::search::Search;
use super::timed::{Stopwatch, Timed};
use super::trial::Trial;
use super::watched::{Unanswered, Watched};
use super::{Verdict, flaws, near, own};
use crate::los::{LosAlgorithm, Property, Range, Vision};
use crate::mapfile::Map;
use crate::plugin::{Kind, Plugin, Registry};

/// Searches fixtures and seeded maps, out to the map limit, for a breach of `property`; also `own_maps`, if the
/// property is of any map.
///
/// ```
/// # use delve_framework::{lab::check, los::Line, prelude::*};
/// let verdict = check(&mut Vision::new(Line), Property::Symmetric, &[]);
/// assert_eq!(verdict.counterexample().unwrap().map.size().area(), 6);
/// ```
pub fn check(vision: &mut Vision, property: Property, own_maps: &[Map]) -> Verdict {
    check_with(Patience::USUAL, vision, property, own_maps)
}

pub(super) fn check_with(patience: Patience, vision: &mut Vision, property: Property, own_maps: &[Map]) -> Verdict {
    let stopwatch = Stopwatch::default();
    let find = flaws::finder(property, Timed { vision, stopwatch: &stopwatch });
    Search::run(find, &stopwatch, patience, |search| {
        search.try_each(near_trials(property))?;
        match property {
            Property::NoLeaks | Property::ConnectedView => search.try_own(own_maps.iter().flat_map(own::whole))?,
            Property::Isotropic | Property::Consistent => search.try_own(own_maps.iter().flat_map(own::in_pieces))?,
            Property::Symmetric => {
                search.try_own(own_maps.iter().flat_map(own::in_pieces))?;
                search.try_each(own_maps.iter().filter_map(own::from_viewer))?;
            }
            _ => {}
        }
        let methods = match property {
            Property::Consistent => Methods::ViewsOnly,
            _ if flaws::is_regional(property) => Methods::ViewsFirst,
            _ => Methods::Both,
        };
        search.try_far(&far_families(property), methods)
    })
}

fn near_trials(property: Property) -> Box<dyn Iterator<Item = Trial>> {
    let any_map = |random| near::every_small_map(8).chain(near::random_maps(random)).chain(near::scenes());
    match property {
        Property::Symmetric | Property::ConnectedView => Box::new(any_map(400)),
        Property::ExpansiveWalls => Box::new(near::rooms()),
        Property::ExpandingShadows => Box::new(near::lone_pillars(1)),
        Property::NoBlindCorners => Box::new(near::corners()),
        Property::ConnectedShadows => Box::new(near::lone_pillars(8)),
        Property::NoLeaks => Box::new(near::sealed_rooms(60).chain(any_map(100))),
        Property::Isotropic => Box::new(any_map(100)),
        Property::Consistent => {
            // A game asks both questions at its own radius, and from doorways.
            let limited = near::random_maps(20).zip([2, 3, 5, 8].into_iter().cycle());
            let limited = limited.map(|(trial, radius)| Trial { range: Range::circle(radius), ..trial });
            Box::new(
                any_map(60)
                    .chain(limited)
                    .chain(near::each_radius())
                    .chain(near::random_maps(60).map(Trial::in_a_doorway)),
            )
        }
    }
}

fn far_families(property: Property) -> Vec<Family> {
    match property {
        Property::Symmetric => far::TUNNELS.into(),
        Property::Consistent => [far::CORRIDOR].into_iter().chain(far::TUNNELS).collect(),
        // That property turns each map by itself.
        Property::Isotropic => far::TUNNELS.map(|family| Family { turns: &family.turns[..1], ..family }).into(),
        Property::ConnectedView => far::WIDE_TUNNELS.into(),
        Property::NoLeaks => far::DEAD_ENDS.into(),
        Property::ExpansiveWalls => far::ROOMS.into(),
        Property::ExpandingShadows => far::ADJACENT_PILLARS.into(),
        Property::ConnectedShadows => far::DISTANT_PILLARS.into(),
        Property::NoBlindCorners => far::CORNERS.into(),
    }
}

/// For an author's tests.
///
/// # Panics
/// With a counterexample for each of `properties` that `algorithm` breaks, or with the map on which it panics.
#[track_caller]
pub fn assert_properties(algorithm: impl LosAlgorithm + 'static, properties: impl IntoIterator<Item = Property>) {
    let breaches = breaches("the algorithm", Box::new(algorithm), properties);
    assert!(breaches.is_empty(), "{breaches}");
}

/// For a plugin crate's tests: `assert_claims(plugins())` holds each sight algorithm to the properties it claims.
/// Each runs with its default parameters, and may wrap the others or one of the framework's.
///
/// # Panics
/// With a counterexample for each false claim, or if an algorithm cannot be made.
#[track_caller]
pub fn assert_claims(plugins: Vec<Plugin>) {
    let mut registry = Registry::default();
    registry.bundle(plugins.clone());
    let mut found = String::new();
    for Plugin { name, claims, .. } in plugins.into_iter().filter(|plugin| plugin.kind() == Kind::Los) {
        let spec = name.parse().unwrap_or_else(|error| panic!("{error}"));
        let algorithm = registry.los(&spec).unwrap_or_else(|error| panic!("{error}"));
        found += &breaches(&name, algorithm, claims);
    }
    assert!(found.is_empty(), "{found}");
}

fn breaches(name: &str, algorithm: Box<dyn LosAlgorithm>, properties: impl IntoIterator<Item = Property>) -> String {
    let mut found = String::new();
    let checked = Watched::run(
        algorithm,
        |_, _| {},
        |vision| {
            for property in properties {
                if let Verdict::Fails(counterexample) = check(vision, property, &[]) {
                    found += &format!("\n{name} breaks `{property}`: {counterexample}");
                }
            }
        },
    );
    match checked {
        Ok(()) => found,
        Err(Unanswered { question, .. }) => {
            format!("{found}\n{name} panicked in {question}\n\n{}", question.map_text())
        }
    }
}
