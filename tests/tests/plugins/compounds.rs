//! Compounds whose parts lie in different libraries. `delve_awkward` has its own allocator and compiler settings.

use std::fs;

use delve_framework::prelude::*;
use delve_tests::{User, rust_library};

use crate::{assert_has, complaints, levels, registry_with, views};

#[test]
fn a_compound_wraps_what_is_linked_or_in_any_library() {
    let user = User::default();
    let libraries = [rust_library("delve_awkward"), rust_library("delve_haze"), user.compile("examples/c/los.c")];
    let registry = registry_with(&libraries.each_ref().map(String::as_str));
    for (wrapped, bare) in [
        ("relay:inner=shadowcast", "shadowcast"),
        ("relay:inner=haze:limit=90", "haze:limit=90"),
        ("relay:inner=c-line", "line"),
        ("feeler:feel=0,inner=relay:inner=haze", "haze"),
        ("mutual:inner=relay:inner=c-line", "mutual:inner=line"),
    ] {
        assert_eq!(views(&registry, wrapped), views(&registry, bare), "{wrapped}");
    }
}

#[test]
fn a_wrapped_generator_keeps_its_stream_its_size_and_its_refusals() {
    let user = User::default();
    let registry = registry_with(&[&rust_library("delve_awkward"), &user.compile("examples/c/generator.c")]);
    for inner in ["rooms", "hall", "file"] {
        assert_eq!(levels(&registry, &format!("relay-level:inner={inner}")), levels(&registry, inner), "{inner}");
    }
}

#[test]
fn a_fault_names_the_plugin_that_failed_however_deep_it_lies() {
    let user = User::default();
    let registry = registry_with(&[&rust_library("delve_awkward"), &user.compile("examples/c/los.c")]);
    let nested = registry.los(&"relay:inner=feeler:inner=mutual:inner=panic".parse().unwrap()).unwrap();
    let map = SightMap::from_fn(Size::new(3, 3), |_| false);
    let in_view = Vision::from(nested).try_view(&map, Pos::ZERO, Range::UNLIMITED).unwrap_err();
    let Err(GenerateError::Fault(in_level)) = levels(&registry, "relay-level:inner=panic-level").remove(0) else {
        panic!("the level is a fault")
    };
    assert_eq!([&*in_view.plugin, &*in_level.plugin], ["panic", "panic-level"]);
    assert_has(&in_view.reason, "it panicked at tests/plugins/rust/src/lib.rs:");
}

#[test]
fn an_inner_algorithm_that_cannot_start_is_named() {
    let user = User::default();
    let registry = registry_with(&[&rust_library("delve_awkward"), &user.compile("examples/c/los.c")]);
    let error = registry.los(&"relay:inner=feeler:inner=panic-start".parse().unwrap()).err().unwrap();
    assert_has(&error.to_string(), "`panic-start` could not start: it panicked");
}

#[test]
fn check_finds_an_inner_algorithm_in_another_library() {
    let user = User::default();
    let awkward = rust_library("delve_awkward");
    let haze = rust_library("delve_haze");
    assert_has(&user.stderr(&["check", &awkward, "relay:inner=haze"], 2), "no LOS named `haze`");
    assert_eq!(complaints(&user, &[&awkward, "relay:inner=haze", "relay-level", "--plugin", &haze]), [""; 0]);
}

#[test]
fn both_languages_write_to_the_debug_log() {
    let user = User::default();
    let rust = rust_library("delve_awkward");
    let c = user.compile("examples/c/los.c");
    fs::write(user.home().join("map.txt"), "@..").unwrap();
    let fov = ["fov", "map.txt", "--los", "relay:inner=feeler", "--plugin", &rust, "--plugin", &c];
    assert_eq!(user.stderr(&fov, 0), "");
    let log = fs::read_to_string(user.home().join("debug.log")).unwrap();
    assert!(log.starts_with("relay: wrapping feeler\nfeeler: wrapping c-line\n"), "{log}");
}
