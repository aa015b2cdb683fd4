//! Every way of leaving the game keeps the run and the terminal.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use delve_tests::{Pty, Signal, User};

use crate::player::{listed, only_run, scripted};
use crate::screen::{at_turn_3, open};

fn state(name: &str, turn: u64) -> (String, u64) {
    (name.into(), turn)
}

#[test]
fn keys_signals_and_a_closed_terminal_suspend() {
    let ways: [fn(&mut Pty) -> bool; 6] = [
        |pty| pty.send("S").finish().success(),
        |pty| pty.send("\x03").finish().success(),
        |pty| pty.send("i").send("\x03").finish().success(),
        |pty| pty.signal(Signal::SIGTERM).finish().success(),
        |pty| pty.signal(Signal::SIGHUP).finish().success(),
        |pty| pty.close().wait_for_exit().success(),
    ];
    for (number, leave) in ways.into_iter().enumerate() {
        let user = User::default();
        assert!(leave(&mut at_turn_3(&user)), "way {number}");
        assert_eq!(only_run(&user), state("suspended", 3), "way {number}");
    }
}

#[test]
fn ctrl_z_and_fg_go_on_with_the_run() {
    let user = User::default();
    let mut shell = Command::new("bash");
    shell.args(["-c", r#"set -m; "$0" --seed 1; echo stopped; read line; fg"#]).arg(User::binary());
    let mut pty = open(shell.env("DELVE_HOME", user.home()));
    assert!(pty.send(".\x1a").wait_for("stopped").is_restored());
    pty.send("\r").wait_for("Turn 1").send(".S").finish();
    assert_eq!(only_run(&user), state("suspended", 2));
}

#[test]
fn resuming_consumes_the_save_and_keeps_the_run() {
    let user = User::default();
    at_turn_3(&user).send("S").finish();
    let save = PathBuf::from(listed(&user, "runs")[0]["path"].as_str().unwrap());

    let mut pty = open(&user.command(&["--resume"]));
    assert!(!save.exists());
    assert_eq!(only_run(&user), state("playing", 3));
    assert!(user.stderr(&["--resume", "--display", "plain"], 1).contains("being played by another process"));
    pty.signal(Signal::SIGKILL).wait_for_exit();
    assert_eq!(only_run(&user), state("interrupted", 3));
}

#[test]
fn runs_that_start_and_end_together_are_all_kept() {
    let user = User::default();
    let mut players = [(); 4].map(|()| open(&user.command(&["--seed", "1"])));
    for pty in &mut players {
        pty.send("Qyq");
    }
    assert!(players.iter_mut().all(|pty| pty.finish().success()));
    assert_eq!((listed(&user, "scores").len(), listed(&user, "runs").len()), (4, 0));
}

#[test]
fn a_death_on_screen_is_scored_once_even_if_killed_there() {
    let user = User::default();
    let mut pty = at_turn_3(&user);
    pty.send(&".".repeat(5000)).wait_for("You died").signal(Signal::SIGKILL).wait_for_exit();
    assert!(user.stderr(&["--resume", "--display", "plain"], 1).contains("no run to resume"));
    let [score] = &listed(&user, "scores")[..] else { panic!("not one score") };
    assert!(score["cause"].as_str().unwrap().starts_with("killed by") && score["won"] == false);
    user.run(&["replay", score["replay"].as_str().unwrap(), "--verify"]).success();
    assert!(fs::read_to_string(score["morgue"].as_str().unwrap()).unwrap().contains("Last messages\n  "));
}

#[test]
fn leaving_between_keys_gives_the_same_recording() {
    let keys = ["o\t\t", "o.\t", "\to", "ohj", "kl\to", "Qy"];
    let recording = |sittings: &[&str]| {
        let user = User::default();
        for (number, keys) in sittings.iter().enumerate() {
            let output = scripted(user.command(if number == 0 { &["--seed", "5"] } else { &["--resume"] }), keys);
            assert!(!output.contains('\x1b'), "{output:?}");
        }
        fs::read(listed(&user, "scores")[0]["replay"].as_str().unwrap()).unwrap()
    };
    assert_eq!(recording(&keys), recording(&[&keys.concat()]));
}

#[test]
fn a_run_on_a_map_file_resumes_from_any_folder() {
    let user = User::default();
    fs::write(user.home().join("my, map.txt"), "#########\n#<.....>#\n#########\n").unwrap();
    scripted(user.command(&["--generator", "file:path=(my, map.txt)"]), "l");
    let mut elsewhere = user.command(&["--resume"]);
    elsewhere.current_dir("/");
    assert!(scripted(elsewhere, "`").contains("#<"));
}

#[test]
fn without_a_terminal_no_run_is_started() {
    let user = User::default();
    assert_eq!(user.stderr(&["--seed", "1"], 1).lines().count(), 1);
    assert!(listed(&user, "runs").is_empty());
}

#[test]
fn a_changed_map_file_gets_one_notice() {
    let user = User::default();
    let draw = |row| fs::write(user.home().join("own.txt"), format!("#######\n{row}\n#######\n")).unwrap();
    let is_told = || scripted(user.command(&["--resume"]), "").contains("own.txt has changed");
    draw("#<...>#");
    scripted(user.command(&["--generator", "file:path=own.txt"]), ".");
    assert!(!is_told());
    draw("#<.~.>#");
    assert!(is_told());
    assert!(!is_told());
}

#[test]
fn a_map_whose_path_cannot_be_kept_starts_no_run() {
    let user = User::default();
    let folder = user.home().join("maps :)");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("own.txt"), "#####\n#<.>#\n#####\n").unwrap();
    let done = user.command(&["--generator", "file:path=own.txt", "--display", "plain"]).current_dir(folder).output();
    assert!(String::from_utf8_lossy(&done.unwrap().stderr).contains("brackets that match"));
    assert!(listed(&user, "runs").is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_a_failure_and_the_run_is_kept() {
    let user = User::default();
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let done = user.command(&["--display", "plain", "--seed", "2"]).stdout(full).output().unwrap();
    assert_eq!(done.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&done.stderr).contains("cannot write to stdout"));
    assert_eq!(listed(&user, "runs")[0]["state"], "suspended");
}

#[test]
fn a_plain_screen_too_small_for_the_game_is_refused() {
    let user = User::default();
    assert!(user.stderr(&["--display", "plain:width=20,height=10"], 2).contains("must be 50 to 500"));
    assert!(!user.stdout(&["--display", "plain:width=50,height=16,screen=always"]).contains("too small"));
}
