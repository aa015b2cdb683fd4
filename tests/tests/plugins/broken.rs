//! Broken plugins are ordinary: `check` tells them apart, and other commands name them.

use std::fs;
use std::process::Command;

use delve_tests::{User, rust_library};

use crate::{assert_has, complaints};

fn broken(user: &User, name: &str) -> String {
    match name {
        "not_a_library" | "truncated" => {
            let whole = fs::read(user.compile("examples/c/los.c")).unwrap();
            let bytes = if name == "truncated" { &whole[..whole.len() / 2] } else { &b"INPUT(libc.so)\n".repeat(9) };
            fs::write(user.home().join(name), bytes).unwrap();
            name.into()
        }
        _ => user.compile(&format!("tests/plugins/broken/{name}.c")),
    }
}

/// Each file, the check that it fails, and what both `check` and any other command say.
const REFUSED: [(&str, &str, &str); 12] = [
    ("not_a_library", "loads", "it is not a shared library"),
    ("truncated", "loads", "it is truncated"),
    ("no_entry", "loads", "it has no entry"),
    ("unresolved", "loads", "defined_nowhere"),
    ("wrong_version", "loads", "it was built for ABI version 99"),
    ("null_entry", "descriptors", "its entry returned null"),
    ("null_name", "descriptors", "a plugin's name is null"),
    ("null_function", "descriptors", "in `idle`, a function is null"),
    ("not_utf8", "descriptors", "in `latin`, the summary is not UTF-8"),
    ("escape_codes", "descriptors", r#"a plugin's name has a control character: "\u{1b}[2Jwipe""#),
    ("duplicate", "descriptors", "it has the LOS `twin` twice"),
    ("bad_default", "descriptors", "the default of `far` must be 1 to 9"),
];

#[test]
fn a_library_that_cannot_be_used_is_refused_with_its_own_reason() {
    let user = User::default();
    for (name, check, reason) in REFUSED {
        let library = broken(&user, name);
        let [complaint] = &complaints(&user, &[&library])[..] else { panic!("{name} fails one check") };
        assert!(complaint.starts_with(&format!("{check} fail: ")), "{complaint}");
        assert_has(complaint, reason);
        let message = user.stderr(&["list", "--plugin", &library], 1);
        assert!(message.starts_with(&format!("delve: cannot load {library}: ")), "{message}");
        assert_has(&message, reason);
    }
}

#[test]
fn check_survives_a_plugin_that_misbehaves_and_says_how() {
    let user = User::default();
    for (name, first_complaint) in [
        ("crashing_entry", "loads crash: it brought the process down with signal: 6"),
        ("segfault", "starts crash: it brought the process down with signal: 11"),
        ("exits", "starts crash: it made the process exit, with status 0"),
        ("cycle", "starts fail: these compounds wrap each other in a cycle: ouroboros → ouroboros"),
        ("needs_border", "odd_maps crash: "),
        ("stray_marks", "marks_in_range fail: it marked "),
        ("fickle", "deterministic fail: "),
        ("inconsistent", "consistent fail: "),
        ("false_claim", "symmetric fail: "),
        ("unknown_role", "starts fail: the plugin `lava` failed: the cell 1,1 has the unknown role 200"),
        ("solid", "valid_levels fail: the level is solid"),
        ("disconnected", "valid_levels fail: the level is disconnected"),
        ("unseeded", "deterministic fail: one seed gave two different levels"),
    ] {
        let complaints = complaints(&user, &[&broken(&user, name)]);
        assert!(complaints[0].starts_with(first_complaint), "{name}: {complaints:?}");
    }
    let endless = complaints(&user, &[&broken(&user, "endless"), "--timeout", "1"]);
    assert_eq!(endless, ["starts timeout: it gave no answer for 1s"]);
}

#[test]
fn a_panic_is_a_failure_with_its_place_and_message() {
    let user = User::default();
    let library = rust_library("delve_awkward");
    let complaints = complaints(&user, &[&library, "panic", "panic-level", "panic-frame", "panic-start"]);
    assert_eq!(complaints.len(), 4);
    for complaint in complaints.iter() {
        assert_has(complaint, "it panicked at ");
    }
    assert!(complaints[0].starts_with("starts fail: the plugin `panic` failed: "), "{complaints:?}");
    assert!(complaints[0].ends_with("the fuse \u{fffd}[31mran out"), "{complaints:?}");
}

/// Runs the reproduction of the library's first failure.
fn reproduce(user: &User, name: &str) -> std::process::Output {
    let output = user.command(&["check", "--json", &broken(user, name)]).output().unwrap();
    let findings: Vec<serde_json::Value> = serde_json::from_slice(&output.stdout).unwrap();
    let how = &findings.iter().find(|finding| finding["outcome"] != "pass").unwrap()["reproduce"];
    fs::write(user.home().join("map.txt"), how["map"].as_str().unwrap_or_default()).unwrap();
    let line = how["command"].as_str().unwrap().replacen("delve", "exec \"$0\"", 1);
    let mut shell = Command::new("sh");
    shell.args(["-c", &line]).arg(User::binary()).current_dir(user.home()).env("DELVE_HOME", user.home());
    shell.output().unwrap()
}

#[test]
fn a_failure_comes_with_a_command_that_shows_it() {
    use std::os::unix::process::ExitStatusExt;
    let user = User::default();
    assert_has(&String::from_utf8_lossy(&reproduce(&user, "disconnected").stderr), "disconnected");
    assert_has(&String::from_utf8_lossy(&reproduce(&user, "null_name").stderr), "name is null");
    assert_eq!(reproduce(&user, "needs_border").status.signal(), Some(6));
    assert!(reproduce(&user, "false_claim").status.success());
}

#[test]
fn a_library_that_crashes_in_the_users_folder_does_not_stop_check() {
    let user = User::default();
    let library = broken(&user, "crashing_entry");
    fs::create_dir(user.home().join("plugins")).unwrap();
    fs::rename(&library, library.replace("/libcrashing", "/plugins/libcrashing")).unwrap();
    assert_eq!(complaints(&user, &["plugins"]).len(), 1);
    assert_eq!(complaints(&user, &[&user.compile("examples/c/generator.c")]), [""; 0]);
}

#[test]
fn other_commands_end_in_a_message_that_names_the_plugin() {
    let user = User::default();
    fs::write(user.home().join("map.txt"), "@..\n...").unwrap();
    let rust = rust_library("delve_awkward");
    let [solid, islands, lava, cycle] = ["solid", "disconnected", "unknown_role", "cycle"].map(|c| broken(&user, c));
    for (command, library, status, name) in [
        ("fov map.txt --los panic", &rust, 1, "`panic` failed"),
        ("fov map.txt --los panic-start", &rust, 1, "`panic-start` could not start"),
        ("fov map.txt --los ouroboros", &cycle, 2, "ouroboros → ouroboros"),
        ("diff line panic", &rust, 1, "`panic` failed"),
        ("report panic", &rust, 1, "`panic` failed"),
        ("compare line panic", &rust, 1, "`panic` failed"),
        ("simulate --games 2 --los panic", &rust, 1, "`panic` failed"),
        ("map --generator panic-level", &rust, 1, "`panic-level` failed"),
        ("map --generator lava", &lava, 1, "`lava` failed"),
        ("map --generator solid", &solid, 1, "`solid`"),
        ("map --generator islands --depth 3", &islands, 1, "`islands`"),
    ] {
        let message = user.stderr(&Vec::from_iter(command.split(' ').chain(["--plugin", library])), status);
        assert_has(&message, name);
        assert!(!message.contains("backtrace") && !message.contains('\x1b'), "{command}: {message}");
    }
}

#[test]
fn marks_out_of_range_are_dropped() {
    let user = User::default();
    fs::write(user.home().join("map.txt"), "@..\n...\n...").unwrap();
    let views = user.json(&["fov", "map.txt", "--json", "--los", "stray", "--plugin", &broken(&user, "stray_marks")]);
    assert_eq!(views[0]["visible"], serde_json::json!([[0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [2, 1]]));
}

#[test]
fn a_plugin_that_ends_the_process_is_named_and_never_passes_for_success() {
    let user = User::default();
    fs::write(user.home().join("map.txt"), "@..").unwrap();
    for (name, command) in
        [("exits", "fov map.txt --los exits"), ("segfault", "report segfault"), ("crashing_entry", "list")]
    {
        let library = broken(&user, name);
        let ended = user.run(&Vec::from_iter(command.split(' ').chain(["--plugin", &library]))).failure();
        assert_has(&String::from_utf8_lossy(&ended.get_output().stderr), &library);
    }
}

#[test]
fn a_disconnected_level_is_drawn_with_the_cell_that_is_cut_off() {
    let user = User::default();
    let library = broken(&user, "disconnected");
    let said =
        user.stderr(&["map", "--generator", "islands", "--depth", "3", "--size", "20x10", "--plugin", &library], 1);
    assert_has(&said, "\n#.....##############\n");
    assert_has(&said, "\n########X###########\n");
    assert_has(&said, "diagonal steps do not count");
}
