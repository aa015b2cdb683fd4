//! `kill -9` at random moments. `DELVE_KILLS` sets how many.

use std::time::{Duration, Instant};
use std::{env, thread};

use delve_framework::Rng;
use delve_tests::{Signal, User};

use crate::player::{listed, only_run, scripted};
use crate::screen::{open, turn};

const AT_ONCE: u64 = 6;
const KILLS_A_USER: u64 = 2;
const MAY_BE_LOST: Duration = Duration::from_secs(1);

/// What had been on screen when the process was killed.
struct Seen {
    /// The last turn that was shown more than a second before.
    safe_turn: Option<u64>,
    ending: bool,
}

fn play_and_kill(user: &User, args: &[&str], rng: &mut Rng) -> Seen {
    let mut pty = open(&user.command(args));
    let end = Instant::now() + Duration::from_millis(rng.below(1800).into());
    let mut shown = Vec::new();
    while Instant::now() < end {
        shown.extend(turn(&pty).map(|turn| (Instant::now(), turn)));
        pty.send(rng.pick(&["h", "j", "k", "l", "."]).unwrap());
        thread::sleep(Duration::from_millis(rng.below(30).into()));
        while pty.read(Duration::ZERO).is_some() {}
    }
    if rng.one_in(3) {
        // Aims the kill at the writes that end a run, or that suspend it.
        pty.send(rng.pick(&["Qy", "S"]).unwrap());
        thread::sleep(Duration::from_micros(rng.below(8000).into()));
    }
    let killed = Instant::now();
    pty.signal(Signal::SIGKILL).wait_for_exit();
    let safe_turn = shown.iter().rfind(|(when, _)| *when + MAY_BE_LOST < killed).map(|&(_, turn)| turn);
    Seen { safe_turn, ending: pty.text().contains("Run abandoned") || pty.text().contains("You died") }
}

/// Kills a new run, and then the same run resumed.
fn suffer(seed: u64) {
    let user = User::default();
    let mut rng = Rng::new(seed, "kills", 0);
    let mut saved_turn = None;
    for _ in 0..KILLS_A_USER {
        let number = seed.to_string();
        let scores_before = listed(&user, "scores").len();
        let args: &[&str] = if saved_turn.is_some() { &["--resume"] } else { &["--seed", &number] };
        let seen = play_and_kill(&user, args, &mut rng);

        let runs = listed(&user, "runs");
        let scores = listed(&user, "scores");
        let context = format!("seed {seed}: {runs:?}, {scores:?}");
        let least_turn = seen.safe_turn.max(saved_turn);
        saved_turn = runs.first().map(|run| run["turn"].as_u64().expect(&context));
        match (runs.len(), scores.len() - scores_before) {
            (0, 1) => {}
            (0 | 1, 0) => assert!(!seen.ending && saved_turn >= least_turn, "turn {least_turn:?} was lost; {context}"),
            _ => panic!("both ended and unfinished; {context}"),
        }
        for file in runs.iter().map(|run| &run["path"]).chain(scores.iter().map(|score| &score["replay"])) {
            user.run(&["replay", file.as_str().unwrap(), "--verify"]).success();
        }
    }
    if let Some(turn) = saved_turn {
        // A run that was killed before its first action is greeted as a new one.
        assert!(scripted(user.command(&["--resume"]), "").contains("Welcome back") || turn == 0, "seed {seed}");
        assert_eq!(only_run(&user), ("suspended".into(), turn));
    }
}

#[test]
fn at_most_the_last_second_is_lost() {
    let kills: u64 = env::var("DELVE_KILLS").map_or(12, |count| count.parse().expect("a number of kills"));
    thread::scope(|scope| {
        for first in 0..AT_ONCE {
            scope.spawn(move || (first..kills.div_ceil(KILLS_A_USER)).step_by(AT_ONCE as usize).for_each(suffer));
        }
    });
}
