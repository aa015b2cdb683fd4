//! Everything else that users wait for, at its usual size and at ten times that.
//!
//! `cargo bench -p delve-tests --bench waits`. Commands are timed whole, from start to exit.

use std::time::{Duration, Instant};

use delve::bundled::registry;
use delve_framework::generate::{LevelSeed, build};
use delve_framework::light::{Light, LightMap};
use delve_framework::prelude::*;
use delve_tests::User;

/// Each with ten times the cells of the one before, but for the largest.
const CAVES: [&str; 5] = ["80x20", "252x64", "512x512", "1620x1620", "4096x4096"];

fn best_of(runs: usize, mut work: impl FnMut()) -> Duration {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..runs).map(once).min().expect("at least one run")
}

fn time(user: &User, command: &str) {
    let args: Vec<_> = command.split(' ').collect();
    let best = best_of(3, || drop(user.run(&args).success()));
    println!("{best:>10.1?}  delve {command}");
}

/// Where a symbol first is in a cave that `delve map` wrote.
fn find_symbol(user: &User, size: &str, symbol: char) -> Pos {
    let text = std::fs::read_to_string(user.home().join(format!("{size}.txt"))).unwrap();
    for (y, row) in text.lines().enumerate() {
        if let Some(x) = row.find(symbol) {
            return Pos::new(x as i32, y as i32);
        }
    }
    panic!("the cave has no {symbol}");
}

fn main() {
    let user = User::default();
    for size in CAVES {
        time(&user, &format!("map --generator caves --size {size} -o {size}.txt"));
        let up = find_symbol(&user, size, '<');
        let down = find_symbol(&user, size, '>');
        time(&user, &format!("fov {size}.txt --at {up} --json"));
        time(&user, &format!("path {size}.txt --from {up} --to {down} --json"));
    }
    time(&user, "report");
    for size in &CAVES[..2] {
        time(&user, &format!("report --map {size}.txt"));
        time(&user, &format!("diff shadowcast shadowcast --map {size}.txt"));
    }
    time(&user, "diff shadowcast recursive");
    time(&user, "map --stats --count 200");
    time(&user, "map --stats --count 2000");
    for library in ["delve_shadowcast", "delve_classic"] {
        let path = delve_tests::rust_library(library);
        let best = best_of(3, || drop(user.run(&["check", &path]).success()));
        println!("{best:>10.1?}  delve check, of {library}");
    }
    light();
    #[cfg(unix)]
    for size in [CAVES[0], CAVES[4]] {
        compare_frame(&user, size);
    }
}

fn light() {
    let registry = registry();
    let mut caves = registry.generator(&"caves".parse().unwrap()).unwrap();
    let level = build(&mut caves, Size::new(512, 512), LevelSeed::new(1, 1)).unwrap();
    let map = SightMap::from_fn(level.roles.size(), |pos| level.roles[pos].blocks_sight());
    let mut places: Vec<_> = map.open_cells().collect();
    Rng::new(1, "lights", 0).shuffle(&mut places);
    let mut vision = Vision::from(registry.los(&"shadowcast".parse().unwrap()).unwrap());
    let mut lit = LightMap::default();
    for count in [100, 1000] {
        let lights = || places[..count].iter().map(|&pos| Light { pos, color: [200, 150, 90], radius: 8 });
        let best = best_of(20, || lit.cast(&mut vision, &map, lights()));
        println!("{best:>10.1?}  light from {count} sources");
    }
}

/// From a key that changes the radius to the first bytes of the new frame.
#[cfg(unix)]
fn compare_frame(user: &User, size: &str) {
    let map = format!("{size}.txt");
    let mut pty = user.start(&["compare", "shadowcast", "permissive", "recursive", "bresenham", "--map", &map]);
    pty.wait_for("permissive");
    let frame = |key| {
        while pty.read(Duration::from_millis(10)).is_some() {}
        let sent = Instant::now();
        pty.send(key).read(Duration::from_secs(5)).expect("a frame") - sent
    };
    let mut times: Vec<_> = ["+", "-"].repeat(20).into_iter().map(frame).collect();
    times.sort();
    println!("{:>10.1?}  a frame of `compare` with four panes on {map}, median", times[times.len() / 2]);
}
