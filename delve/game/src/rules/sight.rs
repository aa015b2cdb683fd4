//! Who notices whom, and what the player sees at the end of a turn.

use std::mem;

use delve_framework::grid::Pos;
use delve_framework::light::{Light, LightMap};
use delve_framework::plugin::Fault;

use super::fields::has_field;
use super::{Game, Sighting};
use crate::content::{FieldKind, Tile};

const TORCHLIGHT: [u8; 3] = [255, 244, 224];
const FIRELIGHT: [u8; 3] = [150, 60, 10];

impl Game {
    /// Casts the light of the player's torch and of the fires that they see.
    pub fn shine(&mut self, onto: &mut LightMap) -> Result<(), Fault> {
        let known = self.universe.perception();
        let mut lights = Vec::new();
        for (pos, field) in known.all_fields() {
            if field.kind == FieldKind::Fire && known.view.contains(pos) {
                lights.push(Light { pos, color: FIRELIGHT, radius: 3 });
            }
        }
        lights.push(Light { pos: known.player, color: TORCHLIGHT, radius: self.story.settings.torch_radius() });
        self.universe.try_shine(onto, lights)
    }

    /// Whether a creature on this cell is noticed only from next to it.
    pub(super) fn conceals(&self, pos: Pos) -> bool {
        self.dungeon().tile(pos) == Some(Tile::Grass) || has_field(self.dungeon(), pos, FieldKind::Smoke)
    }

    /// Whether a creature at `from` notices one at `to`: the one rule for the player and monsters alike.
    pub(super) fn notices(&mut self, from: Pos, to: Pos) -> bool {
        if from.distance(to) <= 1 {
            return true;
        }
        if self.conceals(to) {
            return false;
        }
        // A plugin that has failed goes on failing, so `observe` reports it before the turn can count.
        self.universe.try_sees(from, to, self.story.settings.range()).unwrap_or(false)
    }

    /// Brings the player's knowledge up to date. Every action ends here.
    pub(super) fn observe(&mut self) -> Result<(), Fault> {
        self.universe.try_look(self.story.settings.range())?;
        // Touch finds the nearest walls even under an algorithm, or a radius, that misses them.
        self.universe.reveal(self.hero_pos().neighbours());
        self.spot_monsters();
        self.spot_items();
        Ok(())
    }

    fn spot_monsters(&mut self) {
        let hero = self.hero_pos();
        let mut sightings = mem::take(&mut self.sightings);
        sightings.clear();
        let view = self.universe.perception().view;
        for (&pos, monster) in &self.contents().monsters {
            if hero.distance(pos) <= 1 || (view.contains(pos) && !self.conceals(pos)) {
                sightings.push(Sighting {
                    id: monster.id,
                    pos,
                    breed: monster.breed,
                    fighter: monster.fighter(),
                    mood: monster.mood(),
                });
            }
        }
        sightings.sort_by_key(|seen| seen.pos.distance_squared(hero));
        self.sightings = sightings;
    }

    fn spot_items(&mut self) {
        // Taken out for a moment, since the view borrows the whole universe.
        let mut items = mem::take(&mut self.contents_mut().items);
        let view = self.universe.perception().view;
        for ground in &mut items {
            ground.seen |= view.contains(ground.pos);
        }
        self.contents_mut().items = items;
    }
}
