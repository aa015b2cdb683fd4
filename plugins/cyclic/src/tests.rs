//! Levels against a plain solver, which knows nothing of plans.

use std::collections::BTreeSet;

use delve_framework::generate::{Layout, LevelSeed, Mark, Room, build};
use delve_framework::prelude::*;

use crate::Cyclic;
use crate::cycles::MAIN;

const GAME_SIZE: Size = Size::new(80, 20);

fn level(size: Size, seed: u64) -> Layout {
    build(&mut Cyclic::default(), size, LevelSeed::new(seed, 1)).unwrap_or_else(|error| panic!("seed {seed}: {error}"))
}

fn game_levels() -> impl Iterator<Item = Layout> {
    (0..300).map(|seed| level(GAME_SIZE, seed))
}

/// The game's size, the least size, and many others.
fn levels_of_all_sizes() -> impl Iterator<Item = Layout> {
    let least = (0..100).map(|seed| level(Blueprint::SMALLEST, seed));
    let others = (0..200).map(|seed| {
        let mut rng = Rng::new(seed, "size", 0);
        level(Size::new(rng.range(20..=110), rng.range(10..=45)), seed)
    });
    game_levels().chain(least).chain(others)
}

/// The cells that `steps` lead to from the way up, without entering any that is `shut`.
fn walk<const N: usize>(level: &Layout, steps: fn(Pos) -> [Pos; N], shut: &[Pos]) -> Grid<bool> {
    let mut reached = Grid::new(level.roles.size(), false);
    let mut stack = vec![level.up];
    while let Some(pos) = stack.pop() {
        if level.is_walkable(pos) && !reached[pos] && !shut.contains(&pos) {
            reached[pos] = true;
            stack.extend(steps(pos));
        }
    }
    reached
}

fn shut_locks(level: &Layout, held: &BTreeSet<i32>) -> Vec<Pos> {
    level.marks_of(Mark::LOCK).filter(|lock| !held.contains(&lock.value)).map(|lock| lock.at).collect()
}

/// Walks, picks up keys, and repeats. Returns the keys held before each walk; the last walk finds no more.
fn solve(level: &Layout) -> Vec<BTreeSet<i32>> {
    let mut stages = vec![BTreeSet::new()];
    loop {
        let held = &stages[stages.len() - 1];
        let reached = walk(level, Pos::orthogonal_neighbours, &shut_locks(level, held));
        let found = level.marks_of(Mark::KEY).filter(|key| reached[key.at]).map(|key| key.value).collect();
        if found == *held {
            return stages;
        }
        stages.push(found);
    }
}

fn needs_key(level: &Layout) -> bool {
    !walk(level, Pos::neighbours, &shut_locks(level, &BTreeSet::new()))[level.down]
}

fn tagged<'a>(level: &'a Layout, tag: &str) -> Vec<&'a Room> {
    level.rooms.iter().filter(|room| room.has_tag(tag)).collect()
}

fn is_of_type(level: &Layout, name: &str) -> bool {
    !tagged(level, name).is_empty()
}

/// Pieces of rock that can be walked round, and are too large to be furniture.
fn loops(level: &Layout) -> usize {
    let mut rock = Grid::from_fn(level.roles.size(), |pos| !level.is_walkable(pos));
    let mut count = 0;
    for start in level.roles.size().cells() {
        let mut is_outside_rooms = false;
        let mut stack = vec![start];
        while let Some(pos) = stack.pop() {
            if rock.get(pos) == Some(&true) {
                rock[pos] = false;
                is_outside_rooms = is_outside_rooms || level.room_at(pos).is_none();
                stack.extend(pos.neighbours());
            }
        }
        count += usize::from(is_outside_rooms);
    }
    // One piece is the rock round the level.
    count - 1
}

#[test]
fn every_lock_has_its_key_before_it_and_every_cell_is_reached() {
    for level in levels_of_all_sizes() {
        let held = solve(&level).pop().unwrap();
        let needed: BTreeSet<_> = level.marks_of(Mark::LOCK).map(|lock| lock.value).collect();
        assert_eq!(held, needed, "\n{level}");
        assert_eq!(level.marks_of(Mark::KEY).count(), needed.len(), "\n{level}");
        let reached = walk(&level, Pos::orthogonal_neighbours, &[]);
        assert!(reached.iter().all(|(pos, &is_reached)| is_reached == level.is_walkable(pos)), "\n{level}");
    }
}

