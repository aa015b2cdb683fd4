//! The real command, through pipes.

use std::fs;

use delve::config::Config;
use delve_framework::display::Key;
use delve_framework::grid::Direction;
use delve_framework::plugin::Kind;
use delve_game::ui::{Command, Theme};
use delve_tests::{User, repository, rust_library};

fn plainly(user: &User, args: &[&str], keys: &str) -> assert_cmd::assert::Assert {
    assert_cmd::Command::from(user.command(args)).args(["--display", "plain"]).write_stdin(keys).assert()
}

fn printed(user: &User, args: &[&str], keys: &str) -> String {
    String::from_utf8_lossy(&plainly(user, args, keys).success().get_output().stdout).into_owned()
}

#[test]
fn the_plain_display_plays_in_words_and_suspends_at_the_end_of_input() {
    let user = User::default();
    let text = printed(&user, &["--seed", "1"], &format!("i{{esc}}x{{esc}}{}`", "oe{tab}{tab}".repeat(5)));
    for expected in ["Welcome to Delve", "b ! a potion of healing", "You. ", "In view: a", "Floor 1/12", "is suspended"]
    {
        assert!(text.contains(expected), "no {expected:?} in\n{text}");
    }
    assert!(!text.contains('\x1b'));
    assert!(printed(&user, &["--resume"], "Qy").contains("The run is over: gave up on floor 1"));

    let replay = user.json(&["scores", "--json"])[0]["replay"].as_str().unwrap().to_owned();
    assert!(user.stdout(&["replay", &replay, "--verify"]).starts_with("The recording matches."));
    assert!(printed(&user, &["replay", &replay], "e").contains("You abandon the run."));
    let id = user.json(&["scores", "--json"])[0]["id"].as_str().unwrap().to_owned();
    assert!(user.stdout(&["replay", &id, "--verify"]).starts_with("The recording matches."));
    assert!(user.stderr(&["replay", "absent", "--verify"], 1).contains("no such file or run"));
    fs::write(&replay, &fs::read(&replay).unwrap()[..40]).unwrap();
    assert!(user.stderr(&["replay", &replay, "--verify"], 1).contains("cannot be played"));
}

#[test]
fn practice_is_marked_wherever_the_run_is_named() {
    let user = User::default();
    printed(&user, &["--practice"], "S");
    assert!(user.stdout(&["runs"]).contains("rooms, practice"));
    assert_eq!(user.json(&["runs", "--json"])[0]["practice"], true);
    assert!(printed(&user, &["--resume"], "Qy").contains("delve --practice --seed"));
}

#[test]
fn a_mistake_gets_one_message_and_starts_no_run() {
    let user = User::default();
    for (args, status, expected) in [
        (&["--los", "shadowcst"][..], 2, "the nearest is `shadowcast`"),
        (&["--generator", "ovl"], 2, "the nearest is `oval`"),
        (&["--display", "plane"], 2, "the nearest is `plain`"),
        (&["--plugin", "missing.so"], 1, "missing.so"),
        (&["--seed", "1"], 1, "no terminal"),
        (&[], 1, "no terminal"),
        (&["--seed", "1", "map"], 2, "put the command first"),
        (&["--display", "plain", "--size", "3x3"], 1, "could not make the first floor"),
        (&["--display", "plain", "--resume"], 1, "no run to resume"),
    ] {
        let message = user.stderr(args, status);
        assert!(message.contains(expected) && message.lines().count() == 1, "{args:?}: {message}");
    }
    assert!(user.stderr(&["--resume", "--seed", "1"], 2).contains("cannot be used with"));
    assert_eq!(user.json(&["runs", "--json"]), serde_json::json!([]));
}

#[test]
fn a_plugin_that_fails_is_named_and_the_run_is_kept() {
    let library = rust_library("delve_awkward");
    for (flag, spec, name) in [
        ("--los", "panic:after=9", "`panic`"),
        ("--los", "panic:after=10", "`panic`"),
        ("--generator", "panic-level:after=1", "`panic-level`"),
    ] {
        let user = User::default();
        let failed = plainly(&user, &["--plugin", &library, "--practice", flag, spec], "..........]").code(1);
        let message = String::from_utf8_lossy(&failed.get_output().stderr);
        assert!(message.contains(name) && message.contains("delve --resume"), "{message}");
        let run = &user.json(&["runs", "--json"])[0];
        assert!(run["state"] == "suspended" && run["turn"].as_u64() > Some(0), "{run}");
    }
}

#[test]
fn a_disk_that_takes_nothing_is_shown_and_play_goes_on() {
    let user = User::default();
    fs::write(user.home().join("runs"), "a file in the folder's place").unwrap();
    let failed = plainly(&user, &["--seed", "1"], "S..`").code(1);
    let text = String::from_utf8_lossy(&failed.get_output().stdout);
    assert!(text.contains("The run cannot be suspended") && text.contains("Turn 2"), "{text}");
}

#[test]
fn the_config_gives_defaults_that_flags_override() {
    let user = User::default();
    fs::write(user.home().join("config.toml"), "los = 'line'\ngenerator = 'oval'\n[keys]\nwait = 'w'").unwrap();
    let text = printed(&user, &["--generator", "caves"], "w.?{esc}Qy");
    assert!(text.contains("The key . does nothing") && text.contains("w  wait a turn"), "{text}");
    assert!(text.contains("after 1 turn.") && text.contains("--los line --generator caves"), "{text}");

    fs::write(user.home().join("config.toml"), "\n\ntheme = 'pink'").unwrap();
    assert!(user.stderr(&["--display", "plain"], 1).contains("config.toml, line 3: "));
}

#[test]
fn the_config_of_version_1_still_reads() {
    let config = Config::read(&repository("tests/fixtures/v1/config.toml")).unwrap();
    let named = |kind| config.algorithm(&delve::bundled::registry(), kind).unwrap().unwrap().to_string();
    assert_eq!(
        [Kind::Los, Kind::Generator, Kind::Display].map(named),
        ["permissive:level=4", "caves", "terminal:mouse=false"]
    );
    let preferences = &config.preferences;
    assert_eq!((preferences.theme, preferences.animate), (Theme::HighContrast, false));
    let commands =
        [Key::Char('d'), Key::Char('D'), Key::Ctrl('e'), Key::Char('Q')].map(|key| preferences.keys.command(key));
    assert_eq!(commands, [Some(Command::Step(Direction::East)), Some(Command::Drop), Some(Command::Explore), None]);
}
