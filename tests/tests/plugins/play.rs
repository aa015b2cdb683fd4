//! Whole games through loaded plugins.

use std::process::Stdio;

use delve_tests::{User, rust_library};

use crate::assert_has;

/// All that is printed before the run's id, which is random.
fn play(user: &User, arguments: &[&str], keys: &str) -> String {
    let mut game = assert_cmd::Command::from(user.command(&[&["--seed", "1"], arguments].concat()));
    let said = String::from_utf8_lossy(&game.write_stdin(keys).assert().success().get_output().stdout).into_owned();
    said.split_once("delve --resume").expect("the run is suspended").0.into()
}

#[test]
fn a_game_is_the_same_with_all_three_kinds_loaded() {
    let choices = ["--display", "plain", "--los", "shadowcast", "--generator", "oval"];
    let [display, los, generator] = ["delve_plain", "delve_shadowcast", "delve_oval"].map(rust_library);
    let libraries = ["--plugin", &display, "--plugin", &los, "--plugin", &generator];
    let keys = "o`o{tab}{left}i`{esc}..`\n";
    let linked = play(&User::default(), &choices, keys);
    assert_has(&linked, "Floor 1/12");
    assert_eq!(play(&User::default(), &[&choices[..], &libraries].concat(), keys), linked);
}

#[test]
fn the_c_examples_make_a_game() {
    let user = User::default();
    for kind in ["los", "generator", "display"] {
        user.compile(&format!("examples/c/{kind}.c"));
    }
    let said = play(&user, &["--plugin", ".", "--los", "feeler", "--generator", "hall", "--display", "ticker"], "..");
    assert!(said.lines().any(|line| line.starts_with("@ ")), "{said}");
    assert_eq!(user.json(&["runs", "--json"])[0]["turn"], 2);
}

#[test]
fn a_loaded_display_treats_a_closed_pipe_as_the_linked_one_does() {
    let library = rust_library("delve_plain");
    let endings = [&[][..], &["--plugin", &library]].map(|arguments| {
        let user = User::default();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut game = user.command(&[&["--display", "plain"], arguments].concat());
        let output = game.stdin(Stdio::null()).stdout(writer).output().unwrap();
        (output.status.code(), output.stderr)
    });
    assert_eq!(endings[0], endings[1]);
}
