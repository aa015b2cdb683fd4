//! Smoke and gas that spread and thin, and fire that runs through grass.

use delve_framework::grid::Pos;

use super::floor::Dungeon;
use super::{Actor, Cause, Event, Game};
use crate::content::{Field, FieldKind, Tile};

/// A cloud is this much thinner in the next cell.
const THINNING_PER_CELL: u8 = 2;
/// The chances each turn, in percent.
const CLOUD_THINS: i32 = 45;
const FIRE_SPREADS: i32 = 60;
const GRASS_FIRE: Field = Field::new(FieldKind::Fire, 4);

pub(super) fn has_field(dungeon: &Dungeon, pos: Pos, kind: FieldKind) -> bool {
    dungeon.fields(pos).iter().any(|field| field.kind == kind)
}

impl Game {
    /// Lays a field on a cell that can hold it. Of two of one kind, the stronger stays.
    pub(super) fn add_field(&mut self, pos: Pos, field: Field) {
        match (self.dungeon().tile(pos), field.kind) {
            (None | Some(Tile::Wall | Tile::Door), _) => return,
            (Some(Tile::Water), FieldKind::Fire | FieldKind::Blood) => return,
            (Some(tile), FieldKind::Fire) => {
                self.remove_field(pos, FieldKind::Web);
                if tile == Tile::Grass {
                    self.dungeon_mut().set_tile(pos, Tile::Floor);
                    self.add_field(pos, Field::new(FieldKind::Ash, 1));
                }
            }
            _ => {}
        }
        self.dungeon_mut().edit_fields(pos, |fields| match fields.binary_search_by_key(&field.kind, |old| old.kind) {
            Ok(place) => fields[place].strength = fields[place].strength.max(field.strength),
            Err(place) => fields.insert(place, field),
        });
    }

    pub(super) fn remove_field(&mut self, pos: Pos, kind: FieldKind) {
        if has_field(self.dungeon(), pos, kind) {
            self.dungeon_mut().edit_fields(pos, |fields| fields.retain(|field| field.kind != kind));
        }
    }

    pub(super) fn fields_act(&mut self) {
        let is_active = |(_, field): &(Pos, Field)| field.kind.is_harmful() || field.kind == FieldKind::Smoke;
        let active: Vec<_> = self.dungeon().all_fields().filter(is_active).collect();
        for &(pos, field) in &active {
            if field.kind.is_harmful() && !self.is_over() {
                self.harm(pos, field.kind);
            }
            if field.kind == FieldKind::Fire || self.story.rng.percent(CLOUD_THINS) {
                self.weaken(pos, field);
            }
        }
        for (pos, field) in active {
            match field.kind {
                FieldKind::Fire => self.spread_fire(pos, field),
                _ => self.spread_cloud(pos, field),
            }
        }
    }

    fn weaken(&mut self, pos: Pos, weakened: Field) {
        self.dungeon_mut().edit_fields(pos, |fields| {
            fields.retain_mut(|field| {
                if field.kind == weakened.kind {
                    field.strength -= 1;
                }
                field.strength > 0
            });
        });
    }

    fn spread_cloud(&mut self, from: Pos, cloud: Field) {
        if cloud.strength > THINNING_PER_CELL {
            let thinner = Field { strength: cloud.strength - THINNING_PER_CELL, ..cloud };
            for pos in from.orthogonal_neighbours() {
                self.add_field(pos, thinner);
            }
        }
    }

    fn spread_fire(&mut self, from: Pos, fire: Field) {
        for pos in from.neighbours() {
            let burns = self.dungeon().tile(pos) == Some(Tile::Grass) || has_field(self.dungeon(), pos, FieldKind::Web);
            if burns && self.story.rng.percent(FIRE_SPREADS) {
                self.add_field(pos, GRASS_FIRE);
            }
        }
        if fire.strength == 1 {
            self.add_field(from, Field::new(FieldKind::Smoke, 2));
        }
    }

    /// Armour does not help.
    fn harm(&mut self, at: Pos, by: FieldKind) {
        let damage = self.depth() as i32 / 2 + if by == FieldKind::Fire { 4 } else { 1 };
        if at == self.hero_pos() {
            self.events.push(Event::Harmed { victim: Actor::Hero, at, damage, by });
            self.hurt_hero(damage, Cause::Field(by));
        } else if let Some(monster) = self.contents().monsters.get(&at)
            && !monster.breed.ignores(by)
        {
            let report = Event::Harmed { victim: Actor::Monster(monster.breed), at, damage, by };
            self.hurt_monster(at, damage, report, None);
        }
    }
}
