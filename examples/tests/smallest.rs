//! Plays the smallest game through its own display.

use delve_framework::generate::{LevelSeed, Rooms, build};
use delve_framework::path::{Pathfinder, Search};
use delve_framework::prelude::*;

/// The keys that walk from a floor's up stairs to its down stairs, or back, and take them.
fn crossing(depth: u32, stairs: char) -> String {
    let level = build(&mut Rooms::default(), Size::new(60, 16), LevelSeed::new(1, depth)).unwrap();
    let (mut from, to) = if stairs == '>' { (level.up, level.down) } else { (level.down, level.up) };
    let cost = |pos| level.roles[pos].is_open().then_some(1);
    let path = Pathfinder::default().find(&Search::from_fn(level.roles.size(), cost), from, to).unwrap();
    let key = |&next: &Pos| {
        let step = Direction::toward(std::mem::replace(&mut from, next), next);
        "hjklyubn".chars().find(|&key| Key::Char(key).direction() == step).unwrap()
    };
    path.steps().iter().map(key).chain([stairs, '\n']).collect()
}

fn last_frame(keys: String) -> String {
    let game = assert_cmd::Command::new(env!("CARGO_BIN_EXE_smallest")).write_stdin(keys).assert().success();
    let frames = String::from_utf8_lossy(&game.get_output().stdout);
    let lines: Vec<_> = frames.lines().collect();
    lines[lines.len() - 17..].join("\n")
}

#[test]
fn there_are_ten_floors() {
    assert!(last_frame((1..=10).map(|depth| crossing(depth, '>')).collect()).ends_with("Floor 10"));
}

#[test]
fn footprints_are_still_there_on_the_way_back() {
    let before_leaving = last_frame(crossing(1, '>').replace('>', ""));
    assert!(before_leaving.contains(','));
    assert_eq!(last_frame(crossing(1, '>') + "<"), before_leaving);
}
