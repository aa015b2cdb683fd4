//! Playing a run. Each input goes to the [`Mode`] that the screen is in, which acts and says what mode comes next.

mod activities;
mod aim;
mod announce;
mod commands;
mod cursor;
mod ending;
mod inventory;
mod questions;
mod warnings;

use std::mem;
use std::time::Duration;

use delve_framework::display::{Input, Response};
use delve_framework::grid::{Direction, Pos};
use delve_framework::light::LightMap;
use delve_framework::plugin::Fault;
use delve_framework::world::Viewport;

use super::announcements::Announcements;
use super::canvas::Canvas;
use super::page::Page;
use super::run_view::{Overlay, RunView, Traces};
use super::{Command, Preferences, describe};
use crate::content::FLOORS;
use crate::journal::{Ink, capitalised};
use crate::pilot::Pilot;
use crate::rules::{ActError, Action, Knowledge, MonsterId};
use crate::runs::Run;
use activities::Underway;
use cursor::Cursor;
use inventory::Inventory;
use questions::{LosMenu, Question};
use warnings::HeldKey;

/// How long a hit shows.
const FLASH: Duration = Duration::from_millis(250);
/// How often to ask a busy saver whether it has failed.
const SAVER_POLL: Duration = Duration::from_millis(125);

/// What the next input means.
#[derive(Default)]
enum Mode {
    /// A key is a command. Once the run is over, it is one of the ways on from its summary.
    #[default]
    Commands,
    /// Turns pass by themselves, until a key stops them.
    Activity(Underway),
    /// The key that led to a warning is ignored for as long as it keeps coming.
    Warning(HeldKey),
    /// Keys move a cursor, to look or to aim.
    Pointing(Cursor),
    Inventory(Inventory),
    SwitchingLos(LosMenu),
    Asking(Question),
    /// The keys, or the messages.
    Reading(Page),
}

/// Why play is over.
pub enum Exit {
    Quit,
    Title,
    SameDungeon,
    NewDungeon,
    Failed(Fault),
}

/// A run on screen.
pub struct Play {
    run: Run,
    preferences: Preferences,
    mode: Mode,
    exit: Option<Exit>,
    pilot: Pilot,
    /// The input that is being handled, or was last.
    last_input: Input,
    /// The step into a hazard that was just questioned, and will be taken if it is asked for again.
    questioned: Option<Direction>,
    /// The command that was last stopped because death is near.
    warned_of_health: Option<Command>,
    /// Whether the summary of a run that is over has been put aside, to see the map.
    hides_summary: bool,

    traces: Traces,
    light: LightMap,
    /// Where the map was last painted.
    viewport: Option<Viewport>,
    /// Whether the saver was at work when it was last asked for its problem.
    is_saving: bool,
    problem: Option<String>,

    announcements: Announcements,
    /// The monsters in view whose place has been announced.
    announced_monsters: Vec<MonsterId>,
    has_announced_summary: bool,
}

impl Play {
    pub fn new(run: Run, preferences: Preferences) -> Self {
        let mut play = Self {
            run,
            preferences,
            mode: Mode::Commands,
            exit: None,
            pilot: Pilot::default(),
            last_input: Input::Timeout,
            questioned: None,
            warned_of_health: None,
            hides_summary: false,
            traces: Traces::default(),
            light: LightMap::default(),
            viewport: None,
            is_saving: false,
            problem: None,
            announcements: Announcements::default(),
            announced_monsters: Vec::new(),
            has_announced_summary: false,
        };
        play.greet();
        play.prepare_frame();
        play
    }

    fn greet(&mut self) {
        let depth = self.known().depth();
        let help = self.key_for(Command::Help);
        let notices = self.run.notices().to_vec();
        let narrator = self.run.narrator_mut();
        narrator.mark_read();
        if narrator.has_begun() {
            narrator.say(Ink::Text, "Welcome back.");
        } else {
            narrator.say(Ink::Text, format!("Welcome to Delve. The bottom of the dungeon is on floor {FLOORS}."));
        }
        narrator.tell_floor(depth);
        narrator.say(Ink::Text, format!("Press {help} for the keys."));
        self.run.tell_newcomers();
        for notice in notices {
            self.say(Ink::Warning, notice);
        }
    }

    /// Acts on one input. Whether that has ended play is told by [`take_exit`](Self::take_exit).
    pub fn handle(&mut self, input: Input) -> Response {
        let took_commands = matches!(self.mode, Mode::Commands);
        self.dispatch(input);
        // An activity that has just been set going has had no turn yet.
        let has_only_begun = took_commands && matches!(self.mode, Mode::Activity(_));
        if has_only_begun || self.exit.is_some() {
            return Response::Unchanged;
        }
        self.prepare_frame();
        Response::Repaint
    }

