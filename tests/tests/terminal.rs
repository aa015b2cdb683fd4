//! The terminal display, in a pseudo-terminal: input, colours, job control, and every way out.
#![cfg(unix)]

use std::process::Command;

use delve_framework::grid::{Pos, Size};
use delve_tests::{Pty, Signal, User, words};

const MISHAP: &str = env!("CARGO_BIN_EXE_mishap");

fn start_with(command: &mut Command) -> Pty {
    Pty::start(command.current_dir(env!("CARGO_TARGET_TMPDIR")), Size::new(80, 24))
}

fn start() -> Pty {
    let mut pty = start_with(Command::new(MISHAP).env_remove("NO_COLOR"));
    pty.wait_for("ready");
    assert!(!pty.is_restored(), "the terminal has been taken over");
    pty
}

fn stuck() -> Pty {
    let mut pty = start();
    pty.send("s").wait_for("Char('s')");
    pty
}

#[test]
fn keys_clicks_and_resizes_arrive() {
    let mut pty = start();
    pty.send("\x1b[1;2A").wait_for("Key(ShiftArrow(North))");
    pty.click(Pos::new(3, 7)).wait_for("Click(").wait_for("Left)");
    pty.send("\x0c").wait_for("Resize");
    pty.resize(Size::new(1, 1)).resize(Size::new(100, 30)).wait_for("size 100x30");
    assert!(pty.send("\x03").finish().success());
}

#[test]
fn keypad_5_is_5() {
    start().send("\x1b[E").wait_for("Key(Char('5'))");
}

#[test]
fn no_sequence_holds_up_a_resize_or_the_next_key() {
    for sequence in ["\x1b[99z", "\x1bOz", "\x1b[?2026;2$y", "\x1b[<0;0;0M", "\x1b[1;", "\x1b[<0", "\x1b]11"] {
        let mut pty = start();
        // One cannot see a sequence being dropped. This is long enough for an unfinished one to be given up.
        pty.send(sequence);
        std::thread::sleep(std::time::Duration::from_millis(500));
        pty.resize(Size::new(100, 30)).wait_for("size 100x30");
        pty.send("x").wait_for("Char('x')");
    }
}

#[test]
fn a_long_paste_arrives_whole() {
    start().send(&("\x1b[A".repeat(1000) + "x")).wait_for("Char('x')");
}

#[test]
fn without_an_alternate_screen_the_last_frame_is_not_left_under_the_next_text() {
    for (key, message) in [("\x03", ""), ("a", ""), ("p", "the mishap")] {
        let mut pty = start();
        pty.send(key).finish();
        let output = String::from_utf8_lossy(pty.output()).replace("\x1b[?1049h", "").replace("\x1b[?1049l", "");
        let mut simple_terminal = vt100::Parser::default();
        simple_terminal.process(output.as_bytes());
        let text = simple_terminal.screen().contents();
        assert!(text.contains(message) && !text.contains("size 80x24") && !text.contains("ready"), "{text}");
    }
}

#[test]
fn a_dumb_terminal_gets_no_escape_codes_from_any_command() {
    let user = User::default();
    std::fs::write(user.home().join("map.txt"), "@.#.\n....\n").unwrap();
    for line in [
        "--help",
        "--no-such-flag",
        "--seed 1",
        "list",
        "map --seed 1",
        "fov map.txt",
        "path map.txt --to 3,0",
        "compare line bresenham",
        "diff line bresenham",
        "report line",
        "simulate --games 1",
    ] {
        let mut pty = Pty::start(user.command(&words(line)).env("TERM", "dumb").env("CI", "true"), Size::new(80, 24));
        pty.finish();
        assert!(!pty.output().is_empty() && !pty.output().contains(&0x1b), "{line}:\n{}", pty.text());
    }
}

