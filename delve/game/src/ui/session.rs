//! One sitting: the title screen and any number of runs.

use std::fmt;
use std::time::Duration;

use anyhow::{Error, Result};
use delve_framework::display::{Frame, Input, Response, Screen};

use super::canvas::Canvas;
use super::play::{Exit, Play};
use super::title::{Request, Title};
use super::{Host, Preferences};
use crate::rules::Settings;
use crate::runs::{Ending, Run};

/// How a sitting begins.
#[derive(Debug)]
pub enum Opening {
    /// The title screen, with these settings chosen.
    Title(Settings),
    NewRun(Settings),
    /// The run with this id, or the latest.
    Resume(Option<String>),
}

/// The whole game as one screen. It shows a run while there is one, and otherwise the title.
pub struct Session<H> {
    host: H,
    preferences: Preferences,
    title: Title,
    play: Option<Play>,
    /// Whether the last frame had no room for anything to click on.
    is_too_small: bool,
    farewell: Farewell,
}

/// What there is to tell the player once a sitting is over.
#[derive(Debug)]
pub struct Farewell {
    /// What cut the sitting short, such as a plugin's fault.
    pub failure: Option<Error>,
    /// The last run that was played, if any was, or why it could not be saved.
    pub last_run: Result<Option<LastRun>>,
}

/// A run that has been put away.
#[derive(Debug)]
pub struct LastRun {
    pub id: String,
    /// `None` if it is suspended.
    pub ending: Option<Ending>,
}

impl<H: Host> Session<H> {
    /// Fails if the opening asks for a run that cannot be played.
    pub fn new(mut host: H, preferences: Preferences, opening: Opening) -> Result<Self> {
        let run = match opening {
            Opening::Title(settings) => {
                let mut session = Self::with_title(host, preferences, settings);
                session.title.enter(&session.host);
                return Ok(session);
            }
            Opening::NewRun(settings) => host.start(settings)?,
            Opening::Resume(id) => host.resume(id.as_deref())?,
        };
        let settings = Settings { seed: host.random_seed(), ..run.game().knowledge().settings().clone() };
        let mut session = Self::with_title(host, preferences, settings);
        session.begin(run);
        Ok(session)
    }

    fn with_title(host: H, preferences: Preferences, settings: Settings) -> Self {
        Self {
            title: Title::new(host.registry(), settings),
            host,
            preferences,
            play: None,
            is_too_small: false,
            farewell: Farewell { failure: None, last_run: Ok(None) },
        }
    }

    /// Suspends the run, if there is one. The host calls this however the sitting ended.
    pub fn close(mut self) -> Farewell {
        if let Some(play) = self.play.take() {
            self.put_away(play.into_run());
        }
        self.farewell
    }

    fn begin(&mut self, run: Run) {
        self.play = Some(Play::new(run, self.preferences.clone()));
    }

    fn put_away(&mut self, mut run: Run) {
        let last_run = LastRun { id: run.id().into(), ending: run.ending().cloned() };
        self.farewell.last_run = run.suspend().map(|()| Some(last_run));
    }

    fn handle_title(&mut self, input: Input) -> Response {
        let opened = match self.title.handle(input, &self.preferences, &mut self.host) {
            None => return Response::Repaint,
            Some(Request::Quit) => return Response::Close,
            Some(Request::Start(settings)) => self.host.start(settings),
            Some(Request::Resume(id)) => self.host.resume(Some(&id)),
        };
        match opened {
            Ok(run) => self.begin(run),
            Err(error) => {
                self.title.complain(format!("{error:#}"));
                self.title.enter(&self.host);
            }
        }
        Response::Repaint
    }

    /// Puts a run away, and goes on to what the player asked for.
    fn leave(&mut self, run: Run, exit: Exit) -> Response {
        let settings = run.game().knowledge().settings().clone();
        self.put_away(run);
        let settings = match exit {
            Exit::Failed(fault) => return self.fail(fault.into()),
            _ if self.farewell.last_run.is_err() => return Response::Close,
            Exit::Quit => return Response::Close,
            Exit::Title => {
                self.title.enter(&self.host);
                return Response::Repaint;
            }
            Exit::SameDungeon => settings,
            Exit::NewDungeon => Settings { seed: self.host.random_seed(), ..settings },
        };
        match self.host.start(settings) {
            Ok(run) => self.begin(run),
            Err(error) => return self.fail(error),
        }
        Response::Repaint
    }

    fn fail(&mut self, error: Error) -> Response {
        self.farewell.failure = Some(error);
        Response::Close
    }
}

impl<H: Host> Screen for Session<H> {
    fn handle(&mut self, input: Input) -> Response {
        if self.is_too_small && matches!(input, Input::Click(..)) {
            return Response::Unchanged;
        }
        let Some(mut play) = self.play.take() else { return self.handle_title(input) };
        let response = play.handle(input);
        match play.take_exit() {
            Some(exit) => self.leave(play.into_run(), exit),
            None => {
                self.play = Some(play);
                response
            }
        }
    }

    fn paint(&mut self, frame: &mut Frame) {
        let canvas = Canvas::open(frame, &self.preferences);
        self.is_too_small = canvas.is_none();
        let Some(mut canvas) = canvas else { return };
        match &mut self.play {
            Some(play) => play.paint(&mut canvas),
            None => self.title.paint(&mut canvas, self.host.registry()),
        }
    }

    fn timeout(&self) -> Option<Duration> {
        self.play.as_ref()?.timeout()
    }

    fn take_announcements(&mut self) -> Vec<String> {
        match &mut self.play {
            Some(play) => play.take_announcements(),
            None => self.title.take_announcements(),
        }
    }
}

impl<H> fmt::Debug for Session<H> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Session").field("is_playing", &self.play.is_some()).finish_non_exhaustive()
    }
}
