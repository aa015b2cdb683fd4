//! The real command, in a terminal.

use delve_framework::grid::{Pos, Size};
use delve_game::content::Tile;
use delve_game::rules::Knowledge;
use delve_tests::{Pty, User, rust_library};

use crate::stage::{drawn, suspend_when};

#[test]
fn a_run_is_started_suspended_and_resumed_exactly() {
    let user = User::default();
    let mut pty = user.start(&[]);
    pty.wait_for("New run").send("\r").wait_for("Floor 1/12").send("...").wait_for("Turn 3");
    let map = |pty: &Pty| pty.screen().rows(0, 80).take(15).collect::<Vec<_>>();
    let before = map(pty.send("!").wait_for("does nothing"));
    assert!(pty.send("S").finish().success() && pty.text().contains("delve --resume"));

    let mut pty = user.start(&["--resume"]);
    assert_eq!(map(pty.wait_for("Welcome back").send("!").wait_for("does nothing").wait_for("Turn 3")), before);
    pty.resize(Size::new(30, 8)).wait_for("too small").resize(Size::new(120, 40)).wait_for("Pack");
    assert!(pty.send("\x03").finish().success());
    assert_eq!(user.json(&["runs", "--json"])[0]["state"], "suspended");
}

#[test]
fn waiting_for_ever_ends_in_a_death_screen_and_a_recording() {
    let user = User::default();
    let mut pty = user.start(&["--seed", "4", "--generator", &drawn(&user, "#### #<># ####")]);
    let died = (0..100).find(|_| {
        pty.send(&".".repeat(50)).send("m").wait_until("the history", |pty| pty.text().contains("Esc close"));
        pty.send("!").wait_until("it to close", |pty| !pty.text().contains("Esc close")).text().contains("You died")
    });
    assert!(died.is_some());
    pty.wait_for("Killed by the dark on floor 1").wait_for("delve --seed 4");
    assert!(pty.send("q").finish().success());

    let score = &user.json(&["scores", "--json"])[0];
    let mut pty = user.start(&["replay", score["replay"].as_str().unwrap()]);
    pty.wait_for("Turn 2").send(" ").wait_for("Paused").send("e").wait_for("killed by the dark");
    assert!(pty.send("q").finish().success());
}

#[test]
fn stepping_on_the_bottom_wins() {
    let user = User::default();
    let is_next_to_it = |known: Knowledge| {
        known
            .pos()
            .neighbours()
            .into_iter()
            .any(|pos| known.map().tile(pos) == Some(Tile::Bottom) && known.monster_at(pos).is_none())
    };
    suspend_when(&user, is_next_to_it);
    let mut pty = user.start(&["--resume"]);
    pty.wait_for("Floor 12/12").wait_for("Step on the *").wait_until("the bottom", |pty| cell_of(pty, "*").is_some());
    let bottom = cell_of(&pty, "*").unwrap();
    pty.click(bottom).wait_for("Victory").wait_for("Reached the bottom");
    assert!(pty.send("q").finish().success());
    assert_eq!(user.json(&["scores", "--json"])[0]["won"], true);
}

/// Where a symbol is on the map.
fn cell_of(pty: &Pty, symbol: &str) -> Option<Pos> {
    Size::new(80, 20)
        .cells()
        .find(|at| pty.screen().cell(at.y as u16, at.x as u16).is_some_and(|cell| cell.contents() == symbol))
}

#[test]
fn no_color_gives_the_monochrome_theme() {
    let user = User::default();
    let mut pty = Pty::start(user.command(&["--seed", "1"]).env("NO_COLOR", "1"), Size::new(80, 24));
    pty.wait_for("Turn 0").send("!").wait_for("does nothing");
    let cells: Vec<_> =
        Size::new(80, 24).cells().filter_map(|at| pty.screen().cell(at.y as u16, at.x as u16)).collect();
    assert!(cells.iter().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
    assert!(cells.iter().any(|cell| cell.dim()) && cells.iter().any(|cell| cell.inverse()));
}

#[test]
fn the_title_offers_loaded_plugins_and_outlives_one_that_fails() {
    let user = User::default();
    std::fs::write(user.home().join("config.toml"), "los = 'panic'").unwrap();
    let mut pty = user.start(&["--plugin", &rust_library("delve_awkward")]);
    pty.wait_for("‹ panic").wait_for("There is no preview").send("\r").wait_for("\n the plugin `panic` failed");
    assert!(pty.send("jh\r").wait_for("Floor 1/12").send("S").finish().success());
}

#[test]
fn a_run_that_cannot_start_leaves_the_terminal_as_it_was() {
    let user = User::default();
    let mut pty = user.start(&["--size", "3x3"]);
    assert!(!pty.finish().success() && pty.text().contains("could not make the first floor"));
}
