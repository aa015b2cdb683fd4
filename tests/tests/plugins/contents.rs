//! Marks, rooms and terrain across the boundary.

use std::fs;

use delve_framework::generate::{Layout, LevelSeed, Mark, Request};
use delve_framework::plugin::Registry;
use delve_framework::prelude::*;
use delve_tests::{User, rust_library};

use crate::{assert_has, complaints, levels, registry_with};

fn registry(user: &User) -> Registry {
    registry_with(&[&user.compile("tests/plugins/crypt.c"), &rust_library("delve_awkward")])
}

fn level(registry: &Registry, spec: &str, request: Request) -> Result<Layout, GenerateError> {
    let mut generator = registry.generator(&spec.parse().unwrap()).unwrap();
    request.build(&mut generator, Size::new(12, 5), LevelSeed::new(1, 1))
}

fn marks(level: &Layout) -> Vec<String> {
    level.marks.iter().map(|Mark { at, kind, value }| format!("{kind} {value} at {at}")).collect()
}

#[test]
fn c_writes_marks_rooms_and_terrain() {
    let registry = registry(&User::default());
    let crypt = level(&registry, "crypt", Request::default()).unwrap();
    assert_eq!(crypt.to_string().lines().nth(3).unwrap()[5..], *"#==#>##");
    assert_eq!(marks(&crypt), ["lock 1 at 5,2", "key 1 at 1,1"]);
    assert!(crypt.up.x < 5 && crypt.rooms[1].has_tag("tomb") && crypt.room_at(Pos::new(9, 3)) == Some(1));
    assert_eq!([6, 8].map(|x| crypt.roles[Pos::new(x, 3)]), [Role::Water, Role::Wall]);

    let open = Request { border: false, ..Request::default() };
    for spec in ["crypt", "relay-level:inner=crypt"] {
        assert!(level(&registry, spec, open).unwrap().is_walkable(Pos::new(0, 1)), "{spec}");
    }
}

#[test]
fn c_reads_what_its_inner_generator_made() {
    let registry = registry(&User::default());
    let surveyed = level(&registry, "surveyor:inner=relay-level:inner=crypt", Request::default()).unwrap();
    let read = ["links 1 at 1,1", "links 1 at 6,1", "tomb 0 at 6,1", "copy 1 at 5,2", "copy 1 at 1,1"];
    assert_eq!(marks(&surveyed)[2..], [&read[..], &["lava 0 at 6,3", "lava 0 at 7,3"]].concat());

    let rooms = levels(&registry, "surveyor:inner=rooms:vaults=0").remove(0).unwrap();
    assert!(rooms.marks.len() > 5);
    assert!(rooms.marks.iter().map(|mark| mark.value as usize).eq(rooms.links().iter().map(Vec::len)));
}

#[test]
fn compounds_on_either_side_pass_everything_on() {
    let user = User::default();
    let registry = registry(&user);
    let path = user.home().join("map.txt");
    fs::write(&path, "<k=\n.L>").unwrap();
    let file = format!("file:path={},legend=(k=key:1,L=lock:1,==terrain:lava:water:solid)", path.display());
    for inner in ["crypt", "oval", &file] {
        let bare = levels(&registry, inner);
        assert!(bare[0].is_ok(), "{:?}", bare[0]);
        assert_eq!(levels(&registry, &format!("relay-level:inner=({inner})")), bare, "{inner}");
        assert_eq!(levels(&registry, &format!("mixed:floors=12,top=(relay-level:inner=({inner}))")), bare, "{inner}");
    }
}

#[test]
fn under_a_host_of_the_first_release_a_lock_is_a_door_and_lava_is_wall() {
    let registry = registry(&User::default());
    for spec in ["early:inner=crypt", "early:inner=relay-level:inner=crypt"] {
        let level = level(&registry, spec, Request::default()).unwrap();
        assert_eq!([[5, 2], [6, 3]].map(|pos| level.roles[Pos::from(pos)]), [Role::Door, Role::Wall], "{spec}");
        assert!(level.marks.is_empty() && level.rooms.is_empty() && level.terrains().is_empty(), "{spec}");
    }
}

#[test]
fn bad_values_are_named() {
    let registry = registry(&User::default());
    let reasons = [
        "the mark `altar` at -2147483648,7 is off the level",
        "\"\u{fffd}\\u{1b}[m\" cannot name a kind of mark",
        "\"\" cannot name a kind of mark",
        "more than 1048576 marks",
        "there is no room 18446744073709551615",
        "the tag `tomb` is for room 9",
        "boxes in a room",
        "room 2 has no cell on the level",
        "cells to paint",
        "the unknown role 77",
        "the terrain `lava` cannot have the symbol",
        "64 times over",
    ];
    for (mistake, reason) in reasons.into_iter().enumerate() {
        let error = level(&registry, &format!("mistaken:mistake={mistake}"), Request::default()).unwrap_err();
        assert_has(&error.to_string(), reason);
    }
}

#[test]
fn check_finds_a_mark_that_depends_on_earlier_levels() {
    let user = User::default();
    let complaints = complaints(&user, &[&user.compile("tests/plugins/broken/fickle_mark.c")]);
    assert_eq!(complaints.len(), 1, "{complaints:?}");
    assert_has(&complaints[0], "they differ in their marks");
}
