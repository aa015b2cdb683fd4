//! The title screen: continue a run, or choose the algorithms for a new one.

mod paint;
mod picker;
mod preview;
mod scores;
mod wording;

use delve_framework::display::{Input, Key, Response};
use delve_framework::grid::{Direction, Pos};
use delve_framework::plugin::{Kind, Registry};
use ratatui::layout::Rect;

use super::announcements::Announcements;
use super::canvas::cells_of;
use super::page::Page;
use super::{Command, Host, KeyName, Keymap, Preferences, help};
use crate::rules::Settings;
use crate::runs::{Listing, RunState};
use picker::{Picker, cycled};
use preview::Preview;

/// What the player has settled on.
pub enum Request {
    Start(Settings),
    /// The run with this id.
    Resume(String),
    Quit,
}

/// A row of the menu.
#[derive(Clone, Copy, PartialEq)]
enum Row {
    Continue,
    New,
    Los,
    Generator,
    Practice,
    Scores,
    Keys,
    Quit,
}

/// What has been chosen so far. It outlasts a run, so that the next starts from the same choices.
pub struct Title {
    settings: Settings,
    los: Picker,
    generator: Picker,
    unfinished: Vec<Listing>,
    /// Which of the unfinished runs `Continue` stands for.
    offered: usize,
    selected: Row,
    preview: Preview,
    complaint: Option<String>,
    /// The scores or the keys, while they are being read.
    page: Option<Page>,
    /// Where each row was last painted.
    row_areas: Vec<(Row, Rect)>,
    announcements: Announcements,
    /// What was last announced of the selected row.
    announced: String,
}

impl Title {
    pub fn new(registry: &Registry, settings: Settings) -> Self {
        Self {
            los: Picker::new(registry, Kind::Los, &settings.los),
            generator: Picker::new(registry, Kind::Generator, &settings.generator),
            preview: Preview::new(settings.seed),
            settings,
            unfinished: Vec::new(),
            offered: 0,
            selected: Row::New,
            complaint: None,
            page: None,
            row_areas: Vec::new(),
            announcements: Announcements::default(),
            announced: String::new(),
        }
    }

    /// Has the screen say what went wrong, until the next key.
    pub fn complain(&mut self, complaint: String) {
        self.complaint = Some(complaint);
    }

    /// Looks for runs to continue. It is called each time that the screen comes back.
    pub fn enter(&mut self, host: &impl Host) {
        self.unfinished = host.unfinished().unwrap_or_else(|error| {
            self.complain(format!("{error:#}"));
            Vec::new()
        });
        self.unfinished.sort_by_key(|run| !can_resume(run));
        self.offered = 0;
        if self.unfinished.is_empty() {
            self.selected = Row::New;
        } else if self.complaint.is_none() {
            self.selected = if can_resume(&self.unfinished[0]) { Row::Continue } else { Row::New };
        }
        self.announcements.add("Delve. Up and down choose, left and right change, and Enter plays.");
        self.announced.clear();
    }

    /// `None` while the player is still choosing.
    pub fn handle(&mut self, input: Input, preferences: &Preferences, host: &mut impl Host) -> Option<Request> {
        if let Some(page) = &mut self.page {
            if page.handle(input) == Response::Close {
                self.page = None;
            }
            return None;
        }
        if matches!(input, Input::Key(_) | Input::Click(..)) {
            self.complaint = None;
        }
        let activated = match input {
            Input::Key(key) => self.press(key, &preferences.keys)?,
            Input::Click(at, _) => self.click(at)?,
            _ => return None,
        };
        let page = match activated {
            Row::Continue => return Some(Request::Resume(self.unfinished[self.offered].id.clone())),
            Row::New | Row::Los | Row::Generator | Row::Practice => {
                let practice = activated == Row::Practice;
                return Some(Request::Start(Settings { seed: host.random_seed(), practice, ..self.chosen() }));
            }
            Row::Quit => return Some(Request::Quit),
            Row::Scores => scores::page(preferences.theme, host.scores()),
            Row::Keys => help::page(preferences),
        };
        self.announcements.add_all(page.in_words());
        self.page = Some(page);
        None
    }

    pub fn take_announcements(&mut self) -> Vec<String> {
        let text = self.in_words();
        if self.page.is_none() && text != self.announced {
            self.announcements.add(&text);
            self.announced = text;
        }
        self.announcements.take()
    }

    fn rows(&self) -> &'static [Row] {
        use Row::*;
        if self.unfinished.is_empty() {
            &[New, Los, Generator, Practice, Scores, Keys, Quit]
        } else {
            &[Continue, New, Los, Generator, Practice, Scores, Keys, Quit]
        }
    }

    fn chosen(&self) -> Settings {
        Settings { los: self.los.spec().clone(), generator: self.generator.spec().clone(), ..self.settings.clone() }
    }

    /// The row that the key activates, if any.
    fn press(&mut self, key: Key, keys: &Keymap) -> Option<Row> {
        let command = keys.command(key);
        let direction = match command {
            Some(Command::Step(direction)) => Some(direction),
            _ => key.direction(),
        };
        match (key, direction) {
            (Key::Enter, _) => return Some(self.selected),
            (Key::Escape | Key::Char('q' | 'Q'), _) => return Some(Row::Quit),
            _ if command == Some(Command::Help) => return Some(Row::Keys),
            (Key::Char(' '), _) => self.preview.next_level(),
            (_, Some(Direction::North)) => self.select(-1),
            (Key::Tab, _) | (_, Some(Direction::South)) => self.select(1),
            (_, Some(Direction::West)) => self.change(-1),
            (_, Some(Direction::East)) => self.change(1),
            _ => {
                let key = KeyName(key);
                let help = keys.name(Command::Help);
                self.complain(format!("The key {key} does nothing here. Enter plays, and {help} shows the keys."));
            }
        }
        None
    }

    /// The row that the click activates, if any.
    fn click(&mut self, at: Pos) -> Option<Row> {
        self.preview.click(at);
        let &(row, area) = self.row_areas.iter().find(|(_, area)| cells_of(*area).contains(at))?;
        self.selected = row;
        if !matches!(row, Row::Los | Row::Generator) {
            return Some(row);
        }
        let column = at.x - i32::from(area.x);
        self.change(if column <= wording::LEFT_ARROW { -1 } else { 1 });
        None
    }

    fn select(&mut self, by: isize) {
        let rows = self.rows();
        let place = rows.iter().position(|&row| row == self.selected).unwrap_or(0);
        self.selected = rows[cycled(place, by, rows.len())];
    }

    fn change(&mut self, by: isize) {
        match self.selected {
            Row::Continue => self.offered = cycled(self.offered, by, self.unfinished.len()),
            Row::Los => self.los.turn(by),
            Row::Generator => self.generator.turn(by),
            _ => {}
        }
    }
}

fn can_resume(run: &Listing) -> bool {
    matches!(run.state, RunState::Suspended | RunState::Interrupted)
}
