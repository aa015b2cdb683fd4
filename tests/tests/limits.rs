//! The real command at and past every limit that the manual states. Those of saves are in runs/limits.rs.
//!
//! Each command runs under a cap on memory and processor time. The caps are guards, well above what is needed.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};

use delve_framework::grid::Size;
use delve_tests::{Pty, User, words};
use flate2::Compression;
use flate2::write::GzEncoder;

const MIB: usize = 1 << 20;
/// Caps in MiB: for a command that should need next to nothing, and for one that holds the largest map.
const SMALL: u32 = 64;
const LARGE: u32 = 768;

/// What the command prints. It must succeed.
#[track_caller]
fn accepted(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}

/// The command must end by itself, with a message that has `reason` in it.
#[track_caller]
fn refused(mut command: Command, reason: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)) && said.contains(reason), "{}: {said:.500}", output.status);
}

fn delve(user: &User, cap: u32, line: &str) -> Command {
    user.capped(cap, &words(line))
}

fn user_with(name: &str, contents: impl AsRef<[u8]>) -> User {
    let user = User::default();
    fs::write(user.home().join(name), contents).unwrap();
    user
}

fn open_ground(width: usize, height: usize) -> String {
    (".".repeat(width) + "\n").repeat(height)
}

#[test]
fn the_largest_map_is_seen_across_and_walked_across() {
    let user = user_with("map.txt", open_ground(4096, 4096));
    accepted(delve(&user, LARGE, "fov map.txt --at 0,0 --radius unlimited --los shadowcast"));
    for flags in ["", " --cost .=100"] {
        let line = format!("path map.txt --from 0,0 --to 4095,4095 --moves 8 --json{flags}");
        let length = if flags.is_empty() { "4095.0" } else { "409500.0" };
        assert!(accepted(delve(&user, LARGE, &line)).contains(&format!("\"length\":{length}")));
    }
    refused(delve(&user, SMALL, "path map.txt --from 0,0 --to 1,1 --cost .=101"), "1 to 100");
    assert!(accepted(delve(&user, LARGE, "path map.txt --to 0,0 --moves 8 --distances")).contains("greatest is 4095"));
    assert!(accepted(delve(&user, LARGE, "compare line shadowcast --map map.txt --radius unlimited")).contains("128"));
}

#[test]
fn a_map_past_4096_is_refused() {
    let moving_ai = "type octile\nheight 2000000000\nwidth 2000000000\nmap\n.\n".into();
    for map in [open_ground(4097, 2), open_ground(2, 4097), moving_ai] {
        refused(delve(&user_with("map.txt", map), SMALL, "fov map.txt --at 0,0"), "4096");
    }
}

#[test]
fn a_map_file_may_have_64_mib() {
    let mut map = ("█".repeat(4095) + ".\n").repeat(4096).into_bytes();
    map.resize(64 * MIB, b'\n');
    accepted(delve(&user_with("map.txt", &map), LARGE, "fov map.txt --at 4095,0"));
    map.push(b'\n');
    refused(delve(&user_with("map.txt", &map), SMALL, "fov map.txt --at 4095,0"), "64 MiB");
    refused(delve(&User::default(), LARGE, "fov /dev/zero --at 0,0"), "64 MiB");
}

#[test]
fn the_largest_file_is_refused_within_the_cap_whatever_it_is_full_of() {
    for filling in ["#", "#\n", "\t#", "#,"] {
        let user = user_with("map.txt", filling.repeat(64 * MIB / filling.len()));
        refused(delve(&user, LARGE, "fov map.txt --at 0,0"), "map.txt");
    }
}

