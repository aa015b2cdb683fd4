//! What a missile would do.

use delve_framework::grid::Pos;
use ratatui::text::Span;

use crate::content::{Effect, Item, Tile};
use crate::journal::{Ink, counted};
use crate::rules::{AttackKind, Knowledge, Slot};
use crate::ui::Theme;

/// A flask that lands this near may harm the thrower.
const SPLASH: i32 = 2;

/// What the player aims.
#[derive(Clone, Copy, PartialEq)]
pub enum Missile {
    Arrow,
    Flask(Slot),
}

/// What would come of the missile landing on this cell.
pub fn describe(theme: Theme, known: Knowledge, missile: Missile, landing: Pos) -> Vec<Span<'static>> {
    let hero = known.hero();
    let victim = known.monster_at(landing);
    let target = match victim {
        Some(seen) => seen.breed.row().appearance.name,
        None if landing == known.pos() => "spot where you stand",
        None => known.map().tile(landing).unwrap_or(Tile::Floor).row().name,
    };
    let mut text = Vec::new();
    match missile {
        Missile::Arrow => {
            text.push(theme.span(Ink::Accent, format!("Aiming at the {target}. ")));
            if let Some(seen) = victim {
                let shots = hero.fighter().by(AttackKind::Shot).blows_to_kill(seen.fighter);
                text.push(theme.span(Ink::Text, format!("It takes {}. ", counted(shots.into(), "shot"))));
            }
            if let Some(arrows) = known.arrows().ok().and_then(|slot| hero.pack.get(slot)) {
                text.push(theme.span(Ink::Faint, format!("You have {arrows}.")));
            }
        }
        Missile::Flask(slot) => {
            let flask = hero.pack.get(slot).expect("no turn passes while a flask is aimed");
            text.push(theme.span(Ink::Accent, format!("Aiming {} at the {target}. ", Item::one(flask.kind))));
            if let Effect::Burst(field) = flask.effect()
                && field.kind.is_harmful()
                && landing.distance(known.pos()) <= SPLASH
            {
                text.push(theme.span(Ink::Danger, format!("So near, the {} may reach you.", field.kind.row().name)));
            }
        }
    }
    text
}
