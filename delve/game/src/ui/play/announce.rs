//! Saying in words what a frame shows, for a display that reads lines out.

use super::Play;
use crate::ui::describe;

impl Play {
    pub(super) fn announce_messages(&mut self) {
        self.announcements.add_all(self.run.take_unannounced());
    }

    /// Says where each monster is as it comes into view, which otherwise only the map shows.
    pub(super) fn announce_monsters(&mut self) {
        let known = self.run.game().knowledge();
        for seen in known.monsters() {
            if !self.announced_monsters.contains(&seen.id) {
                self.announcements.add(format!("In view: {}.", describe::bearing(known, seen)));
            }
        }
        self.announced_monsters = known.monsters().iter().map(|seen| seen.id).collect();
    }

    /// Reads the summary out once, when the run is over.
    pub(super) fn announce_summary(&mut self) {
        if !self.has_announced_summary
            && let Some(lines) = self.summary_in_words()
        {
            self.announcements.add_all(lines);
            self.has_announced_summary = true;
        }
    }
}
