//! Watching a recording.

use std::time::Duration;

use anyhow::{Error, Result};
use delve_framework::display::{Frame, Input, Key, Response, Screen};
use delve_framework::grid::Direction;
use delve_framework::light::LightMap;
use ratatui::text::Line;

use super::Preferences;
use super::announcements::Announcements;
use super::canvas::Canvas;
use super::run_view::{Overlay, RunView, Traces};
use crate::journal::{Ink, Narrator};
use crate::runs::Playback;

/// Actions a second.
const SPEEDS: [u32; 8] = [1, 2, 5, 10, 20, 50, 200, 1000];
const FIRST_SPEED: usize = 3;
/// Above this speed, a frame shows several actions.
const FRAMES_A_SECOND: u32 = 50;
const KEYS: [(&str, &str); 6] =
    [("Space", "pause"), (".", "step"), ("+-", "speed"), (">", "floor"), ("e", "end"), ("q", "quit")];

/// A recording on show. It closes if the game stops matching it.
#[derive(Debug)]
pub struct Replay {
    playback: Playback,
    preferences: Preferences,
    narrator: Narrator,
    traces: Traces,
    light: LightMap,
    announcements: Announcements,
    /// A place in [`SPEEDS`].
    speed: usize,
    paused: bool,
    failure: Option<Error>,
}

impl Replay {
    pub fn new(mut playback: Playback, preferences: Preferences) -> Result<Self> {
        let mut announcements = Announcements::default();
        announcements.add(Line::from(preferences.theme.hints(&KEYS)));
        let mut narrator = Narrator::default();
        narrator.tell_floor(1);
        for notice in playback.notices() {
            narrator.say(Ink::Warning, notice);
        }
        let mut light = LightMap::default();
        playback.shine(&mut light)?;
        Ok(Self {
            playback,
            preferences,
            narrator,
            traces: Traces::default(),
            light,
            announcements,
            speed: FIRST_SPEED,
            paused: false,
            failure: None,
        })
    }

    /// An error if the game stopped matching the recording, or a plugin failed.
    pub fn close(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err)
    }

    fn is_over(&self) -> bool {
        self.playback.position() == self.playback.action_count()
    }

    fn frames_a_second(&self) -> u32 {
        SPEEDS[self.speed].min(FRAMES_A_SECOND)
    }

    fn obey(&mut self, input: Input) -> Result<Response> {
        match input {
            Input::End | Input::Key(Key::Escape | Key::Char('q' | 'Q')) => return Ok(Response::Close),
            Input::Key(Key::Enter) if self.is_over() => return Ok(Response::Close),
            Input::Timeout => {
                let actions_a_frame = SPEEDS[self.speed] / self.frames_a_second();
                let goal = self.playback.position() + actions_a_frame as usize;
                self.play_until(|playback| playback.position() >= goal)?;
            }
            Input::Key(Key::Char(' ' | 'p')) => self.paused = !self.paused,
            Input::Key(Key::Char('.') | Key::Arrow(Direction::East)) => {
                self.paused = true;
                self.play_until(|_| true)?;
            }
            Input::Key(Key::Char('+' | '=') | Key::Arrow(Direction::North)) => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
            }
            Input::Key(Key::Char('-') | Key::Arrow(Direction::South)) => self.speed = self.speed.saturating_sub(1),
            Input::Key(Key::Char('>')) => {
                let depth = self.playback.game().knowledge().depth();
                self.play_until(|playback| playback.game().knowledge().depth() != depth)?;
            }
            Input::Key(Key::Char('e')) => self.play_until(|_| false)?,
            _ => {}
        }
        Ok(Response::Repaint)
    }

    /// Plays at least one action, and on until `is_enough` or the end.
    fn play_until(&mut self, is_enough: impl Fn(&Playback) -> bool) -> Result<()> {
        while let Some(events) = self.playback.step()? {
            self.narrator.mark_read();
            self.narrator.tell_turn(self.playback.game().knowledge(), &events);
            self.traces = Traces::of(&events);
            if is_enough(&self.playback) {
                break;
            }
        }
        Ok(self.playback.shine(&mut self.light)?)
    }
}

impl Screen for Replay {
    fn handle(&mut self, input: Input) -> Response {
        self.obey(input).unwrap_or_else(|error| {
            self.failure = Some(error);
            Response::Close
        })
    }

    fn paint(&mut self, frame: &mut Frame) {
        let Some(mut canvas) = Canvas::open(frame, &self.preferences) else { return };
        let state = if self.is_over() {
            "The end".into()
        } else if self.paused {
            "Paused".into()
        } else {
            format!("{}/s", SPEEDS[self.speed])
        };
        let progress = format!("{state} {}/{}  ", self.playback.position(), self.playback.action_count());
        let mut hints = vec![canvas.theme.span(Ink::Text, progress)];
        hints.extend(canvas.theme.hints(&KEYS));
        let run_view = RunView {
            known: self.playback.game().knowledge(),
            journal: self.narrator.journal(),
            traces: &self.traces,
            light: &self.light,
            problem: None,
        };
        run_view.paint(&mut canvas, &Overlay { hints, ..Overlay::default() });
    }

    fn timeout(&self) -> Option<Duration> {
        let is_playing = !self.paused && !self.is_over();
        is_playing.then(|| Duration::from_secs(1) / self.frames_a_second())
    }

    fn take_announcements(&mut self) -> Vec<String> {
        self.announcements.add_all(self.narrator.take_unannounced());
        self.announcements.take()
    }
}
