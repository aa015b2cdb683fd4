//! What the player can be told of a cell, a monster or an item.

use delve_framework::grid::Pos;
use ratatui::text::Span;

use super::Theme;
use crate::content::{Effect, Habit, Item, Tile};
use crate::journal::{Ink, capitalised, counted};
use crate::pilot::hazard_at;
use crate::rules::{Fighter, Knowledge, Mood, Pack, Sighting};

/// Something on a cell.
struct Thing {
    name: String,
    about: String,
}

/// Everything known of a cell. The first thing on it is explained, and the rest are named.
pub fn cell(theme: Theme, known: Knowledge, pos: Pos) -> Vec<Span<'static>> {
    let things = things_on(known, pos);
    let Some((first, rest)) = things.split_first() else {
        return vec![theme.span(Ink::Faint, "You have not seen that place.")];
    };
    let mut spans = Vec::new();
    spans.push(theme.span(Ink::Accent, format!("{}. ", capitalised(&first.name))));
    spans.push(theme.span(Ink::Text, format!("{} ", first.about)));
    let mut names: Vec<_> = rest.iter().map(|thing| thing.name.as_str()).collect();
    names.retain(|&name| name != Tile::Floor.row().name);
    if !names.is_empty() {
        spans.push(theme.span(Ink::Faint, format!("Here: {}. ", names.join(", "))));
    }
    if !known.map().view.contains(pos) {
        spans.push(theme.span(Ink::Faint, "(Out of sight.)"));
    }
    spans
}

/// From the top down: a creature, items, fields and the ground.
fn things_on(known: Knowledge, pos: Pos) -> Vec<Thing> {
    let mut things = Vec::new();
    if pos == known.pos() {
        things.push(Thing { name: "you".into(), about: yourself(known) });
    }
    if let Some(seen) = known.monster_at(pos) {
        things.push(Thing { name: monster_name(known, seen), about: monster(known, seen) });
    }
    for found in known.items().filter(|found| found.pos == pos) {
        let (_, mut about) = item(&known.hero().pack, found.item);
        if found.item.kind.is_gear() {
            about = format!("{about} {}", found.item.kind.row().appearance.about);
        }
        things.push(Thing { name: found.item.to_string(), about });
    }
    if let Some(cell) = known.map().cell(pos) {
        let fields = cell.fields.iter().map(|field| field.kind.row());
        for appearance in fields.chain([cell.tile.row()]) {
            things.push(Thing { name: appearance.name.into(), about: appearance.about.into() });
        }
    }
    things
}

fn yourself(known: Knowledge) -> String {
    let state = if is_near_death(known) { "You are close to death." } else { "So far, so good." };
    standing_in(known).unwrap_or(state.into())
}

/// A warning, if the player is in fire or gas.
pub fn standing_in(known: Knowledge) -> Option<String> {
    hazard_at(known, known.pos()).map(|kind| format!("You are standing in {}!", kind.row().name))
}

/// Whether health is under a third, or the next turn could be the last.
pub fn is_near_death(known: Knowledge) -> bool {
    let hero = known.hero();
    hero.health * 3 < hero.max_health || hero.health <= known.worst_damage()
}

/// Its mood, or for a slow hunter what it does next turn. `None` if it simply hunts.
pub fn mood(known: Knowledge, seen: &Sighting) -> Option<&'static str> {
    let habit = seen.breed.row().habit;
    Some(match seen.mood {
        Mood::Asleep => "asleep",
        Mood::Unaware => "unaware",
        Mood::Fleeing => "fleeing",
        Mood::Hunting if habit.sits_out(known.turn().saturating_add(1)) => "will wait",
        Mood::Hunting if habit == Habit::Slow => "will act",
        Mood::Hunting => return None,
    })
}

fn monster_name(known: Knowledge, seen: &Sighting) -> String {
    let row = seen.breed.row();
    let mood = mood(known, seen).unwrap_or("hunting");
    format!("{}, {mood}, health {}/{}", row.appearance.name, seen.fighter.health, row.health)
}

fn monster(known: Knowledge, seen: &Sighting) -> String {
    let hero = known.hero().fighter();
    let it = seen.fighter;
    format!(
        "You hit for {}, and kill it in about {}. It hits for {}, and can kill you in {}. {}",
        damage(hero, it),
        counted(hero.blows_to_kill(it).into(), "blow"),
        damage(it, hero),
        it.fewest_blows_to_kill(hero),
        seen.breed.row().appearance.about
    )
}

