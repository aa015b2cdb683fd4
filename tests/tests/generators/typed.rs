//! Each generator's type against its plugin.

use std::collections::BTreeSet;
use std::fs;

use delve_accretion::Accretion;
use delve_classic::{Bsp, Caves, Maze, Walk};
use delve_cyclic::Cyclic;
use delve_file::{FixedMap, Islands};
use delve_framework::generate::{Decor, LevelSeed, Rooms, build};
use delve_framework::plugin::ParamKind;
use delve_framework::prelude::*;
use delve_mixed::Mixed;
use delve_oval::Oval;
use delve_slant::{Lean, Slant};
use delve_wfc::Wfc;

use crate::{GAME_SIZE, generators, maker};

type UsualMix = Mixed<Rooms, Accretion, Caves>;

#[track_caller]
pub fn assert_same_levels(spec: &str, typed: &mut dyn DungeonGenerator) {
    let mut make = maker(spec);
    for depth in 1..=12 {
        let seed = u64::from(depth);
        let expected = make(GAME_SIZE, seed, depth).unwrap();
        let level = build(typed, GAME_SIZE, LevelSeed::new(seed, depth)).unwrap();
        assert!(level == expected, "`{spec}` at depth {depth} makes\n{expected}but its type makes\n{level}");
    }
}

/// The default of a generator's type, with one numeric field changed.
fn with_field(generator: &str, field: &str, value: i32) -> Box<dyn DungeonGenerator> {
    macro_rules! changed {
        ($type:ty: $($own:ident),*) => {{
            let mut typed = <$type>::default();
            match field {
                $(stringify!($own) => typed.$own = value,)*
                _ => *decor_field(&mut typed.decor, field) = value,
            }
            Box::new(typed)
        }};
    }
    match generator {
        "accretion" => changed!(Accretion: halls, loops, lakes),
        "bsp" => changed!(Bsp: width, height, shrink, loops),
        "caves" => changed!(Caves: fill, steps, loops),
        "cyclic" => changed!(Cyclic: locks, loops, passages),
        "maze" => changed!(Maze: braid, rooms),
        "oval" => changed!(Oval: width, loops),
        "rooms" => changed!(Rooms: count, loops),
        "slant" => changed!(Slant: loops),
        "walk" => changed!(Walk: open, drift, steps),
        "wfc" => Box::new(Wfc { pattern: value, ..Wfc::default() }),
        "mixed" => Box::new(UsualMix { floors: value, ..UsualMix::default() }),
        _ => panic!("`{generator}` has no type"),
    }
}

fn decor_field<'a>(decor: &'a mut Decor, field: &str) -> &'a mut i32 {
    match field {
        "doors" => &mut decor.doors,
        "pillars" => &mut decor.pillars,
        "vaults" => &mut decor.vaults,
        "water" => &mut decor.water,
        "grass" => &mut decor.grass,
        _ => panic!("there is no field `{field}`"),
    }
}

/// Calls `visit(generator, parameter, least, most)` for each numeric parameter that a plugin declares.
fn for_each_number(mut visit: impl FnMut(&str, &str, i32, i32)) {
    for plugin in generators() {
        for param in &plugin.params {
            if let ParamKind::Int(range) = &param.kind {
                visit(&plugin.name, &param.name, *range.start(), *range.end());
            }
        }
    }
}

#[test]
fn each_default_makes_its_plugins_levels() {
    assert_same_levels("accretion", &mut Accretion::default());
    assert_same_levels("bsp", &mut Bsp::default());
    assert_same_levels("caves", &mut Caves::default());
    assert_same_levels("cyclic", &mut Cyclic::default());
    assert_same_levels("file", &mut FixedMap::default());
    assert_same_levels("maze", &mut Maze::default());
    assert_same_levels("mixed", &mut UsualMix::default());
    assert_same_levels("oval", &mut Oval::default());
    assert_same_levels("rooms", &mut Rooms::default());
    assert_same_levels("slant", &mut Slant::default());
    assert_same_levels("walk", &mut Walk::default());
    assert_same_levels("wfc", &mut Wfc::default());
}

#[test]
fn each_number_does_what_its_parameter_does_at_both_ends_of_its_range() {
    for_each_number(|generator, name, least, most| {
        for value in [least, most] {
            assert_same_levels(&format!("{generator}:{name}={value}"), &mut with_field(generator, name, value));
        }
    });
}

#[test]
fn a_number_out_of_range_is_refused_with_its_name_and_range() {
    for_each_number(|generator, name, least, most| {
        for value in [i32::MIN, -1, least - 1, most + 1, i32::MAX] {
            let error = build(&mut with_field(generator, name, value), GAME_SIZE, LevelSeed::new(1, 1)).unwrap_err();
            assert_eq!(error.to_string(), format!("`{name}` must be {least} to {most}, not {value}"), "{generator}");
        }
    });
}

#[test]
fn each_lean_does_what_its_word_does() {
    let mut levels = BTreeSet::new();
    for (word, lean) in [("both", Lean::Both), ("left", Lean::Left), ("right", Lean::Right)] {
        let mut slant = Slant { lean, ..Slant::default() };
        assert_same_levels(&format!("slant:lean={word}"), &mut slant);
        levels.insert(build(&mut slant, GAME_SIZE, LevelSeed::new(1, 1)).unwrap().to_string());
    }
    assert_eq!(levels.len(), 3);
}

#[test]
fn a_mix_takes_any_generators() {
    let top = Maze { braid: 100, ..Maze::default() };
    let middle: Box<dyn DungeonGenerator> = Box::new(Oval::default());
    let mut mixed = Mixed { top, middle, deep: UsualMix::default(), floors: 2 };
    assert_same_levels("mixed:top=(maze:braid=100),middle=oval,deep=mixed,floors=2", &mut mixed);
}

#[test]
fn a_map_is_played_as_its_file_is() {
    let text = "@..#..\n...#..\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.txt");
    fs::write(&path, text).unwrap();
    let map = text.parse().unwrap();
    for (word, islands) in [("join", Islands::Join), ("fill", Islands::Fill)] {
        let spec = format!("file:path=({}),islands={word}", path.display());
        assert_same_levels(&spec, &mut FixedMap::new(&map, islands).unwrap());
    }
    let refused = FixedMap::new(&map, Islands::default()).unwrap_err();
    assert_eq!(refused, GenerateError::Disconnected(Pos::new(4, 0)));
}
