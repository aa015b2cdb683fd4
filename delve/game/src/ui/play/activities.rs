//! Many turns for one key. They are played in strides, with a frame and a short pause after each.

use std::time::Duration;

use delve_framework::display::Input;
use delve_framework::world::Stairs;

use super::{Mode, Play};
use crate::content::{FieldKind, Tile};
use crate::journal::Ink;
use crate::pilot::{Activity, Stop, hazard_at};
use crate::rules::{Knowledge, Mood};
use crate::ui::{Command, describe};

/// How long each frame of a walk is shown.
const FRAME: Duration = Duration::from_millis(10);
/// A key that was typed before an activity began waits this many turns for it, and then interrupts it like any other.
const TYPED_AHEAD_TURNS: u32 = 1000;

/// An activity that has been set going.
pub struct Underway {
    activity: Activity,
    /// How many turns it has had.
    turns: u32,
    animate: bool,
}

impl Underway {
    /// How long to wait for a key before the next stride. Before the first, it only asks if one is already there.
    pub fn pause(&self) -> Duration {
        if self.animate && self.turns > 0 { FRAME } else { Duration::ZERO }
    }

    fn is_frame_due(&self) -> bool {
        let turns_a_frame = match self.activity {
            _ if !self.animate => 100,
            Activity::Rest => 10,
            // A long walk gathers pace.
            _ => 1 + self.turns / 60,
        };
        self.turns.is_multiple_of(turns_a_frame)
    }
}

impl Play {
    pub(super) fn begin(&mut self, activity: Activity) {
        self.pilot.start(self.run.game().knowledge(), activity);
        self.mode = Mode::Activity(Underway { activity, turns: 0, animate: self.preferences.animate });
    }

    pub(super) fn handle_activity(&mut self, input: Input, underway: Underway) {
        let is_from_player = matches!(input, Input::Key(_) | Input::Click(..) | Input::End);
        if !is_from_player {
            if let Some(unfinished) = self.stride(underway, 0) {
                self.mode = Mode::Activity(unfinished);
            }
            return;
        }
        let is_typed_ahead = underway.turns == 0;
        let unfinished = if is_typed_ahead { self.stride(underway, TYPED_AHEAD_TURNS) } else { Some(underway) };
        match unfinished {
            // The key cuts it short. Its messages cannot have been read yet, so they are not marked so.
            Some(_) => self.perform_input(input),
            None => self.dispatch(input),
        }
    }

    /// Plays until a frame is due and the activity has had `least_turns`. Returns it unless it has stopped.
    fn stride(&mut self, mut underway: Underway, least_turns: u32) -> Option<Underway> {
        loop {
            let action = match self.pilot.next(self.run.game().knowledge()) {
                Ok(action) => action,
                Err(stop) => {
                    self.explain(stop, Some(underway.activity), underway.turns > 0);
                    return None;
                }
            };
            let has_happened = self.try_perform_action(action);
            if !has_happened || self.run.ending().is_some() {
                return None;
            }
            underway.turns += 1;
            // With an enemy in view the activity is about to stop, and must get to say why.
            let sees_enemy = self.known().monsters().iter().any(|seen| seen.mood != Mood::Asleep);
            if underway.is_frame_due() && underway.turns >= least_turns && !sees_enemy {
                return Some(underway);
            }
        }
    }

    /// Says why an activity stopped, and which key would help.
    pub(super) fn explain(&mut self, stop: Stop, activity: Option<Activity>, had_begun: bool) {
        let known = self.known();
        let key = |command| self.key_for(command);
        if let Some(warning) = describe::standing_in(known) {
            let advice = match stop {
                Stop::Monster(_) | Stop::Sleeper(_) => "Step out of it.".into(),
                Stop::Hazard if activity == Some(Activity::Explore) => "You know no way out.".into(),
                _ => format!("Press {} to get out.", key(Command::Explore)),
            };
            return self.say(Ink::Danger, format!("{warning} {advice}"));
        }
        let narrator = self.run.narrator();
        let (ink, advice) = match stop {
            Stop::Monster(breed) | Stop::Sleeper(breed) if had_begun && narrator.has_just_introduced(breed) => return,
            Stop::Arrived => match activity {
                Some(Activity::ToStairs(stairs)) => {
                    let again = key(if stairs == Stairs::Down { Command::Descend } else { Command::Ascend });
                    (Ink::Text, format!("Press {again} again to take the stairs."))
                }
                _ => return,
            },
            Stop::Explored if known.stairs(Stairs::Down).is_some() => {
                (Ink::Text, format!(" Press {} to go on.", key(Command::Descend)))
            }
            Stop::Monster(_) if !had_begun => {
                (Ink::Warning, format!(" Step away, or fight with {}.", key(Command::Fight)))
            }
            Stop::Hazard if may_spread_here(known) => (Ink::Warning, " Back away, since it may spread to you.".into()),
            Stop::Hazard => (Ink::Warning, format!(" Go round, or wait with {} for it to clear.", key(Command::Wait))),
            Stop::Upgrade(_) => (Ink::Good, format!(" Press {} to equip it.", key(Command::Equip))),
            Stop::StairsUnknown => (Ink::Text, format!(" Press {} to explore.", key(Command::Explore))),
            Stop::Monster(_) | Stop::Sleeper(_) | Stop::Hurt | Stop::Dread => (Ink::Warning, String::new()),
            _ => (Ink::Text, String::new()),
        };
        self.say(ink, format!("{stop}{advice}"));
    }
}

/// Whether gas is next to the player, or they stand in grass that a fire could run through.
fn may_spread_here(known: Knowledge) -> bool {
    known.map().tile(known.pos()) == Some(Tile::Grass)
        || known.pos().neighbours().into_iter().any(|pos| hazard_at(known, pos) == Some(FieldKind::Gas))
}
