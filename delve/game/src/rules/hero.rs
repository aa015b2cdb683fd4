//! The player's character.

use serde::{Deserialize, Serialize};

use super::{Fighter, Pack};
use crate::content::{Item, ItemKind};

/// The player's health, strength, experience and belongings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    pub health: i32,
    pub max_health: i32,
    /// Power without a weapon.
    pub strength: i32,
    pub level: u32,
    /// All that was ever gained.
    pub experience: u32,
    pub kills: u32,
    pub pack: Pack,
    /// Healing that does not yet add up to a point of health, in parts of [`TURNS_TO_HEAL`].
    mending: i32,
}

/// Resting heals from nothing to full in this many turns.
const TURNS_TO_HEAL: i32 = 200;
const HEALTH_PER_LEVEL: i32 = 6;
/// No run comes near this. Holding every number under it keeps the arithmetic from overflowing.
const CEILING: i32 = 1_000_000;

impl Default for Hero {
    fn default() -> Self {
        let mut pack = Pack::default();
        let dagger = pack.add(Item::one(ItemKind::Dagger)).expect("an empty pack has room");
        pack.equip(dagger);
        pack.add(Item::one(ItemKind::Healing));
        Self { health: 30, max_health: 30, strength: 3, level: 1, experience: 0, kills: 0, pack, mending: 0 }
    }
}

impl Hero {
    pub fn fighter(&self) -> Fighter {
        Fighter {
            health: self.health,
            power: self.strength + self.pack.weapon().map_or(0, Item::rating),
            defence: self.pack.armour().map_or(0, Item::rating),
        }
    }

    /// The experience at which a level is reached.
    #[must_use]
    pub fn experience_for(level: u32) -> u32 {
        let gained = level.saturating_sub(1);
        gained.saturating_pow(3).saturating_mul(3).saturating_add(gained * 12)
    }

    /// Moves up one level if the experience is there.
    pub(super) fn advance(&mut self) -> bool {
        let earned = self.experience >= Self::experience_for(self.level + 1);
        if earned {
            self.level += 1;
            self.strengthen(1);
            self.toughen(HEALTH_PER_LEVEL);
        }
        earned
    }

    pub(super) fn credit_kill(&mut self, experience: u32) {
        self.kills = (self.kills + 1).min(CEILING as u32);
        self.experience = (self.experience + experience).min(CEILING as u32);
    }

    pub(super) fn strengthen(&mut self, amount: i32) {
        self.strength = (self.strength + amount).min(CEILING);
    }

    pub(super) fn toughen(&mut self, amount: i32) {
        self.max_health = (self.max_health + amount).min(CEILING);
        self.heal(amount);
    }

    pub(super) fn heal(&mut self, amount: i32) {
        self.health = (self.health + amount).min(self.max_health);
    }

    /// One turn's natural healing.
    pub(super) fn mend(&mut self) {
        self.mending += self.max_health;
        self.heal(self.mending / TURNS_TO_HEAL);
        self.mending %= TURNS_TO_HEAL;
    }

    pub(super) fn is_possible(&self) -> bool {
        [self.max_health, self.strength].iter().all(|number| (1..=CEILING).contains(number))
            && (0..=self.max_health).contains(&self.health)
            && (0..TURNS_TO_HEAL).contains(&self.mending)
            && self.experience.max(self.kills).max(self.level) <= CEILING as u32
            && self.level >= 1
            && (Self::experience_for(self.level)..Self::experience_for(self.level + 1)).contains(&self.experience)
            && self.pack.is_possible()
    }
}
