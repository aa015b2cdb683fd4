//! Edits are never lost, and files are never replaced unasked.

use std::fs;
use std::path::Path;

use delve::lab::host::keep_unsaved;
use delve_framework::prelude::*;
use delve_lab::compare::FirstMap;
use tempfile::TempDir;

use crate::tester::Tester;

fn edited() -> Tester {
    let mut screen = Tester::on_map(&["line", "shadowcast"], "@+..~");
    screen.keys("ell \x1b");
    screen
}

fn save_as<'a>(screen: &'a mut Tester, path: &Path) -> &'a mut Tester {
    screen.keys("s").shows("mine-1.txt").send(Input::Key(Key::Ctrl('u'))).keys(&format!("{}\n", path.display()))
}

#[test]
fn a_file_is_replaced_only_after_a_yes() {
    let folder = TempDir::new().unwrap();
    let mut screen = edited();
    let path = folder.path().join("old.txt");
    fs::write(&path, "precious").unwrap();
    save_as(&mut screen, &path).keys("\n\x1b").shows("(edited)");
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    save_as(&mut screen, &path).keys("y").shows("saved");
    assert_eq!(fs::read_to_string(&path).unwrap(), "@+#.~\n");
    assert_eq!(screen.comparison.unsaved_maps(), []);
}

#[test]
fn the_door_under_the_viewer_is_saved() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new.txt");
    save_as(edited().keys("l"), &path);
    assert_eq!(fs::read_to_string(&path).unwrap(), ".+#.~\n");
}

#[test]
fn edits_outlast_a_failed_save_and_end_in_new_files() {
    let folder = TempDir::new().unwrap();
    let mut screen = edited();
    save_as(&mut screen, &folder.path().join("no/map.txt")).shows("not saved").shows("(edited)");
    let keep = |folder: &Path| keep_unsaved(&screen.comparison.unsaved_maps()[0], folder);
    let first = keep(folder.path()).unwrap();
    let second = keep(folder.path()).unwrap();
    assert_ne!(first, second);
    assert_eq!(fs::read_to_string(&second).unwrap(), "@+#.~\n");
    assert!(keep(&first).unwrap_err().to_string().contains("@+#.~\n"));
}

#[test]
fn an_edited_level_outlasts_a_new_seed_a_new_generator_and_its_pane() {
    let generators = ["rooms", "oval", "caves"].map(|name| name.parse().unwrap());
    let mut screen = Tester::new(&["line"], FirstMap::Levels(generators.into()));
    screen.keys("el \x1b>").keys("el \x1ba").keys("el \x1bP");
    assert_eq!(screen.comparison.unsaved_maps().len(), 3);
}

#[test]
fn a_read_only_file_is_not_replaced_even_after_a_yes() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("old.txt");
    fs::write(&path, "precious").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    save_as(&mut edited(), &path).keys("y").shows("not saved").shows("(edited)");
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
}
