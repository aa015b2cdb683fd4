//! Any text as a SPEC. One that parses must read back from its own text, and any algorithm that it names must run.

#![no_main]

use delve_framework::generate::{LevelSeed, build};
use delve_framework::plugin::{Kind, Registry, Spec};
use delve_framework::prelude::*;
use delve_fuzz::played::REGISTRY;

libfuzzer_sys::fuzz_target!(|input: (u8, u8, &str)| {
    let (algorithm, param, text) = input;
    REGISTRY.with(|registry| {
        // Real names lead the fuzzer to the parameters' values.
        let entries: Vec<_> = registry.entries(Kind::Los).chain(registry.entries(Kind::Generator)).collect();
        let plugin = &entries[usize::from(algorithm) % entries.len()].plugin;
        let param = plugin.params.iter().cycle().nth(param.into()).map_or("", |param| &param.name);
        for text in [text, &format!("{}:{text}", plugin.name), &format!("{}:{param}={text}", plugin.name)] {
            check(registry, text);
        }
    });
});

fn check(registry: &Registry, text: &str) {
    let Ok(spec) = text.parse::<Spec>() else { return };
    assert_eq!(spec.to_string().parse().as_ref(), Ok(&spec));
    if delve_fuzz::names_a_file(text.as_bytes()) {
        return;
    }
    if let Ok(algorithm) = registry.los(&spec) {
        let map = SightMap::from_fn(Size::new(9, 7), |pos| (pos.x * 3 + pos.y * 5) % 7 == 0);
        let from = Pos::new(4, 3);
        assert!(Vision::from(algorithm).view(&map, from, Range::UNLIMITED).contains(from));
    }
    if let Ok(mut generator) = registry.generator(&spec) {
        _ = build(&mut generator, Size::new(24, 12), LevelSeed::new(1, 1));
    }
}
