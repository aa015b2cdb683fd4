//! A display of plain lines of text, for screen readers, pipes and scripts.
//!
//! Messages are printed as they come, and the screen on request. There are no escape codes.
//!
//! | Input | Stands for |
//! |---|---|
//! | a character | that key |
//! | an empty line | Enter |
//! | `{enter}` `{esc}` `{tab}` `{backspace}` `{up}` `{down}` `{left}` `{right}` | those keys |
//! | `` ` `` or `{screen}` | print the screen |
//! | the end of input | [`Input::End`], on which a game suspends |

mod script;

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use delve_framework::display::printable_lines;
use delve_framework::prelude::*;
use script::Request;

export_plugin!(
    Plugin::display("plain", "Lines of text out, keys from stdin: for screen readers, pipes and scripts", Plain::new)
        .param(Param::choice("screen", "When the screen is printed", &["request", "always"]))
        .param(Param::int("width", "Columns of the screen", 80, 50..=500))
        .param(Param::int("height", "Rows of the screen", 24, 16..=500))
);

/// A wait up to this long is a pause in an animation, or between the steps of a long walk. Keys that were typed ahead
/// do not cut it short, so a script plays the same game however fast it is fed.
const PAUSE: Duration = Duration::from_millis(99);
/// Longer lines are taken in pieces.
const LONGEST_LINE: u64 = 1 << 20;

struct Plain {
    screen: Grid<char>,
    /// Whether to print the screen before each line of input, if it has changed.
    always: bool,
    changed: bool,
    lines: Receiver<String>,
    requests: VecDeque<Request>,
    /// Nobody reads the output any more.
    closed: bool,
    /// Why the output could not be written, until that has been reported. A closed pipe is no failure.
    failure: Option<io::Error>,
}

impl Plain {
    fn new(setup: &Setup) -> Result<Self, delve_framework::plugin::SetupError> {
        // On a thread, since stdin cannot be read with a timeout.
        let (sender, lines) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || send_lines(&sender))?;
        let screen = Grid::new(Size::new(setup.int("width"), setup.int("height")), ' ');
        let always = setup.text("screen") == "always";
        let mut plain =
            Self { screen, always, changed: false, lines, requests: VecDeque::new(), closed: false, failure: None };
        plain.print("Type keys, then Enter. ` prints the screen, an empty line is Enter, and {esc} is Escape.");
        Ok(plain)
    }

    fn print(&mut self, text: &str) {
        if let Err(error) = writeln!(io::stdout(), "{}", printable_lines(text)) {
            self.closed = true;
            if error.kind() != io::ErrorKind::BrokenPipe {
                self.failure = Some(io::Error::new(error.kind(), format!("cannot write to stdout: {error}")));
            }
        }
    }

    /// Blank rows are left out: a screen reader would announce each.
    fn print_screen(&mut self) {
        let mut lines = Vec::new();
        for row in self.screen.rows() {
            let line = String::from_iter(row).trim_end().to_owned();
            if !line.is_empty() {
                lines.push(line);
            }
        }
        self.print(&lines.join("\n"));
        self.changed = false;
    }

    fn take_line(&mut self, line: &str) {
        match script::parse(line) {
            Ok(requests) => self.requests.extend(requests),
            Err(name) => self.print(&format!("That line was skipped: {name} is not one of {}.", script::names())),
        }
    }
}

/// Sends each line of stdin, until it ends or fails, or the display is dropped.
fn send_lines(sender: &SyncSender<String>) {
    loop {
        let mut line = Vec::new();
        let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line);
        if matches!(length, Ok(0) | Err(_)) {
            return;
        }
        if sender.send(String::from_utf8_lossy(&line).into_owned()).is_err() {
            return;
        }
    }
}

impl DisplayHooks for Plain {
    fn size(&mut self) -> Size {
        self.screen.size()
    }

    fn display_cell(&mut self, at: Pos, glyph: Glyph) {
        if let Some(cell) = self.screen.get_mut(at)
            && *cell != glyph.symbol
        {
            *cell = glyph.symbol;
            self.changed = true;
        }
    }

    fn display_message(&mut self, text: &str) {
        self.print(text);
    }

    fn present(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    fn get_key(&mut self, timeout: Option<Duration>) -> io::Result<Input> {
        if let Some(pause) = timeout
            && pause <= PAUSE
            && !self.closed
        {
            thread::sleep(pause);
            return Ok(Input::Timeout);
        }
        while !self.closed {
            match self.requests.pop_front() {
                Some(Request::Press(key)) => return Ok(Input::Key(key)),
                Some(Request::Screen) => self.print_screen(),
                None if self.always && self.changed => self.print_screen(),
                None => match self.lines.recv_timeout(timeout.unwrap_or(Duration::MAX)) {
                    Ok(line) => self.take_line(&line),
                    Err(RecvTimeoutError::Timeout) => return Ok(Input::Timeout),
                    Err(RecvTimeoutError::Disconnected) => break,
                },
            }
        }
        self.failure.take().map_or(Ok(Input::End), Err)
    }
}
