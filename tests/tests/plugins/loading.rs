//! Which libraries are loaded, and who gets a name.

use std::env::consts::DLL_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use delve_framework::plugin::{Kind, Library};
use delve_tests::{User, rust_library};
use serde_json::{Value, json};

use crate::{assert_has, registry_with};

/// Copies a library into a folder of the user's, under another name.
fn place(user: &User, library: &str, name: &str) -> PathBuf {
    let path = user.home().join(format!("{name}{DLL_SUFFIX}"));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::copy(library, &path).unwrap();
    path
}

fn listed(user: &User, arguments: &[&str], kind: &str, name: &str) -> Value {
    let list = user.json(&[&["list", "--json"], arguments].concat());
    list[kind].as_array().unwrap().iter().find(|entry| entry["name"] == name).cloned().unwrap_or_default()
}

#[test]
fn the_list_shows_parameters_and_sources() {
    let user = User::default();
    let haze = rust_library("delve_haze");
    let text = user.stdout(&["list", "--plugin", &haze]);
    assert_has(&text, "limit=255 (1 to 255): The sum of opacity");
    assert_has(&text, &format!("from {haze}\n"));
    let entry = listed(&user, &["--plugin", &haze], "los", "haze");
    assert_eq!((&entry["source"], &entry["parameters"][0]["max"]), (&json!(haze), &json!(255)));
    assert_eq!(listed(&user, &[], "displays", "plain")["source"], "bundled");
}

#[test]
fn the_users_folder_is_always_loaded_and_the_working_folder_never() {
    let user = User::default();
    place(&user, &rust_library("delve_haze"), "plugins/renamed");
    place(&user, &rust_library("delve_smallest_plugin"), "here");
    assert!(listed(&user, &[], "los", "haze").is_object());
    assert!(listed(&user, &[], "los", "xray").is_null());
    assert!(listed(&user, &["--plugin", &format!("here{DLL_SUFFIX}")], "los", "xray").is_object());
    assert!(listed(&user, &["--plugin", ".", "--plugin", "plugins"], "los", "xray").is_object());
}

#[test]
fn one_bad_file_in_a_folder_does_not_stop_the_rest() {
    for (folder, arguments) in [("plugins", &["list"][..]), ("mine", &["list", "--plugin", "mine"])] {
        let user = User::default();
        let good = place(&user, &rust_library("delve_haze"), &format!("{folder}/good"));
        fs::write(good.with_file_name(format!("bad{DLL_SUFFIX}")), "some text").unwrap();
        fs::write(good.with_file_name("notes.txt"), "no one's business").unwrap();
        assert_has(&user.stdout(arguments), "haze");
        let warnings = user.stderr(arguments, 0);
        assert_has(&warnings, &format!("bad{DLL_SUFFIX}: it is not a shared library"));
        assert_eq!(warnings.lines().count(), 1);
    }
}

#[test]
fn only_a_library_on_the_command_line_takes_over_a_bundled_name() {
    let user = User::default();
    let oval = rust_library("delve_oval");
    assert_has(&user.stdout(&["list", "--plugin", &oval]), &format!("{oval}, in place of the bundled one"));
    place(&user, &oval, "plugins/oval");
    assert_eq!(listed(&user, &[], "generators", "oval")["source"], "bundled");
    assert_has(&user.stderr(&["list"], 0), "`oval` is bundled");
}

#[test]
fn two_libraries_with_one_name_are_both_named() {
    let user = User::default();
    for name in ["mine/first", "mine/second"] {
        place(&user, &rust_library("delve_haze"), name);
    }
    let expected = format!("cannot load mine/second{DLL_SUFFIX}: the LOS `haze` is also in mine/first{DLL_SUFFIX}");
    assert_has(&user.stderr(&["list", "--plugin", "mine"], 1), &expected);
}

#[test]
fn a_path_with_nothing_to_load_gets_one_message() {
    let user = User::default();
    assert_has(&user.stderr(&["list", "--plugin", "missing.so"], 1), "cannot load missing.so: No such file");
    assert_has(&user.stderr(&["list", "--plugin", "."], 1), "cannot load .: the folder has no");
    assert_has(&user.stderr(&["list", "--plugin", "/dev/null"], 1), "not a shared library");
}

#[test]
fn a_file_can_be_overwritten_while_loaded_and_opened_again() {
    let user = User::default();
    let path = place(&user, &rust_library("delve_haze"), "mine");
    let registry = registry_with(&[path.to_str().unwrap()]);
    let before = crate::views(&registry, "haze");
    let fingerprint = registry.entry(Kind::Los, "haze").unwrap().fingerprint;
    assert_eq!(fingerprint, Some(Library::open(Path::new(&rust_library("delve_haze"))).unwrap().fingerprint));

    place(&user, &rust_library("delve_smallest_plugin"), "mine");
    let rebuilt = Library::open(&path).unwrap();
    assert_eq!(rebuilt.plugins[0].name, "xray");
    assert_ne!(Some(rebuilt.fingerprint), fingerprint);
    assert_eq!(crate::views(&registry, "haze"), before);
}

#[test]
fn a_name_that_two_installed_libraries_claim_goes_to_neither() {
    let user = User::default();
    let copies = ["plugins/new", "plugins/old"].map(|name| place(&user, &rust_library("delve_haze"), name));
    place(&user, &rust_library("delve_smallest_plugin"), "plugins/other");
    fs::write(user.home().join("map.txt"), "@..").unwrap();
    let expected = format!("`haze` is in {} and in {}", copies[0].display(), copies[1].display());
    for los in ["haze", "patchy:inner=haze"] {
        assert_has(&user.stderr(&["fov", "map.txt", "--los", los], 1), &expected);
    }
    assert_has(&user.stderr(&["fov", "map.txt", "--los", "xray"], 0), "so neither can be used");
    assert!(listed(&user, &[], "los", "haze").is_null());
    assert_has(&user.stderr(&["list", "--plugin", &rust_library("delve_haze")], 1), "cannot load");
}
