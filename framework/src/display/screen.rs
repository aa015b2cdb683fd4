//! Screens that never wait, so that the host can own the loop.

use std::time::Duration;

use super::{Frame, Input};

/// Something on show. It takes one input at a time and paints itself, and never waits or reads a clock.
///
/// [`Interface::run`](super::Interface::run) shows one on any display. A host that cannot block, such as a web page,
/// makes the same calls from its own event loop.
///
/// ```
/// use delve_framework::display::{Color, Frame, Input, Interface, Key, MemoryDisplay, Response, Screen};
/// use delve_framework::grid::{Pos, Size};
///
/// struct Counter(u32);
///
/// impl Screen for Counter {
///     fn paint(&mut self, frame: &mut Frame) {
///         frame.print(Pos::ZERO, &format!("{} keys", self.0), Color::Default);
///     }
///
///     fn handle(&mut self, input: Input) -> Response {
///         match input {
///             Input::Key(Key::Escape) => return Response::Close,
///             Input::Key(_) => self.0 += 1,
///             _ => {}
///         }
///         Response::Repaint
///     }
/// }
///
/// let display = MemoryDisplay::new(Size::new(20, 1));
/// display.type_keys("abc\x1bdef");
/// Interface::new(Box::new(display.clone())).run(&mut Counter(0))?;
/// assert_eq!(display.text(), "3 keys\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub trait Screen {
    /// Fills a blank frame.
    fn paint(&mut self, frame: &mut Frame);

    /// Acts on one input. After [`Input::End`] no other comes, whatever the response.
    fn handle(&mut self, input: Input) -> Response;

    /// How long the host should wait for the user before it sends [`Input::Timeout`]. `None` is for ever.
    fn timeout(&self) -> Option<Duration> {
        None
    }

    /// What a display that reads lines out has not been told yet. The host takes these before each frame.
    fn take_announcements(&mut self) -> Vec<String> {
        Vec::new()
    }
}

/// What a [`Screen`] asks of its host after an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Response {
    /// Paint it again.
    Repaint,
    /// The last frame can stay.
    Unchanged,
    /// It is finished.
    Close,
}
