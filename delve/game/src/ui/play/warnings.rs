//! Warnings that a held key must not run over.

use std::time::Duration;

use delve_framework::display::Input;

use super::{Mode, Play};
use crate::journal::Ink;
use crate::ui::{Command, describe};

/// The input that led to a warning.
pub struct HeldKey {
    input: Input,
    /// How many pauses have passed since it last came.
    quiet_pauses: u32,
}

impl HeldKey {
    /// How long to wait for the key to come again. Keep it under 100 ms: the `plain` display lets so short a wait run
    /// out before it hands over the next key, so a script that repeats a key on purpose is not taken to be holding it.
    pub const PAUSE: Duration = Duration::from_millis(90);
    /// After this many pauses, the key is no longer being held or hammered.
    const PAUSES_TO_LET_GO: u32 = 4;
}

impl Play {
    /// Says something, and ignores the key that led to it for as long as that keeps coming.
    pub(super) fn warn(&mut self, ink: Ink, text: impl Into<String>) {
        self.say(ink, text);
        self.mode = Mode::Warning(HeldKey { input: self.last_input, quiet_pauses: 0 });
    }

    pub(super) fn handle_warning(&mut self, input: Input, mut held: HeldKey) {
        match input {
            Input::Key(_) if input == held.input => held.quiet_pauses = 0,
            Input::Key(_) | Input::Click(..) => return self.dispatch(input),
            _ => held.quiet_pauses += 1,
        }
        if held.quiet_pauses < HeldKey::PAUSES_TO_LET_GO {
            self.mode = Mode::Warning(held);
        }
    }

    /// A command is stopped once when death comes near, so that a held key cannot kill.
    pub(super) fn needs_death_warning(&self, command: Command) -> bool {
        describe::is_near_death(self.known()) && self.warned_of_health != Some(command)
    }

    pub(super) fn warn_of_death(&mut self, command: Command, verb: &str) {
        self.warned_of_health = Some(command);
        let again = self.key_for(command);
        self.warn(Ink::Danger, format!("You are close to death! Think, or press {again} again to {verb}."));
    }
}
