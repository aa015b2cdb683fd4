//! What the player carries.

use std::collections::BTreeMap;

use delve_framework::bounded::Limit;
use serde::{Deserialize, Deserializer, Serialize};

use crate::content::{Effect, Item, ItemKind};

/// A place in the pack, named by a letter from `a` to `z`. An item keeps its letter for as long as it is carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot(pub char);

/// The items carried, those equipped among them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pack {
    #[serde(deserialize_with = "items")]
    items: BTreeMap<Slot, Item>,
    weapon: Option<Slot>,
    armour: Option<Slot>,
}

fn items<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<Slot, Item>, D::Error> {
    Limit::new(26, "items in the pack").map(from)
}

impl Pack {
    pub fn iter(&self) -> impl Iterator<Item = (Slot, Item)> {
        self.items.iter().map(|(&slot, &item)| (slot, item))
    }

    #[must_use]
    pub fn get(&self, slot: Slot) -> Option<Item> {
        self.items.get(&slot).copied()
    }

    #[must_use]
    pub fn find(&self, kind: ItemKind) -> Option<Slot> {
        self.iter().find(|(_, item)| item.kind == kind).map(|(slot, _)| slot)
    }

    #[must_use]
    pub fn weapon(&self) -> Option<Item> {
        self.get(self.weapon?)
    }

    #[must_use]
    pub fn armour(&self) -> Option<Item> {
        self.get(self.armour?)
    }

    #[must_use]
    pub fn is_equipped(&self, slot: Slot) -> bool {
        [self.weapon, self.armour].contains(&Some(slot))
    }

    /// How much power or defence equipping this would add, or take away. `None` if it is not gear.
    pub fn gain_from(&self, item: Item) -> Option<i32> {
        let replaced = match item.effect() {
            Effect::Weapon(_) => self.weapon(),
            Effect::Armour(_) => self.armour(),
            _ => return None,
        };
        Some(item.rating() - replaced.map_or(0, Item::rating))
    }

    /// The gear that it would add most to equip, if any would add something.
    #[must_use]
    pub fn best_upgrade(&self) -> Option<Slot> {
        let gains = self.iter().filter_map(|(slot, item)| Some((self.gain_from(item)?, slot)));
        let (gain, slot) = gains.max()?;
        (gain > 0).then_some(slot)
    }

    /// Where the item would go: onto its stack, or else in the first free slot.
    pub fn slot_for(&self, item: Item) -> Option<Slot> {
        match self.find(item.kind) {
            Some(stack) if !item.kind.is_gear() => Some(stack),
            _ => ('a'..='z').map(Slot).find(|slot| !self.items.contains_key(slot)),
        }
    }

    pub(super) fn add(&mut self, item: Item) -> Option<Slot> {
        let slot = self.slot_for(item)?;
        let stack = self.items.entry(slot).or_insert(Item { count: 0, ..item });
        stack.count = stack.count.saturating_add(item.count);
        Some(slot)
    }

    pub(super) fn remove(&mut self, slot: Slot) -> Option<Item> {
        self.weapon.take_if(|equipped| *equipped == slot);
        self.armour.take_if(|equipped| *equipped == slot);
        self.items.remove(&slot)
    }

    /// Uses up one of a stack.
    pub(super) fn spend(&mut self, slot: Slot) {
        match self.items.get_mut(&slot) {
            Some(stack) if stack.count > 1 => stack.count -= 1,
            _ => {
                self.remove(slot);
            }
        }
    }

    pub(super) fn equip(&mut self, slot: Slot) {
        match self.get(slot).map(Item::effect) {
            Some(Effect::Weapon(_)) => self.weapon = Some(slot),
            Some(Effect::Armour(_)) => self.armour = Some(slot),
            _ => {}
        }
    }

    pub(super) fn weapon_mut(&mut self) -> Option<&mut Item> {
        self.items.get_mut(&self.weapon?)
    }

    pub(super) fn is_possible(&self) -> bool {
        let holds = |slot: Option<Slot>, fits: fn(Effect) -> bool| {
            slot.is_none_or(|slot| self.get(slot).is_some_and(|item| fits(item.effect())))
        };
        self.iter().all(|(slot, item)| slot.0.is_ascii_lowercase() && item.count > 0)
            && holds(self.weapon, |effect| matches!(effect, Effect::Weapon(_)))
            && holds(self.armour, |effect| matches!(effect, Effect::Armour(_)))
    }
}
