//! A save that cannot be played is explained, and left as it is.

use std::fs;
use std::path::Path;

use delve_tests::User;

use crate::forge::{forge, set_field};
use crate::player::{listed, only_run, scripted, suspended};

fn edit(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

/// Returns the state that `delve runs` gives it.
#[track_caller]
fn assert_refused(spoil: impl FnOnce(&Path), reason: &str) -> String {
    let user = User::default();
    let path = suspended(&user);
    spoil(&path);
    let before = fs::read(&path).unwrap();
    let message = user.stderr(&["--resume", "--display", "plain"], 1);
    assert!(message.contains(reason) && !message.contains('\x1b'), "{message:?}");
    assert_eq!(fs::read(&path).unwrap(), before);
    only_run(&user).0
}

#[test]
fn damaged_saves() {
    assert_eq!(assert_refused(|path| edit(path, |bytes| bytes[200] ^= 1), "checksum"), "unreadable");
    assert_refused(|path| edit(path, |bytes| bytes.truncate(12)), "cut short");
    assert_refused(|path| edit(path, Vec::clear), "damaged");
    assert_refused(|path| forge(path, |inside| inside.truncate(inside.len() / 2)), "damaged");
}

#[test]
fn newer_saves() {
    assert_eq!(assert_refused(|path| edit(path, |bytes| bytes[8] = 2), "newer Delve"), "unreadable");
    assert_refused(|path| forge(path, |inside| set_field(inside, "rules", 99)), "newer Delve");
}

#[test]
fn impossible_saves() {
    assert_refused(|path| forge(path, |inside| set_field(inside, "max_health", 0)), "impossible");
    assert_refused(|path| forge(path, |inside| set_field(inside, "deepest", 13)), "impossible");
    assert_refused(|path| forge(path, |inside| set_field(inside, "width", 79)), "do not match its size");
}

#[test]
fn a_missing_plugin_with_escape_codes_in_its_name() {
    let rename = |inside: &mut Vec<u8>| {
        // The first is in the header's list of plugins.
        let place = inside.windows(9).position(|name| name == b"bresenham").unwrap();
        inside[place..][..4].copy_from_slice(b"\x1b[2J");
    };
    assert_refused(|path| forge(path, rename), "--plugin");
}

#[test]
fn a_bad_file_hides_no_other_run_or_score() {
    let user = User::default();
    scripted(user.command(&[]), "Qy");
    let good = suspended(&user);
    fs::write(good.with_file_name("junk.save"), "junk").unwrap();
    fs::write(good.with_file_name("other.score"), "{").unwrap();
    assert_eq!((listed(&user, "runs").len(), listed(&user, "scores").len()), (2, 1));
    scripted(user.command(&["--resume", good.file_stem().unwrap().to_str().unwrap()]), "");
    assert!(user.stderr(&["--resume", "../runs/junk", "--display", "plain"], 1).contains("there is no run"));
}

#[test]
fn a_damaged_score_hides_no_save_and_the_run_is_scored_once() {
    for damaged in ["", "{\"score\": 12"] {
        let user = User::default();
        let save = suspended(&user);
        let copy = fs::read(&save).unwrap();
        scripted(user.command(&["--resume"]), "Qy");
        fs::write(save.with_extension("score"), damaged).unwrap();
        fs::write(&save, &copy).unwrap();
        assert_eq!(only_run(&user).0, "suspended");
        let id = save.file_stem().unwrap().to_str().unwrap();
        assert!(user.stdout(&["replay", id, "--verify"]).contains("unfinished"));

        scripted(user.command(&["--resume"]), "Qy");
        fs::write(&save, &copy).unwrap();
        assert_eq!((listed(&user, "runs").len(), listed(&user, "scores").len()), (0, 1));
    }
}