fn damage(attacker: Fighter, victim: Fighter) -> String {
    let least = attacker.least_damage(victim);
    let worst = attacker.worst_damage(victim);
    if least == worst { least.to_string() } else { format!("{least}-{worst}") }
}

/// How a straight fight with it and the rest of its pack would go: won easily, won at a cost, or lost.
pub fn threat(known: Knowledge, seen: &Sighting) -> Ink {
    let hero = known.hero().fighter();
    let is_awake = |seen: &Sighting| seen.mood != Mood::Asleep;
    let joins_in = |other: &&Sighting| other.id == seen.id || (other.breed == seen.breed && is_awake(other));
    // The player kills them one by one, and each goes on hitting until it dies.
    let mut turns = 0;
    let mut price = 0_i32;
    for foe in known.monsters().iter().filter(joins_in) {
        turns += hero.blows_to_kill(foe.fighter);
        price = price.saturating_add(turns * foe.fighter.usual_damage(hero));
    }
    if is_awake(seen) {
        price = price.max(known.worst_damage());
    }
    match price {
        price if price >= hero.health => Ink::Danger,
        price if price >= hero.health - price => Ink::Warning,
        _ => Ink::Text,
    }
}

/// What an item does; for gear, what equipping it would change.
pub fn item(pack: &Pack, item: Item) -> (Ink, String) {
    let Some(gain) = pack.gain_from(item) else { return (Ink::Faint, item.kind.row().appearance.about.into()) };
    let ink = if gain > 0 { Ink::Good } else { Ink::Faint };
    match gain {
        0 => (ink, format!("Equip for the same {}.", rated_in(item))),
        _ => (ink, format!("Equip for {gain:+} {}.", rated_in(item))),
    }
}

/// What a piece of gear adds to.
pub fn rated_in(gear: Item) -> &'static str {
    if matches!(gear.effect(), Effect::Weapon(_)) { "power" } else { "defence" }
}

/// Where a monster is, in words: `a rat, 3 east and 1 north`.
pub fn bearing(known: Knowledge, seen: &Sighting) -> String {
    let Pos { x, y } = seen.pos - known.pos();
    let mut legs = Vec::new();
    for (steps, way) in [(x, "east"), (-x, "west"), (y, "south"), (-y, "north")] {
        if steps > 0 {
            legs.push(format!("{steps} {way}"));
        }
    }
    format!("{}, {}", seen.breed.row().appearance.with_article(), legs.join(" and "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Breed, FieldKind};
    use crate::rules::Game;

    fn look(game: &Game, x: i32) -> String {
        ratatui::text::Line::from(cell(Theme::Default, game.knowledge(), Pos::new(x, 1))).to_string()
    }

    #[test]
    fn a_monster_shows_its_range_of_damage_and_the_worst_case() {
        // Three usual blows of 11 would be needed for 23 health, and two of the worst.
        let mut game = Game::staged("#### #@1# ####", &[Breed::Orc]);
        game.wound(7);
        assert!(look(&game, 2).contains("It hits for 10-12, and can kill you in 2."), "{}", look(&game, 2));
    }

    #[test]
    fn a_pack_is_a_greater_threat_than_one_of_it() {
        let rated = |picture| {
            let game = Game::staged(picture, &[Breed::Kobold]);
            threat(game.knowledge(), &game.knowledge().monsters()[0])
        };
        assert_eq!(["###### #@..1# ######", "###### #@.11# ######"].map(rated), [Ink::Text, Ink::Danger]);
    }

    #[test]
    fn a_slow_monster_shows_whether_it_acts_next() {
        let mut game = Game::staged("#### #@1# ####", &[Breed::Zombie]).hardy();
        game.keys(".");
        for (expected, hits) in [("will wait", false), ("will act", true), ("will wait", false)] {
            assert!(look(&game, 2).contains(expected));
            assert_eq!(!game.keys(".").is_empty(), hits);
        }
    }

    #[test]
    fn standing_in_gas_is_not_so_good() {
        let mut game = Game::staged("#### #@># ####", &[]);
        game.lay(Pos::new(1, 1), FieldKind::Gas, 2);
        assert!(look(&game, 1).starts_with("You. You are standing in poison gas!"));
    }
}
