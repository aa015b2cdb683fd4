//! A recording plays as it was played, or says why not.

use std::fs;
use std::path::PathBuf;

use delve::bundled::registry;
use delve::runs::open_recording;
use delve_framework::plugin::Registry;
use delve_framework::prelude::*;
use delve_game::rules::{Action, Settings};
use delve_game::runs::Playback;
use delve_tests::User;

use crate::forge::{forge, replace_last, set_field};
use crate::player::{act, play, start, suspended};

fn recorded(user: &User) -> PathBuf {
    let mut run = start(user, Settings::new(1));
    play(&mut run, 200);
    for _ in 0..2 {
        act(&mut run, Action::Wait);
    }
    act(&mut run, Action::Abandon);
    user.store().recording(run.id()).unwrap().unwrap()
}

/// The bundled plugins, with another version of `bresenham` that is really `inner`.
fn with_bresenham_as(inner: &'static str) -> Registry {
    let mut changed = registry();
    let make = move |_: &Setup| Ok(Registry::default().los(&inner.parse()?)?);
    changed.bundle([Plugin::los("bresenham", "", make).version("9.9")]);
    changed
}

#[test]
fn a_changed_action_is_found() {
    let user = User::default();
    let path = recorded(&user);
    let mut playback = open_recording(&registry(), &path).unwrap();
    playback.verify().unwrap();
    assert_eq!((playback.position(), playback.action_count()), (203, 203));

    forge(&path, |inside| replace_last(inside, "North", "South"));
    let error = open_recording(&registry(), &path).unwrap().verify().unwrap_err();
    assert!(error.to_string().contains("differs from the recording"), "{error}");
}

#[test]
fn another_plugin_is_named_before_anything_is_shown() {
    let user = User::default();
    let path = recorded(&user);
    let error = open_recording(&with_bresenham_as("line"), &path).err().unwrap().to_string();
    assert!(error.contains("differs") && error.contains("The LOS `bresenham` has changed"), "{error}");

    let same = open_recording(&with_bresenham_as("bresenham"), &path).unwrap();
    assert!(same.notices()[0].ends_with("and is 9.9."));
}

#[test]
fn other_rules_are_named() {
    let user = User::default();
    let path = recorded(&user);
    forge(&path, |inside| set_field(inside, "rules", 0));
    assert!(open_recording(&registry(), &path).unwrap().notices()[0].starts_with("The rules have changed"));
    forge(&path, |inside| set_field(inside, "rules", 99));
    assert!(open_recording(&registry(), &path).err().unwrap().to_string().contains("rules version 99"));
}

#[test]
fn a_save_holds_the_recording_so_far() {
    let user = User::default();
    let mut playback = Playback::decode(&registry(), &[], &fs::read(suspended(&user)).unwrap()).unwrap();
    playback.verify().unwrap();
    assert_eq!(playback.position(), 100);
}
