//! Whose turn it is, among actors of different speeds.
//!
//! An action puts its actor in debt. Each tick pays off `speed` percent of one unit of cost, and an actor with no debt
//! may act. What is paid over counts toward the next action, so rounding never adds up. With actions that cost 100:
//!
//! ```text
//! tick        0      67    100    134      200
//! speed 100   acts         acts            acts
//! speed 150   acts   acts         acts     acts
//! paid over   0      0.5          1        0
//! ```
//!
//! This is the energy system of Angband and Hauberk. As in rot.js, a queue skips the ticks in which no one acts.

#[cfg(feature = "serde")]
mod stored;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

/// Debts are kept in hundredths of a unit of cost, so that a tick pays exactly `speed` of them.
const HUNDREDTHS: i64 = 100;
/// Debt stops growing here, which leaves room for arithmetic. It is ten million of the costliest actions.
const MOST_DEBT: i64 = 1 << 62;

/// The order of turns. `Id` is whatever names an actor in your game, such as an index or an entity.
///
/// At speed 100, an action takes as many ticks as it costs; at 200, half as many; and at 0 the actor is paralysed.
/// Of those who may act in the same tick, the first is the one who has waited longest since spending, being added
/// or waking from paralysis. So the order depends only on the calls made, and never on the ids or the platform. A turn,
/// and any change to one actor, takes O(log n).
///
/// ```
/// use delve_framework::schedule::Scheduler;
///
/// let mut turns = Scheduler::from_iter([('@', 100), ('w', 150)]);
/// let mut order = String::new();
/// while let Some(actor) = turns.whose_turn()
///     && turns.now() < 400
/// {
///     order.push(actor);
///     turns.spend(&actor, 100);
/// }
/// assert_eq!(order, "@ww@w@ww@w");
/// ```
///
/// With the `serde` feature it can be saved, also in the middle of a turn, and goes on in the same order once loaded.
/// Loading refuses more than 1,048,576 actors, an actor who is there twice, and an impossible debt.
#[derive(Clone, Debug)]
pub struct Scheduler<Id> {
    now: u64,
    next_ticket: u64,
    accounts: HashMap<Id, Account>,
    queue: BTreeMap<Place, Id>,
}

/// What an actor owes, and how fast they pay.
#[derive(Clone, Copy, Debug)]
struct Account {
    speed: u32,
    /// As of the tick `since`. It is negative once more than enough has been paid.
    debt: i64,
    since: u64,
    /// Breaks ties: the lowest goes first.
    ticket: u64,
}

/// A place in the queue, which is sorted by these fields in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    is_paralysed: bool,
    due: u64,
    ticket: u64,
}

impl Account {
    fn place(self) -> Place {
        if self.speed == 0 {
            return Place { is_paralysed: true, due: 0, ticket: self.ticket };
        }
        let owed = self.debt.max(0) as u64;
        let due = self.since.saturating_add(owed.div_ceil(self.speed.into()));
        Place { is_paralysed: false, due, ticket: self.ticket }
    }

    /// The same account at a later tick. The clock never passes the tick at which it is due.
    fn as_of(self, now: u64) -> Self {
        let paid = u64::from(self.speed) * (now - self.since);
        Self { debt: self.debt - paid as i64, since: now, ..self }
    }
}

impl<Id> Default for Scheduler<Id> {
    fn default() -> Self {
        Self { now: 0, next_ticket: 0, accounts: HashMap::new(), queue: BTreeMap::new() }
    }
}

impl<Id: Clone + Eq + Hash> Scheduler<Id> {
    /// No actors, at tick 0.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an actor, who acts in this tick, after the others who may. To make a newcomer wait, [`spend`](Self::spend)
    /// for them. An actor who is there already starts afresh.
    pub fn add(&mut self, actor: Id, speed: u32) {
        self.remove(&actor);
        self.open_account(actor, speed, 0);
    }

    /// Takes an actor out, also in their own turn. False if they were not there.
    pub fn remove(&mut self, actor: &Id) -> bool {
        let Some(account) = self.accounts.remove(actor) else { return false };
        self.queue.remove(&account.place());
        true
    }

