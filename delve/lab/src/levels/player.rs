//! Stepping and playing through the making of a level.

use std::mem;
use std::time::Duration;

use delve_framework::display::{Glyph, Key};
use delve_framework::generate::{Recording, Role};
use delve_framework::grid::{Pos, Rect};

use super::glyphs::{LevelPicture, Shown};

pub(super) const PLAYER_KEYS: &str = ", . step   [ ] ends   enter play";
const TICK: Duration = Duration::from_millis(100);
/// Playing takes at most this many ticks, however many steps there are.
const MOST_TICKS: usize = 100;

/// What a key asks of a [`Player`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Control {
    Back,
    Forward,
    First,
    Last,
    PlayOrPause,
}

impl Control {
    pub fn of(key: Key) -> Option<Self> {
        match key {
            Key::Char(',') => Some(Self::Back),
            Key::Char('.') => Some(Self::Forward),
            Key::Char('[') => Some(Self::First),
            Key::Char(']') => Some(Self::Last),
            Key::Enter => Some(Self::PlayOrPause),
            _ => None,
        }
    }
}

/// A recording, paused or playing.
pub(super) struct Player {
    pub steps: Recording,
    /// The cells to highlight, in order.
    changed: Vec<Pos>,
    is_playing: bool,
    /// The step has not been painted yet.
    is_new_step: bool,
}

impl Player {
    /// Takes the place of an `earlier` player: at its step, unless that was its last.
    pub fn new(steps: Recording, earlier: Option<Self>) -> Self {
        let is_playing = earlier.as_ref().is_some_and(|earlier| earlier.is_playing);
        let position = match earlier {
            Some(earlier) if !earlier.is_at_end() => earlier.steps.position(),
            _ => steps.step_count(),
        };
        let mut player = Self { steps, changed: Vec::new(), is_playing, is_new_step: false };
        player.seek(position);
        player
    }

    pub fn control(&mut self, control: Control) {
        let position = self.steps.position();
        self.is_playing = matches!(control, Control::PlayOrPause) && !self.is_playing;
        self.seek(match control {
            Control::Back => position.saturating_sub(1),
            Control::Forward => position + 1,
            Control::First => 0,
            Control::Last => self.steps.step_count(),
            Control::PlayOrPause if self.is_at_end() => 0,
            Control::PlayOrPause => position,
        });
    }

    /// How long until the next [`tick`](Self::tick), if it is playing.
    pub fn timeout(&self) -> Option<Duration> {
        self.is_playing.then_some(TICK)
    }

    pub fn tick(&mut self) {
        self.seek(self.steps.position() + self.steps.step_count().div_ceil(MOST_TICKS));
    }

    fn seek(&mut self, position: usize) {
        self.steps.seek(position);
        self.changed = self.steps.changed();
        self.is_new_step = true;
        if self.is_at_end() {
            self.is_playing = false;
        }
    }

    fn is_at_end(&self) -> bool {
        self.steps.position() == self.steps.step_count()
    }

    /// A cell to scroll to, if a new step has changed nothing in `view`. Between steps the user may scroll away.
    pub fn cell_to_follow(&mut self, view: Rect) -> Option<Pos> {
        let is_new_step = mem::take(&mut self.is_new_step);
        if !is_new_step || self.changed.iter().any(|&pos| view.contains(pos)) {
            return None;
        }
        self.changed.first().copied()
    }

    pub fn status(&self) -> String {
        let state = if self.is_playing { "playing" } else { "step" };
        format!("{state} {}/{}: {}", self.steps.position(), self.steps.step_count(), self.steps.label())
    }

    /// Gives the glyph of each cell. Those that the step changed are in reverse video, which needs no colour.
    pub fn glyphs(&self) -> impl Fn(Pos) -> Glyph {
        let picture = LevelPicture::unfinished(self.steps.level());
        move |pos| {
            let shown = picture.at(pos);
            if self.changed.binary_search(&pos).is_err() {
                return shown.glyph();
            }
            let mut glyph = if shown == Shown::Nothing { Shown::Role(Role::Wall) } else { shown }.glyph();
            glyph.emphasis.reverse = true;
            glyph
        }
    }
}
