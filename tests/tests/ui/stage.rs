//! Sittings on a display in memory.

use std::fs;

use delve_framework::display::{DisplayHooks, Interface, MemoryDisplay};
use delve_framework::grid::Size;
use delve_game::pilot::{Bot, Strategy};
use delve_game::rules::{Knowledge, Settings};
use delve_game::runs::Playback;
use delve_game::ui::{Host, Opening, Preferences, Replay, Session};
use delve_tests::User;

pub fn sit(user: &User, display: impl DisplayHooks + 'static, preferences: Preferences, opening: Opening) {
    let mut session = Session::new(user.host(), preferences, opening).unwrap();
    Interface::new(Box::new(display)).run(&mut session).unwrap();
    let farewell = session.close();
    assert!(farewell.failure.is_none() && farewell.last_run.is_ok(), "{farewell:?}");
}

pub fn watch(display: impl DisplayHooks + 'static, preferences: Preferences, playback: Playback) {
    let mut replay = Replay::new(playback, preferences).unwrap();
    Interface::new(Box::new(display)).run(&mut replay).unwrap();
    replay.close().unwrap();
}

/// An 80×24 display with these keys typed.
pub fn typed(keys: &str) -> MemoryDisplay {
    let display = MemoryDisplay::new(Size::new(80, 24));
    display.type_keys(keys);
    display
}

/// The display as these keys leave it.
pub fn after(user: &User, opening: Opening, keys: &str) -> MemoryDisplay {
    let display = typed(keys);
    sit(user, display.clone(), Preferences::default(), opening);
    display
}

/// The SPEC of a generator that makes every floor from this picture.
pub fn drawn(user: &User, picture: &str) -> String {
    let path = user.home().join("map.txt");
    fs::write(&path, picture.split_whitespace().collect::<Vec<_>>().join("\n")).unwrap();
    format!("file:path={}", path.display())
}

/// Has the bot play run after run until one reaches a moment that is `wanted`, and leaves that one suspended.
pub fn suspend_when(user: &User, wanted: impl Fn(Knowledge) -> bool) -> Opening {
    for seed in 1..50 {
        let mut run = user.host().start(Settings::new(seed)).unwrap();
        let mut bot = Bot::new(Strategy::Careful);
        while run.ending().is_none() {
            if wanted(run.game().knowledge()) {
                return Opening::Resume(Some(run.id().into()));
            }
            run.act(bot.next(run.game().knowledge()).unwrap()).unwrap();
        }
    }
    panic!("no game came to such a moment");
}

#[track_caller]
pub fn assert_shows(display: &MemoryDisplay, texts: &[&str]) {
    let screen = display.text();
    let words = screen.split_whitespace().collect::<Vec<_>>().join(" ");
    for text in texts.iter() {
        assert!(words.contains(text), "no {text:?} on\n{screen}");
    }
}
