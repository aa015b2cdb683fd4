//! Playing runs in a user's home without a screen.

use std::path::PathBuf;

use delve_game::pilot::{Bot, Strategy};
use delve_game::rules::{Action, Settings};
use delve_game::runs::Run;
use delve_game::ui::Host;
use delve_tests::User;
use serde_json::Value;

pub fn start(user: &User, settings: Settings) -> Run {
    user.host().start(settings).unwrap()
}

pub fn act(run: &mut Run, action: Action) {
    run.act(action).unwrap();
}

/// Has the careful bot play this many actions, or to the end. Returns them.
pub fn play(run: &mut Run, actions: usize) -> Vec<Action> {
    let mut bot = Bot::new(Strategy::Careful);
    let mut played = Vec::new();
    while played.len() < actions && run.ending().is_none() {
        let action = bot.next(run.game().knowledge()).expect("the bot finds something to do");
        act(run, action.clone());
        played.push(action);
    }
    played
}

/// The file of a new run that is suspended after 100 actions.
pub fn suspended(user: &User) -> PathBuf {
    let mut run = start(user, Settings::new(1));
    play(&mut run, 100);
    user.home().join(format!("runs/{}.save", run.id()))
}

/// What `delve runs` or `delve scores` lists.
pub fn listed(user: &User, what: &str) -> Vec<Value> {
    user.json(&[what, "--json"]).as_array().unwrap().clone()
}

/// The state and turn of the user's one unfinished run.
#[track_caller]
pub fn only_run(user: &User) -> (String, u64) {
    let [run] = &listed(user, "runs")[..] else { panic!("not one run: {:?}", listed(user, "runs")) };
    (run["state"].as_str().unwrap().into(), run["turn"].as_u64().unwrap_or(0))
}

/// Runs the command with keys from a pipe, and returns what it prints.
#[track_caller]
pub fn scripted(mut command: std::process::Command, keys: &str) -> String {
    command.args(["--display", "plain"]);
    let done = assert_cmd::Command::from(command).write_stdin(keys).assert().success();
    String::from_utf8_lossy(&done.get_output().stdout).into()
}
