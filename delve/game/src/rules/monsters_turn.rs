//! What monsters do. One that sees the player hunts them; one that has lost them goes to where it last saw them.

use delve_framework::grid::{Direction, Pos};
use delve_framework::path::Search;
use delve_framework::world::{Level, Stairs};

use super::fields::has_field;
use super::floor::{FloorContents, is_walkable};
use super::monster::{Mind, Monster};
use super::{AttackKind, Event, Game, MonsterId};
use crate::content::{Field, FieldKind, Habit};

/// A sleeper within this distance wakes one turn in three.
pub const HEARING: i32 = 2;
const SHOOTING_RANGE: i32 = 6;
/// A pack's call carries this far.
const CALL: i32 = 6;
/// The guardian hunts only this near the bottom.
const GUARDED: i32 = 6;
/// What a monster would walk to get round another, or round fire and gas.
const CROWD_COST: u32 = 5;
const HAZARD_COST: u32 = 8;
/// How much longer than the straight way a hunt may be.
const LONGEST_DETOUR: u32 = 60;

impl Game {
    /// Returns those who have taken aim, and will shoot if the player still sees them at the end of the turn.
    pub(super) fn monsters_act(&mut self) -> Vec<MonsterId> {
        let hero = self.hero_pos();
        let reach = self.story.settings.range().max_distance().max(HEARING);
        let mut order = Vec::new();
        for (&pos, monster) in &self.contents().monsters {
            // The others could neither see nor hear the player, so they would do nothing.
            if pos.distance(hero) <= reach || matches!(monster.mind, Mind::Hunting(_)) {
                order.push((pos, monster.id));
            }
        }
        // Nearest first, so that a queue moves up as one.
        order.sort_by_key(|(pos, _)| pos.distance_squared(hero));
        let mut shooters = Vec::new();
        for (pos, id) in order {
            // One that was pushed past has lost its turn.
            if !self.is_over() && self.contents().monsters.get(&pos).is_some_and(|monster| monster.id == id) {
                self.monster_acts(pos, &mut shooters);
            }
        }
        shooters
    }

    fn monster_acts(&mut self, pos: Pos, shooters: &mut Vec<MonsterId>) {
        let monster = self.contents().monsters[&pos];
        let habit = monster.habit();
        let hero = self.hero_pos();
        let distance = pos.distance(hero);
        if monster.mind == Mind::Asleep {
            return self.listen(pos, monster);
        }
        let sees = self.cares(pos, monster) && self.notices(pos, hero);
        if sees {
            self.set_mind(pos, Mind::Hunting(hero));
            if matches!(habit, Habit::Pack(_)) && monster.mind == Mind::Idle {
                self.call_pack(pos, monster);
            }
        }
        let Mind::Hunting(goal) = self.contents().monsters[&pos].mind else { return self.leave_hazard(pos, monster) };
        if habit.sits_out(self.story.turn) {
            return;
        }
        if monster.is_scared() && !sees {
            self.set_mind(pos, Mind::Idle);
        } else if let Some(away) = self.escape(pos, monster).or_else(|| self.flutter(pos, habit)) {
            self.move_monster(pos, away);
        } else if sees && distance == 1 {
            self.monster_hits(pos, AttackKind::Blow);
        } else if sees && self.wants_to_shoot(habit, distance) && self.notices(hero, pos) {
            shooters.push(monster.id);
        } else if habit == Habit::Guardian && !sees {
            self.approach(pos, self.dungeon().stairs(Stairs::Down).unwrap_or(pos));
        } else {
            self.approach(pos, goal);
        }
    }

    fn set_mind(&mut self, pos: Pos, mind: Mind) {
        if let Some(monster) = self.contents_mut().monsters.get_mut(&pos) {
            monster.mind = mind;
        }
    }

    /// A sleeper's turn.
    fn listen(&mut self, pos: Pos, sleeper: Monster) {
        let hero = self.hero_pos();
        if pos.distance(hero) <= HEARING && self.notices(pos, hero) && self.story.rng.one_in(3) {
            self.set_mind(pos, Mind::Hunting(hero));
            if self.notices(hero, pos) {
                self.events.push(Event::Woke(sleeper.breed));
            }
        }
    }

    /// Whether seeing the player would move it.
    fn cares(&self, pos: Pos, monster: Monster) -> bool {
        let hero = self.hero_pos();
        match monster.habit() {
            Habit::Ambusher if monster.mind == Mind::Idle && self.conceals(pos) => pos.distance(hero) == 1,
            Habit::Guardian => self.dungeon().stairs(Stairs::Down).is_some_and(|post| post.distance(hero) <= GUARDED),
            _ => true,
        }
    }

    fn call_pack(&mut self, from: Pos, caller: Monster) {
        let hero = self.hero_pos();
        for (pos, monster) in &mut self.contents_mut().monsters {
            if monster.breed == caller.breed && pos.distance(from) <= CALL {
                monster.mind = Mind::Hunting(hero);
            }
        }
    }

    fn wants_to_shoot(&mut self, habit: Habit, distance: i32) -> bool {
        if distance > SHOOTING_RANGE {
            return false;
        }
        match habit {
            Habit::Archer => !self.story.rng.one_in(3),
            Habit::Spinner if has_field(self.dungeon(), self.hero_pos(), FieldKind::Web) => false,
            Habit::Spinner => self.story.rng.one_in(3),
            _ => false,
        }
    }

