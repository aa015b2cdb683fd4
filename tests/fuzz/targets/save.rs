//! A forged save must be refused, or else be a game that can be played and saved again.

#![no_main]

use std::sync::LazyLock;

use delve_framework::grid::Direction;
use delve_framework::light::LightMap;
use delve_fuzz::forgery::{Edit, Original};
use delve_fuzz::played::{self, REGISTRY};
use delve_game::pilot::{Bot, Strategy};
use delve_game::rules::{Action, Game, Slot};
use delve_game::runs::Save;

static ORIGINAL: LazyLock<Original> = LazyLock::new(|| {
    let save = played::save(60);
    let original = Original::new(&save);
    let unchanged = original.forge(&[]).expect("the run names no file");
    REGISTRY.with(|registry| Save::decode(registry, &[], &unchanged).expect("a forgery gets past the checksum"));
    original
});

libfuzzer_sys::fuzz_target!(|input: ([u8; 4], Vec<Edit>)| {
    let (keys, edits) = input;
    let Some(forged) = ORIGINAL.forge(&edits) else { return };
    REGISTRY.with(|registry| {
        let Ok(Save { mut game, .. }) = Save::decode(registry, &[], &forged) else { return };
        let mut bot = Bot::new(Strategy::Careful);
        for key in keys {
            _ = game.act(action(&game, key));
            if let Ok(action) = bot.next(game.knowledge()) {
                _ = game.act(action);
            }
        }
        game.shine(&mut LightMap::default()).expect("bundled algorithms do not fail");
        _ = game.knowledge().score();
        Game::resume(registry, game.state()).expect("a save that loads stays loadable as it is played");
    });
});

fn action(game: &Game, key: u8) -> Action {
    let known = game.knowledge();
    let which = key / 10;
    let direction = Direction::ALL[usize::from(which % 8)];
    let slot = Slot(char::from(b'a' + which % 6));
    let target = known.pos() + direction.offset() * 2;
    match key % 10 {
        0 => Action::Wait,
        1 => Action::PickUp,
        2 => Action::Use(slot),
        3 => Action::Drop(slot),
        4 => Action::Throw(slot, target),
        5 => Action::Shoot(target),
        6 => Action::Close(direction),
        7 => Action::TakeStairs,
        8 => Action::JumpTo((which % 14).into()),
        _ => Action::Step(direction),
    }
}
