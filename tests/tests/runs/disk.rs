//! Disks that are slow, full or unusable.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use delve_tests::{Pty, Signal, User};
use nix::errno::Errno;

use crate::player::{listed, only_run, scripted, suspended};
use crate::screen::open;

static DISK: LazyLock<PathBuf> = LazyLock::new(|| {
    let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("disk.so");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/runs/disk.c");
    assert!(Command::new("cc").args(["-shared", "-fPIC", source, "-o"]).arg(&library).status().unwrap().success());
    library
});

/// A new run whose first save is on disk.
fn saved_once(user: &User) -> Pty {
    let mut pty = open(user.command(&["--seed", "1"]).env("LD_PRELOAD", &*DISK));
    pty.wait_until("the first save", |_| !listed(user, "runs").is_empty());
    pty
}

fn switch(user: &User, trouble: &str, on: bool) {
    let path = user.home().join(trouble);
    if on { fs::write(path, "") } else { fs::remove_file(path) }.unwrap();
}

fn wait_for_stall(user: &User, pty: &mut Pty) {
    pty.wait_until("a stalled write", |_| user.home().join("stalled").exists());
}

#[test]
fn a_stalled_disk_delays_no_key() {
    let user = User::default();
    let mut pty = saved_once(&user);
    switch(&user, "stall", true);
    wait_for_stall(&user, pty.send("."));
    pty.send("....").wait_for("Turn 5");
    switch(&user, "stall", false);
    pty.wait_until("the save to catch up", |_| only_run(&user).1 == 5);
}

#[test]
fn an_ending_is_on_disk_before_it_is_on_screen() {
    let user = User::default();
    let mut pty = saved_once(&user);
    switch(&user, "stall", true);
    wait_for_stall(&user, pty.send("Qy"));
    while pty.read(Duration::from_millis(300)).is_some() {}
    assert!(!pty.text().contains("Run abandoned"));
    switch(&user, "stall", false);
    pty.wait_for("Run abandoned").signal(Signal::SIGKILL);
    assert_eq!(listed(&user, "scores").len(), 1);
}

#[test]
fn a_full_disk_is_shown_without_another_key_and_play_goes_on() {
    let user = User::default();
    let mut pty = saved_once(&user);
    switch(&user, "full", true);
    pty.send(".").wait_for("No space left").send("S.").wait_for("Turn 2");
    assert_eq!(only_run(&user), ("playing".into(), 0));

    switch(&user, "full", false);
    pty.send(".").wait_until("the last save", |_| only_run(&user).1 == 3);
    assert!(pty.send("S").finish().success());
    assert_eq!(only_run(&user), ("suspended".into(), 3));
}

#[test]
fn a_result_that_cannot_be_written_says_so() {
    let user = User::default();
    let mut pty = saved_once(&user);
    switch(&user, "full", true);
    pty.send("Qy").wait_for("The result is not saved");
    assert_eq!(pty.send("q").finish().exit_code(), 1);
    assert!(pty.text().contains("The result is not saved"));
    assert_eq!((listed(&user, "scores").len(), listed(&user, "runs").len()), (0, 1));
}

#[test]
fn writes_that_are_cut_short_leave_the_old_save() {
    let user = User::default();
    let mut limited = Command::new("sh");
    suspended(&user);
    let before = only_run(&user).1;
    limited.args(["-c", r#"ulimit -f 1; exec "$0" --resume"#]).arg(User::binary()).env("DELVE_HOME", user.home());
    let mut pty = open(&limited);
    assert_eq!(pty.wait_for("File too large").send(".\x03").finish().exit_code(), 1);
    assert_eq!(only_run(&user).1, before);
    scripted(user.command(&["--resume"]), "");
}

#[test]
fn a_run_starts_where_nothing_can_be_written() {
    let user = User::default();
    fs::write(user.home().join("runs"), "a file in the way").unwrap();
    open(&user.command(&["--seed", "1"])).wait_for("The run is not saved").send(".").wait_for("Turn 1");
}

fn without_locks(user: &User, error: Errno, args: &[&str]) -> Command {
    let mut command = user.command(args);
    command.env("LD_PRELOAD", &*DISK).env("LOCK_ERROR", (error as i32).to_string());
    command
}

#[test]
fn without_locks_a_run_is_saved_resumed_and_scored() {
    for error in [Errno::ENOLCK, Errno::ENOSYS, Errno::EOPNOTSUPP] {
        let user = User::default();
        scripted(without_locks(&user, error, &["--seed", "1"]), "..");
        scripted(without_locks(&user, error, &["--resume"]), ".");
        assert_eq!(only_run(&user), ("suspended".into(), 3));
        scripted(without_locks(&user, error, &["--resume"]), "Qy");
        assert_eq!((listed(&user, "runs").len(), listed(&user, "scores").len()), (0, 1));
    }
}

#[test]
fn without_locks_the_first_of_two_endings_stands() {
    let user = User::default();
    let mut second = open(&without_locks(&user, Errno::ENOLCK, &["--seed", "1"]));
    second.wait_until("the first save", |_| !listed(&user, "runs").is_empty());
    scripted(without_locks(&user, Errno::ENOLCK, &["--resume"]), "..Qy");
    let first = listed(&user, "scores");
    second.send("Qy").wait_for("another process has ended it");
    assert_eq!((listed(&user, "scores"), first[0]["turns"].as_u64()), (first.clone(), Some(2)));
}

#[test]
fn a_link_to_a_read_only_save_plays_on_and_leaves_the_original() {
    let user = User::default();
    let save = suspended(&user);
    let turn = only_run(&user).1;
    let original = user.home().join("original");
    fs::rename(&save, &original).unwrap();
    fs::set_permissions(&original, Permissions::from_mode(0o444)).unwrap();
    symlink(&original, &save).unwrap();
    let before = fs::read(&original).unwrap();
    scripted(user.command(&["--resume"]), ".");
    assert_eq!(only_run(&user).1, turn + 1);
    assert_eq!(fs::read(&original).unwrap(), before);
    assert_eq!(fs::metadata(&save).unwrap().permissions().mode() & 0o111, 0);
}

#[test]
fn resuming_removes_the_runs_own_drafts_and_nothing_else() {
    let user = User::default();
    let save = suspended(&user);
    let id = save.file_stem().unwrap().to_str().unwrap();
    let hidden =
        ["live.Ab12Cd", "notes", "save", "2.live.Ab12Cd"].map(|end| save.with_file_name(format!(".{id}.{end}")));
    for path in &hidden {
        fs::write(path, "").unwrap();
    }
    scripted(user.command(&["--resume", id]), "");
    assert_eq!(hidden.map(|path| path.exists()), [false, true, true, true]);
}
