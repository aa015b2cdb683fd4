//! The screen of a death or a victory.

use delve_framework::display::{Input, Key};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Exit, Play};
use crate::content::FLOORS;
use crate::journal::{Ink, capitalised, counted};
use crate::rules::Outcome;
use crate::runs::Ending;
use crate::ui::Command;
use crate::ui::canvas::Canvas;
use crate::ui::run_view::Overlay;
use crate::ui::text::wrap;

const WIDTH: u16 = 72;
const WAYS_ON: [(&str, &str); 4] = [("a", "new run"), ("r", "same dungeon"), ("t", "title"), ("q", "quit")];

impl Play {
    /// No key that moves, fights, confirms or cancels leaves it, so one that is still held cannot.
    pub(super) fn handle_ending(&mut self, input: Input) {
        let Input::Key(key) = input else { return };
        match key {
            Key::Escape | Key::Enter => self.hides_summary = false,
            Key::Char(' ') => self.hides_summary = !self.hides_summary,
            Key::Char('t') => self.exit = Some(Exit::Title),
            Key::Char('q') => self.exit = Some(Exit::Quit),
            Key::Char('r') => self.exit = Some(Exit::SameDungeon),
            Key::Char('a') => self.exit = Some(Exit::NewDungeon),
            _ => match self.preferences.keys.command(key) {
                Some(Command::Messages) => self.read_messages(),
                Some(Command::Suspend | Command::Abandon) => self.exit = Some(Exit::Quit),
                _ => {}
            },
        }
    }

    pub(super) fn ending_overlay(&self) -> Overlay {
        // The summary has the keys on its own border, so under it the row for hints is left blank.
        let hints = if self.hides_summary { self.ending_keys() } else { vec![" ".into()] };
        Overlay { hints, ..Overlay::default() }
    }

    /// Paints nothing while the run goes on.
    pub(super) fn paint_summary(&self, canvas: &mut Canvas) {
        let Some(ending) = self.run.ending() else { return };
        let screen = canvas.frame.area();
        let width = WIDTH.min(screen.width - 4);
        let mut rows = self.summary(ending, width);
        if rows.len() + 2 > screen.height.into() {
            rows.retain(|row| row.width() > 0);
        }
        // The last messages stay in sight if they can.
        let height = (screen.height - 4).max(rows.len() as u16 + 2).min(screen.height);
        let footer = if width == WIDTH { self.ending_keys() } else { canvas.theme.hints(&WAYS_ON) };
        let inside = canvas.panel(Rect { height, ..screen }, width.into(), rows.len(), self.headline(), &footer);
        canvas.rows(inside, &rows);
    }

    /// `None` while the run goes on.
    pub(super) fn summary_in_words(&self) -> Option<Vec<Line<'static>>> {
        let ending = self.run.ending()?;
        let mut lines = vec![Line::raw(self.headline())];
        lines.extend(self.summary(ending, u16::MAX));
        lines.push(self.preferences.theme.hints(&WAYS_ON).into());
        Some(lines)
    }

    fn ending_keys(&self) -> Vec<Span<'static>> {
        let messages = self.key_for(Command::Messages);
        let mut keys = WAYS_ON.to_vec();
        keys.push(("Space", if self.hides_summary { "summary" } else { "map" }));
        keys.push((&messages, "messages"));
        self.preferences.theme.hints(&keys)
    }

    fn headline(&self) -> &'static str {
        match self.known().outcome() {
            Some(Outcome::Won) => "Victory! You win",
            Some(Outcome::Died(_)) => "You died",
            _ => "Run abandoned",
        }
    }

    fn summary(&self, ending: &Ending, width: u16) -> Vec<Line<'static>> {
        let theme = self.preferences.theme;
        let score = &ending.score;
        let hero = self.known().hero();
        let turns = counted(score.turns.into(), "turn");
        let fate = format!("{} on floor {} of {FLOORS}, after {turns}.", capitalised(&score.cause), score.depth);
        let fate_ink = if score.won { Ink::Good } else { Ink::Danger };
        let remark = self.run.narrator().journal().last_remark().unwrap_or_default();
        let points = match self.known().settings().practice {
            true => "Practice, not scored".into(),
            false => format!("Score {}", score.score),
        };
        let tally = format!("   Level {}   {}   Seed {}", hero.level, counted(hero.kills.into(), "kill"), score.seed);
        let paragraphs = [
            vec![],
            vec![theme.span(fate_ink, fate)],
            vec![theme.span(Ink::Flavour, remark)],
            vec![],
            vec![theme.span(Ink::Accent, points), theme.span(Ink::Text, tally)],
            vec![],
            vec![theme.span(Ink::Faint, "The same dungeon again:")],
            vec![theme.span(Ink::Text, &ending.same_dungeon)],
            vec![],
            vec![theme.span(Ink::Faint, "Watch it: "), theme.span(Ink::Text, &ending.replay)],
            vec![theme.span(Ink::Faint, "Morgue file: "), theme.span(Ink::Text, &ending.morgue)],
            vec![theme.span(Ink::Danger, self.problem.as_deref().unwrap_or_default())],
        ];
        paragraphs.into_iter().flat_map(|paragraph| wrap(paragraph, width)).collect()
    }
}