    /// Runs the clock until someone may act, and says who. It stays their turn until they [`spend`](Self::spend), so a
    /// game that waits for a key can ask again in each frame. `None` if there is no one who is not paralysed.
    pub fn whose_turn(&mut self) -> Option<Id> {
        let (place, actor) = self.queue.first_key_value()?;
        if place.is_paralysed {
            return None;
        }
        self.now = place.due;
        Some(actor.clone())
    }

    /// Charges an actor for an action, which ends their turn unless the cost is 0. Out of turn, it delays them.
    /// False if they are not there, as when the action killed them.
    pub fn spend(&mut self, actor: &Id, cost: u32) -> bool {
        let ticket = self.take_ticket();
        self.edit(actor, |account| {
            if cost > 0 {
                account.debt = MOST_DEBT.min(account.debt + i64::from(cost) * HUNDREDTHS);
                account.ticket = ticket;
            }
        })
    }

    /// Changes how fast an actor pays off what they still owe. False if they are not there.
    pub fn set_speed(&mut self, actor: &Id, speed: u32) -> bool {
        let ticket = self.take_ticket();
        self.edit(actor, |account| {
            // With their old ticket, one who wakes could take over a turn that has begun.
            if account.speed == 0 {
                account.ticket = ticket;
            }
            account.speed = speed;
        })
    }

    /// An actor's speed, if they are there.
    #[must_use]
    pub fn speed(&self, actor: &Id) -> Option<u32> {
        self.accounts.get(actor).map(|account| account.speed)
    }

    /// The tick of the latest turn. The clock stops at `u64::MAX`.
    #[must_use]
    pub fn now(&self) -> u64 {
        self.now
    }

    /// Every actor in the order of their next turns, and then those who are paralysed.
    pub fn actors(&self) -> impl ExactSizeIterator<Item = &Id> {
        self.queue.values()
    }

    /// The same schedule under other ids, for an engine whose entities are renumbered when a game is saved or loaded.
    ///
    /// # Panics
    /// If two actors get the same id.
    #[must_use]
    pub fn map_ids<New: Clone + Eq + Hash>(&self, mut new_id: impl FnMut(&Id) -> New) -> Scheduler<New> {
        let mut renamed = Scheduler { now: self.now, next_ticket: self.next_ticket, ..Scheduler::new() };
        for actor in self.actors() {
            renamed.insert(new_id(actor), self.accounts[actor]);
        }
        assert!(renamed.accounts.len() == self.accounts.len(), "two actors were given the same id");
        renamed
    }

    fn take_ticket(&mut self) -> u64 {
        self.next_ticket += 1;
        self.next_ticket
    }

    fn open_account(&mut self, actor: Id, speed: u32, debt: i64) {
        let ticket = self.take_ticket();
        self.insert(actor, Account { speed, debt, since: self.now, ticket });
    }

    fn insert(&mut self, actor: Id, account: Account) {
        self.queue.insert(account.place(), actor.clone());
        self.accounts.insert(actor, account);
    }

    /// Brings an account up to date, changes it, and moves its actor to their new place.
    fn edit(&mut self, actor: &Id, edit: impl FnOnce(&mut Account)) -> bool {
        let Some(account) = self.accounts.get_mut(actor) else { return false };
        let actor = self.queue.remove(&account.place()).expect("every actor is in the queue");
        *account = account.as_of(self.now);
        edit(account);
        self.queue.insert(account.place(), actor);
        true
    }
}

/// Adds each actor with their speed.
impl<Id: Clone + Eq + Hash> Extend<(Id, u32)> for Scheduler<Id> {
    fn extend<I: IntoIterator<Item = (Id, u32)>>(&mut self, actors: I) {
        for (actor, speed) in actors {
            self.add(actor, speed);
        }
    }
}

/// Adds each actor with their speed.
impl<Id: Clone + Eq + Hash> FromIterator<(Id, u32)> for Scheduler<Id> {
    fn from_iter<I: IntoIterator<Item = (Id, u32)>>(actors: I) -> Self {
        let mut scheduler = Self::new();
        scheduler.extend(actors);
        scheduler
    }
}