#[test]
fn neither_a_diagonal_step_nor_a_fallback_leads_past_a_lock() {
    for level in levels_of_all_sizes() {
        for held in solve(&level) {
            let shut = shut_locks(&level, &held);
            let is_same = walk(&level, Pos::neighbours, &shut) == walk(&level, Pos::orthogonal_neighbours, &shut);
            assert!(is_same, "with the keys {held:?}\n{level}");
        }
        assert!(level.roles.iter().all(|(pos, role)| role.is_open() == level.is_walkable(pos)), "\n{level}");
    }
}

#[test]
fn the_way_down_needs_a_key_whenever_there_are_locks() {
    for level in levels_of_all_sizes() {
        assert_eq!(needs_key(&level), level.marks_of(Mark::LOCK).count() > 0, "\n{level}");
    }
}

#[test]
fn most_of_the_games_levels_need_a_key_and_have_loops() {
    let percent = |test: fn(&Layout) -> bool| game_levels().filter(test).count() / 3;
    let shares = [needs_key, |level: &Layout| loops(level) >= 1, |level: &Layout| loops(level) >= 2].map(percent);
    assert!(shares[0] >= 80 && shares[1] >= 95 && shares[2] >= 80, "{shares:?}");
}

#[test]
fn every_type_of_main_cycle_is_made() {
    let levels: Vec<_> = game_levels().collect();
    for cycle in MAIN {
        assert!(levels.iter().any(|level| is_of_type(level, cycle.name)), "{}", cycle.name);
    }
}

#[test]
fn a_guarded_key_is_reached_only_through_the_guards_room() {
    for level in game_levels().filter(|level| is_of_type(level, "guarded-key")) {
        let key = level.marks_of(Mark::KEY).find(|key| key.value == 1).unwrap();
        let mut shut = tagged(&level, "guard")[0].cells();
        shut.extend(level.marks_of(Mark::LOCK).filter(|lock| lock.value == 1).map(|lock| lock.at));
        assert!(!walk(&level, Pos::neighbours, &shut)[key.at], "\n{level}");
    }
}

#[test]
fn what_is_in_sight_has_a_window_or_a_chasm_between_it_and_another_room() {
    for level in levels_of_all_sizes() {
        let prize = match level.rooms[0].tags()[1].as_str() {
            "key-in-sight" => level.marks_of(Mark::KEY).find(|key| key.value == 1).unwrap().at,
            "goal-in-sight" | "long-way-round" => level.down,
            _ => continue,
        };
        let is_gap = |pos| !level.is_walkable(pos) && !level.blocks_sight(pos);
        let looks_across = |from: Pos, step: Pos| {
            let far_side = (1..).map(|steps| from + step * steps).find(|&pos| !is_gap(pos)).unwrap();
            is_gap(from + step) && level.is_walkable(far_side)
        };
        let cells = level.rooms[level.room_at(prize).unwrap()].cells();
        let has_view = |&pos: &Pos| Direction::ORTHOGONAL.iter().any(|side| looks_across(pos, side.offset()));
        assert!(cells.iter().any(has_view), "\n{level}");
    }
}

#[test]
fn rooms_are_linked_and_hold_what_their_tags_say() {
    for level in levels_of_all_sizes() {
        let has_tag = |pos, tag| level.rooms[level.room_at(pos).unwrap()].has_tag(tag);
        assert!(has_tag(level.up, "entrance") && has_tag(level.down, "goal"), "\n{level}");
        assert!(level.links().iter().all(|linked| !linked.is_empty()), "\n{level}");
        for mark in level.marks.iter().filter(|mark| mark.kind != Mark::LOCK) {
            let tags: &[&str] = match mark.kind.as_str() {
                Mark::KEY => &["key"],
                Mark::TREASURE => &["treasure", Room::VAULT],
                _ => &["guard", "danger"],
            };
            assert!(level.is_walkable(mark.at) && tags.iter().any(|tag| has_tag(mark.at, tag)), "{mark:?}\n{level}");
        }
    }
}

#[test]
fn a_large_level_keeps_within_the_limit_on_locks_and_has_some_in_every_quarter() {
    let size = Size::new(1200, 800);
    let level = build(&mut Cyclic { locks: 100, ..Cyclic::default() }, size, LevelSeed::new(1, 1)).unwrap();
    let quarter = |lock: &Mark| Pos::new(lock.at.x * 2 / size.width, lock.at.y * 2 / size.height);
    assert_eq!(level.marks_of(Mark::LOCK).map(quarter).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn a_level_without_a_border_is_valid() {
    for seed in 0..50 {
        let mut level = Blueprint::borderless(Blueprint::SMALLEST);
        let mut rng = Rng::new(seed, "level", 0);
        Cyclic::default().generate(&mut level, 1, &mut rng).unwrap();
        level.place_stairs(&mut rng).unwrap();
    }
}
