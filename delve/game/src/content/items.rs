//! Things to find.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::appearance::{Appearance, appearance};
use super::{Field, FieldKind};

/// What an item does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Restores half of the greatest health.
    Heal,
    /// Adds this much power for good.
    Strengthen(i32),
    /// Adds this much to the greatest health.
    Toughen(i32),
    Teleport,
    Map,
    /// Strikes the nearest monster in view.
    Lightning,
    /// Adds this much power to the weapon in hand.
    Enchant(i32),
    /// Thrown, it leaves this field.
    Burst(Field),
    Bow,
    Arrow,
    /// Adds this much power.
    Weapon(i32),
    /// Adds this much defence.
    Armour(i32),
}

#[derive(Debug)]
pub struct ItemRow {
    pub appearance: Appearance,
    pub effect: Effect,
    /// The floors on which it is found.
    pub floors: RangeInclusive<u32>,
    /// How common it is there.
    pub weight: u32,
}

const fn row(appearance: Appearance, effect: Effect, floors: RangeInclusive<u32>, weight: u32) -> ItemRow {
    ItemRow { appearance, effect, floors, weight }
}

const fn flask(kind: FieldKind, strength: u8) -> Effect {
    Burst(Field::new(kind, strength))
}

use Effect::*;

table! {
    /// A kind of item.
    ItemKind: ItemRow {
        Healing => row(appearance("potion of healing", '!', 0xff6080, "It restores half of your health."), Heal, 1..=12, 14),
        Strength => row(appearance("potion of strength", '!', 0xffb040, "It adds to your power for good."), Strengthen(1), 1..=12, 5),
        Health => row(appearance("potion of health", '!', 0x60e0a0, "It adds to your health for good."), Toughen(5), 1..=12, 6),
        Teleport => row(appearance("scroll of teleport", '?', 0xd090ff, "It takes you far away on this floor."), Teleport, 1..=12, 7),
        Mapping => row(appearance("scroll of magic mapping", '?', 0x80d0ff, "It shows this floor and its items."), Map, 1..=12, 4),
        Lightning => row(appearance("scroll of lightning", '?', 0xffff70, "It strikes the nearest monster in view."), Lightning, 1..=12, 9),
        Enchanting => row(appearance("scroll of enchant weapon", '?', 0xffffff, "Adds power that stays with that weapon."), Enchant(1), 1..=12, 6),
        SmokeFlask => row(appearance("flask of smoke", '!', 0xb8b8c8, "Thrown, its cloud blocks sight."), flask(FieldKind::Smoke, 10), 1..=12, 4),
        FireFlask => row(appearance("flask of fire", '!', 0xff6820, "Thrown, it sets nine cells alight."), flask(FieldKind::Fire, 6), 1..=12, 7),
        GasFlask => row(appearance("flask of gas", '!', 0xb0e020, "Thrown, it makes a poisonous cloud."), flask(FieldKind::Gas, 6), 2..=12, 5),
        Bow => row(appearance("bow", '}', 0xd8a868, "It shoots with 3/4 of your power."), Bow, 1..=6, 7),
        Arrow => row(appearance("arrow", '/', 0xd8a868, "It needs a bow, and flies once."), Arrow, 1..=12, 10),
        Dagger => row(appearance("dagger", ')', 0xa0c0d0, "Better than harsh words."), Weapon(1), 1..=1, 0),
        Cudgel => row(appearance("cudgel", ')', 0xa0c0d0, "A stick with a career."), Weapon(2), 1..=3, 10),
        Sword => row(appearance("sword", ')', 0xa0c0d0, "The usual thing."), Weapon(4), 3..=6, 10),
        Axe => row(appearance("war axe", ')', 0xa0c0d0, "It has never met a tree."), Weapon(6), 5..=9, 10),
        Halberd => row(appearance("halberd", ')', 0xa0c0d0, "An axe that keeps its distance."), Weapon(8), 8..=12, 10),
        Runeblade => row(appearance("runeblade", ')', 0x80ffff, "The runes say which end to hold."), Weapon(11), 10..=12, 6),
        Leather => row(appearance("leather coat", '[', 0xc8b090, "It did not save the cow."), Armour(1), 1..=3, 10),
        Scale => row(appearance("scale shirt", '[', 0xc8b090, "One careful owner, briefly."), Armour(2), 3..=5, 10),
        Chain => row(appearance("chain hauberk", '[', 0xc8b090, "Mostly holes, well arranged."), Armour(3), 5..=8, 10),
        Plate => row(appearance("plate harness", '[', 0xc8b090, "A small room that you wear."), Armour(5), 8..=12, 10),
        Dragonhide => row(appearance("dragonhide coat", '[', 0x80ffff, "Nobody asked the dragon."), Armour(7), 10..=12, 6),
    }
}

impl ItemKind {
    /// Whether it is equipped rather than used up.
    #[must_use]
    pub fn is_gear(self) -> bool {
        matches!(self.row().effect, Weapon(_) | Armour(_))
    }
}

/// One item, or a stack of the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub kind: ItemKind,
    pub count: u16,
    /// Power added by enchanting.
    pub bonus: u16,
}

impl Item {
    #[must_use]
    pub const fn one(kind: ItemKind) -> Self {
        Self { kind, count: 1, bonus: 0 }
    }

    #[inline]
    #[must_use]
    pub fn effect(self) -> Effect {
        self.kind.row().effect
    }

    /// The power that a weapon adds, or the defence that armour does.
    #[must_use]
    pub fn rating(self) -> i32 {
        match self.effect() {
            Weapon(rating) | Armour(rating) => rating + i32::from(self.bonus),
            _ => 0,
        }
    }
}

/// `a sword +2`, `an arrow`, `3 potions of healing`.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let appearance = &self.kind.row().appearance;
        let mut name = match appearance.name.split_once(" of ") {
            _ if self.count == 1 => appearance.with_article(),
            Some((noun, contents)) => format!("{} {noun}s of {contents}", self.count),
            None => format!("{} {}s", self.count, appearance.name),
        };
        if self.bonus > 0 {
            name += &format!(" +{}", self.bonus);
        }
        f.pad(&name)
    }
}
