//! Exploring, resting, running, travelling and fighting, one action at a time.

use std::mem;

use delve_framework::grid::{Direction, Pos};
use delve_framework::world::Stairs;

use super::route::{Route, is_hazard, is_safe, is_walkable, step_to};
use super::{Activity, Stop};
use crate::content::{Item, ItemKind, Tile};
use crate::rules::{Action, Dread, Knowledge, KnownItem, Mood};

/// Turns activities into actions. It stops at danger, keeps out of known hazards, and knows only what the player does.
#[derive(Debug, Default)]
pub struct Pilot {
    pub(super) route: Route,
    ongoing: Option<Ongoing>,
}

/// An activity under way, and how things stood before its last action.
#[derive(Clone, Copy, Debug)]
struct Ongoing {
    activity: Activity,
    health: i32,
    dread: Dread,
    started_at: Pos,
    upgrade: Option<Item>,
}

impl Pilot {
    /// Begins an activity, in place of any other.
    pub fn start(&mut self, known: Knowledge, activity: Activity) {
        self.route.note_sleepers(known);
        self.route.forget();
        self.ongoing = Some(Ongoing {
            activity,
            health: known.hero().health,
            dread: known.dread(),
            started_at: known.pos(),
            upgrade: None,
        });
    }

    /// The activity's next action, to be played before asking again, or why it is over.
    pub fn next(&mut self, known: Knowledge) -> Result<Action, Stop> {
        let mut ongoing = self.ongoing.take().ok_or(Stop::Arrived)?;
        if known.outcome().is_some() {
            return Err(Stop::Arrived);
        }
        if ongoing.activity == Activity::Explore && is_hazard(known, known.pos()) {
            ongoing.activity = Activity::Escape;
            self.route.forget();
        }
        self.stop_for_news(known, ongoing)?;
        let action = match ongoing.activity {
            Activity::Explore => {
                let gear_here = wanted(known).find(|found| found.pos == known.pos() && found.item.kind.is_gear());
                ongoing.upgrade = gear_here.map(|found| found.item);
                match self.fetch(known) {
                    Err(Stop::Arrived | Stop::NoWay) => self.explore(known),
                    step => step,
                }
            }
            Activity::Escape => self.escape(known),
            Activity::Rest => rest(known),
            Activity::Run(direction) => run(known, direction, &mut ongoing),
            Activity::Travel(goal) => self.travel(known, goal),
            Activity::ToStairs(stairs) => self.travel_to_stairs(known, stairs),
        }?;
        ongoing.health = known.hero().health;
        self.ongoing = Some(ongoing);
        Ok(action)
    }

    /// One blow on the adjacent enemy that dies soonest, or one step toward the nearest. Sleepers come last.
    pub fn fight(&mut self, known: Knowledge) -> Result<Action, Stop> {
        let hero = known.hero().fighter();
        let enemy = known.monsters().iter().min_by_key(|seen| {
            let is_adjacent = seen.pos.distance(known.pos()) == 1;
            let toughness = is_adjacent.then(|| (hero.blows_to_kill(seen.fighter), seen.fighter.health));
            (seen.mood == Mood::Asleep, !is_adjacent, toughness)
        });
        let enemy = enemy.ok_or(Stop::NoEnemy)?;
        self.attack(known, enemy.pos)
    }

    /// One step toward a cell, or a blow on it from next to it.
    pub fn attack(&mut self, known: Knowledge, enemy: Pos) -> Result<Action, Stop> {
        if enemy.distance(known.pos()) == 1 {
            return Ok(step_to(known, enemy));
        }
        // An enemy can be seen over cells that are not, so the known way may lead only toward it.
        let nearer = |&pos: &Pos| is_walkable(known, pos) && pos.distance(enemy) < known.pos().distance(enemy);
        let step = self.route.toward(known, enemy).or_else(|| known.pos().neighbours().into_iter().find(nearer));
        safely(known, step.ok_or(Stop::NoWay)?)
    }

    /// Fails with whatever the player would want to hear of before going on.
    fn stop_for_news(&mut self, known: Knowledge, ongoing: Ongoing) -> Result<(), Stop> {
        if let Some(awake) = known.monsters().iter().find(|seen| seen.mood != Mood::Asleep) {
            return Err(Stop::Monster(awake.breed));
        }
        if let Some(sleeper) = self.route.note_sleepers(known).and_then(|pos| known.monster_at(pos)) {
            return Err(Stop::Sleeper(sleeper.breed));
        }
        if known.dread() > ongoing.dread {
            return Err(Stop::Dread);
        }
        // The dark drains all the way to the stairs, and gas all the way out, so only grave harm from them is news.
        let hero = known.hero();
        let is_drained = known.dread() == Dread::Closing && !is_hazard(known, known.pos());
        let is_expected = ongoing.activity == Activity::Escape || is_drained;
        let is_news = !is_expected || hero.health * 4 < hero.max_health;
        if hero.health < ongoing.health && is_news {
            return Err(Stop::Hurt);
        }
        match ongoing.upgrade {
            Some(item) => Err(Stop::Upgrade(item)),
            None => Ok(()),
        }
    }