    /// The mode is taken out, and a handler that wants to stay in it puts it back. Otherwise keys are commands again.
    fn dispatch(&mut self, input: Input) {
        if self.exit.is_some() {
            return;
        }
        self.last_input = input;
        match mem::take(&mut self.mode) {
            Mode::Commands if self.run.ending().is_some() => self.handle_ending(input),
            Mode::Commands => self.handle_commands_mode(input),
            Mode::Activity(underway) => self.handle_activity(input, underway),
            Mode::Warning(held) => self.handle_warning(input, held),
            Mode::Pointing(cursor) => self.handle_cursor(input, cursor),
            Mode::Inventory(inventory) => self.handle_inventory(input, inventory),
            Mode::SwitchingLos(menu) => self.handle_los_menu(input, menu),
            Mode::Asking(question) => self.handle_answer(input, question),
            Mode::Reading(page) => self.handle_page(input, page),
        }
    }

    pub fn take_exit(&mut self) -> Option<Exit> {
        self.exit.take()
    }

    pub fn into_run(self) -> Run {
        self.run
    }

    /// How long to wait for the player before something is due.
    pub fn timeout(&self) -> Option<Duration> {
        match &self.mode {
            // A plugin failed before the first input, and the session has yet to hear of it.
            _ if self.exit.is_some() => Some(Duration::ZERO),
            Mode::Activity(underway) => Some(underway.pause()),
            Mode::Warning(_) => Some(HeldKey::PAUSE),
            Mode::Commands if self.traces_fade() => Some(FLASH),
            Mode::Commands if self.is_saving => Some(SAVER_POLL),
            _ => None,
        }
    }

    pub fn paint(&mut self, canvas: &mut Canvas) {
        let overlay = match &self.mode {
            Mode::Pointing(cursor) => cursor.overlay(canvas.theme, self.known()),
            Mode::Asking(question) => question.overlay(&self.preferences),
            Mode::Commands if self.run.ending().is_some() => self.ending_overlay(),
            _ => Overlay::default(),
        };
        self.viewport = Some(self.run_view().paint(canvas, &overlay));
        match &mut self.mode {
            Mode::Inventory(Inventory { menu, .. }) | Mode::SwitchingLos(LosMenu { menu, .. }) => menu.paint(canvas),
            Mode::Reading(page) => page.paint(canvas),
            Mode::Commands if !self.hides_summary => self.paint_summary(canvas),
            _ => {}
        }
    }

    pub fn take_announcements(&mut self) -> Vec<String> {
        self.announcements.take()
    }

    /// Brings up to date all that a frame shows besides the game itself.
    fn prepare_frame(&mut self) {
        if let Err(fault) = self.run.shine(&mut self.light) {
            self.exit = Some(Exit::Failed(fault));
        }
        self.announce_messages();
        self.announce_monsters();
        self.poll_saver();
        self.announce_summary();
    }

    fn poll_saver(&mut self) {
        // In this order, a write that fails between the two questions is asked about again.
        self.is_saving = self.run.saver().is_busy();
        let problem = self.run.saver().problem();
        if problem != self.problem {
            self.announcements.add_all(&problem);
            self.problem = problem;
        }
    }

    /// Plays an action, or says why not.
    fn perform_action(&mut self, action: Action) {
        self.try_perform_action(action);
    }

    /// Like [`perform_action`](Self::perform_action), and returns whether the action happened.
    fn try_perform_action(&mut self, action: Action) -> bool {
        let result = self.run.act(action);
        let has_happened = result.is_ok();
        match result {
            Ok(events) => self.traces = Traces::of(&events),
            Err(ActError::Fault(fault)) => self.exit = Some(Exit::Failed(fault)),
            Err(refusal) => self.say(Ink::Text, capitalised(&refusal.to_string())),
        }
        if !describe::is_near_death(self.known()) {
            self.warned_of_health = None;
        }
        has_happened
    }

    fn read(&mut self, page: Page) {
        self.announcements.add_all(page.in_words());
        self.mode = Mode::Reading(page);
    }

    fn handle_page(&mut self, input: Input, mut page: Page) {
        if page.handle(input) != Response::Close {
            self.mode = Mode::Reading(page);
        }
    }

    /// Whether the hits on show go away by themselves. The blow that ends a run stays.
    fn traces_fade(&self) -> bool {
        self.preferences.animate && !self.traces.is_empty() && self.run.ending().is_none()
    }

    fn run_view(&self) -> RunView<'_> {
        RunView {
            known: self.known(),
            journal: self.run.narrator().journal(),
            traces: &self.traces,
            light: &self.light,
            problem: self.problem.as_deref(),
        }
    }

    /// The cell of the map that was last painted at this place on the screen.
    fn cell_at(&self, at: Pos) -> Option<Pos> {
        self.viewport?.to_map(at)
    }

    fn known(&self) -> Knowledge<'_> {
        self.run.game().knowledge()
    }

    fn key_for(&self, command: Command) -> String {
        self.preferences.keys.name(command)
    }

    fn say(&mut self, ink: Ink, text: impl Into<String>) {
        self.run.narrator_mut().say(ink, text);
    }
}
