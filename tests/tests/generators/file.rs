//! Playing a map of one's own.

use std::fs;

use delve_framework::generate::{Blueprint, Role, Vault};
use delve_framework::grid::{Pos, Size};
use delve_framework::mapfile;
use delve_tests::{User, public_maps};

use crate::{GAME_SIZE, maker};

fn with_map(text: &str) -> User {
    let user = User::default();
    fs::write(user.home().join("my.txt"), text).unwrap();
    user
}

fn level(text: &str, params: &str) -> String {
    with_map(text).stdout(&["map", "--generator", &format!("file:path=my.txt,{params}")])
}

fn refusal(text: &str) -> String {
    with_map(text).stderr(&["map", "--generator", "file:path=my.txt"], 1)
}

#[test]
fn a_finished_level_comes_back_as_it_is() {
    let made = maker("accretion")(Size::new(51, 17), 3, 1).unwrap().to_string();
    assert_eq!(level(&made, ""), made);
}

#[test]
fn the_viewer_is_the_start_and_a_missing_border_and_stairs_are_added() {
    assert_eq!(level("<@+~..", ""), "########\n#.<+~.>#\n########\n");
}

#[test]
fn a_part_that_cannot_be_reached_is_refused_joined_or_filled() {
    let map = "@.#...";
    assert!(refusal(map).contains("my.txt: the cell 3,0 cannot be reached"));
    assert_eq!(level(map, "islands=join"), "########\n#<....>#\n########\n");
    assert_eq!(level(map, "islands=fill"), "########\n#<>#####\n########\n");
}

#[test]
fn a_bad_map_gets_its_cause() {
    let boxed = "-----\n|@..|\n-----\n";
    assert!(refusal(boxed).contains("use: 'file:path=my.txt,walls=-|'"));
    assert_eq!(level(boxed, "walls=|-"), "#####\n#<.>#\n#####\n");
    assert!(refusal("###\n#.#\n###").contains("fewer than two open cells"));
    assert!(refusal(&".".repeat(4095)).contains("with a wall round it, 4097x3 is past the limit"));
    assert!(User::default().stderr(&["map", "--generator", "file:path=gone.txt"], 1).contains("gone.txt: "));
}

#[test]
fn a_legend_and_the_cells_are_set_as_for_other_commands() {
    assert_eq!(level("7,0,12,0", "legend=(7=viewer,0=floor,12=door)"), "######\n#<.+>#\n######\n");
    assert_eq!(level("@,.", "cells=characters"), "#####\n#<.>#\n#####\n");
}

#[test]
fn a_size_that_is_not_used_is_mentioned() {
    let run = with_map("@..").run(&["map", "--generator", "file:path=my.txt", "--size", "40x20"]);
    run.success().stderr("delve: `file` keeps its own size, 5x3\n");
}

#[test]
fn without_a_path_there_is_a_sample() {
    assert_eq!(maker("file")(GAME_SIZE, 1, 1).unwrap().up, Pos::new(3, 9));
}

#[test]
#[cfg_attr(not(public_maps), ignore = "DELVE_MAPS is not set")]
fn public_maps_can_be_played_and_stamped() {
    let folder = public_maps("");
    for name in ["movingai/den312d.map", "rexpaint/wfc-populated.xp", "typed/clean.txt"] {
        let spec = format!("file:path=({}),islands=join", folder.join(name).display());
        let level = maker(&spec)(GAME_SIZE, 1, 1).unwrap();
        let map = mapfile::read(folder.join(name), None).unwrap();
        let margin = (level.roles.size().width - map.size().width) / 2;
        let is_kept = |pos| level.roles[pos + Pos::new(margin, margin)].is_open();
        assert!(map.size().cells().filter(|&pos| map.is_walkable(pos)).all(is_kept), "{name}");
    }
    let image = mapfile::read(folder.join("rexpaint/wfc-demo2.xp"), None).unwrap();
    let mut level = Blueprint::new(GAME_SIZE);
    level.stamp(&Vault::from(&image.roles()), Pos::new(5, 5));
    assert_eq!(level.roles().values().iter().filter(|&&role| role == Role::Floor).count(), 110);
}
