//! How quick and how small the game is, measured on the real command through a pseudo-terminal.
//!
//! `cargo bench -p delve-tests --bench game`. The terminal rows need Linux, for `/proc`.

#[cfg(target_os = "linux")]
mod playing;
mod saving;

use std::path::PathBuf;
use std::time::Duration;

use delve::bundled::registry;
use delve_game::pilot::{Bot, Strategy};
use delve_game::rules::{Action, Game, Settings};
use delve_game::runs::Run;
use delve_game::ui::Host;
use delve_tests::User;

fn main() {
    #[cfg(target_os = "linux")]
    playing::measure();
    saving::measure();
}

/// Suspended runs that the careful bot has really played as far as floor 12.
fn on_floor_12(user: &User) -> impl Iterator<Item = Run> {
    let registry = registry();
    (1..1000).filter_map(move |seed| {
        let mut game = Game::new(&registry, Settings::new(seed)).ok()?;
        let mut bot = Bot::new(Strategy::Careful);
        let mut actions = Vec::new();
        while game.knowledge().depth() < 12 {
            let action = bot.next(game.knowledge()).ok()?;
            game.act(action.clone()).ok()?;
            actions.push(action);
        }
        if game.knowledge().outcome().is_some() {
            return None;
        }
        Some(played(user, Settings::new(seed), actions))
    })
}

fn save_of(user: &User, run: &Run) -> PathBuf {
    user.home().join(format!("runs/{}.save", run.id()))
}

fn played(user: &User, settings: Settings, actions: impl IntoIterator<Item = Action>) -> Run {
    let mut run = user.host().start(settings).unwrap();
    for action in actions {
        run.act(action).unwrap();
    }
    run.suspend().unwrap();
    run
}

/// The value that this many in a hundred do not exceed.
fn percentile<T: Copy + Ord>(values: &mut [T], percent: usize) -> T {
    values.sort_unstable();
    values[(values.len() * percent).div_ceil(100) - 1]
}

fn millis(time: Duration) -> String {
    format!("{:.3} ms", time.as_secs_f64() * 1000.0)
}
