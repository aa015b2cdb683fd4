//! `delve map`.

use std::fs::{self, File};
use std::io::BufReader;

use delve_framework::generate::Role;
use delve_framework::grid::Size;
use delve_tests::{User, words};

use crate::{GAME_SIZE, generators, maker};

#[test]
fn levels_are_printed_for_a_run_of_seeds() {
    let user = User::default();
    let mut oval = maker("oval");
    assert_eq!(user.stdout(&["map"]), maker("rooms")(GAME_SIZE, 1, 1).unwrap().to_string());
    let expected = [7, 8].map(|seed| oval(Size::new(33, 15), seed, 4).unwrap().to_string()).join("\n");
    let args = "map --generator OVAL --seed 7 --depth 4 --size 33x15 --count 2";
    assert_eq!(user.stdout(&words(args)), expected);
    assert_eq!(user.stdout(&words(&format!("{args} -o two.txt"))), "");
    assert_eq!(fs::read_to_string(user.home().join("two.txt")).unwrap(), expected);
}

#[test]
fn a_picture_shows_the_level_cell_for_cell() {
    let user = User::default();
    let level = maker("rooms")(GAME_SIZE, 1, 1).unwrap();
    user.stdout(&words("map -o level.PNG"));
    let file = BufReader::new(File::open(user.home().join("level.PNG")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (800, 400));
    let open = || level.roles.iter().filter(|(_, role)| role.is_open());
    let color = |x: i32, y: i32| pixels[(y * 20 * 800 + x * 10) as usize];
    for role in Role::ALL.into_iter().skip(1) {
        let Some((sample, _)) = open().find(|(_, other)| **other == role) else { continue };
        assert!(
            level
                .roles
                .iter()
                .all(|(pos, &other)| (color(pos.x, pos.y) == color(sample.x, sample.y)) == (other == role))
        );
    }
}

#[test]
fn mistakes_are_named_and_cost_no_file() {
    let user = User::default();
    let old = user.stdout(&words("map --seed 9"));
    fs::write(user.home().join("old.txt"), &old).unwrap();
    for (args, status, cause) in [
        ("map --generator ovel", 2, "the nearest is `oval`"),
        ("map --generator caves:fill=99", 2, "must be 20 to 60"),
        ("map --size 4097x20", 2, "past the limit of 4096x4096"),
        ("map --count 0", 2, "--count"),
        ("map -o level.jpg", 2, "must end in .txt or .png"),
        ("map --stats -o old.txt", 2, "cannot be used with"),
        ("map --html page.html", 2, "--stats"),
        ("map --stats --html old.txt", 2, "would be lost"),
        ("map --stats --count 1000001", 2, "the limit is --count 1000000"),
        ("map --json -o a.txt", 2, "cannot be used with"),
        ("map --size 19x10 -o old.txt", 1, "too small; the least is 20x10"),
        ("map -o nowhere/level.txt", 1, "cannot write nowhere/level.txt"),
        ("map --count 10486 -o huge.png", 1, "the limit is --count 10485"),
        ("map --watch", 1, "terminal"),
    ] {
        let message = user.stderr(&words(args), status);
        assert!(message.contains(cause), "{args}: {message}");
    }
    assert_eq!(fs::read_to_string(user.home().join("old.txt")).unwrap(), old);
    assert_eq!(fs::read_dir(user.home()).unwrap().count(), 1);
}

#[test]
fn statistics_tell_generators_apart() {
    let user = User::default();
    let rows = user.json(&words("map --stats --json --count 10 --generator maze:braid=0,rooms=0 --generator caves"));
    let maze = &rows[0];
    let caves = &rows[1];
    assert_eq!((maze["open_share"].as_f64(), maze["loops"].as_f64()), (Some(701.0 / 1600.0), Some(0.0)));
    let more = |key: &str, a: &serde_json::Value, b: &serde_json::Value| a[key].as_f64() > b[key].as_f64();
    assert!(more("dead_ends", maze, caves) && more("stairs_distance", maze, caves), "{rows}");
    assert!(more("cells_seen", caves, maze) && more("loops", caves, maze), "{rows}");

    let table = user.stdout(&words("map --stats --count 2"));
    assert!(generators().iter().all(|plugin| table.contains(&format!("\n{} ", plugin.name))), "{table}");
}

#[test]
fn the_command_at_an_extreme_shows_that_level() {
    let user = User::default();
    let rows = user.json(&words("map --stats --json --count 9 --seed 5 --size 60x30 --depth 3 --generator bsp"));
    for extreme in ["least", "greatest"] {
        let found = &rows[0]["distributions"]["rooms"][extreme];
        let command = format!("{} --json", found["command"].as_str().unwrap());
        let levels = user.json(&words(&command)[1..]);
        assert_eq!(found["value"], levels[0]["rooms"].as_array().unwrap().len() as f64);
    }
}

#[test]
fn a_page_of_statistics_replaces_an_earlier_one() {
    let user = User::default();
    for generator in ["oval", "caves"] {
        user.stdout(&words(&format!("map --stats --count 3 --html page.html --generator {generator}")));
        assert!(fs::read_to_string(user.home().join("page.html")).unwrap().contains(generator));
    }
}

#[test]
fn statistics_go_on_past_a_generator_that_fails() {
    let run = User::default().run(&words("map --stats --count 1 --size 9x9 --generator maze --generator file")).code(1);
    let [out, errors] =
        [&run.get_output().stdout, &run.get_output().stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(out.contains("\nfile ") && errors.contains("`maze` made no level for seed 1"), "{out}{errors}");
}

#[cfg(unix)]
mod on_a_terminal {
    use super::*;

    /// A row of a level without its walls, which a terminal shows only where they can be seen.
    fn open_cells(row: &str) -> String {
        row.replace('#', " ").trim_end().into()
    }

    fn shows(screen: &str, spec: &str, seed: u64, depth: u32) -> bool {
        let level = maker(spec)(GAME_SIZE, seed, depth).unwrap().to_string();
        screen.lines().take(20).map(open_cells).eq(level.lines().map(open_cells))
    }

    #[test]
    fn the_preview_is_in_colour() {
        let user = User::default();
        let mut pty = user.start(&["map"]);
        assert!(pty.finish().success());
        let up = maker("rooms")(GAME_SIZE, 1, 1).unwrap().up;
        let cell = pty.screen().cell(up.y as u16, up.x as u16).unwrap();
        assert_eq!((cell.contents(), cell.fgcolor()), ("<", vt100::Color::Idx(13)));
    }

    #[test]
    fn watching_steps_through_seeds_floors_and_generators() {
        let user = User::default();
        let mut pty = user.start(&words("map --watch --generator oval --generator maze"));
        pty.wait_for("oval, seed 1, depth 1").send("nn>gp");
        pty.wait_until("the maze", |pty| shows(&pty.text(), "maze", 2, 2));
        assert!(pty.send("q").finish().success());
    }

    #[test]
    fn a_rebuild_changes_the_level_and_a_bad_one_leaves_the_last_good_build() {
        let user = User::default();
        let build = |name: &str| fs::read(user.compile(&format!("tests/plugins/rebuilt/{name}.c"))).unwrap();
        let install = |bytes: &[u8]| fs::write(user.home().join("mine.so"), bytes).unwrap();
        let wide = build("wide");
        install(&build("narrow"));
        let mut pty = user.start(&words("map --watch --generator mine --plugin mine.so"));
        pty.wait_for("#...#").send("n").wait_for("seed 2");

        install(&wide[..wide.len() / 2]);
        pty.wait_for("kept the last good build");
        install(&build("sealed"));
        pty.wait_for("made no level").send("n").wait_for("seed 3").wait_for("#...#");
        install(&wide);
        pty.wait_for("#.........#").wait_for("seed 3");
        assert!(pty.send("q").finish().success());
    }
}

#[test]
fn the_output_never_replaces_the_map_that_is_read() {
    let user = User::default();
    let map = "Mine\n\n#####\n#@.g#\n#####\n";
    fs::write(user.home().join("mine.txt"), map).unwrap();
    for generator in ["file:path=mine.txt", "mixed:deep=file:path=./mine.txt"] {
        assert!(user.stderr(&["map", "--generator", generator, "-o", "mine.txt"], 2).contains("is also an input"));
    }
    assert_eq!(fs::read_to_string(user.home().join("mine.txt")).unwrap(), map);
}

#[test]
fn an_unknown_sight_algorithm_is_named_even_where_it_is_not_used() {
    let said = User::default().stderr(&words("map --los nope"), 2);
    assert!(said.contains("no LOS named `nope`") && said.contains("for your own, pass --plugin PATH"), "{said}");
}
