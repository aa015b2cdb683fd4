//! The rooms of the bundled generators, and marks and terrain from a file.

use std::fs;

use delve_file::{FixedMap, Islands};
use delve_framework::generate::{LevelSeed, Request, Room};
use delve_framework::mapfile::Options;
use delve_framework::prelude::*;
use delve_tests::User;
use serde_json::json;

use crate::{GAME_SIZE, generators, maker};

#[test]
fn each_link_can_be_walked_and_the_links_join_all_rooms() {
    for name in ["rooms", "oval", "slant", "bsp", "maze:rooms=100", "accretion"] {
        let mut make = maker(name);
        let mut vaults = 0;
        for seed in 0..30 {
            let level = make(GAME_SIZE, seed, 1).unwrap();
            let owners = Grid::from_fn(GAME_SIZE, |pos| level.room_at(pos));
            let links = level.links();
            let mut reached = vec![0];
            let mut next = 0;
            while let Some(&a) = reached.get(next) {
                next += 1;
                for &b in &links[a] {
                    // With every other room walled up, some region still has cells of both.
                    let mut walk = Blueprint::new(GAME_SIZE);
                    let is_allowed = |pos: Pos| owners[pos].is_none_or(|room| room == a || room == b);
                    walk.dig(GAME_SIZE.cells().filter(|&pos| level.is_walkable(pos) && is_allowed(pos)));
                    let has = |cells: &[Pos], room| cells.iter().any(|&pos| owners[pos] == Some(room));
                    let is_joined = walk.regions().iter().any(|cells| has(cells, a) && has(cells, b));
                    assert!(is_joined, "{name}, seed {seed}: {a} to {b}");
                    if !reached.contains(&b) {
                        reached.push(b);
                    }
                }
            }
            assert!(reached.len() > 1 && reached.len() == level.rooms.len(), "{name}, seed {seed}");
            vaults += level.rooms.iter().filter(|room| room.has_tag(Room::VAULT)).count();
        }
        assert!(vaults > 0, "{name}");
    }
}

#[test]
fn every_generator_makes_a_level_without_a_border() {
    let registry = delve::bundled::registry();
    for plugin in generators() {
        let mut generator = registry.generator(&plugin.name.parse().unwrap()).unwrap();
        for seed in 0..60 {
            let size = if seed % 2 == 0 { GAME_SIZE } else { Blueprint::SMALLEST };
            let made =
                Request { border: false, ..Request::default() }.build(&mut generator, size, LevelSeed::new(seed, 1));
            assert!(made.is_ok(), "{}, seed {seed}: {made:?}", plugin.name);
        }
    }
}

#[test]
fn a_map_keeps_its_own_edge_and_its_islands_for_a_game_that_asks() {
    let mut options = Options::default();
    options.legend = "~=terrain:sea:water:solid,m=monster".parse().unwrap();
    let mut generator = FixedMap::new(&options.parse("@..~m").unwrap(), Islands::Keep).unwrap();
    let request = Request { border: false, connected: false, ..Request::default() };
    let level = request.build(&mut generator, GAME_SIZE, LevelSeed::new(1, 1)).unwrap();
    assert_eq!(level.to_string(), "<.>s.\n");
    assert_eq!(level.marks[0].at, Pos::new(4, 0));
}

#[test]
fn a_legend_reaches_the_text_the_json_and_the_picture() {
    let user = User::default();
    fs::write(user.home().join("my.txt"), "<k=\n.L>").unwrap();
    let map = ["map", "--generator", "file:path=my.txt,legend=(k=key:1,L=lock:1,==terrain:lava:water:solid)"];
    assert_eq!(user.stdout(&map), "#####\n#<.~#\n#.+>#\n#####\n");

    let levels: serde_json::Value = serde_json::from_str(&user.stdout(&[&map[..], &["--json"]].concat())).unwrap();
    assert_eq!(levels[0]["rows"], json!(["#####", "#<.~#", "#.+>#", "#####"]));
    let marks = json!([{"at": [2, 1], "kind": "key", "value": 1}, {"at": [2, 2], "kind": "lock", "value": 1}]);
    assert_eq!(levels[0]["marks"], marks);
    let lava = json!({
        "name": "lava", "symbol": "=", "walkable": false, "transparent": true, "fallback": "water", "cells": [[3, 1]],
    });
    assert_eq!(levels[0]["terrain"], json!([lava]));

    user.stdout(&[&map[..], &["-o", "marked.png"]].concat());
    user.stdout(&["map", "--generator", "file:path=my.txt,legend=(k=floor,L=door,==water)", "-o", "plain.png"]);
    let [marked, plain] = ["marked.png", "plain.png"].map(|name| fs::read(user.home().join(name)).unwrap());
    assert_ne!(marked, plain);
}

#[test]
fn a_text_level_with_terrain_reads_back_as_its_fallbacks_and_can_be_replaced() {
    let user = User::default();
    let level = maker("cyclic")(GAME_SIZE, 1, 1).unwrap();
    assert!(!level.terrains().is_empty());
    for _ in 0..2 {
        user.stdout(&["map", "--generator", "cyclic", "--seed", "1", "-o", "level.txt"]);
        let text = fs::read_to_string(user.home().join("level.txt")).unwrap();
        assert_eq!(Options::default().parse(&text).unwrap().roles(), level.roles);
    }
}

#[test]
fn the_json_has_a_level_for_each_seed_with_its_rooms() {
    let levels: serde_json::Value =
        serde_json::from_str(&User::default().stdout(&["map", "--json", "--seed", "4", "--count", "2"])).unwrap();
    let level = maker("rooms")(GAME_SIZE, 5, 1).unwrap();
    let bounds = level.rooms[0].bounds();
    let numbers = [bounds.min.x, bounds.min.y, bounds.size().width, bounds.size().height];
    assert_eq!(levels[1]["seed"], 5);
    assert_eq!(
        levels[1]["rooms"][0],
        json!({"bounds": numbers, "boxes": [numbers], "links": level.links()[0], "tags": []})
    );
}

#[test]
fn a_lock_that_cannot_be_opened_is_shown() {
    let user = User::default();
    fs::write(user.home().join("my.txt"), "<.Lk>").unwrap();
    let error = user.stderr(&["map", "--generator", "file:path=my.txt,legend=(k=key:1,L=lock:1)"], 1);
    assert!(error.contains("#<.X.>#") && error.contains("the lock at 3,1 cannot be opened"), "{error}");
}
