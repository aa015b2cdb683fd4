//! What the player sees and presses. Screens get [`Knowledge`](crate::rules::Knowledge) and events, never the rest.
//!
//! [`Session`] and [`Replay`] are the two [`Screen`](delve_framework::display::Screen)s that a host shows. Every part
//! of them works the same way: `handle` takes one input, `paint` draws, and neither ever waits.

mod announcements;
mod canvas;
mod describe;
mod help;
mod host;
mod keys;
mod log;
mod menu;
mod page;
mod palette;
mod play;
mod preferences;
mod replay;
mod run_view;
mod session;
mod text;
mod theme;
mod title;

pub use host::Host;
pub use keys::{Command, KeyName, Keymap};
pub use preferences::Preferences;
pub use replay::Replay;
pub use session::{Farewell, LastRun, Opening, Session};
pub use theme::Theme;
