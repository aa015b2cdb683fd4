//! The display that uses the terminal which the program was started in.

mod codes;
mod events;
mod modes;
mod painter;
mod palette;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fmt;
use std::io::{self, IsTerminal};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

pub use palette::ColorDepth;

use crate::display::{DisplayHooks, Glyph, Input, LARGEST_SCREEN, USUAL_SCREEN};
use crate::grid::{Pos, Size};
use events::{Events, Notice};
use modes::Reports;
use painter::Painter;

/// The whole terminal, with keys and mouse, until it is dropped. Only one can be open at a time.
///
/// Ctrl-C, SIGTERM and a closed terminal give [`Input::End`] from then on. A second Ctrl-C or SIGTERM ends the process
/// whatever it is doing, as does a terminal that has been closed for a few seconds. Ctrl-Z stops the job and Ctrl-L
/// redraws. The terminal is put back as it was found, also after a panic and, on Unix, a crash or a call to `exit`.
pub struct Terminal {
    painter: Painter,
    events: Events,
    reports: Reports,
    ended: bool,
}

impl Terminal {
    /// Takes over the terminal. With `mouse`, clicks come as input instead of selecting text.
    ///
    /// # Errors
    /// If stdin or stdout is no terminal, if `TERM` is `dumb`, or if the terminal is open already.
    pub fn open(colors: ColorDepth, mouse: bool) -> io::Result<Self> {
        Self::open_with(colors, Reports { mouse, paste_marks: false })
    }

    /// [`open`](Self::open) for a program whose keys act at once. On Unix, pasted text is dropped instead of typed.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_ignoring_pastes(colors: ColorDepth, mouse: bool) -> io::Result<Self> {
        // A paste can be dropped only if the terminal marks where it starts and ends.
        Self::open_with(colors, Reports { mouse, paste_marks: true })
    }

    /// Whether stdout is a terminal that takes escape codes.
    #[must_use]
    pub fn is_available() -> bool {
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    fn open_with(colors: ColorDepth, reports: Reports) -> io::Result<Self> {
        if !Self::is_available() || !io::stdin().is_terminal() {
            return Err(io::Error::other(
                "there is no terminal to draw on (the `plain` display works through pipes and on dumb terminals)",
            ));
        }
        let events = Events::open()?;
        let terminal = Self { painter: Painter::new(screen_size(), colors), events, reports, ended: false };
        modes::enter(reports)?;
        Ok(terminal)
    }

    /// Starts again from a blank screen, taking the terminal back if a stop or a caught panic gave it up.
    fn refresh(&mut self) -> Input {
        if !modes::is_entered() {
            if events::is_ending() {
                return Input::End;
            }
            if modes::enter(self.reports).is_err() {
                return Input::End;
            }
        }
        self.painter.clear(screen_size());
        Input::Resize
    }

    fn next_input(&mut self, timeout: Option<Duration>) -> Input {
        if !modes::is_entered() {
            return self.refresh();
        }
        match self.events.next(timeout) {
            Ok(Notice::Input(Input::Resize)) => self.refresh(),
            Ok(Notice::Input(input)) => input,
            #[cfg(unix)]
            Ok(Notice::Stop(target)) => {
                modes::leave();
                unix::job_control::stop(target);
                self.refresh()
            }
            #[cfg(unix)]
            Ok(Notice::Continued) => {
                // A shell may have reset the modes while the process was stopped.
                modes::leave();
                self.refresh()
            }
            Err(RecvTimeoutError::Timeout) => Input::Timeout,
            Err(RecvTimeoutError::Disconnected) => Input::End,
        }
    }
}

impl DisplayHooks for Terminal {
    fn size(&mut self) -> Size {
        self.painter.size()
    }

    /// Only the painter can tell what has changed, since two colours may be one on this terminal.
    fn wants_every_cell(&self) -> bool {
        true
    }

    fn display_cell(&mut self, at: Pos, glyph: Glyph) {
        self.painter.put(at, glyph);
    }

    fn highlight_player(&mut self, at: Pos) {
        self.painter.park_cursor(at);
    }

    fn present(&mut self) -> io::Result<()> {
        // A terminal that takes no more output has gone: that is the end of input, and no failure of the program.
        if modes::write(&self.painter.frame()).is_err() {
            self.ended = true;
        }
        Ok(())
    }

    fn get_key(&mut self, timeout: Option<Duration>) -> io::Result<Input> {
        let input = if self.ended { Input::End } else { self.next_input(timeout) };
        self.ended = input == Input::End;
        Ok(input)
    }
}

impl fmt::Debug for Terminal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Terminal")
            .field("size", &self.painter.size())
            .field("ended", &self.ended)
            .finish_non_exhaustive()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        modes::leave();
    }
}

fn screen_size() -> Size {
    match crossterm::terminal::size() {
        // Serial lines and some containers report no size at all.
        Ok((0, 0)) | Err(_) => USUAL_SCREEN,
        Ok((width, height)) => {
            Size::new(LARGEST_SCREEN.width.min(width.into()), LARGEST_SCREEN.height.min(height.into()))
        }
    }
}
