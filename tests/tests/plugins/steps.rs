//! The steps of a level cross the ABI.

use delve_framework::generate::{GenerateError, Layout, LevelSeed, build, record};
use delve_framework::plugin::Registry;
use delve_framework::prelude::*;
use delve_tests::{User, rust_library};

use crate::{assert_has, registry_with};

/// The label of each step with the level after it, and the outcome, which is the same as without recording.
fn steps(registry: &Registry, spec: &str) -> (Vec<(String, String)>, Result<Layout, GenerateError>) {
    let generator = || registry.generator(&spec.parse().unwrap()).unwrap();
    let size = Size::new(80, 20);
    let seed = LevelSeed::new(7, 1);
    let (mut recording, outcome) = record(&mut generator(), size, seed);
    assert_eq!(outcome, build(&mut generator(), size, seed), "{spec}");
    let mut steps = Vec::new();
    for position in 1..=recording.step_count() {
        recording.seek(position);
        let level = recording.level();
        steps.push((recording.label().into(), format!("{level}{:?}{:?}", level.marks(), level.rooms())));
    }
    (steps, outcome)
}

fn labels(registry: &Registry, spec: &str) -> Vec<String> {
    steps(registry, spec).0.into_iter().map(|(label, _)| label).collect()
}

#[test]
fn a_rust_library_gives_the_steps_of_its_linked_copy_even_through_a_compound() {
    let linked = registry_with(&[]);
    for name in ["oval", "cyclic", "wfc"] {
        let loaded = registry_with(&[&rust_library(&format!("delve_{name}")), &rust_library("delve_mixed")]);
        assert!(steps(&loaded, name) == steps(&linked, name), "{name}");
        assert!(steps(&loaded, &format!("mixed:top={name}")) == steps(&linked, name), "{name}");
    }
}

#[test]
fn c_labels_steps_and_shows_the_rest_cell_by_cell() {
    let user = User::default();
    let registry = registry_with(&[&user.compile("tests/plugins/crypt.c")]);
    assert_eq!(labels(&registry, "crypt"), ["tomb\u{fffd}[m", "lava", "carve", "carve", "stairs"]);
    assert!(labels(&registry, "surveyor").starts_with(&labels(&registry, "rooms")));
    assert_eq!(labels(&registry, "early:inner=caves"), ["carve", "stairs"]);
}

#[test]
fn a_library_that_panics_shows_how_far_it_got() {
    let library = rust_library("delve_awkward");
    let registry = registry_with(&[&library]);
    assert_eq!(labels(&registry, "panic-level"), ["hall"]);
    assert_eq!(labels(&registry, "relay-level:inner=panic-level"), ["hall"]);

    let output = User::default()
        .command(&["map", "--steps", "--generator", "panic-level", "--plugin", &library])
        .output()
        .unwrap();
    assert!(!output.status.success());
    assert_has(&String::from_utf8_lossy(&output.stdout), "step 1/1: hall");
    assert_has(&String::from_utf8_lossy(&output.stderr), "the fuse");
}

#[test]
fn a_version_1_library_gives_its_result_after_the_steps_of_an_inner_generator() {
    let registry = registry_with(&[&User::default().compile("tests/fixtures/v1/plugin/frozen.c")]);
    assert_eq!(labels(&registry, "v1-strip"), ["carve"], "it places its own stairs");
    assert!(labels(&registry, "v1-grass:inner=caves").starts_with(&["noise".into(), "smooth".into()]));
}