    /// One that the player no longer sees holds its shot.
    pub(super) fn monster_shoots(&mut self, id: MonsterId) {
        if self.is_over() {
            return;
        }
        let Some(&shooter) = self.sightings.iter().find(|seen| seen.id == id) else { return };
        let hero = self.hero_pos();
        self.events.push(Event::Flew { from: shooter.pos, to: hero });
        if shooter.breed.row().habit == Habit::Spinner {
            self.add_field(hero, Field::new(FieldKind::Web, 1));
            self.events.push(Event::Webbed(shooter.breed));
        } else {
            self.monster_hits(shooter.pos, AttackKind::Shot);
        }
    }

    /// The free cells next to a monster that would not hurt it.
    fn safe_steps(&self, from: Pos, monster: Monster) -> impl Iterator<Item = Pos> {
        let is_safe = move |&to: &Pos| to != self.hero_pos() && cost(self.universe.level(), monster, to) == Some(1);
        from.neighbours().into_iter().filter(is_safe)
    }

    /// Where a scared monster runs. Cornered, or stumbling one turn in four, it stays and fights.
    fn escape(&mut self, pos: Pos, monster: Monster) -> Option<Pos> {
        if !monster.is_scared() || self.story.rng.one_in(4) {
            return None;
        }
        let hero = self.hero_pos();
        let farther = self.safe_steps(pos, monster).filter(|to| to.distance(hero) > pos.distance(hero));
        farther.max_by_key(|to| to.distance_squared(hero))
    }

    /// The random step that an erratic monster takes one turn in three.
    fn flutter(&mut self, pos: Pos, habit: Habit) -> Option<Pos> {
        if habit != Habit::Erratic || !self.story.rng.one_in(3) {
            return None;
        }
        let to = pos + *self.story.rng.pick(&Direction::ALL)?;
        self.safe_steps(pos, self.contents().monsters[&pos]).find(|&step| step == to)
    }

    fn leave_hazard(&mut self, pos: Pos, monster: Monster) {
        if !hurts(self.universe.level(), monster, pos) {
            return;
        }
        let way_out = self.safe_steps(pos, monster).next();
        if let Some(to) = way_out {
            self.move_monster(pos, to);
        }
    }

    fn approach(&mut self, from: Pos, goal: Pos) {
        let level = self.universe.level();
        let monster = level.contents.monsters[&from];
        let limit = from.distance(goal) as u32 + LONGEST_DETOUR;
        // Recordings depend on which of several equal paths a monster takes: the one that A* finds, as it finds it.
        let search =
            Search::from_fn(level.dungeon.size(), |pos| cost(level, monster, pos)).limit(limit).straighten(false);
        let Some(to) = self.pathfinder.find(&search, from, goal).and_then(|path| path.first_step()) else {
            return self.set_mind(from, Mind::Idle);
        };
        match self.contents().monsters.get(&to) {
            _ if to == self.hero_pos() => self.set_mind(from, Mind::Idle),
            // Another has got there first, and found nobody.
            Some(other) if to == goal && other.mind == Mind::Idle => self.set_mind(from, Mind::Idle),
            Some(other) if !gives_way(other, &monster, from) => {
                self.contents_mut().monsters.insert(from, Monster { blocked_at: Some(to), ..monster });
            }
            _ => self.move_monster(from, to),
        }
    }

    /// Changes places with any monster that is there.
    fn move_monster(&mut self, from: Pos, to: Pos) {
        let monster = Monster { blocked_at: None, ..self.contents().monsters[&from] };
        // Tearing a web takes the turn.
        if !monster.breed.ignores(FieldKind::Web) && has_field(self.dungeon(), from, FieldKind::Web) {
            self.remove_field(from, FieldKind::Web);
            return;
        }
        self.open_door(to);
        let monsters = &mut self.contents_mut().monsters;
        match monsters.insert(to, monster) {
            Some(other) => monsters.insert(from, Monster { blocked_at: None, ..other }),
            None => monsters.remove(&from),
        };
        if let Habit::Trails(field) = monster.habit() {
            self.add_field(from, field);
        }
    }
}

/// Whether `other` lets `mover`, who stands at `from`, push past. This is what keeps corridors from jamming.
fn gives_way(other: &Monster, mover: &Monster, from: Pos) -> bool {
    let hangs_back = |monster: &Monster| monster.habit() == Habit::Archer || monster.is_scared();
    let is_hunting = matches!(other.mind, Mind::Hunting(_));
    let meets_head_on = other.blocked_at == Some(from);
    !is_hunting || meets_head_on || (hangs_back(other) && !hangs_back(mover))
}

fn hurts(level: &Level<FloorContents>, monster: Monster, pos: Pos) -> bool {
    level.dungeon.fields(pos).iter().any(|field| field.kind.is_harmful() && !monster.breed.ignores(field.kind))
}

fn cost(level: &Level<FloorContents>, monster: Monster, pos: Pos) -> Option<u32> {
    if !is_walkable(&level.dungeon, pos) {
        return None;
    }
    let crowd = if level.contents.monsters.contains_key(&pos) { CROWD_COST } else { 0 };
    let hazard = if hurts(level, monster, pos) { HAZARD_COST } else { 0 };
    Some(1 + crowd + hazard)
}
