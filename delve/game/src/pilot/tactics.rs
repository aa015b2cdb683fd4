//! What the careful bot does that the reckless one does not.

use delve_framework::world::Stairs;

use super::route::{is_hazard, is_safe, is_walkable, step_to};
use crate::content::{Effect, FLOORS, Habit, ItemKind};
use crate::rules::{Action, Knowledge, Mood, Sighting};

/// A better move than exploring and bumping, if there is one.
pub(super) fn choose(known: Knowledge) -> Option<Action> {
    let enemy = known.monsters().iter().find(|seen| seen.mood != Mood::Asleep);
    survive(known).or_else(|| leave_hazard(known)).or_else(|| match enemy {
        Some(enemy) => fight(known, enemy),
        None => improve(known),
    })
}

fn use_a(known: Knowledge, kind: ItemKind) -> Option<Action> {
    known.hero().pack.find(kind).map(Action::Use)
}

/// Acts when the next turn could be the last.
fn survive(known: Knowledge) -> Option<Action> {
    let hero = known.hero();
    let from_fields = if is_hazard(known, known.pos()) { hero.max_health / 8 } else { 0 };
    if known.worst_damage() + from_fields < hero.health {
        return None;
    }
    if hero.health < hero.max_health
        && let Some(heal) = use_a(known, ItemKind::Healing)
    {
        return Some(heal);
    }
    use_a(known, ItemKind::Teleport)
}

fn leave_hazard(known: Knowledge) -> Option<Action> {
    if !is_hazard(known, known.pos()) {
        return None;
    }
    let way_out = known.pos().neighbours().into_iter().find(|&pos| is_walkable(known, pos) && is_safe(known, pos))?;
    Some(step_to(known, way_out))
}

fn fight(known: Knowledge, enemy: &Sighting) -> Option<Action> {
    let hero = known.hero();
    let distance = enemy.pos.distance(known.pos());
    let price = hero.fighter().blows_to_kill(enemy.fighter) * enemy.fighter.usual_damage(hero.fighter());
    let is_grave = price * 3 > hero.health * 2;
    // Lightning takes the nearest, who may be a sleeper.
    if is_grave
        && known.monsters()[0].id == enemy.id
        && let Some(strike) = use_a(known, ItemKind::Lightning)
    {
        return Some(strike);
    }
    let has_clear_shot = distance > 1 && known.flight(enemy.pos).is_ok_and(|cells| cells.last() == Some(&enemy.pos));
    let flask = [ItemKind::FireFlask, ItemKind::GasFlask].into_iter().find_map(|kind| hero.pack.find(kind));
    let is_worth_a_flask = is_grave && has_clear_shot && distance > 3 && !is_hazard(known, enemy.pos);
    if is_worth_a_flask && let Some(flask) = flask {
        return Some(Action::Throw(flask, enemy.pos));
    }
    if has_clear_shot && known.arrows().is_ok() {
        return Some(Action::Shoot(enemy.pos));
    }
    // Letting it come wins the first blow; now and then stepping up breaks a stand-off.
    let is_coming = enemy.mood == Mood::Hunting && enemy.breed.row().habit != Habit::Archer;
    (is_coming && distance == 2 && !known.turn().is_multiple_of(4)).then_some(Action::Wait)
}

/// Uses whatever is better used than carried.
fn improve(known: Knowledge) -> Option<Action> {
    let pack = &known.hero().pack;
    let mut useful = pack.iter().filter(|&(_, item)| match item.effect() {
        Effect::Strengthen(_) | Effect::Toughen(_) => true,
        Effect::Weapon(_) | Effect::Armour(_) => pack.gain_from(item) > Some(0),
        // Enchantments stay with a weapon, so they wait for one worth keeping.
        Effect::Enchant(_) => pack.weapon().is_some_and(|weapon| weapon.rating() >= 6),
        Effect::Map => known.depth() == FLOORS && known.stairs(Stairs::Down).is_none(),
        _ => false,
    });
    useful.next().map(|(slot, _)| Action::Use(slot))
}
