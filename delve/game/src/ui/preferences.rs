//! The choices of the player that change no rule.

use super::{Keymap, Theme};

/// How the player likes things.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    pub theme: Theme,
    pub keys: Keymap,
    /// Whether long walks are shown step by step, and hits fade by themselves.
    pub animate: bool,
}
