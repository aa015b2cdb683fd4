//! The thread that reads stdin.

use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::Duration;

use filedescriptor::{FileDescriptor, POLLIN, poll, pollfd};

use super::decoder::Decoder;
use super::signals;
use crate::terminal::events::pass_on;

/// How long the rest of an escape sequence may take to arrive.
const ESCAPE_TIMEOUT: Duration = Duration::from_millis(50);

/// Passes input on until it is dropped. What is typed after that is left for whoever reads next.
pub struct Reader {
    /// Closing this wakes the thread.
    _stop: UnixStream,
}

impl Reader {
    pub fn start() -> io::Result<Self> {
        // `Stdin` has a buffer, which would hide bytes from `poll`.
        let terminal = FileDescriptor::dup(&io::stdin()).map_err(io::Error::other)?;
        let (stop, stopped) = UnixStream::pair()?;
        thread::Builder::new().name("keys".into()).spawn(move || {
            // SIGHUP goes to the shell, which need not pass it on.
            if read_keys(terminal, &stopped).is_err() {
                signals::hang_up();
            }
        })?;
        Ok(Self { _stop: stop })
    }
}

/// An error means that the terminal has gone.
fn read_keys(mut terminal: FileDescriptor, stopped: &UnixStream) -> io::Result<()> {
    let mut decoder = Decoder::default();
    let mut bytes = [0; 1024];
    loop {
        let mut files = [terminal.as_raw_fd(), stopped.as_raw_fd()].map(|fd| pollfd { fd, events: POLLIN, revents: 0 });
        let ready = match poll(&mut files, decoder.is_waiting().then_some(ESCAPE_TIMEOUT)) {
            Ok(ready) => ready,
            Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error)) if is_temporary(&error) => {
                continue;
            }
            Err(error) => return Err(io::Error::other(error)),
        };
        let [_, stop] = files;
        if stop.revents != 0 {
            return Ok(());
        }
        let inputs = if ready == 0 {
            decoder.give_up()
        } else {
            match terminal.read(&mut bytes) {
                Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Ok(count) => decoder.feed(&bytes[..count], count == bytes.len()),
                Err(error) if is_temporary(&error) => continue,
                Err(error) => return Err(error),
            }
        };
        for input in inputs {
            pass_on(input);
        }
    }
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock)
}
