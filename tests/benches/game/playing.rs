//! The game at 80×24 in true colour, as a player meets it.

use std::fs;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use delve_framework::grid::Size;
use delve_game::pilot::{Bot, Strategy, is_hazard};
use delve_game::rules::{Action, Knowledge};
use delve_tests::{Pty, User};

use crate::{millis, on_floor_12, percentile, save_of};

const KEYS: usize = 2000;
/// Twice as fast as a held key repeats, and slow enough for many saves to fall among the keys.
const BETWEEN_KEYS: Duration = Duration::from_millis(16);
const IDLE: Duration = Duration::from_secs(3);

/// A save on floor 12, and the keys with which the careful bot goes on from it.
struct Segment {
    save: Vec<u8>,
    keys: String,
}

impl Segment {
    fn user(&self) -> User {
        let user = User::default();
        fs::create_dir(user.home().join("runs")).unwrap();
        fs::write(user.home().join("runs/bench.save"), &self.save).unwrap();
        user
    }
}

pub fn measure() {
    let segments = segments();
    first_frame("title screen", &User::default(), &[], "bresenham");
    first_frame("new run", &User::default(), &["--seed", "1"], "Health");
    first_frame("resumed on floor 12", &segments[0].user(), &["--resume"], "Health");

    let mut delays = Vec::new();
    let mut bytes = Vec::new();
    let mut memory = 0;
    let mut last = None;
    for segment in &segments {
        let user = segment.user();
        let mut pty = user.start(&["--resume"]);
        drain(pty.wait_for("Health"), Duration::from_millis(50));
        for key in segment.keys.chars().map(String::from) {
            let before = pty.output().len();
            delays.push(answer_time(&mut pty, &key));
            bytes.push(pty.output().len() - before);
        }
        memory = memory.max(sum_of(&pty, "VmHWM", 1));
        last = Some((pty, user));
    }
    let median = millis(percentile(&mut delays, 50));
    let worst = millis(percentile(&mut delays, 99));
    println!("Key to frame on floor 12: median {median}, 99th percentile {worst}, of {} keys", delays.len());
    measure_cat();
    let mean = bytes.iter().sum::<usize>() / bytes.len();
    let median = percentile(&mut bytes, 50);
    let worst = percentile(&mut bytes, 99);
    println!("Bytes a step: mean {mean}, median {median}, 99th percentile {worst}");
    println!("Peak resident memory: {:.1} MB", memory as f64 * 1024.0 / 1e6);

    let (mut pty, _user) = last.expect("a segment");
    drain(&mut pty, Duration::from_secs(1));
    let wake_ups = |pty: &Pty| sum_of(pty, "voluntary_ctxt_switches", usize::MAX);
    let before = wake_ups(&pty);
    sleep(IDLE);
    println!("Wake-ups in {IDLE:?} of idling: {}", wake_ups(&pty) - before);
}

/// The time from sending a key to the last byte of the answer.
fn answer_time(pty: &mut Pty, key: &str) -> Duration {
    let sent = Instant::now();
    let first = pty.send(key).read(Duration::from_secs(5)).expect("every key changes the screen");
    drain(pty, BETWEEN_KEYS).unwrap_or(first) - sent
}

/// Times keys through `cat`, which shows the delay that the machine adds to any program.
fn measure_cat() {
    let mut pty = Pty::start(Command::new("sh").args(["-c", "stty raw -echo; echo ready; cat"]), Size::new(80, 24));
    drain(pty.wait_for("ready"), Duration::from_millis(50));
    let mut delays = Vec::from_iter((0..KEYS / 4).map(|_| answer_time(&mut pty, ".")));
    let median = millis(percentile(&mut delays, 50));
    let worst = millis(percentile(&mut delays, 99));
    println!("The same through `cat`: median {median}, 99th percentile {worst}");
}

/// Prints the time from just before the process is started until the screen shows `text`.
fn first_frame(name: &str, user: &User, args: &[&str], text: &str) {
    let once = |_| {
        let start = Instant::now();
        let mut pty = user.start(args);
        while !pty.text().contains(text) {
            pty.read(Duration::from_secs(5)).expect("a first frame");
        }
        let time = start.elapsed();
        pty.send("\x03").finish();
        time
    };
    let mut times: Vec<_> = (0..21).map(once).collect();
    println!("First frame, {name}: median {}", millis(percentile(&mut times, 50)));
}

/// Reads until there is a lull, and returns when the last output came.
fn drain(pty: &mut Pty, lull: Duration) -> Option<Instant> {
    std::iter::from_fn(|| pty.read(lull)).last()
}

/// The exploring and fighting of several runs. An action that needs a menu or a second key starts a new segment.
fn segments() -> Vec<Segment> {
    let user = User::default();
    let mut segments = Vec::<Segment>::new();
    for mut run in on_floor_12(&user) {
        let mut bot = Bot::new(Strategy::Careful);
        while run.ending().is_none() {
            run.suspend().unwrap();
            let save = fs::read(save_of(&user, &run)).unwrap();
            let mut keys = String::new();
            loop {
                let action = bot.next(run.game().knowledge()).unwrap_or(Action::Abandon);
                let key = key_for(run.game().knowledge(), &action);
                run.act(action).unwrap();
                match key {
                    Some(key) if run.ending().is_none() => keys.push(key),
                    _ => break,
                }
            }
            segments.push(Segment { save, keys });
        }
        segments.retain(|segment| !segment.keys.is_empty());
        if segments.iter().map(|segment| segment.keys.len()).sum::<usize>() >= KEYS {
            break;
        }
    }
    segments
}

/// Waiting is left out: it changes almost nothing on screen, and would flatter the figures.
fn key_for(known: Knowledge, action: &Action) -> Option<char> {
    match *action {
        Action::Step(direction) if !is_hazard(known, known.pos() + direction) => {
            Some(b"kulnjbhy"[direction as usize].into())
        }
        Action::PickUp => Some('g'),
        _ => None,
    }
}

/// Adds up the fields of `/proc/PID/task/*/status` whose names end in `name`, over this many of the threads.
fn sum_of(pty: &Pty, name: &str, threads: usize) -> u64 {
    let mut sum = 0;
    for thread in fs::read_dir(format!("/proc/{}/task", pty.pid())).unwrap().take(threads) {
        let status = fs::read_to_string(thread.unwrap().path().join("status")).unwrap();
        for line in status.lines() {
            if let Some((key, value)) = line.split_once(':')
                && key.ends_with(name)
            {
                let number = value.split_whitespace().next().unwrap();
                sum += number.parse::<u64>().unwrap();
            }
        }
    }
    sum
}
