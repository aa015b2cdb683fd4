//! Every crate under plugins/ gives the same results loaded as linked.

use std::fs;
use std::path::Path;

use delve_framework::plugin::{Kind, Library, Plugin};
use delve_tests::{repository, rust_library};

use crate::{levels, registry_with, views};

#[test]
fn each_library_matches_its_linked_copy() {
    let linked = registry_with(&[]);
    for folder in fs::read_dir(repository("plugins")).unwrap() {
        let path = rust_library(&format!("delve_{}", folder.unwrap().file_name().display()));
        let loaded = registry_with(&[&path]);
        for plugin in Library::open(Path::new(&path)).unwrap().plugins {
            let kind = plugin.kind();
            let name = &plugin.name;
            assert!(loaded.entry(kind, name).unwrap().replaces_bundled, "{name}");
            assert_eq!(description(&plugin), description(&linked.entry(kind, name).unwrap().plugin));
            match kind {
                Kind::Los => assert_eq!(views(&loaded, name), views(&linked, name), "{name}"),
                Kind::Generator => assert_eq!(levels(&loaded, name), levels(&linked, name), "{name}"),
                // A display needs a whole game: see `play`.
                Kind::Display => {}
            }
        }
    }
}

fn description(plugin: &Plugin) -> impl PartialEq + std::fmt::Debug {
    let claims = std::collections::BTreeSet::from_iter(&plugin.claims);
    (&plugin.name, &plugin.summary, &plugin.version, &plugin.params, claims)
}

#[test]
fn parameters_reach_a_library() {
    let linked = registry_with(&[]);
    let loaded = registry_with(&[&rust_library("delve_permissive")]);
    assert_eq!(views(&loaded, "permissive:level=1"), views(&linked, "permissive:level=1"));
    assert_ne!(views(&loaded, "permissive:level=1"), views(&linked, "permissive"));
}
