//! Telling of monsters as they come into view.

use std::collections::BTreeMap;

use super::words::counted;
use crate::content::Breed;
use crate::rules::{Knowledge, MonsterId, Mood, Sighting};

/// A monster that was out of view for no more turns than this is no news when it comes back.
const REMEMBERED_TURNS: u32 = 5;

/// Which monsters of this floor the player has been told of.
#[derive(Clone, Debug, Default)]
pub struct Newcomers {
    /// The turn on which each was last seen.
    told: BTreeMap<MonsterId, u32>,
    /// The breeds in the last report.
    last_reported: Vec<Breed>,
}

impl Newcomers {
    /// A sentence on those that have come into view since the last report, if any have.
    pub fn report(&mut self, known: Knowledge) -> Option<String> {
        self.told.retain(|_, turn| known.turn().saturating_sub(*turn) <= REMEMBERED_TURNS);
        let mut familiar = Vec::new();
        let mut new = Vec::new();
        for seen in known.monsters() {
            match self.told.insert(seen.id, known.turn()) {
                Some(_) => familiar.push(seen),
                None => new.push(seen),
            }
        }
        self.last_reported.clear();
        let mut groups = Vec::new();
        for breed in new.iter().map(|seen| seen.breed) {
            if !self.last_reported.contains(&breed) {
                self.last_reported.push(breed);
                let alike: Vec<_> = new.iter().copied().filter(|seen| seen.breed == breed).collect();
                groups.push(group(&alike, familiar.iter().any(|seen| seen.breed == breed)));
            }
        }
        Some(match groups.split_last()? {
            (only, []) => format!("You see {only}."),
            (last, others) => format!("You see {} and {last}.", others.join(", ")),
        })
    }

    pub fn has_just_reported(&self, breed: Breed) -> bool {
        self.last_reported.contains(&breed)
    }
}

/// `an orc`, `2 more orcs`, `an ogre (asleep)`.
fn group(alike: &[&Sighting], joins_others: bool) -> String {
    let appearance = &alike[0].breed.row().appearance;
    let name = match (alike.len() as i64, joins_others) {
        (1, false) => appearance.with_article(),
        (1, true) => format!("another {}", appearance.name),
        (count, false) => counted(count, appearance.name),
        (count, true) => counted(count, &format!("more {}", appearance.name)),
    };
    if alike.iter().all(|seen| seen.mood == Mood::Asleep) { name + " (asleep)" } else { name }
}
