//! Choosing something from the pack.

use delve_framework::display::Input;
use ratatui::text::Line;

use super::aim::Missile;
use super::{Mode, Play};
use crate::content::{Effect, Item};
use crate::journal::Ink;
use crate::rules::{Action, Pack, Slot};
use crate::ui::describe;
use crate::ui::menu::{Choice, Menu};
use crate::ui::theme::{Theme, span_of};

/// What an item is being chosen for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Use,
    Drop,
    Throw,
}

/// The pack, open as a menu.
pub struct Inventory {
    pub menu: Menu,
    purpose: Purpose,
    /// What each row of the menu stands for.
    items: Vec<(Slot, Item)>,
}

impl Inventory {
    fn new(theme: Theme, pack: &Pack, purpose: Purpose, items: Vec<(Slot, Item)>) -> Self {
        let (title, mut hints) = match purpose {
            Purpose::Use => ("Inventory", vec![("a-z", "use or equip"), ("Tab", "drop instead")]),
            Purpose::Drop => ("Drop what?", vec![("a-z", "drop"), ("Tab", "use instead")]),
            Purpose::Throw => ("Throw what?", vec![("a-z", "aim")]),
        };
        hints.push(("Esc", "close"));
        let width = items.iter().map(|(_, item)| item.to_string().len()).max().unwrap_or(0);
        let rows = items.iter().map(|&(slot, item)| (slot.0, row(theme, pack, slot, item, width))).collect();
        Self { menu: Menu::new(title, rows, theme.hints(&hints)), purpose, items }
    }
}

impl Play {
    /// With only one flask to throw, it goes straight to aiming.
    pub(super) fn open_inventory(&mut self, purpose: Purpose) {
        let pack = &self.run.game().knowledge().hero().pack;
        let mut items: Vec<_> = pack.iter().collect();
        if purpose == Purpose::Throw {
            items.retain(|(_, item)| matches!(item.effect(), Effect::Burst(_)));
        }
        match (purpose, &items[..]) {
            (Purpose::Throw, []) => self.say(Ink::Text, "You have no flask."),
            (Purpose::Throw, &[(only, _)]) => self.aim(Missile::Flask(only)),
            (_, []) => self.say(Ink::Text, "Your pack is empty."),
            _ => {
                let inventory = Inventory::new(self.preferences.theme, pack, purpose, items);
                self.announcements.add_all(inventory.menu.in_words());
                self.mode = Mode::Inventory(inventory);
            }
        }
    }

    pub(super) fn handle_inventory(&mut self, input: Input, mut inventory: Inventory) {
        match inventory.menu.handle(input) {
            None => self.mode = Mode::Inventory(inventory),
            Some(Choice::Cancel) => {}
            Some(Choice::Switch) => self.open_inventory(match inventory.purpose {
                Purpose::Use => Purpose::Drop,
                Purpose::Drop => Purpose::Use,
                Purpose::Throw => Purpose::Throw,
            }),
            Some(Choice::Row(place)) => {
                let (slot, item) = inventory.items[place];
                match item.effect() {
                    _ if inventory.purpose == Purpose::Drop => self.perform_action(Action::Drop(slot)),
                    Effect::Burst(_) => self.aim(Missile::Flask(slot)),
                    Effect::Bow | Effect::Arrow => self.aim_bow(),
                    _ => self.perform_action(Action::Use(slot)),
                }
            }
        }
    }

    pub(super) fn equip_best(&mut self) {
        match self.known().hero().pack.best_upgrade() {
            Some(slot) => self.perform_action(Action::Use(slot)),
            None => self.say(Ink::Text, "You carry nothing better than what you have equipped."),
        }
    }
}

fn row(theme: Theme, pack: &Pack, slot: Slot, item: Item, width: usize) -> Line<'static> {
    let (ink, about) = if pack.is_equipped(slot) {
        (Ink::Accent, format!("Equipped: {:+} {}.", item.rating(), describe::rated_in(item)))
    } else {
        describe::item(pack, item)
    };
    let name = theme.span(Ink::Text, format!(" {item:width$}  "));
    Line::from(vec![span_of(theme.item(item.kind)), name, theme.span(ink, about)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::ItemKind;

    #[test]
    fn every_row_fits_eighty_columns() {
        let items =
            ItemKind::ALL.iter().map(|&kind| Item { count: if kind.is_gear() { 1 } else { 10 }, ..Item::one(kind) });
        let width = items.clone().map(|item| item.to_string().len()).max().unwrap();
        for item in items {
            // The box and the letter take eight.
            assert!(row(Theme::Default, &Pack::default(), Slot('a'), item, width).width() <= 72, "{item}");
        }
    }
}
