//! How a scheduler is saved: the tick, and each actor's speed and debt, in the order that breaks ties.

use std::hash::Hash;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Account, MOST_DEBT, Scheduler};
use crate::bounded::Limit;

const MOST_ACTORS: usize = 1 << 20;
/// The most that can be paid over is just under one tick at the greatest speed.
const LEAST_DEBT: i64 = 1 - u32::MAX as i64;

#[derive(Serialize, Deserialize)]
struct Schedule<Id> {
    now: u64,
    #[serde(deserialize_with = "actors", bound(deserialize = "Id: Deserialize<'de>"))]
    actors: Vec<Actor<Id>>,
}

#[derive(Serialize, Deserialize)]
struct Actor<Id> {
    id: Id,
    speed: u32,
    debt: i64,
}

fn actors<'de, Id: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Vec<Actor<Id>>, D::Error> {
    Limit::new(MOST_ACTORS, "actors in a schedule").list(from)
}

impl<Id: Serialize> Serialize for Scheduler<Id> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut accounts = Vec::from_iter(&self.accounts);
        accounts.sort_unstable_by_key(|(_, account)| account.ticket);
        let actors = accounts.into_iter().map(|(id, account)| {
            let Account { speed, debt, .. } = account.as_of(self.now);
            Actor { id, speed, debt }
        });
        Schedule { now: self.now, actors: actors.collect() }.serialize(serializer)
    }
}

impl<'de, Id: Deserialize<'de> + Clone + Eq + Hash> Deserialize<'de> for Scheduler<Id> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Schedule { now, actors } = Schedule::deserialize(deserializer)?;
        let mut scheduler = Self { now, ..Self::new() };
        for Actor { id, speed, debt } in actors {
            if scheduler.accounts.contains_key(&id) {
                return Err(D::Error::custom("an actor is in the schedule twice"));
            }
            if !(LEAST_DEBT..=MOST_DEBT).contains(&debt) {
                return Err(D::Error::custom(format!("no actor can have a debt of {debt}")));
            }
            scheduler.open_account(id, speed, debt);
        }
        Ok(scheduler)
    }
}
