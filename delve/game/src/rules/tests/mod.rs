//! The rules, scene by scene.

mod fields;
mod hero;
mod monsters;

use delve_framework::grid::{Direction, Pos};

use super::*;
use crate::content::{Breed, FieldKind, Item, ItemKind};

fn corridor(cells: &str, cast: &[Breed]) -> Game {
    let wall = "#".repeat(cells.len() + 2);
    Game::staged(&format!("{wall} #{cells}# {wall}"), cast)
}

/// The cell of a corridor, counting from its wall.
fn at(x: i32) -> Pos {
    Pos::new(x, 1)
}

fn hits_on_hero(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::Hit { victim: Actor::Hero, .. })).count()
}

fn refusal(game: &mut Game, action: Action) -> Refusal {
    let before = game.state().digest();
    let Err(ActError::Refused(refusal)) = game.act(action) else { panic!("not refused") };
    assert_eq!(game.state().digest(), before, "a refusal changes nothing");
    refusal
}
