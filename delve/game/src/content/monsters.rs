//! Things that object to the player.

use std::ops::RangeInclusive;

use super::appearance::{Appearance, appearance};
use super::{Field, FieldKind};

/// How a breed behaves, besides hunting what it sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    Plain,
    /// Comes in groups of up to this many, and calls the others.
    Pack(i32),
    /// Shoots from a distance.
    Archer,
    /// Runs away when badly hurt.
    Coward,
    /// Waits in grass until the player is next to it.
    Ambusher,
    /// Starts asleep.
    Sleeper,
    /// Leaves this field behind, and is at home in it.
    Trails(Field),
    /// Leaves this field when it dies, and is at home in it.
    Bursts(Field),
    /// Throws webs, and walks through them.
    Spinner,
    /// Moves at random one turn in three.
    Erratic,
    /// Acts every other turn.
    Slow,
    /// Stays near the bottom of the dungeon.
    Guardian,
}

impl Habit {
    /// Whether a hunter with this habit does nothing on this turn.
    #[must_use]
    pub fn sits_out(self, turn: u32) -> bool {
        self == Self::Slow && turn.is_multiple_of(2)
    }
}

#[derive(Debug)]
pub struct BreedRow {
    pub appearance: Appearance,
    /// The floors on which it is found.
    pub floors: RangeInclusive<u32>,
    pub health: i32,
    pub power: i32,
    pub defence: i32,
    /// What killing it gives.
    pub experience: u32,
    pub habit: Habit,
}

/// The numbers are health, power, defence and experience.
const fn row(floors: RangeInclusive<u32>, numbers: [i32; 4], habit: Habit, appearance: Appearance) -> BreedRow {
    let [health, power, defence, experience] = numbers;
    BreedRow { appearance, floors, health, power, defence, experience: experience as u32, habit }
}

use Habit::*;

const SMOKE: Field = Field::new(FieldKind::Smoke, 5);
const FIRE: Field = Field::new(FieldKind::Fire, 4);
const GAS: Field = Field::new(FieldKind::Gas, 5);

table! {
    /// A kind of monster.
    Breed: BreedRow {
        Rat => row(1..=2, [6, 2, 0, 2], Plain, appearance("rat", 'r', 0xc0a080, "It was here first.")),
        Bat => row(1..=3, [5, 3, 0, 2], Erratic, appearance("bat", 'b', 0xb098d0, "It flutters, and only sometimes at you.")),
        Jackal => row(1..=3, [5, 2, 0, 2], Pack(3), appearance("jackal", 'j', 0xe0c070, "It hunts in a pack. Fight it in a corridor.")),
        Kobold => row(1..=4, [10, 4, 0, 4], Coward, appearance("kobold", 'k', 0xf09060, "It runs when it is losing.")),
        Adder => row(2..=5, [10, 7, 0, 5], Ambusher, appearance("adder", 'a', 0x90e060, "It waits in tall grass.")),
        Slinger => row(2..=5, [10, 5, 0, 6], Archer, appearance("goblin slinger", 'y', 0x70d0d0, "It shoots when you can see it.")),
        Bear => row(2..=5, [30, 11, 1, 16], Sleeper, appearance("cave bear", 'B', 0xd09858, "It sleeps. Keep three steps away and it will go on.")),
        Puffball => row(3..=7, [6, 5, 0, 4], Bursts(GAS), appearance("puffball", 'p', 0xb0e020, "It bursts into poison gas. Kill it from afar.")),
        Goblin => row(3..=6, [16, 7, 1, 7], Pack(3), appearance("goblin", 'g', 0x70d060, "It brings friends, or at least colleagues.")),
        Spider => row(4..=7, [22, 11, 1, 11], Spinner, appearance("spider", 's', 0xe0e0e0, "It throws webs, and walks through them.")),
        Zombie => row(4..=7, [40, 18, 0, 14], Slow, appearance("zombie", 'Z', 0xa0b890, "It acts every other turn. You could just leave.")),
        SootImp => row(5..=8, [26, 13, 1, 14], Trails(SMOKE), appearance("soot imp", 'i', 0xb8b8c8, "It trails smoke, and hides in it.")),
        Orc => row(6..=9, [28, 11, 2, 15], Pack(3), appearance("orc", 'o', 0xf07058, "It hunts in a pack, and has read the manual.")),
        OrcArcher => row(6..=9, [24, 11, 1, 18], Archer, appearance("orc archer", 'A', 0x70d0d0, "It shoots when you can see it.")),
        Panther => row(6..=10, [32, 17, 1, 22], Ambusher, appearance("panther", 'f', 0xc090f0, "It waits in tall grass.")),
        Ogre => row(6..=9, [70, 23, 2, 45], Sleeper, appearance("ogre", 'O', 0xf0b070, "It sleeps. Keep three steps away and it will go on.")),
        Cutthroat => row(8..=11, [44, 20, 2, 24], Coward, appearance("cutthroat", 'c', 0xf090c0, "It runs when it is losing.")),
        Salamander => row(8..=12, [46, 18, 3, 30], Trails(FIRE), appearance("salamander", 'l', 0xff7830, "It trails fire. Mind the grass.")),
        Widow => row(9..=12, [50, 21, 3, 34], Spinner, appearance("cave widow", 'S', 0xff6080, "It throws webs, and walks through them.")),
        Wraith => row(9..=12, [50, 25, 2, 34], Erratic, appearance("wraith", 'W', 0xb0d0ff, "It drifts, and only mostly at you.")),
        Golem => row(11..=12, [84, 32, 6, 50], Slow, appearance("golem", 'G', 0xd0c8b0, "It acts every other turn. Once is plenty.")),
        Ghoul => row(10..=12, [42, 17, 2, 28], Pack(3), appearance("ghoul", 'z', 0xc0e0a0, "It dines in company.")),
        BoneArcher => row(10..=12, [36, 17, 3, 35], Archer, appearance("bone archer", 'K', 0x70d0d0, "It shoots when you can see it.")),
        Dragon => row(10..=12, [120, 28, 5, 120], Sleeper, appearance("dragon", 'D', 0xff5050, "It sleeps. Keep three steps away and it will go on.")),
        Warden => row(12..=12, [150, 25, 5, 200], Guardian, appearance("Warden", 'X', 0xffe040, "It guards the bottom, and never strays far. It need not die.")),
    }
}

impl Breed {
    /// Whether this field does nothing to it.
    #[must_use]
    pub fn ignores(self, kind: FieldKind) -> bool {
        match self.row().habit {
            Trails(own) | Bursts(own) => own.kind == kind,
            Spinner => kind == FieldKind::Web,
            _ => false,
        }
    }
}