#[test]
fn a_scenario_file_may_have_64_mib() {
    let row = "0 m 2 2 0 0 1 0 1\n";
    let mut scenarios = "version 1\n".to_owned() + &row.repeat(64 * MIB / row.len() - 1);
    scenarios += &"\n".repeat(64 * MIB - scenarios.len());
    let user = user_with("map.txt", open_ground(2, 2));
    let with = |scenarios: &str| {
        fs::write(user.home().join("all.scen"), scenarios).unwrap();
        let mut command = delve(&user, LARGE, "path map.txt --scenarios all.scen --json");
        command.stdout(Stdio::null());
        command
    };
    accepted(with(&scenarios));
    refused(with(&(scenarios + "\n")), "64 MiB");
}

#[test]
fn paths_to_many_goals_take_the_memory_of_one() {
    let wall = "#".repeat(511);
    let bend = format!("{open}{wall}.\n{open}.{wall}\n", open = open_ground(512, 1));
    let user = user_with("map.txt", bend.repeat(128));
    // Each path has 131,000 steps, and takes 1 MiB.
    let line = "path map.txt --from 0,0".to_owned() + &" --to 0,511".repeat(48);
    for line in [line.clone(), line + " --json"] {
        let mut command = delve(&user, 32, &line);
        command.stdout(Stdio::null());
        accepted(command);
    }
}

#[test]
fn an_image_may_have_nine_layers() {
    let image = |layers: i32, width: i32| {
        let floor = [b'.', 0, 0, 0, 0, 0, 0, 0, 0, 0].repeat(width as usize * 2);
        let layer = [&width.to_le_bytes()[..], &2_i32.to_le_bytes(), &floor].concat();
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&[(-1_i32).to_le_bytes(), layers.to_le_bytes()].concat()).unwrap();
        packer.write_all(&layer.repeat(layers as usize)).unwrap();
        user_with("map.xp", packer.finish().unwrap())
    };
    accepted(delve(&image(9, 4096), SMALL, "fov map.xp --at 0,0"));
    refused(delve(&image(10, 4096), SMALL, "fov map.xp --at 0,0"), "10 layers");
    refused(delve(&image(9, 4097), SMALL, "fov map.xp --at 0,0"), "4096");
}

#[test]
fn levels_are_from_20x10_to_4096x4096() {
    let user = User::default();
    accepted(delve(&user, SMALL, "map --size 20x10"));
    refused(delve(&user, SMALL, "map --size 19x10"), "20x10");
    refused(delve(&user, SMALL, "map --size 20x9"), "20x10");
    accepted(delve(&user, LARGE, "map --size 4096x4096 -o level.png"));
    refused(delve(&user, LARGE, "map --size 4096x2049 --count 2 -o level.png"), "--count 1");
    for command in ["map", "compare line shadowcast", "--display plain"] {
        refused(delve(&user, SMALL, &format!("{command} --size 4097x4096")), "4096x4096");
    }
}

#[test]
fn a_run_on_the_largest_floor_is_saved_and_resumed() {
    let user = User::default();
    accepted(delve(&user, LARGE, "--size 4096x4096 --seed 1 --display plain"));
    accepted(delve(&user, LARGE, "--resume --display plain"));
}

#[test]
fn every_number_of_a_bundled_algorithm_works_at_both_ends_of_its_range() {
    let user = user_with("map.txt", open_ground(9, 9));
    let catalogue = user.json(&["list", "--json"]);
    let mut tried = 0;
    for (kind, command) in [("generators", "map --generator"), ("los", "fov map.txt --at 4,4 --los")] {
        for plugin in catalogue[kind].as_array().unwrap() {
            for param in plugin["parameters"].as_array().unwrap().iter().filter(|param| param["type"] == "int") {
                let spec = format!("{}:{}", plugin["name"].as_str().unwrap(), param["name"].as_str().unwrap());
                let with = |value: i64| delve(&user, SMALL, &format!("{command} {spec}={value}"));
                for (end, step) in [("min", -1), ("max", 1)] {
                    let end = param[end].as_i64().unwrap();
                    accepted(with(end));
                    refused(with(end + step), "must be");
                }
                tried += 1;
            }
        }
    }
    assert!(tried > 20);
}