    /// It goes one step past the edge if it can, since a cloud spreads.
    fn escape(&mut self, known: Knowledge) -> Result<Action, Stop> {
        let is_safe = |pos| is_safe(known, pos);
        if !is_safe(known.pos()) {
            let to = self.route.toward_nearest(known, is_safe).ok_or(Stop::Hazard)?;
            return walk(known, to);
        }
        let is_clear = |pos: Pos| is_safe(pos) && !pos.neighbours().into_iter().any(|next| is_hazard(known, next));
        if is_clear(known.pos()) {
            return Err(Stop::Escaped);
        }
        let farther = known.pos().neighbours().into_iter().find(|&pos| is_walkable(known, pos) && is_clear(pos));
        farther.map(|to| step_to(known, to)).ok_or(Stop::Escaped)
    }

    /// What is worth having comes before what is unknown, or the player would watch it being left behind.
    fn fetch(&mut self, known: Knowledge) -> Result<Action, Stop> {
        let wanted: Vec<_> = wanted(known).map(|found| found.pos).collect();
        if wanted.is_empty() || wanted.contains(&known.pos()) {
            return Err(Stop::Arrived);
        }
        let to = self.route.toward_nearest(known, |pos| wanted.contains(&pos)).ok_or(Stop::NoWay)?;
        walk(known, to)
    }

    pub(super) fn explore(&mut self, known: Knowledge) -> Result<Action, Stop> {
        let wanted: Vec<_> = wanted(known).map(|found| found.pos).collect();
        if wanted.contains(&known.pos()) {
            return Ok(Action::PickUp);
        }
        let map = known.map();
        let is_unknown = |pos| map.tile(pos).is_none() && map.size().contains(pos);
        let is_goal = |pos: Pos| {
            let borders_unknown = map.tile(pos) != Some(Tile::Bottom) && pos.neighbours().into_iter().any(is_unknown);
            borders_unknown || wanted.contains(&pos)
        };
        let to = self.route.toward_nearest(known, is_goal).ok_or(Stop::Explored)?;
        walk(known, to)
    }

    pub(super) fn travel(&mut self, known: Knowledge, goal: Pos) -> Result<Action, Stop> {
        if goal == known.pos() {
            return Err(Stop::Arrived);
        }
        let to = self.route.toward(known, goal).ok_or(Stop::NoWay)?;
        walk(known, to)
    }

    fn travel_to_stairs(&mut self, known: Knowledge, stairs: Stairs) -> Result<Action, Stop> {
        self.travel(known, known.stairs(stairs).ok_or(Stop::StairsUnknown)?)
    }
}

fn run(known: Knowledge, mut direction: Direction, ongoing: &mut Ongoing) -> Result<Action, Stop> {
    let here = known.pos();
    if here != ongoing.started_at {
        direction = way_on(known, direction).ok_or(Stop::Arrived)?;
    }
    let to = here + direction;
    let has_come_full_circle = to == ongoing.started_at;
    if !is_walkable(known, to) || has_come_full_circle {
        return Err(Stop::Arrived);
    }
    ongoing.activity = Activity::Run(direction);
    walk(known, to)
}

/// Where a runner who came in this direction goes next. `None` if there is something to look at or to decide.
fn way_on(known: Knowledge, direction: Direction) -> Option<Direction> {
    let here = known.pos();
    let is_plain = |pos| matches!(known.map().tile(pos), Some(Tile::Floor | Tile::Water | Tile::Grass | Tile::Wall));
    let has_item = known.items().any(|found| found.pos == here);
    if has_item || !is_plain(here) || !is_plain(here + direction) {
        return None;
    }
    let left = direction.turned(-2);
    let right = direction.turned(2);
    let is_open = |way: Direction| is_walkable(known, here + way);
    // A side passage is open here, and was wall one step back.
    let behind = here - direction.offset();
    let has_side_passage = [left, right].into_iter().any(|side| is_open(side) && !is_walkable(known, behind + side));
    if !has_side_passage {
        return Some(direction);
    }
    let open_ways: Vec<_> = [direction, left, right].into_iter().filter(|&way| is_open(way)).collect();
    match open_ways[..] {
        [bend] => Some(bend),
        _ => None,
    }
}

/// An activity never attacks, not even a sleeper that lies in the only way.
fn walk(known: Knowledge, to: Pos) -> Result<Action, Stop> {
    match known.monster_at(to) {
        Some(sleeper) => Err(Stop::Sleeper(sleeper.breed)),
        None => safely(known, to),
    }
}

fn rest(known: Knowledge) -> Result<Action, Stop> {
    if is_hazard(known, known.pos()) {
        Err(Stop::Hazard)
    } else if known.hero().health == known.hero().max_health {
        Err(Stop::Rested)
    } else if known.dread() == Dread::Closing {
        Err(Stop::Dread)
    } else {
        Ok(Action::Wait)
    }
}

fn safely(known: Knowledge, to: Pos) -> Result<Action, Stop> {
    if is_hazard(known, to) && !is_hazard(known, known.pos()) { Err(Stop::Hazard) } else { Ok(step_to(known, to)) }
}

fn wanted(known: Knowledge) -> impl Iterator<Item = KnownItem> {
    known.items().filter(move |found| !found.dropped && is_wanted(known, found.item))
}

/// Anything that fits in the pack, but for a second bow and gear no better than what is carried.
fn is_wanted(known: Knowledge, item: Item) -> bool {
    let pack = &known.hero().pack;
    let same_use = |other: Item| mem::discriminant(&other.effect()) == mem::discriminant(&item.effect());
    let one_is_enough = item.kind.is_gear() || item.kind == ItemKind::Bow;
    let has_as_good = one_is_enough && pack.iter().any(|(_, own)| same_use(own) && own.rating() >= item.rating());
    !has_as_good && pack.slot_for(item).is_some()
}
