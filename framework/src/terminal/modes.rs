//! Taking the terminal over, and giving it back.

use std::io::{self, Write};
use std::panic;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use crossterm::{cursor, terminal};

#[cfg(unix)]
use super::unix::restore;

/// Plain text, a blank screen, no mouse reports, unmarked pastes, line wrap, a cursor, the main screen.
///
/// Where there is no alternate screen, the blank one keeps what is printed next from landing in the last frame.
const LEAVE: &str = "\x1b[m\x1b[H\x1b[J\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";

/// Whether the terminal has been taken over. Held while writing, so that no frame lands on the main screen after another thread has left.
static ENTERED: Mutex<bool> = Mutex::new(false);

fn entered() -> MutexGuard<'static, bool> {
    ENTERED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn is_entered() -> bool {
    *entered()
}

/// What the terminal is asked to report.
#[derive(Clone, Copy)]
pub struct Reports {
    pub mouse: bool,
    /// Where a paste starts and ends, so that it can be told from keys.
    pub paste_marks: bool,
}

/// Switches to raw input and the alternate screen.
pub fn enter(Reports { mouse, paste_marks }: Reports) -> io::Result<()> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        // The message of a panic would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            leave();
            report(panic);
        }));
    });

    let mut entered = entered();
    #[cfg(unix)]
    restore::arm(LEAVE);
    terminal::enable_raw_mode()?;
    *entered = true;
    let mut out = io::stdout().lock();
    crossterm::queue!(out, terminal::EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
    if mouse {
        #[cfg(windows)]
        crossterm::queue!(out, crossterm::event::EnableMouseCapture)?;
        // Clicks and drags only: reports of every movement would wake an idle program.
        #[cfg(unix)]
        out.write_all(b"\x1b[?1000h\x1b[?1002h\x1b[?1006h")?;
    }
    if paste_marks && cfg!(unix) {
        out.write_all(b"\x1b[?2004h")?;
    }
    out.flush()
}

/// Undoes [`enter`]. Errors mean that the terminal has gone, and there is nobody left to tell.
pub fn leave() {
    let mut entered = entered();
    if std::mem::take(&mut *entered) {
        #[cfg(windows)]
        let _ = crossterm::execute!(io::stdout(), crossterm::event::DisableMouseCapture);
        let _ = send(LEAVE);
        let _ = terminal::disable_raw_mode();
        #[cfg(unix)]
        restore::disarm();
    }
}

/// Writes to the alternate screen, unless it has been left.
pub fn write(codes: &str) -> io::Result<()> {
    let entered = entered();
    if *entered { send(codes) } else { Ok(()) }
}

/// Text without line breaks goes out in one system call.
fn send(codes: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(codes.as_bytes())?;
    out.flush()
}
