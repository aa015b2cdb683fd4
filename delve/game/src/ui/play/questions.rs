//! Commands that ask something first.

use std::iter;

use delve_framework::display::{Input, Key};
use delve_framework::grid::Direction;
use delve_framework::plugin::{Kind, Spec};
use ratatui::text::Line;

use super::{Mode, Play};
use crate::content::Tile;
use crate::journal::Ink;
use crate::rules::{Action, Refusal};
use crate::ui::menu::{Choice, Menu};
use crate::ui::run_view::Overlay;
use crate::ui::{Command, Preferences};

/// A question that one key answers. Any other key, or a click, takes it back.
#[derive(Clone, Copy)]
pub enum Question {
    Abandon,
    WhichDoor,
}

impl Question {
    pub fn overlay(self, Preferences { theme, keys, .. }: &Preferences) -> Overlay {
        let (text, hints) = match self {
            Self::Abandon => {
                let suspend = keys.name(Command::Suspend);
                let text = format!("Abandon this run for good? To leave and come back, use {suspend} instead.");
                (text, [("y", "abandon"), ("n", "play on")])
            }
            Self::WhichDoor => ("Close which door?".into(), [("←↑↓→", "that one"), ("Esc", "none")]),
        };
        Overlay { text: vec![theme.span(Ink::Warning, text)], hints: theme.hints(&hints), ..Overlay::default() }
    }
}

/// The sight algorithms, open as a menu.
pub struct LosMenu {
    pub menu: Menu,
    /// What each row stands for.
    specs: Vec<Spec>,
}

impl Play {
    fn ask(&mut self, question: Question) {
        let Overlay { text, hints, .. } = question.overlay(&self.preferences);
        self.announcements.add(format!("{} {}", Line::from(text), Line::from(hints)));
        self.mode = Mode::Asking(question);
    }

    pub(super) fn handle_answer(&mut self, input: Input, question: Question) {
        match (question, input) {
            (Question::Abandon, Input::Key(Key::Char('y' | 'Y'))) => self.perform_action(Action::Abandon),
            (Question::WhichDoor, Input::Key(key)) => {
                if let Some(Command::Step(direction)) = self.preferences.keys.command(key) {
                    self.perform_action(Action::Close(direction));
                }
            }
            (_, Input::Key(_) | Input::Click(..)) => {}
            _ => self.mode = Mode::Asking(question),
        }
    }

    pub(super) fn ask_to_abandon(&mut self) {
        self.ask(Question::Abandon);
    }

    /// It asks which only if there are several.
    pub(super) fn close_door(&mut self) {
        let known = self.known();
        let is_door = |&direction: &Direction| known.map().tile(known.pos() + direction) == Some(Tile::OpenDoor);
        let doors: Vec<_> = Direction::ALL.into_iter().filter(is_door).collect();
        match doors[..] {
            [] => self.say(Ink::Text, "There is no open door next to you."),
            [only] => self.perform_action(Action::Close(only)),
            _ => self.ask(Question::WhichDoor),
        }
    }

    pub(super) fn open_los_menu(&mut self) {
        let settings = self.known().settings();
        if !settings.practice {
            return self.say(Ink::Text, Refusal::NotPractice.to_string());
        }
        let theme = self.preferences.theme;
        let plugins: Vec<_> = self.run.registry().entries(Kind::Los).map(|entry| &entry.plugin).collect();
        let width = plugins.iter().map(|plugin| plugin.name.len()).max().unwrap_or(0) + 2;
        let letters = ('a'..='z').chain('A'..='Z').chain(iter::repeat(' '));
        let mut rows = Vec::new();
        let mut specs: Vec<Spec> = Vec::new();
        for (letter, plugin) in letters.zip(plugins) {
            let Ok(spec) = plugin.name.parse() else { continue };
            let name = theme.span(Ink::Text, format!("{:width$}", plugin.name));
            let summary = theme.span(Ink::Faint, plugin.summary.clone());
            rows.push((letter, Line::from(vec![name, summary])));
            specs.push(spec);
        }
        let mut menu = Menu::new("See by which algorithm?", rows, theme.hints(&[("a-z", "switch"), ("Esc", "close")]));
        menu.select(specs.iter().position(|spec| spec.name() == settings.los.name()).unwrap_or(0));
        self.announcements.add_all(menu.in_words());
        self.mode = Mode::SwitchingLos(LosMenu { menu, specs });
    }

    pub(super) fn handle_los_menu(&mut self, input: Input, mut open: LosMenu) {
        match open.menu.handle(input) {
            None => self.mode = Mode::SwitchingLos(open),
            Some(Choice::Switch | Choice::Cancel) => {}
            Some(Choice::Row(place)) => {
                let spec = &open.specs[place];
                let has_switched = self.try_perform_action(Action::SwitchLos(spec.clone()));
                if has_switched {
                    self.say(Ink::Accent, format!("Everyone now sees by {spec}."));
                }
            }
        }
    }
}
