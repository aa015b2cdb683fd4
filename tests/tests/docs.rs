//! The manual is true: its commands run, and its links lead somewhere.

use std::fs;
use std::path::PathBuf;

use delve_tests::repository;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|kind| kind == "md")).chain([repository("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The `sh` blocks that use `delve`, each run by a shell in the page's own empty folder.
#[cfg(unix)]
#[test]
fn every_command_runs() {
    use delve_tests::User;

    let mut blocks = 0;
    for (path, text) in pages().iter().filter(|(_, text)| !text.starts_with("<!-- run by the tutorial test -->")) {
        let user = User::default();
        let bin = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(User::binary(), bin.path().join("delve")).unwrap();
        let search_path = format!("{}:{}", bin.path().display(), std::env::var("PATH").unwrap());
        let scripts = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        for script in
            scripts.filter(|script| script.lines().any(|line| line.starts_with("delve ") || line.contains("| delve ")))
        {
            let mut shell = assert_cmd::Command::new("sh");
            shell
                .args(["-ec", script])
                .current_dir(user.home())
                .env("DELVE_HOME", user.home())
                .env("PATH", &search_path);
            shell.assert().append_context("page", path.display().to_string()).success();
            blocks += 1;
        }
    }
    assert!(blocks > 0);
}

#[test]
fn every_link_leads_somewhere() {
    for (path, text) in pages() {
        let prose = text.split("```").step_by(2).flat_map(|prose| prose.split('`').step_by(2)).collect::<String>();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let is_there = link.starts_with("http") || path.with_file_name("").join(link).exists();
            assert!(is_there, "{} links to {link}", path.display());
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let pages = pages();
    let ((_, readme), docs) = pages.split_last().unwrap();
    for (path, _) in docs {
        assert!(readme.contains(&format!("](docs/{})", path.file_name().unwrap().display())), "{}", path.display());
    }
}
