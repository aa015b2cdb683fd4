//! Pointing at a cell, to look at it or to aim.

use delve_framework::display::{Input, Key};
use delve_framework::grid::Pos;
use delve_framework::world::Stairs;
use ratatui::text::Line;

use super::aim::{self, Missile};
use super::{Mode, Play};
use crate::journal::Ink;
use crate::rules::{Action, Knowledge};
use crate::ui::run_view::Overlay;
use crate::ui::{Command, Theme, describe};

/// How far a running key moves the cursor.
const LEAP: i32 = 5;

#[derive(Clone, Copy)]
pub struct Cursor {
    pos: Pos,
    /// `None` when the player only looks.
    missile: Option<Missile>,
}

impl Play {
    pub(super) fn look(&mut self, start: Option<Pos>) {
        let pos = match start {
            Some(clicked) => self.known().map().size().rect().clamp(clicked),
            None => self.nearest_target(),
        };
        self.point(Cursor { pos, missile: None });
    }

    pub(super) fn aim_bow(&mut self) {
        match self.known().arrows() {
            Ok(_) => self.aim(Missile::Arrow),
            Err(missing) => self.say(Ink::Text, missing.to_string()),
        }
    }

    pub(super) fn aim(&mut self, missile: Missile) {
        self.point(Cursor { pos: self.nearest_target(), missile: Some(missile) });
    }

    fn nearest_target(&self) -> Pos {
        let known = self.known();
        known.monsters().first().map_or(known.pos(), |seen| seen.pos)
    }

    /// Puts the cursor on a cell, and says what is there.
    fn point(&mut self, cursor: Cursor) {
        let overlay = cursor.overlay(self.preferences.theme, self.known());
        self.announcements.add(Line::from(overlay.text));
        self.mode = Mode::Pointing(cursor);
    }

    pub(super) fn handle_cursor(&mut self, input: Input, cursor: Cursor) {
        let pos = match input {
            Input::Key(Key::Enter) => return self.confirm(cursor),
            Input::Key(Key::Escape) => return,
            Input::Key(Key::Tab) => cursor.next_target(self.known()),
            Input::Key(key) => match (self.preferences.keys.command(key), cursor.missile) {
                (Some(Command::Step(direction)), _) => cursor.pos + direction,
                (Some(Command::Run(direction)), _) => cursor.pos + direction.offset() * LEAP,
                (Some(Command::Shoot), Some(Missile::Arrow)) => return self.confirm(cursor),
                (Some(Command::Throw), Some(Missile::Flask(_))) => return self.confirm(cursor),
                (Some(Command::Look), _) => return,
                _ => cursor.pos,
            },
            Input::Click(at, _) => match self.cell_at(at) {
                Some(pos) if pos == cursor.pos => return self.confirm(cursor),
                Some(pos) => pos,
                None => return,
            },
            _ => cursor.pos,
        };
        let pos = self.known().map().size().rect().clamp(pos);
        if pos == cursor.pos {
            self.mode = Mode::Pointing(cursor);
        } else {
            self.point(Cursor { pos, ..cursor });
        }
    }

    fn confirm(&mut self, Cursor { pos, missile }: Cursor) {
        match missile {
            Some(Missile::Arrow) => self.perform_action(Action::Shoot(pos)),
            Some(Missile::Flask(slot)) => self.perform_action(Action::Throw(slot, pos)),
            None if pos == self.known().pos() => {}
            None => self.go_to(pos, None),
        }
    }
}

impl Cursor {
    /// Tab goes through the monsters in view. When looking, it goes on to the known items and stairs, nearest first.
    fn next_target(self, known: Knowledge) -> Pos {
        let mut targets: Vec<_> = known.monsters().iter().map(|seen| seen.pos).collect();
        if self.missile.is_none() {
            let mut things: Vec<_> = known.items().map(|found| found.pos).collect();
            things.extend(known.stairs(Stairs::Down));
            things.extend(known.stairs(Stairs::Up));
            things.retain(|&pos| known.monster_at(pos).is_none());
            things.sort_by_key(|&pos| (pos.distance_squared(known.pos()), pos));
            things.dedup();
            targets.extend(things);
        }
        let next = targets.iter().position(|&target| target == self.pos).map_or(0, |place| place + 1);
        targets.get(next).or(targets.first()).copied().unwrap_or(self.pos)
    }

    pub fn overlay(self, theme: Theme, known: Knowledge) -> Overlay {
        let verb = match self.missile {
            Some(Missile::Arrow) => "shoot",
            Some(Missile::Flask(_)) => "throw",
            None if known.monster_at(self.pos).is_some() => "attack",
            None => "go there",
        };
        let mut overlay = Overlay {
            hints: theme.hints(&[("←↑↓→", "move"), ("Tab", "next"), ("Enter", verb), ("Esc", "back")]),
            cursor: Some(self.pos),
            ..Overlay::default()
        };
        let Some(missile) = self.missile else {
            overlay.text = describe::cell(theme, known, self.pos);
            return overlay;
        };
        match known.flight(self.pos) {
            Ok(flight) => {
                let landing = flight.last().copied().unwrap_or(known.pos());
                overlay.text = aim::describe(theme, known, missile, landing);
                overlay.flight = flight;
            }
            Err(refusal) => overlay.text = vec![theme.span(Ink::Warning, refusal.to_string())],
        }
        overlay
    }
}
