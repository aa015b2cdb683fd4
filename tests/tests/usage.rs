//! What every command has in common.

use std::process::Stdio;

use delve_tests::User;

#[test]
fn the_version_is_printed() {
    assert_eq!(User::default().stdout(&["--version"]), format!("delve {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn every_command_has_examples_completions_and_a_man_page() {
    let user = User::default();
    let help = user.stdout(&["--help"]);
    let completions = user.stdout(&["completions", "bash"]);
    assert!(help.contains("Example") && user.stdout(&["man"]).contains(".TH delve 1"));
    user.stdout(&["man", "--into", "pages"]);
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<_> = names.filter(|&name| !["", "help"].contains(&name)).collect();
    assert!(commands.len() > 10, "{help}");
    for command in commands {
        assert!(user.stdout(&[command, "--help"]).contains("Example"), "{command}");
        assert!(
            completions.contains(command) && user.home().join(format!("pages/delve-{command}.1")).exists(),
            "{command}"
        );
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let commands: [&[&str]; 6] =
        [&["list"], &["map"], &["runs", "--json"], &["simulate", "--games", "1"], &["man"], &["completions", "zsh"]];
    for args in commands {
        let user = User::default();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = user.command(args).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{args:?}: {output:?}");
    }
}
