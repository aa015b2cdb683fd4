//! From events to sentences. They are short, so that a turn fits in two rows.

use super::Ink;
use super::words::capitalised;
use crate::content::{Breed, Effect, FLOORS, FieldKind, Habit, Item, ItemKind, floor_row};
use crate::rules::{Actor, AttackKind, Dread, Event, Hero, Knowledge, Outcome};

fn name(breed: Breed) -> &'static str {
    breed.row().appearance.name
}

/// What there is to say of the event at `place` among those of its turn.
pub fn sentence(known: Knowledge, events: &[Event], place: usize) -> Option<(Ink, String)> {
    // The blow that kills, and the death, are told as one.
    let kills = |at| matches!(events.get(place + 1), Some(&Event::Killed { at: there, .. }) if there == at);
    Some(match events[place] {
        Event::Hit { victim: Actor::Monster(breed), at, damage, kind, .. } => {
            let ink = if kills(at) { Ink::Good } else { Ink::Text };
            (ink, hero_hits(name(breed), damage, kind, kills(at)))
        }
        Event::Hit { attacker: Actor::Monster(breed), kind, .. } => {
            (Ink::Danger, monsters_hit(breed, kind, events, place)?)
        }
        Event::Harmed { victim: Actor::Hero, damage, by, .. } => {
            (Ink::Danger, format!("You {} for {damage}.", suffering(by)))
        }
        Event::Harmed { victim: Actor::Monster(breed), at, by, .. } if kills(at) => {
            (Ink::Good, format!("The {} {}s to death.", name(breed), suffering(by)))
        }
        Event::Harmed { victim: Actor::Monster(breed), by, .. } => {
            (Ink::Text, format!("The {} {}s.", name(breed), suffering(by)))
        }
        Event::Killed { breed, .. } => {
            let Habit::Bursts(field) = breed.row().habit else { return None };
            (Ink::Warning, format!("The {} bursts into {}!", name(breed), field.kind.row().name))
        }
        Event::Hit { .. } | Event::Flew { .. } => return None,
        Event::Advanced(level) => (Ink::Accent, format!("You reach level {level}!")),
        Event::Woke(breed) => (Ink::Warning, format!("The {} wakes!", name(breed))),
        Event::Fled(breed) => (Ink::Text, format!("The {} flees.", name(breed))),
        Event::Webbed(breed) => (Ink::Warning, format!("The {} throws a web over you.", name(breed))),
        Event::Struggled => (Ink::Warning, "You tear free of the web.".into()),
        Event::ClosedDoor => (Ink::Text, "You close the door.".into()),
        Event::PickedUp(slot, item) => (Ink::Text, format!("You pick up {item} ({}).", slot.0)),
        Event::Dropped(item) => (Ink::Text, format!("You drop {item}.")),
        Event::Equipped(item) => {
            let fighter = known.hero().fighter();
            (Ink::Good, format!("You equip {item}: power {}, defence {}.", fighter.power, fighter.defence))
        }
        Event::Used(kind) => (Ink::Text, used(kind)),
        Event::Arrived { depth, .. } => (Ink::Accent, arrival(depth)),
        Event::Outfitted => (Ink::Good, outfit(known.hero())),
        Event::Dread(Dread::Calm) => return None,
        Event::Dread(Dread::Stirring) => (Ink::Warning, "The dungeon is losing patience. Go deeper soon.".into()),
        Event::Dread(Dread::Closing) => (Ink::Danger, "The dark closes in! Only a new floor will stop it.".into()),
        Event::Drained => (Ink::Danger, "The dark drains you.".into()),
        Event::Ended(Outcome::Won) => (Ink::Good, "You reach the bottom of the dungeon. You win!".into()),
        Event::Ended(Outcome::Abandoned) => (Ink::Text, "You abandon the run.".into()),
        Event::Ended(death) => (Ink::Danger, format!("You die, {death}.")),
    })
}

pub fn arrival(depth: u32) -> String {
    let goal = if depth == FLOORS { " Step on the * to win." } else { "" };
    format!("Floor {depth}: {}.{goal}", floor_row(depth).name)
}

fn outfit(hero: &Hero) -> String {
    let gear: Vec<_> = hero.pack.weapon().into_iter().chain(hero.pack.armour()).map(|item| item.to_string()).collect();
    format!("Practice brings you up to this floor: level {}, with {}.", hero.level, gear.join(" and "))
}

fn hero_hits(name: &str, damage: i32, kind: AttackKind, kills: bool) -> String {
    match (kind, kills) {
        (AttackKind::Blow, false) => format!("You hit the {name} for {damage}."),
        (AttackKind::Blow, true) => format!("You kill the {name}."),
        (AttackKind::SneakAttack, false) => format!("You catch the {name} asleep, for {damage}."),
        (AttackKind::SneakAttack, true) => format!("You kill the {name} in its sleep."),
        (AttackKind::Shot, false) => format!("You shoot the {name} for {damage}."),
        (AttackKind::Shot, true) => format!("Your arrow kills the {name}."),
        (AttackKind::Lightning, false) => format!("Lightning strikes the {name} for {damage}."),
        (AttackKind::Lightning, true) => format!("Lightning kills the {name}."),
    }
}

/// The hits of several of one breed are added up, and told with the first.
fn monsters_hit(breed: Breed, how: AttackKind, events: &[Event], place: usize) -> Option<String> {
    let damage_if_alike = |event: &Event| match *event {
        Event::Hit { attacker, damage, kind, .. } if attacker == Actor::Monster(breed) && kind == how => Some(damage),
        _ => None,
    };
    let is_told = events[..place].iter().any(|event| damage_if_alike(event).is_some());
    if is_told {
        return None;
    }
    let hits: Vec<_> = events.iter().filter_map(damage_if_alike).collect();
    let damage: i32 = hits.iter().sum();
    let verb = if how == AttackKind::Shot { "shoot" } else { "hit" };
    Some(match hits.len() {
        1 => format!("The {} {verb}s you for {damage}.", name(breed)),
        count => format!("{count} {}s {verb} you for {damage}.", name(breed)),
    })
}

fn suffering(by: FieldKind) -> &'static str {
    if by == FieldKind::Fire { "burn" } else { "choke" }
}

fn used(kind: ItemKind) -> String {
    let item = Item::one(kind);
    match item.effect() {
        Effect::Heal => "You drink, and your wounds close.".into(),
        Effect::Strengthen(amount) => format!("You drink, and gain {amount} power for good."),
        Effect::Toughen(amount) => format!("You drink, and gain {amount} health for good."),
        Effect::Teleport => "You read the scroll, and are elsewhere.".into(),
        Effect::Map => "You read the scroll, and know this floor.".into(),
        Effect::Enchant(amount) => format!("Your weapon glows, and gains {amount} power."),
        Effect::Burst(_) => capitalised(&format!("{item} shatters.")),
        Effect::Arrow => "Your arrow hits nothing.".into(),
        _ => format!("You use {item}."),
    }
}
