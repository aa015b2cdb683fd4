//! A real run to forge files from. It is played afresh, so it never falls behind the format.

use std::fs;

use delve::home::Home;
use delve::runs::{DiskHost, Store};
use delve_framework::grid::Size;
use delve_framework::plugin::Registry;
use delve_game::pilot::{Bot, Strategy};
use delve_game::rules::{Action, Settings};
use delve_game::ui::Host;

thread_local! {
    /// The bundled algorithms.
    pub static REGISTRY: Registry = delve::bundled::registry();
}

/// The save of a practice run on small floors, after the bot has played up to `turns` on each of two.
pub fn save(turns: usize) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(&Home::at(folder.path()));
    let generator = "accretion".parse().unwrap();
    let settings = Settings { size: Size::new(36, 16), generator, practice: true, ..Settings::new(1) };
    let mut run = DiskHost::new(store.clone(), REGISTRY.with(Registry::clone), &[]).start(settings).unwrap();
    run.act(Action::SwitchLos("shadowcast".parse().unwrap())).unwrap();
    for depth in [2, 3] {
        let mut bot = Bot::new(Strategy::Careful);
        for _ in 0..turns {
            let action = bot.next(run.game().knowledge()).unwrap();
            run.act(action).unwrap();
        }
        run.act(Action::JumpTo(depth)).unwrap();
    }
    run.suspend().unwrap();
    fs::read(&store.unfinished().unwrap()[0].location).unwrap()
}
