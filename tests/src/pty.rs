//! A program in a pseudo-terminal, with an emulator that reads its screen.

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::Command;
use std::time::{Duration, Instant};

use delve_framework::grid::{Pos, Size};
use filedescriptor::{FileDescriptor, POLLIN, poll, pollfd};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

/// How long to wait before a test fails. Only a broken program waits it out.
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// A running program and its terminal. The program is killed when this is dropped.
pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    /// `None` once the terminal has been closed.
    master: Option<Master>,
    modes_at_start: String,
    emulator: vt100::Parser,
    output: Vec<u8>,
}

/// The test's end of the terminal.
struct Master {
    pty: Box<dyn MasterPty + Send>,
    /// For reading output and writing keys.
    file: File,
}

impl Pty {
    /// Starts a command, such as one from [`User::command`](crate::User::command), on a true-colour terminal.
    pub fn start(command: &Command, size: Size) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.env("TERM", "xterm-256color");
        builder.env("COLORTERM", "truecolor");
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => builder.env(name, value),
                None => builder.env_remove(name),
            }
        }
        if let Some(folder) = command.get_current_dir() {
            builder.cwd(folder);
        }

        let pair = native_pty_system().openpty(pty_size(size)).expect("a pseudo-terminal");
        let modes_at_start = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(builder).expect("the program starts");
        let descriptor = FileDescriptor::dup(&pair.master.as_raw_fd().unwrap()).unwrap();
        let master = Master { pty: pair.master, file: descriptor.as_file().unwrap() };
        let emulator = vt100::Parser::new(side(size.height), side(size.width), 0);
        Self { child, master: Some(master), modes_at_start, emulator, output: Vec::new() }
    }

    /// Types these bytes: `\r` is Enter, `\x03` Ctrl-C, `\x1b[A` the up arrow.
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.master.as_mut().expect("an open terminal").file.write_all(keys.as_bytes()).expect("the keys are taken");
        self
    }

    /// Presses and releases the left button on a cell.
    pub fn click(&mut self, at: Pos) -> &mut Self {
        self.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m", x = at.x + 1, y = at.y + 1))
    }

    /// Changes the size of the window.
    pub fn resize(&mut self, size: Size) -> &mut Self {
        self.emulator.screen_mut().set_size(side(size.height), side(size.width));
        self.master.as_ref().expect("an open terminal").pty.resize(pty_size(size)).unwrap();
        self
    }

    /// The program's process id.
    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Sends the program a signal.
    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill(Pid::from_raw(self.pid() as i32), signal).expect("the program is there");
        self
    }

    /// Closes the terminal, as closing its window does.
    pub fn close(&mut self) -> &mut Self {
        self.master = None;
        self
    }

    /// Waits up to `timeout` for one piece of output, and returns when it came.
    pub fn read(&mut self, timeout: Duration) -> Option<Instant> {
        let master = self.master.as_mut()?;
        let mut ready = [pollfd { fd: master.pty.as_raw_fd()?, events: POLLIN, revents: 0 }];
        if poll(&mut ready, Some(timeout)).ok()? == 0 {
            return None;
        }
        let came = Instant::now();
        let mut bytes = [0; 8192];
        let count = master.file.read(&mut bytes).ok()?;
        if count == 0 {
            return None;
        }
        self.emulator.process(&bytes[..count]);
        self.output.extend(&bytes[..count]);
        Some(came)
    }

    /// Reads output until `done` holds. Fails, showing the screen, if it never does.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + TIME_LIMIT;
        while !done(self) {
            assert!(Instant::now() < deadline, "waited in vain for {what}:\n{}", self.text());
            if self.read(Duration::from_millis(10)).is_none() {
                std::thread::sleep(Duration::from_millis(2));
            }
        }
        self
    }

    /// Reads output until the screen shows `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("{text:?}"), |pty| {
            // A program that has exited may still have output to read.
            let is_over = if pty.has_exited() { pty.read(Duration::ZERO).is_none() } else { false };
            let found = pty.text().contains(text);
            assert!(found || !is_over, "the program ended without showing {text:?}:\n{}", pty.text());
            found
        })
    }

    /// Whether the program has ended.
    pub fn has_exited(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Waits for the program to end, and reads the rest of its output.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        self.wait_until("the program to end", Self::has_exited);
        while self.read(Duration::ZERO).is_some() {}
        self.child.wait().unwrap()
    }

    /// The screen as lines of text, as far as output has been read.
    pub fn text(&self) -> String {
        self.screen().contents()
    }

    /// The screen with its colours and modes.
    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// Every byte read so far.
    pub fn output(&self) -> &[u8] {
        &self.output
    }

    /// Whether line modes, screen, cursor, colours and mouse are as they were at the start.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        let master = &self.master.as_ref().expect("an open terminal").pty;
        format!("{:?}", master.get_termios()) == self.modes_at_start
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && [screen.fgcolor(), screen.bgcolor()] == [vt100::Color::Default; 2]
    }

    /// Waits for the program to end, checks that it left the terminal as it found it, and returns its status.
    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        let status = self.wait_for_exit();
        assert!(self.is_restored(), "the terminal was left changed ({status}):\n{}", self.text());
        status
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if !self.has_exited() {
            self.signal(Signal::SIGKILL).close();
            let _ = self.child.wait();
        }
    }
}

fn side(cells: i32) -> NonZeroU16 {
    NonZeroU16::new(cells as u16).expect("a window has cells")
}

fn pty_size(size: Size) -> PtySize {
    PtySize { rows: size.height as u16, cols: size.width as u16, pixel_width: 0, pixel_height: 0 }
}
