//! Files made by other people and programs, from the folder that `DELVE_MAPS` names.

use std::fs;
use std::path::PathBuf;

use delve_framework::grid::{Pos, Size};
use delve_framework::mapfile::{read, read_scenarios};
use delve_tests::{User, public_maps};

fn files(folder: PathBuf, extension: &str) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = all.filter(|file| file.extension().is_some_and(|found| found == extension)).collect();
    assert!(!files.is_empty());
    files
}

#[test]
#[cfg_attr(not(public_maps), ignore = "DELVE_MAPS is not set")]
fn every_moving_ai_scenario_gets_its_published_length() {
    let folder = public_maps("movingai");
    for file in files(folder, "scen") {
        let map = file.with_extension("");
        let scenarios = read_scenarios(&file).unwrap();
        let answers =
            User::default().json(&["path", map.to_str().unwrap(), "--json", "--scenarios", file.to_str().unwrap()]);
        assert_eq!(answers.as_array().unwrap().len(), scenarios.len());
        for (index, scenario) in scenarios.iter().enumerate() {
            assert!(scenario.agrees_with(answers[index]["length"].as_f64().unwrap()), "{file:?}: {}", answers[index]);
        }
    }
}

#[test]
#[cfg_attr(not(public_maps), ignore = "DELVE_MAPS is not set")]
fn one_map_saved_in_many_ways_reads_the_same() {
    let folder = public_maps("typed");
    let clean = read(folder.join("clean.txt"), None).unwrap();
    assert_eq!((clean.size(), clean.viewer), (Size::new(12, 7), Some(Pos::new(1, 2))));
    for file in files(folder, "txt") {
        assert_eq!(read(&file, None).unwrap(), clean, "{file:?}");
    }
}

#[test]
#[cfg_attr(not(public_maps), ignore = "DELVE_MAPS is not set")]
fn rexpaint_images_have_their_known_walls() {
    let folder = public_maps("rexpaint");
    let facts = |name| {
        let map = read(folder.join(name), None).unwrap();
        (map.size(), map.size().cells().filter(|&pos| !map.is_walkable(pos)).count(), map.viewer)
    };
    assert_eq!(facts("wfc-demo2.xp"), (Size::new(28, 7), 86, None));
    assert_eq!(facts("wfc-populated.xp"), (Size::new(80, 43), 1873, Some(Pos::new(5, 2))));
    let picture = read(folder.join("mltest.xp"), Some("B")).unwrap();
    assert_eq!(picture.to_string(), "........\n..####..\n..####..\n........\n");
}
