//! Saving and resuming, at the usual size and above it.

use std::fs;
use std::time::Instant;

use delve_framework::grid::Size;
use delve_game::rules::{Action, Settings};
use delve_game::runs::Run;
use delve_game::ui::Host;
use delve_tests::User;

use crate::{millis, on_floor_12, percentile, played, save_of};

pub fn measure() {
    println!("\n{:34}{:>12}{:>12}{:>12}{:>12}", "Twelve floors (medians)", "action", "save", "resume", "bytes");
    let user = User::default();
    let run = on_floor_12(&user).next().expect("the bot reaches floor 12");
    row("80x20, played down by the bot", &user, run);
    for size in [Size::new(80, 20), Size::new(253, 63), Size::new(800, 200), Size::new(1000, 1000)] {
        let user = User::default();
        let settings = Settings { size, practice: true, ..Settings::new(1) };
        let run = played(&user, settings, (2..=12).map(Action::JumpTo));
        row(&format!("{size}, each visited"), &user, run);
    }
}

/// Prints one row of the table. The time of a save includes waiting for the disk.
fn row(name: &str, user: &User, run: Run) {
    let path = save_of(user, &run);
    drop(run);
    let bytes = fs::read(&path).unwrap();
    let mut host = user.host();
    let mut acts = Vec::new();
    let mut saves = Vec::new();
    let mut resumes = Vec::new();
    for _ in 0..11 {
        fs::write(&path, &bytes).unwrap();
        let start = Instant::now();
        let mut run = host.resume(None).unwrap();
        resumes.push(start.elapsed());
        run.suspend().unwrap();

        let start = Instant::now();
        run.act(Action::Wait).unwrap();
        acts.push(start.elapsed());
        let start = Instant::now();
        run.suspend().unwrap();
        saves.push(start.elapsed());
    }
    let act = millis(percentile(&mut acts, 50));
    let save = millis(percentile(&mut saves, 50));
    let resume = millis(percentile(&mut resumes, 50));
    println!("{name:34}{act:>12}{save:>12}{resume:>12}{:>12}", bytes.len());
}
