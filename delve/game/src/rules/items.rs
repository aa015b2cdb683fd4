//! Picking up, dropping, using, throwing and shooting.

use delve_framework::grid::{Pos, Rect};

use super::floor::{GroundItem, is_walkable};
use super::{AttackKind, Event, Game, Refusal, Slot};
use crate::content::{Effect, FieldKind, Item, ItemKind, Tile};

/// A teleport lands on the farthest of this many random cells.
const TELEPORT_TRIES: usize = 4;

impl Game {
    pub(super) fn pick_up(&mut self) -> Result<(), Refusal> {
        let here = self.hero_pos();
        let items = &mut self.universe.level_mut().contents.items;
        if !items.iter().any(|ground| ground.pos == here) {
            return Err(Refusal::NothingHere);
        }
        let count_before = items.len();
        items.retain(|ground| {
            if ground.pos != here {
                return true;
            }
            let Some(slot) = self.story.hero.pack.add(ground.item) else { return true };
            self.events.push(Event::PickedUp(slot, ground.item));
            false
        });
        if items.len() == count_before { Err(Refusal::PackFull) } else { Ok(()) }
    }

    pub(super) fn drop_item(&mut self, slot: Slot) -> Result<(), Refusal> {
        let item = self.story.hero.pack.remove(slot).ok_or(Refusal::NoSuchItem)?;
        let pos = self.hero_pos();
        self.contents_mut().items.push(GroundItem { pos, item, seen: true, dropped: true });
        self.events.push(Event::Dropped(item));
        Ok(())
    }

    fn carried(&self, slot: Slot) -> Result<Item, Refusal> {
        self.story.hero.pack.get(slot).ok_or(Refusal::NoSuchItem)
    }

    /// An item that would do nothing is refused rather than wasted.
    pub(super) fn use_item(&mut self, slot: Slot) -> Result<(), Refusal> {
        let item = self.carried(slot)?;
        let hero = &mut self.story.hero;
        match item.effect() {
            Effect::Weapon(_) | Effect::Armour(_) => return self.equip(slot, item),
            Effect::Burst(_) | Effect::Bow | Effect::Arrow => return Err(Refusal::NeedsTarget),
            Effect::Heal if hero.health == hero.max_health => return Err(Refusal::Unhurt),
            Effect::Heal => hero.heal((hero.max_health + 1) / 2),
            Effect::Strengthen(amount) => hero.strengthen(amount),
            Effect::Toughen(amount) => hero.toughen(amount),
            Effect::Enchant(amount) => {
                let weapon = hero.pack.weapon_mut().ok_or(Refusal::NoWeapon)?;
                weapon.bonus = weapon.bonus.saturating_add(amount as u16);
            }
            Effect::Teleport => self.teleport(),
            Effect::Map => self.map_floor(),
            Effect::Lightning => {
                let to = self.sightings.first().ok_or(Refusal::NoMonster)?.pos;
                self.events.push(Event::Flew { from: self.hero_pos(), to });
                self.hero_hits(to, AttackKind::Lightning);
            }
        }
        self.story.hero.pack.spend(slot);
        self.events.insert(0, Event::Used(item.kind));
        Ok(())
    }

    fn equip(&mut self, slot: Slot, item: Item) -> Result<(), Refusal> {
        if self.story.hero.pack.is_equipped(slot) {
            return Err(Refusal::AlreadyEquipped);
        }
        self.story.hero.pack.equip(slot);
        self.events.push(Event::Equipped(item));
        Ok(())
    }

    fn teleport(&mut self) {
        let from = self.hero_pos();
        let level = self.universe.level();
        let is_safe = |pos| {
            !level.contents.monsters.contains_key(&pos)
                && !level.dungeon.fields(pos).iter().any(|field| field.kind.is_harmful())
        };
        let floor = level.dungeon.tiles().iter().filter(|&(pos, &tile)| tile == Tile::Floor && is_safe(pos));
        let cells: Vec<_> = floor.map(|(pos, _)| pos).collect();
        let tries = (0..TELEPORT_TRIES).filter_map(|_| self.story.rng.pick(&cells).copied());
        let farthest = tries.max_by_key(|to| to.distance(from));
        self.universe.move_player(farthest.unwrap_or(from));
    }

    fn map_floor(&mut self) {
        let dungeon = self.dungeon();
        let open: Vec<_> = dungeon.size().cells().filter(|&pos| is_walkable(dungeon, pos)).collect();
        for pos in open {
            self.universe.reveal(Rect::around(pos, 1).cells());
        }
        for ground in &mut self.contents_mut().items {
            ground.seen = true;
        }
    }

    pub(super) fn throw(&mut self, slot: Slot, target: Pos) -> Result<(), Refusal> {
        let item = self.carried(slot)?;
        let Effect::Burst(field) = item.effect() else { return Err(Refusal::NotThrowable) };
        let landing = self.launch(slot, target)?;
        self.events.push(Event::Used(item.kind));
        self.add_field(landing, field);
        // Clouds spread by themselves; fire does so only through what burns.
        if field.kind == FieldKind::Fire {
            for pos in landing.neighbours() {
                self.add_field(pos, field);
            }
        }
        Ok(())
    }

    pub(super) fn shoot(&mut self, target: Pos) -> Result<(), Refusal> {
        let arrows = self.knowledge().arrows()?;
        if target == self.hero_pos() {
            return Err(Refusal::BadTarget);
        }
        let landing = self.launch(arrows, target)?;
        if self.contents().monsters.contains_key(&landing) {
            self.hero_hits(landing, AttackKind::Shot);
        } else {
            self.events.push(Event::Used(ItemKind::Arrow));
        }
        Ok(())
    }

    /// Spends a missile, and says where it lands.
    fn launch(&mut self, slot: Slot, target: Pos) -> Result<Pos, Refusal> {
        let from = self.hero_pos();
        let to = self.knowledge().flight(target)?.last().copied().unwrap_or(from);
        self.story.hero.pack.spend(slot);
        self.events.push(Event::Flew { from, to });
        Ok(to)
    }
}
