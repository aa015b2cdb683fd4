//! A host built with `panic = "abort"` learns which plugin failed, since no failure reaches it by unwinding.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use delve_tests::{User, repository, rust_library};

use crate::assert_has;

/// Builds `small_host` and the framework as a project of their own, which is kept for the next run.
fn build_host() -> PathBuf {
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("aborting-host");
    let source = repository("tests/src/bin/small_host.rs");
    let framework = repository("framework");
    let manifest = format!(
        r#"
        package = {{ name = "host", edition = "2024" }}
        bin = [{{ name = "host", path = {source:?} }}]
        dependencies.delve-framework = {{ path = {framework:?}, features = ["loader"] }}
        profile.dev = {{ panic = "abort", debug = false, incremental = false }}
        [workspace]
        "#
    );
    fs::create_dir_all(&project).unwrap();
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::copy(repository("Cargo.lock"), project.join("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline", "--target-dir", "target"]).current_dir(&project);
    assert_cmd::Command::from(cargo).assert().success();
    project.join("target/debug/host")
}

#[test]
fn each_failure_is_an_error_that_names_the_plugin() {
    let host = build_host();
    let user = User::default();
    let libraries =
        [rust_library("delve_awkward"), user.compile("tests/plugins/failing.c"), user.compile("examples/c/los.c")];
    let run = |call, spec| Command::new(&host).args([call, spec]).args(&libraries).output().unwrap();

    // `both-ways` is a compound in the host, `relay` one in a Rust library and `feeler` one in C.
    for (call, spec, culprit) in [
        ("try_view", "relay:inner=feeler:inner=both-ways", "nothing"),
        ("try_view", "panic", "panic"),
        ("try_view", "relay:inner=feeler:inner=relay:inner=panic", "panic"),
        ("try_view", "c-view", "c-view"),
        ("try_sees", "c-view", "c-view"),
        ("try_view", "c-answer", "c-answer"),
        ("try_sees", "c-answer", "c-answer"),
        ("try_view", "both-ways:inner=both-ways:inner=c-answer", "c-answer"),
        ("try_view", "relay:inner=both-ways:inner=c-view", "c-view"),
        ("try_sees", "both-ways:inner=feeler:inner=relay:inner=c-answer", "c-answer"),
        ("try_view", "panic-start", "panic-start"),
        ("try_view", "c-start", "c-start"),
        ("build", "panic-level", "panic-level"),
        ("build", "c-level", "c-level"),
        ("build", "relay-level:inner=relay-level:inner=panic-level", "panic-level"),
        ("build", "relay-level:inner=c-level", "c-level"),
        ("display", "panic-frame", "panic-frame"),
        ("display", "c-size", "c-size"),
        ("display", "c-message", "c-message"),
        ("display", "c-frame", "c-frame"),
        ("display", "c-key", "c-key"),
    ] {
        let output = run(call, spec);
        assert!(output.status.success(), "{call} of {spec}: {output:?}");
        assert_eq!(String::from_utf8_lossy(&output.stdout), format!("abort: {culprit} failed\n"), "{call} of {spec}");
    }

    let unchecked = run("view", "both-ways:inner=c-view");
    assert_eq!(unchecked.status.signal(), Some(6));
    assert_has(&String::from_utf8_lossy(&unchecked.stderr), "the plugin `c-view` failed: it cannot see");
}
