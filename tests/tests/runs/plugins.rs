//! Runs that depend on a library: one that fails, changes, goes missing, or was never chosen.

use std::fs;
use std::time::Duration;

use delve_tests::{Pty, Signal, User, rust_library};

use crate::player::{listed, only_run, scripted};
use crate::screen::{open, turn};

/// A run whose LOS fails after a few turns.
fn doomed(user: &User, library: &str, los: &str) -> Pty {
    open(&user.command(&["--seed", "1", "--plugin", library, "--los", &format!("{los}:after=12")]))
}

/// Waits turn by turn, as fast as the screen follows. Returns the last turn that was shown.
fn wait_until_it_fails(pty: &mut Pty) -> u64 {
    let mut shown = 0;
    loop {
        pty.send(".").wait_until("a turn or the end", |pty| pty.has_exited() || turn(pty) == Some(shown + 1));
        if turn(pty) != Some(shown + 1) {
            return shown;
        }
        shown += 1;
    }
}

/// Casting light takes a view too, so the failure can come just after an action that was never shown.
#[track_caller]
fn assert_kept(user: &User, shown: u64) {
    let saved = only_run(user).1;
    let path = listed(user, "runs")[0]["path"].clone();
    assert!(shown > 1 && (shown..=shown + 1).contains(&saved), "turn {shown} was shown, and {saved} is in {path}");
}

#[test]
fn a_plugin_that_fails_costs_neither_the_run_nor_the_terminal() {
    for name in ["panic", "segfault", "exits"] {
        let user = User::default();
        let library = match name {
            "panic" => rust_library("delve_awkward"),
            _ => user.compile(&format!("tests/plugins/broken/{name}.c")),
        };
        let mut pty = doomed(&user, &library, name);
        let shown = wait_until_it_fails(&mut pty);
        assert!(!pty.finish().success());
        assert!(pty.text().contains(&format!("`{name}`")) && pty.text().contains("--resume"), "{}", pty.text());
        assert_kept(&user, shown);
        scripted(user.command(&["--resume"]), "");
    }
}

#[test]
fn a_stuck_plugin_gives_way() {
    // Both libraries fail at the same view, so the one that exits tells when the other will stick.
    let scout = User::default();
    let shown = wait_until_it_fails(&mut doomed(&scout, &scout.compile("tests/plugins/broken/exits.c"), "exits"));
    let ways: [fn(&mut Pty) -> u32; 3] = [
        |pty| pty.send("\x03\x03").finish().exit_code(),
        |pty| pty.signal(Signal::SIGINT).signal(Signal::SIGTERM).finish().exit_code(),
        |pty| pty.close().wait_for_exit().exit_code(),
    ];
    for get_out in ways {
        let user = User::default();
        let mut pty = doomed(&user, &user.compile("tests/plugins/broken/endless.c"), "endless");
        pty.send(&".".repeat(shown as usize + 1)).wait_for(&format!("Turn {shown}"));
        pty.read(Duration::from_millis(100));
        assert!(get_out(&mut pty) > 128);
        assert_kept(&user, shown);
    }
}

/// Suspends a run on the LOS `mine`, whose library was given by a relative path. Returns the library.
fn suspend_with_mine(user: &User) -> String {
    let library = user.compile("tests/plugins/rebuilt/near.c");
    scripted(user.command(&["--plugin", library.rsplit('/').next().unwrap(), "--los", "mine"]), "..");
    library
}

#[test]
fn resuming_needs_no_flags_and_tells_of_a_changed_library() {
    let user = User::default();
    let library = suspend_with_mine(&user);
    let resume = || {
        let mut elsewhere = user.command(&["--resume"]);
        elsewhere.current_dir("/");
        scripted(elsewhere, "")
    };
    assert!(!resume().contains("has changed"));
    fs::rename(user.compile("tests/plugins/rebuilt/far.c"), library).unwrap();
    assert!(resume().contains("The LOS `mine` has changed"));
    assert!(!resume().contains("has changed"));
}

#[test]
fn a_library_that_has_moved_is_asked_for_and_then_remembered() {
    let user = User::default();
    let library = suspend_with_mine(&user);
    let moved = user.home().join("moved.so");
    fs::rename(&library, &moved).unwrap();
    let message = user.stderr(&["--resume", "--display", "plain"], 1);
    assert!(message.contains("needs the LOS `mine`") && message.contains("libnear"), "{message}");
    assert_eq!(only_run(&user), ("suspended".into(), 2));
    scripted(user.command(&["--resume", "--plugin", moved.to_str().unwrap()]), "");
    scripted(user.command(&["--resume"]), "");
}

#[test]
fn files_from_someone_else_load_no_library() {
    let sender = User::default();
    let user = User::default();
    let library = suspend_with_mine(&sender);
    // Everything that the sender has about the run, with the library itself, and it is still at its path too.
    let runs = user.home().join("runs");
    fs::create_dir(&runs).unwrap();
    for file in
        ["runs", "run-libraries"].into_iter().flat_map(|folder| fs::read_dir(sender.home().join(folder)).unwrap())
    {
        let file = file.unwrap();
        fs::copy(file.path(), runs.join(file.file_name())).unwrap();
    }
    fs::copy(&library, runs.join("libnear.so")).unwrap();

    let save = listed(&user, "runs")[0]["path"].as_str().unwrap().to_owned();
    assert!(user.stderr(&["--resume", "--display", "plain"], 1).contains("needs the LOS `mine`"));
    assert!(user.stderr(&["replay", &save, "--verify"], 1).contains("needs the LOS `mine`"));
    user.run(&["replay", &save, "--verify", "--plugin", &library]).success();
}
