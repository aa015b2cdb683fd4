//! Every file that a command writes appears whole, and harms nothing that was there.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::path::Path;
use std::process::Command;

use delve_tests::{Signal, User, words};

/// A command line for each kind of output, and a file that it writes.
const OUTPUTS: [(&str, &str); 5] = [
    ("map -o level.txt", "level.txt"),
    ("map -o level.png", "level.png"),
    ("report line --html page.html", "page.html"),
    ("report line --counterexamples .", "line-symmetric.txt"),
    ("man --into .", "delve.1"),
];

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().mode() & 0o7777
}

fn names(user: &User) -> Vec<String> {
    fs::read_dir(user.home()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn links_stay_and_their_target_is_made_and_then_replaced() {
    for (line, name) in OUTPUTS {
        let user = User::default();
        let at = |name: &str| user.home().join(name);
        fs::create_dir(at("far")).unwrap();
        fs::write(at("ordinary"), "").unwrap();
        symlink("far/link", at(name)).unwrap();
        symlink("target", at("far/link")).unwrap();
        let target = at("far/target");
        user.stdout(&words(line));
        assert_eq!(mode(&target), mode(&at("ordinary")), "{line}");

        fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
        // Only root can give a file away. For anyone else it stays their own.
        let _ = chown(&target, Some(1234), Some(5678));
        let old = fs::metadata(&target).unwrap();
        user.stdout(&words(line));
        let new = fs::metadata(&target).unwrap();
        assert!(new.ino() != old.ino() && new.len() > 0, "{line}");
        assert_eq!((mode(&target), new.uid(), new.gid()), (0o640, old.uid(), old.gid()), "{line}");
        assert!(at(name).is_symlink() && at("far/link").is_symlink(), "{line}");
    }
}

#[test]
fn a_loop_of_links_is_refused() {
    for (line, name) in OUTPUTS {
        let user = User::default();
        symlink(name, user.home().join(name)).unwrap();
        assert!(user.stderr(&words(line), 1).contains("symbolic links"), "{line}");
        assert!(user.home().join(name).is_symlink());
    }
}

#[test]
fn a_read_only_file_is_refused() {
    for (line, name) in OUTPUTS {
        let user = User::default();
        let path = user.home().join(name);
        fs::write(&path, "").unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o444)).unwrap();
        assert!(user.stderr(&words(line), 1).contains("it is read-only"), "{line}");
        assert_eq!(fs::read(path).unwrap(), b"");
    }
}

#[test]
fn a_file_of_another_kind_is_refused() {
    let mut photo = Vec::new();
    png::Encoder::new(&mut photo, 1, 1).write_header().unwrap().write_image_data(&[0]).unwrap();
    let others: [&[u8]; 4] = [b"#####\n#<@>#\n#####\n", b"###\n#.#\n###\n", b"<!DOCTYPE html><p>Mine</p>", &photo];
    let cheap = OUTPUTS.into_iter().filter(|(line, _)| !line.contains("--counterexamples"));
    let cases = cheap.flat_map(|output| others.map(|other| (output, other))).chain([(OUTPUTS[3], others[0])]);
    for ((line, name), other) in cases {
        let user = User::default();
        fs::write(user.home().join(name), other).unwrap();
        assert!(user.stderr(&words(line), 2).contains("would be lost"), "{line}");
        assert_eq!(fs::read(user.home().join(name)).unwrap(), other);
    }
}

#[test]
fn a_slip_for_the_map_flag_gets_advice_and_no_report() {
    let user = User::default();
    user.stdout(&words("map -o cave.txt"));
    let run = user.run(&words("report --html cave.txt")).code(2).stdout("");
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("--map reads a map"));
    assert_eq!(fs::read_to_string(user.home().join("cave.txt")).unwrap(), user.stdout(&["map"]));
}

#[test]
fn a_failed_write_leaves_no_file() {
    for (line, _) in OUTPUTS {
        let user = User::default();
        let mut full = Command::new("sh");
        full.args(["-c", r#"trap '' XFSZ; ulimit -f 0; exec "$0" "$@""#]).arg(User::binary()).args(words(line));
        let output = full.current_dir(user.home()).env("DELVE_HOME", user.home()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("File too large"), "{line}");
        assert_eq!(names(&user), [""; 0], "{line}");
    }
}

#[test]
fn long_work_shows_its_progress_and_a_signal_leaves_only_the_old_file() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGKILL] {
        let user = User::default();
        user.stdout(&words("map -o many.txt"));
        let mut pty = user.start(&words("map --seed 2 --count 100000000 -o many.txt"));
        pty.wait_for("/100000000").signal(signal);
        assert!(!pty.finish().success());
        assert_eq!(names(&user), ["many.txt"]);
        assert_eq!(fs::read_to_string(user.home().join("many.txt")).unwrap(), user.stdout(&["map"]));
    }
}

#[test]
fn a_pipe_is_written_to() {
    let user = User::default();
    symlink("/dev/stdout", user.home().join("out.txt")).unwrap();
    assert_eq!(user.stdout(&words("map -o out.txt")), user.stdout(&["map"]));
}
