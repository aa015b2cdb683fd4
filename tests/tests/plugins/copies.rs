//! The private copy of a library: wherever it has to go, the plugin loads and nothing is left.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

use delve_framework::plugin::Library;
use delve_tests::{User, repository, rust_library};

use crate::{assert_has, registry_with, views};

/// A user with `mine/plugin.so`, which holds the LOS `haze`, and an empty folder `tmp`.
fn with_plugin() -> User {
    let user = User::default();
    for folder in ["mine", "tmp"] {
        fs::create_dir(user.home().join(folder)).unwrap();
    }
    fs::copy(rust_library("delve_haze"), user.home().join("mine/plugin.so")).unwrap();
    user
}

/// The same, but it holds the LOS `helped`, and finds `lib/libhelper.so` from its own folder.
fn with_helped_plugin() -> User {
    let user = with_plugin();
    let script = r#"mkdir lib
        cc -shared -fPIC "$0/helper.c" -o lib/libhelper.so
        cc -shared -fPIC -I"$1" "$0/needs_helper.c" -o mine/plugin.so -Llib -lhelper -Wl,-rpath,'$ORIGIN/../lib'"#;
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).args(["tests/plugins/origin", "framework/include"].map(repository));
    assert!(shell.current_dir(user.home()).status().unwrap().success());
    user
}

/// All that `delve list` says of `mine/plugin.so`, with this temporary folder.
fn list(mut delve: Command, user: &User, temporary: &str) -> String {
    delve.args(["list", "--plugin", "mine/plugin.so"]).current_dir(user.home());
    let output = delve.env("DELVE_HOME", user.home()).env("TMPDIR", user.home().join(temporary)).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// Makes `mine` read-only, and gives a `delve` for which that counts: it does not for root.
fn locked_out(user: &User, file_mode: u32) -> Command {
    let binary = user.home().join("delve");
    // Another process copies it, since a file that this one had open for writing could not be run by a child.
    assert!(Command::new("cp").arg(User::binary()).arg(&binary).status().unwrap().success());
    for (path, mode) in [(".", 0o755), ("tmp", 0o777), ("mine/plugin.so", file_mode), ("mine", 0o555)] {
        fs::set_permissions(user.home().join(path), Permissions::from_mode(mode)).unwrap();
    }
    let mut delve = Command::new(&binary);
    if fs::metadata(&binary).unwrap().uid() == 0 {
        const NOBODY: u32 = 65534;
        delve.uid(NOBODY).gid(NOBODY);
    }
    delve
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()));
    names.sort();
    names.into_iter().map(|name| name.into_string().unwrap()).collect()
}

#[track_caller]
fn assert_nothing_is_left(user: &User) {
    fs::set_permissions(user.home().join("mine"), Permissions::from_mode(0o755)).unwrap();
    assert_eq!(names_in(&user.home().join("mine")), ["plugin.so"]);
    assert_eq!(names_in(&user.home().join("tmp")), [""; 0]);
}

#[test]
fn a_plugin_finds_another_library_from_its_own_folder() {
    let user = with_helped_plugin();
    assert_has(&list(user.command(&[]), &user, "tmp"), "Asks another library");
    fs::create_dir_all(user.home().join("far/away")).unwrap();
    symlink("../../mine/plugin.so", user.home().join("far/away/link.so")).unwrap();
    assert_has(&user.stdout(&["list", "--plugin", "far/away"]), "Asks another library");
    assert_has(&list(locked_out(&user, 0o444), &user, "tmp"), "Asks another library");
    assert_nothing_is_left(&user);
}

#[test]
fn such_a_plugin_can_be_overwritten_while_loaded_and_opened_again() {
    let user = with_helped_plugin();
    let path = user.home().join("mine/plugin.so");
    let registry = registry_with(&[path.to_str().unwrap()]);
    let before = views(&registry, "helped");
    fs::copy(rust_library("delve_smallest_plugin"), &path).unwrap();
    assert_eq!(Library::open(&path).unwrap().plugins[0].name, "xray");
    assert_eq!(views(&registry, "helped"), before);
}

#[test]
fn a_library_that_it_cannot_find_is_named() {
    let user = with_helped_plugin();
    fs::remove_file(user.home().join("lib/libhelper.so")).unwrap();
    assert_has(&list(user.command(&[]), &user, "tmp"), "refused it: libhelper.so: cannot open");
    assert_nothing_is_left(&user);
}

#[test]
fn neither_folder_need_be_writable() {
    let user = with_plugin();
    assert_has(&list(user.command(&[]), &user, "missing"), "The sum of opacity");
    assert_has(&list(locked_out(&user, 0o666), &user, "tmp"), "The sum of opacity");
    assert_has(&list(locked_out(&user, 0o444), &user, "missing"), "The sum of opacity");
    assert_nothing_is_left(&user);
}

#[test]
fn a_file_that_could_be_overwritten_is_never_loaded_itself() {
    let user = with_plugin();
    assert_has(&list(locked_out(&user, 0o666), &user, "missing"), "no private copy of it could be made");
    assert_nothing_is_left(&user);
}

#[test]
#[ignore = "needs the right to mount a file system in a namespace"]
fn either_folder_may_be_noexec() {
    for folder in ["tmp", "mine"] {
        let user = with_plugin();
        let script = format!(r#"mount --bind {folder} {folder}; mount -o remount,bind,noexec {folder}; "$0" "$@""#);
        let mut delve = Command::new("unshare");
        delve.args(["--map-root-user", "--mount", "sh", "-ec", &script]).arg(User::binary());
        assert_has(&list(delve, &user, "tmp"), "The sum of opacity");
        assert_nothing_is_left(&user);
    }
}

#[test]
fn an_abandoned_copy_is_removed_and_nothing_else() {
    let user = with_plugin();
    let temporary = user.home().join("tmp");
    for (name, age) in [(".delve-copy-old.tmp", 100), (".delve-copy-new.tmp", 0), ("delve-notes.tmp", 100)] {
        let written = SystemTime::now() - Duration::from_secs(age);
        File::create(temporary.join(name)).unwrap().set_modified(written).unwrap();
    }
    list(user.command(&[]), &user, "tmp");
    assert_eq!(names_in(&temporary), [".delve-copy-new.tmp", "delve-notes.tmp"]);
}
