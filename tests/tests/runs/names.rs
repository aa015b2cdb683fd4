//! Homes, libraries, maps and runs whose names are not UTF-8.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use delve_tests::User;

use crate::player::{listed, only_run, scripted, suspended};

/// "café" in Latin-1.
fn cafe() -> &'static OsStr {
    OsStr::from_bytes(b"caf\xe9")
}

fn folder(user: &User) -> PathBuf {
    let folder = user.home().join(cafe());
    fs::create_dir(&folder).unwrap();
    folder
}

#[test]
fn a_library_is_remembered_and_named_in_the_morgue_file() {
    let user = User::default();
    let library = folder(&user).join("mine.so");
    fs::rename(user.compile("tests/plugins/rebuilt/near.c"), &library).unwrap();
    let mut start = user.command(&["--los", "mine", "--plugin"]);
    start.arg(library);
    scripted(start, "");
    scripted(user.command(&["--resume"]), "");
    scripted(user.command(&["--resume"]), "Qy");
    let morgue = fs::read_to_string(listed(&user, "scores")[0]["morgue"].as_str().unwrap()).unwrap();
    assert!(morgue.contains("--plugin $'/") && morgue.contains(r"/caf\xe9/mine.so'"), "{morgue}");
}

#[test]
fn libraries_in_utf8_are_still_a_list_of_strings() {
    let user = User::default();
    let library = user.compile("tests/plugins/rebuilt/near.c");
    scripted(user.command(&["--los", "mine", "--plugin", &library]), "");
    let list = fs::read_dir(user.home().join("run-libraries")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(fs::read_to_string(list).unwrap(), format!("[{library:?}]"));
    scripted(user.command(&["--resume"]), "");
}

#[test]
fn a_home_keeps_runs_and_scores() {
    let user = User::default();
    let home = folder(&user);
    let at_home = |args: &[&str]| {
        let mut command = user.command(args);
        command.env("DELVE_HOME", &home);
        command
    };
    scripted(at_home(&["--seed", "1"]), "..");
    scripted(at_home(&["--resume"]), "Qy");
    let scores: serde_json::Value =
        serde_json::from_slice(&at_home(&["scores", "--json"]).output().unwrap().stdout).unwrap();
    assert_eq!(scores[0]["turns"], 2);
}

#[test]
fn a_save_is_listed_and_answers_to_its_name_and_to_its_id() {
    let user = User::default();
    let save = suspended(&user);
    fs::rename(&save, save.with_file_name(cafe()).with_extension("save")).unwrap();
    assert_eq!(only_run(&user).0, "suspended");
    let mut by_name = user.command(&["--resume"]);
    by_name.arg(cafe());
    scripted(by_name, "");
    scripted(user.command(&["--resume", r"caf\xe9"]), "Qy");
    assert_eq!(listed(&user, "scores")[0]["id"], r"caf\xe9");
    assert!(user.command(&["replay", "--verify"]).arg(cafe()).output().unwrap().status.success());
}

#[test]
fn a_map_that_a_save_could_not_name_is_refused_before_the_run_starts() {
    let user = User::default();
    let folder = folder(&user);
    fs::write(folder.join("own.txt"), user.stdout(&["map"])).unwrap();
    let mut start = user.command(&["--generator", "file:path=own.txt", "--display", "plain"]);
    let said = start.current_dir(folder).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&said).contains("needs UTF-8"));
    assert!(listed(&user, "runs").is_empty());
}
