//! `delve new`, and the tutorial that starts with it.

use std::env::consts::DLL_SUFFIX;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use delve_tests::{User, repository};

use crate::assert_has;

/// Runs a script in the user's folder, with `delve` installed, and returns what it prints.
#[track_caller]
fn shell(user: &User, script: &str) -> String {
    let bin = user.home().join("bin");
    if fs::create_dir(&bin).is_ok() {
        std::os::unix::fs::symlink(User::binary(), bin.join("delve")).unwrap();
    }
    let mut shell = Command::new("sh");
    shell.args(["-exc", script]).current_dir(user.home()).env("DELVE_HOME", user.home());
    shell.env("PATH", format!("{}:{}", bin.display(), env::var("PATH").unwrap()));
    shell.env("CARGO_NET_OFFLINE", "true").env_remove("CARGO_TARGET_DIR").env("CFLAGS", "-O1 -Wall -Werror");
    String::from_utf8_lossy(&assert_cmd::Command::from(shell).assert().success().get_output().stdout).into()
}

/// The page's `sh` blocks, with each `rust` block written to the plugin's source at its place among them.
fn script_of(page: &str) -> String {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| match block.split_once('\n')? {
        ("sh", commands) => Some(commands.to_owned()),
        ("rust", source) => Some(format!("cat > src/lib.rs <<'SOURCE'\n{source}SOURCE\n")),
        _ => None,
    });
    blocks.collect()
}

#[test]
fn the_tutorial_works_inside_another_workspace_and_so_do_the_other_rust_starters() {
    let user = User::default();
    fs::write(user.home().join("Cargo.toml"), "[workspace]\n").unwrap();
    let page = fs::read_to_string(repository("docs/plugins.md")).unwrap();
    let said = shell(&user, &script_of(&page));
    assert_has(&said, "test the_claims_hold ... ok");
    assert_has(&said, page.split("```text\n").nth(1).unwrap().split("```").next().unwrap());

    // Each in the tutorial's project, where the framework is already built.
    for (kind, screen) in [("generator", "--display plain:screen=always"), ("display", "")] {
        let script = format!(
            "delve new {kind} my-{kind}; cp my-{kind}/src/lib.rs keyhole/src; cd keyhole
             cargo test --release; cargo build --release 2>&1; delve check target/release my-{kind}
             echo .. | delve --{kind} my-{kind} {screen} --plugin target/release"
        );
        let said = shell(&user, &script);
        assert!(said.contains("1 passed") && said.contains("Turn 2") && !said.contains("warning"), "{said}");
    }
}

#[test]
fn the_printed_path_is_in_the_target_folder_that_cargo_will_use() {
    let user = User::default();
    let home = fs::canonicalize(user.home()).unwrap();
    let said = shell(&user, r#"CARGO_TARGET_DIR="$PWD/my builds" delve new los a"#);
    assert_has(&said, &format!("delve check '{}/my builds/release/liba{DLL_SUFFIX}'\n", home.display()));
    assert_has(&shell(&user, "CARGO_TARGET_DIR=out delve new los b"), "delve check out/release/libb.");
    assert_has(&shell(&user, "PATH=bin delve new los c"), "delve check target/release/libc.");
    let said = shell(&user, r#"mkdir .cargo; echo 'build.target-dir = "built"' >.cargo/config.toml; delve new los d"#);
    assert_has(&said, &format!("--plugin {}/built/release/libd.", home.display()));
}

#[test]
fn plugins_join_a_workspace_whose_members_match_them_and_the_printed_commands_work() {
    let user = User::default();
    let manifest = "[workspace]\nresolver = \"3\"\nmembers = [\"crates/*\"]\n[profile.release]\nopt-level = 0\n";
    fs::write(user.home().join("Cargo.toml"), manifest).unwrap();
    let said = shell(&user, "mkdir crates; cd crates; delve new generator first >/dev/null; delve new los second");
    let build_and_check = Vec::from_iter(said.lines().skip(2).take(3)).join("\n");
    assert_has(&shell(&user, &format!("cd crates\n{build_and_check}")), "second\n  pass ");
    assert_has(&shell(&user, "cargo tree --workspace"), "first-plugin");
    assert_eq!(fs::read_to_string(user.home().join("Cargo.toml")).unwrap(), manifest);
}

#[test]
fn the_copy_of_the_framework_has_both_licences() {
    let user = User::default();
    user.stdout(&["new", "los", "a"]);
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        let copy = fs::read(user.home().join("a/delve-framework").join(licence)).unwrap();
        assert_eq!(copy, fs::read(repository(licence)).unwrap());
    }
}

#[test]
fn each_c_starter_builds_and_plays() {
    let user = User::default();
    for (kind, name) in [("los", "linux"), ("generator", "My-Levels"), ("display", "int")] {
        let said = shell(&user, &format!("delve new {kind} {name} --lang c; cd {name}; make; make test"));
        assert_has(&said, &format!("\n{}\n  pass     starts", name.to_lowercase()));
    }
    let play = "echo .. | delve --los linux --generator my-levels --display int --plugin linux --plugin My-Levels --plugin int";
    assert_has(&shell(&user, play), "Turn 2");
}

#[test]
fn a_los_is_under_twenty_lines_in_either_language() {
    let user = User::default();
    assert_has(&shell(&user, "delve new los a"), "  cd a\n  cargo build --release\n  delve check target/release/liba.");
    user.stdout(&["new", "los", "b", "--lang", "c"]);
    for file in ["a/src/lib.rs", "b/plugin.c"] {
        let source = fs::read_to_string(user.home().join(file)).unwrap();
        assert!(source.lines().count() < 20 && !source.contains("unsafe"), "{source}");
    }
}

#[test]
fn the_copy_of_the_framework_has_the_dependencies_of_the_real_one() {
    let user = User::default();
    user.stdout(&["new", "los", "a"]);
    let manifest = |path: &Path| fs::read_to_string(path).unwrap().parse::<toml::Table>().unwrap();
    let real = manifest(&repository("framework/Cargo.toml"));
    let needed = real["dependencies"].as_table().unwrap().iter().filter(|(_, how)| how.get("optional").is_none());
    let needed = toml::Table::from_iter(needed.map(|(name, how)| (name.clone(), how.clone())));
    assert_eq!(manifest(&user.home().join("a/delve-framework/Cargo.toml"))["dependencies"], needed.into());
}

#[test]
fn nothing_is_overwritten_and_no_name_escapes() {
    let user = User::default();
    fs::write(user.home().join("taken"), "mine").unwrap();
    assert_has(&user.stderr(&["new", "los", "taken"], 1), "cannot create the folder taken");
    for name in ["", ".", "../up", "/root", "a/b", "a b", "a\"b", "9lives", "é", "a$(b)", &"a".repeat(65)] {
        assert_has(&user.stderr(&["new", "los", name], 2), "expected a letter");
    }
    assert_eq!(fs::read_dir(user.home()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(user.home().join("taken")).unwrap(), "mine");
}
