//! Files written by version 1, which every later version must open whole.
//!
//! `games/` holds whole games under each sight algorithm and generator: the recording, the score, and a save from three
//! fifths of the way. `endings.txt` there has what version 1 said of each file.

use std::fs;
use std::path::{Path, PathBuf};

use delve_tests::{User, repository};
use serde_json::Value;

use crate::player::{listed, only_run, scripted};

fn fixture(name: &str) -> PathBuf {
    repository("tests/fixtures/v1").join(name)
}

/// A user who has these fixtures among their runs, and the games' own maps in their working folder.
fn user_with(names: &[&str]) -> User {
    let user = User::default();
    let runs = user.home().join("runs");
    fs::create_dir(&runs).unwrap();
    for name in names {
        fs::copy(fixture(name), runs.join(Path::new(name).file_name().unwrap())).unwrap();
    }
    for map in ["things.txt", "walls.txt"] {
        fs::copy(fixture("games").join(map), user.home().join(map)).unwrap();
    }
    user
}

/// What version 1 said on verifying this file.
fn ending(file: &str) -> String {
    let endings = fs::read_to_string(fixture("games/endings.txt")).unwrap();
    let ending = endings.lines().find_map(|line| line.strip_prefix(file)?.strip_prefix(": "));
    format!("The recording matches. {}\n", ending.unwrap())
}

fn assert_plays_to_its_end(game: &str) {
    for file in [format!("{game}.replay"), format!("{game}.save")] {
        let user = user_with(&[&format!("games/{file}")]);
        assert_eq!(user.stdout(&["replay", game, "--verify"]), ending(&file), "{file}");
    }
}

/// Verifying compares the state that was loaded and played on with the one that the actions alone lead to.
fn assert_resumes_whole(game: &str) {
    let user = user_with(&[&format!("games/{game}.save")]);
    let (_, turn) = only_run(&user);
    scripted(user.command(&["--resume", game]), ".");
    assert_eq!(only_run(&user), ("suspended".into(), turn + 1), "{game}");
    user.run(&["replay", game, "--verify"]).success();
}

fn assert_is_scored(game: &str) {
    let file = format!("games/{game}.score");
    let stored: Value = serde_json::from_slice(&fs::read(fixture(&file)).unwrap()).unwrap();
    let listed = &listed(&user_with(&[&file]), "scores")[0];
    for (field, value) in stored.as_object().unwrap() {
        assert_eq!(&listed[field], value, "{field} of {game}");
    }
}

/// The games whose names do or do not start with `file-`.
fn games(on_own_map: bool) -> Vec<String> {
    let files = fs::read_dir(fixture("games")).unwrap().map(|entry| entry.unwrap().file_name());
    let games = files.filter_map(|file| Some(file.to_str()?.strip_suffix(".replay")?.to_owned()));
    games.filter(|game| game.starts_with("file-") == on_own_map).collect()
}

#[test]
fn version_1_games_play_to_their_ends_and_resume() {
    let games = games(false);
    assert_eq!(games.len(), 16);
    for game in games {
        assert_plays_to_its_end(&game);
        assert_resumes_whole(&game);
        if game != "practice" {
            assert_is_scored(&game);
        }
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "a run stores an absolute path, and these go through /proc/self/cwd")]
fn version_1_games_on_a_users_map_play_to_their_ends_and_resume() {
    let games = games(true);
    assert_eq!(games.len(), 2);
    for game in games {
        assert_plays_to_its_end(&game);
        assert_resumes_whole(&game);
        assert_is_scored(&game);
    }
}

#[test]
fn version_1_files_open() {
    let user = user_with(&["midway.save", "ended.score", "ended.replay"]);
    let turn = only_run(&user).1;
    assert!(listed(&user, "runs")[0]["depth"].as_u64() > Some(1));
    scripted(user.command(&["--resume", "midway"]), ".");
    assert_eq!(only_run(&user), ("suspended".into(), turn + 1));

    let score = &listed(&user, "scores")[0];
    assert!(score["id"] == "ended" && score["cause"] == "gave up" && score["seed"] == 2, "{score}");
    user.run(&["replay", "runs/ended.replay", "--verify"]).success();
}