#[test]
fn colours_fit_the_terminal() {
    use vt100::Color::{Default, Idx, Rgb};
    for (settings, spec, expected) in [
        ("COLORTERM=truecolor", "terminal", Rgb(250, 10, 10)),
        ("TERM=xterm-256color", "terminal", Idx(196)),
        ("TERM=rxvt-unicode-256color COLORTERM=rxvt", "terminal", Idx(196)),
        ("TERM=xterm COLORTERM=truecolor", "terminal", Rgb(250, 10, 10)),
        ("TERM=xterm-kitty", "terminal", Rgb(250, 10, 10)),
        ("TERM=alacritty", "terminal", Rgb(250, 10, 10)),
        ("TERM=foot-extra", "terminal", Rgb(250, 10, 10)),
        ("TERM=xterm-direct", "terminal", Rgb(250, 10, 10)),
        ("TERM=rxvt COLORTERM=rxvt", "terminal", Idx(9)),
        ("TERM=linux", "terminal", Idx(9)),
        ("NO_COLOR=1", "terminal", Default),
        ("NO_COLOR=1", "terminal:colors=256", Idx(196)),
    ] {
        let mut pty = start_with(Command::new("env").arg("-i").args(words(settings)).args([MISHAP, spec]));
        assert_eq!(pty.wait_for("ready").screen().cell(0, 0).unwrap().fgcolor(), expected, "{settings} {spec}");
    }
}

#[test]
fn signals_end_the_input() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        assert!(start().signal(signal).finish().success(), "{signal}");
    }
    assert!(start().close().wait_for_exit().success());
}

#[test]
fn a_closed_terminal_is_noticed_without_a_signal() {
    // The shell gets the terminal's SIGHUP, and keeps it to itself.
    let mut pty = start_with(Command::new("sh").args(["-c", r#"trap '' HUP; "$0"; exit $?"#, MISHAP]));
    assert!(pty.wait_for("ready").close().wait_for_exit().success());
}

#[test]
fn asking_twice_ends_a_stuck_program() {
    assert_eq!(stuck().send("\x03\x03").finish().exit_code(), 130);
    // Signals that come close together may be merged into one.
    let mut pty = stuck();
    pty.wait_until("the end", |pty| pty.has_exited() || pty.signal(Signal::SIGTERM).has_exited());
    assert_eq!(pty.finish().exit_code(), 143);
}

#[test]
fn a_stuck_program_does_not_outlive_its_terminal() {
    assert_eq!(stuck().close().wait_for_exit().exit_code(), 129);
}

#[test]
fn every_crash_restores_the_terminal() {
    for (key, message) in [("p", "the mishap"), ("o", "overflowed its stack"), ("a", ""), ("e", "")] {
        let mut pty = start();
        assert_eq!(pty.send(key).finish().success(), key == "e");
        assert!(pty.text().contains(message), "{}", pty.text());
    }
    for signal in [Signal::SIGSEGV, Signal::SIGBUS, Signal::SIGILL, Signal::SIGFPE, Signal::SIGQUIT] {
        assert!(start().signal(signal).finish().signal().is_some(), "{signal}");
    }
}

#[test]
fn the_screen_comes_back_after_a_caught_panic() {
    let mut pty = start();
    assert!(pty.send("c").wait_for("Resize").screen().alternate_screen());
    assert!(pty.send("\x03").finish().success());
}

#[test]
fn ctrl_z_and_fg_work() {
    let script = r#"set -m; "$0"; echo stopped; read line; fg"#;
    let mut pty = start_with(Command::new("bash").args(["-c", script, MISHAP]));
    assert!(pty.wait_for("ready").send("\x1a").wait_for("stopped").is_restored());
    pty.send("\r").wait_for("size 80x24").send("x").wait_for("Char('x')");
    assert!(pty.send("\x03").finish().success());
}

#[test]
fn a_stopped_job_can_be_killed() {
    let script = r#"set -m; "$0"; kill %1; while kill -0 %1 2>/dev/null; do sleep 0.05; done; echo gone"#;
    let mut pty = start_with(Command::new("bash").args(["-c", script, MISHAP]));
    pty.wait_for("ready").send("\x1a").wait_for("gone").finish();
}

#[test]
fn without_a_terminal_nothing_is_drawn() {
    let output = Command::new(MISHAP).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no terminal"));
    assert_eq!(output.stdout, b"");
}
