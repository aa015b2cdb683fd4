//! Plugins as real shared libraries, in Rust and in C.

#![cfg(unix)]

mod aborting_host;
mod broken;
mod compounds;
mod contents;
#[cfg(target_os = "linux")]
mod copies;
mod examples;
mod header;
mod loading;
mod new;
mod play;
mod same;
mod steps;
mod strange_host;
mod verdicts;
mod versions;
mod watch;

use std::path::Path;

use delve_framework::generate::{GenerateError, Layout, LevelSeed, build};
use delve_framework::plugin::Registry;
use delve_framework::prelude::*;

/// The bundled plugins, and those of these libraries.
fn registry_with(libraries: &[&str]) -> Registry {
    let mut registry = delve::bundled::registry();
    for library in libraries.iter() {
        assert!(registry.load(Path::new(library)).unwrap().is_empty());
    }
    registry
}

/// Whole views and single answers on seeded maps with haze, some wider or higher than a word.
fn views(registry: &Registry, spec: &str) -> Vec<(Vec<Pos>, Vec<bool>)> {
    let mut vision = Vision::from(registry.los(&spec.parse().unwrap()).unwrap());
    let mut rng = Rng::new(1, "views", 0);
    let mut views = Vec::new();
    for size in [Size::new(1, 1), Size::new(21, 13), Size::new(140, 5), Size::new(6, 70)] {
        let opacities = [255, 100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        let map = SightMap::from_opacity(Grid::from_fn(size, |_| *rng.pick(&opacities).unwrap()));
        for range in [Range::circle(3), Range::circle(8), Range::circle(40), Range::UNLIMITED] {
            let from = rng.pos_in(size.rect());
            let answers = (0..8).map(|_| vision.sees(&map, from, rng.pos_in(Rect::around(from, 6)), range)).collect();
            views.push((vision.view(&map, from, range).iter().collect(), answers));
        }
    }
    views
}

/// Levels of several seeds, depths and sizes, with the refusal of one that is too small.
fn levels(registry: &Registry, spec: &str) -> Vec<Result<Layout, GenerateError>> {
    let mut generator = registry.generator(&spec.parse().unwrap()).unwrap();
    let sizes = [Size::new(80, 20), Size::new(25, 40), Size::new(3, 3)].into_iter().cycle();
    (1..=12).zip(sizes).map(|(depth, size)| build(&mut generator, size, LevelSeed::new(7, depth))).collect()
}

/// Each check that is run and does not pass, as "check outcome: detail".
fn complaints(user: &delve_tests::User, arguments: &[&str]) -> Vec<String> {
    let output = user.command(&[&["check", "--json"], arguments].concat()).output().unwrap();
    let findings: Vec<serde_json::Value> = serde_json::from_slice(&output.stdout).unwrap();
    assert!(!findings.is_empty());
    let text = |finding: &serde_json::Value, key| finding[key].as_str().unwrap().to_owned();
    let failed = findings.iter().filter(|finding| finding["outcome"] != "pass" && finding["outcome"] != "skipped");
    let complaints: Vec<_> =
        failed.map(|one| format!("{} {}: {}", text(one, "check"), text(one, "outcome"), text(one, "detail"))).collect();
    assert_eq!(output.status.code(), Some(i32::from(!complaints.is_empty())));
    complaints
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}
