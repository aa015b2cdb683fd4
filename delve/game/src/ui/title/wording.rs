//! What the title screen says.

use super::{Row, Title};
use crate::journal::capitalised;
use crate::runs::Summary;

/// The column of a picker's row up to which a click turns it back.
pub const LEFT_ARROW: i32 = 12;

impl Title {
    pub(super) fn label(&self, row: Row) -> String {
        match row {
            Row::Continue => match &self.unfinished[self.offered].summary {
                Some(summary) if summary.practice => format!("Continue practice, floor {}", summary.depth),
                Some(summary) => format!("Continue on floor {}", summary.depth),
                None => "Continue".into(),
            },
            Row::New => "New run".into(),
            Row::Los => format!("  Sight   ‹ {:12.12} ›", self.los.spec().name()),
            Row::Generator => format!("  Dungeon ‹ {:12.12} ›", self.generator.spec().name()),
            Row::Practice => "Practice".into(),
            Row::Scores => "Scores".into(),
            Row::Keys => "Keys".into(),
            Row::Quit => "Quit".into(),
        }
    }

    /// What the selected row does.
    pub(super) fn about(&self) -> String {
        match self.selected {
            Row::Continue => {
                let run = &self.unfinished[self.offered];
                let details = match &run.summary {
                    Some(Summary { seed, turn, los, generator, .. }) => {
                        format!("turn {turn}, seed {seed}, {los}, {generator}")
                    }
                    None => run.problem.clone().unwrap_or_default(),
                };
                let state = capitalised(&run.state.to_string());
                format!("{state} run {} ({} of {}): {details}.", run.id, self.offered + 1, self.unfinished.len())
            }
            Row::New => {
                format!("One life, in a dungeon made by {} and seen by {}.", self.generator.spec(), self.los.spec())
            }
            Row::Los => self.los.about(),
            Row::Generator => self.generator.about(),
            Row::Practice => "An unscored run, in which you can switch sight and jump between floors.".into(),
            Row::Scores => "Your finished runs, best first.".into(),
            Row::Keys => "What to press.".into(),
            Row::Quit => "The dungeon can wait.".into(),
        }
    }

    /// For a display that reads lines out.
    pub(super) fn in_words(&self) -> String {
        let label = self.label(self.selected);
        let name = label.split('‹').next().unwrap_or_default().trim();
        self.complaint.clone().unwrap_or_else(|| format!("{name}: {}", self.about()))
    }
}
