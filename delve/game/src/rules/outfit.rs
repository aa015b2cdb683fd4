//! What a player who jumps ahead in practice would have earned on the way.

use super::Hero;
use super::populate::usual_experience;
use crate::content::{Effect, Item, ItemKind};

impl Hero {
    /// Gives the experience and the best gear of the floors above this one. Returns whether that was any gain.
    pub(super) fn outfit_for(&mut self, depth: u32) -> bool {
        let before = (self.level, self.fighter());
        self.experience = self.experience.max((1..depth).map(usual_experience).sum());
        while self.advance() {}
        for kind in ItemKind::ALL.iter().filter(|kind| *kind.row().floors.start() < depth) {
            self.trade_up(Item::one(*kind));
        }
        before != (self.level, self.fighter())
    }

    /// Better gear takes the place of what is equipped, so that a dozen jumps do not fill the pack.
    fn trade_up(&mut self, item: Item) {
        if self.pack.gain_from(item).is_none_or(|gain| gain <= 0) {
            return;
        }
        let is_weapon = |gear: Item| matches!(gear.effect(), Effect::Weapon(_));
        let outgrown =
            self.pack.iter().find(|&(slot, own)| self.pack.is_equipped(slot) && is_weapon(own) == is_weapon(item));
        if let Some((slot, _)) = outgrown {
            self.pack.remove(slot);
        }
        if let Some(slot) = self.pack.add(item) {
            self.pack.equip(slot);
        }
    }
}