#[test]
fn a_radius_goes_up_to_65535() {
    let user = user_with("map.txt", open_ground(9, 9));
    for radius in [0, 65_535] {
        accepted(delve(&user, SMALL, &format!("fov map.txt --at 4,4 --radius {radius}")));
        accepted(delve(&user, SMALL, &format!("--display plain --radius {radius}")));
    }
    refused(delve(&user, SMALL, "fov map.txt --at 4,4 --radius 65536"), "65535");
}

#[test]
fn compounds_nest_eight_deep_and_a_spec_may_have_4096_bytes() {
    let user = user_with("map.txt", open_ground(9, 9));
    let with = |los: &str| user.capped(SMALL, &["fov", "map.txt", "--at", "4,4", "--los", los]);
    let nested = |depth: usize| "mutual:inner=".repeat(depth) + "line";
    accepted(with(&nested(8)));
    refused(with(&nested(9)), "8 deep");
    accepted(with(&format!("{:4096}", "line")));
    refused(with(&format!("{:4097}", "line")), "4096 bytes");
}

#[test]
fn a_library_may_have_512_mib() {
    let user = User::default();
    let library = user.compile("tests/plugins/sized.c");
    let grow = |bytes: usize| File::options().write(true).open(&library).unwrap().set_len(bytes as u64).unwrap();
    grow(512 * MIB);
    accepted(user.capped(LARGE, &["list", "--plugin", &library]));
    grow(512 * MIB + 1);
    refused(user.capped(SMALL, &["list", "--plugin", &library]), "512 M");
}

#[test]
fn a_library_may_have_256_plugins_of_256_parameters_with_long_names_and_summaries() {
    let user = User::default();
    let library = user.compile("tests/plugins/sized.c");
    let limits = [("PLUGINS", 256), ("PARAMS", 256), ("NAME", 64), ("SUMMARY", 4096)];
    let at_every_limit = || {
        let mut command = user.capped(LARGE, &["map", "--plugin", &library]);
        command.envs(limits.map(|(name, limit)| (name, limit.to_string())));
        command
    };
    accepted(at_every_limit());
    for (name, limit) in limits {
        let mut command = at_every_limit();
        command.env(name, (limit + 1).to_string());
        refused(command, &format!(" {limit}"));
    }
}

#[test]
fn the_debug_log_starts_again_past_8_mib() {
    for (lines, kept) in [(8192, 8192), (8194, 1)] {
        let user = User::default();
        let mut command = user.capped(SMALL, &["map", "--plugin", &user.compile("tests/plugins/sized.c")]);
        command.env("LOG", lines.to_string());
        accepted(command);
        assert_eq!(fs::metadata(user.home().join("debug.log")).unwrap().len(), kept * 1024);
    }
}

#[test]
fn a_config_may_have_1_mib() {
    let mut config = "[keys]\nwait = [".to_owned() + &"'.',".repeat(MIB / 4 - 10) + "]\n";
    config += &"\n".repeat(MIB - config.len());
    accepted(delve(&user_with("config.toml", &config), LARGE, "--display plain"));
    refused(delve(&user_with("config.toml", config + "\n"), SMALL, "--display plain"), "1 MiB");
    let nested = "los = ".to_owned() + &"[".repeat(MIB - 6);
    refused(delve(&user_with("config.toml", nested), LARGE, "--display plain"), "line 1");
}

#[test]
fn a_window_is_used_up_to_1000x500() {
    let user = User::default();
    let mut pty = Pty::start(&delve(&user, 256, "--seed 1"), Size::new(1100, 600));
    pty.wait_for("Turn 0");
    let text = pty.text();
    assert!(text.trim_end().lines().count() <= 500 && text.lines().all(|row| row.trim_end().chars().count() <= 1000));
    assert!(pty.send("S").finish().success());
}
