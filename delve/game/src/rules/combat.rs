//! Damage, death and experience.

use delve_framework::Rng;
use delve_framework::grid::Pos;

use super::monster::Mind;
use super::{Actor, AttackKind, Cause, Event, Game, Outcome};
use crate::content::{Breed, Field, FieldKind, Habit};

/// The numbers that decide a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fighter {
    pub health: i32,
    pub power: i32,
    pub defence: i32,
}

impl Fighter {
    fn variance(self) -> i32 {
        (self.power / 6).max(1)
    }

    /// A hit always does something, so that no fight lasts for ever.
    fn damage(self, victim: Self, luck: i32) -> i32 {
        (self.power + luck - victim.defence).max(1)
    }

    fn roll(self, victim: Self, rng: &mut Rng) -> i32 {
        self.damage(victim, rng.range(-self.variance()..=self.variance()))
    }

    #[must_use]
    pub fn usual_damage(self, victim: Self) -> i32 {
        self.damage(victim, 0)
    }

    #[must_use]
    pub fn least_damage(self, victim: Self) -> i32 {
        self.damage(victim, -self.variance())
    }

    #[must_use]
    pub fn worst_damage(self, victim: Self) -> i32 {
        self.damage(victim, self.variance())
    }

    /// How many blows of the usual damage kill the victim.
    #[must_use]
    pub fn blows_to_kill(self, victim: Self) -> i32 {
        victim.blows_to_die(self.usual_damage(victim))
    }

    /// How many blows of the worst damage kill the victim.
    #[must_use]
    pub fn fewest_blows_to_kill(self, victim: Self) -> i32 {
        victim.blows_to_die(self.worst_damage(victim))
    }

    fn blows_to_die(self, damage: i32) -> i32 {
        (self.health + damage - 1) / damage
    }

    /// The same fighter, with the power that this kind of attack has.
    #[must_use]
    pub fn by(self, kind: AttackKind) -> Self {
        let power = match kind {
            AttackKind::Blow => self.power,
            AttackKind::SneakAttack => self.power * 2,
            AttackKind::Shot => self.power * 3 / 4,
            AttackKind::Lightning => self.power * 2 + 8,
        };
        Self { power, ..self }
    }
}

impl Game {
    /// The player's blow on the monster next to them.
    pub(super) fn strike(&mut self, at: Pos) {
        let asleep = self.contents().monsters[&at].mind == Mind::Asleep;
        self.hero_hits(at, if asleep { AttackKind::SneakAttack } else { AttackKind::Blow });
    }

    pub(super) fn hero_hits(&mut self, at: Pos, kind: AttackKind) {
        let monster = self.contents().monsters[&at];
        let damage = self.story.hero.fighter().by(kind).roll(monster.fighter(), &mut self.story.rng);
        let victim = Actor::Monster(monster.breed);
        let hit = Event::Hit { attacker: Actor::Hero, victim, at, damage, kind };
        self.hurt_monster(at, damage, hit, Some(self.hero_pos()));
    }

    /// A monster's shot is as strong as its blow.
    pub(super) fn monster_hits(&mut self, from: Pos, kind: AttackKind) {
        let monster = self.contents().monsters[&from];
        let damage = monster.fighter().roll(self.story.hero.fighter(), &mut self.story.rng);
        let attacker = Actor::Monster(monster.breed);
        self.events.push(Event::Hit { attacker, victim: Actor::Hero, at: self.hero_pos(), damage, kind });
        self.hurt_hero(damage, Cause::Monster(monster.breed));
    }

    pub(super) fn hurt_hero(&mut self, damage: i32, cause: Cause) {
        let hero = &mut self.story.hero;
        hero.health = (hero.health - damage).max(0);
        if hero.health == 0 {
            self.story.outcome.get_or_insert(Outcome::Died(cause));
        }
    }

    /// `report` is told only if the player sees the monster. Pain wakes it, and sends it to `source` if there is one.
    pub(super) fn hurt_monster(&mut self, at: Pos, damage: i32, report: Event, source: Option<Pos>) {
        let seen = self.notices(self.hero_pos(), at);
        let Some(monster) = self.contents_mut().monsters.get_mut(&at) else { return };
        let was_scared = monster.is_scared();
        monster.health -= damage;
        monster.mind = match (source, monster.mind) {
            (Some(source), _) => Mind::Hunting(source),
            (None, Mind::Asleep) => Mind::Idle,
            (None, mind) => mind,
        };
        let monster = *monster;
        if seen {
            self.events.push(report);
        }
        if monster.health <= 0 {
            self.kill(at, monster.breed, seen);
        } else if seen && monster.is_scared() && !was_scared {
            self.events.push(Event::Fled(monster.breed));
        }
    }

    /// An unseen death gives no experience, since the count would give it away.
    fn kill(&mut self, at: Pos, breed: Breed, seen: bool) {
        self.contents_mut().monsters.remove(&at);
        match breed.row().habit {
            Habit::Bursts(field) => self.add_field(at, field),
            _ => self.add_field(at, Field::new(FieldKind::Blood, 1)),
        }
        if seen {
            self.events.push(Event::Killed { breed, at });
            self.story.hero.credit_kill(breed.row().experience);
            while self.story.hero.advance() {
                self.events.push(Event::Advanced(self.story.hero.level));
            }
        }
    }
}
