//! Writing the journal as a run goes on.

use std::mem;

use super::newcomers::Newcomers;
use super::sentences::{arrival, sentence};
use super::{Ink, Journal};
use crate::content::{Breed, Occasion};
use crate::rules::{Event, Knowledge, Outcome};

/// In bytes. A message can quote a plugin at any length, and must still fit in a save.
const LONGEST_MESSAGE: usize = 16_384;

/// Tells the player what happens, and keeps it in a [`Journal`].
#[derive(Debug, Default)]
pub struct Narrator {
    journal: Journal,
    newcomers: Newcomers,
    /// What has not yet been passed to the display as a line of text.
    unannounced: Vec<String>,
}

impl Narrator {
    /// One who writes on in this journal.
    pub(crate) fn new(journal: Journal) -> Self {
        Self { journal, ..Self::default() }
    }

    #[must_use]
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    pub(crate) fn say(&mut self, ink: Ink, text: impl Into<String>) {
        let mut text = text.into();
        text.truncate(text.floor_char_boundary(LONGEST_MESSAGE));
        self.unannounced.push(text.clone());
        self.journal.add(ink, text);
    }

    /// Whether the player has been told of any floor yet.
    pub(crate) fn has_begun(&self) -> bool {
        self.journal.depth > 0
    }

    /// Names the floor on which the player starts, or goes on.
    pub(crate) fn tell_floor(&mut self, depth: u32) {
        self.journal.depth = depth;
        self.say(Ink::Accent, arrival(depth));
    }

    /// Tells of one turn. `known` is how it left things.
    pub(crate) fn tell_turn(&mut self, known: Knowledge, events: &[Event]) {
        if events.iter().any(|event| matches!(event, Event::Arrived { .. })) {
            self.newcomers = Newcomers::default();
        }
        // Who has come into view is told before what they do, but after how the player came to be here.
        let may_move_player =
            |event: &Event| matches!(event, Event::Arrived { .. } | Event::Outfitted | Event::Used(_));
        let settled = events.iter().rposition(may_move_player).map_or(0, |place| place + 1);
        for place in 0..settled {
            self.tell_event(known, events, place);
        }
        self.tell_newcomers(known);
        for place in settled..events.len() {
            self.tell_event(known, events, place);
        }
    }

    fn tell_event(&mut self, known: Knowledge, events: &[Event], place: usize) {
        if let Some((ink, text)) = sentence(known, events, place) {
            self.say(ink, text);
        }
        let seed = known.settings().seed;
        match events[place] {
            Event::Killed { .. } => self.remark(Occasion::Kill, seed),
            Event::Arrived { depth, .. } => {
                if depth > self.journal.depth {
                    self.remark(Occasion::Descent, seed);
                }
                self.journal.depth = depth;
            }
            Event::Ended(Outcome::Died(_)) => self.remark(Occasion::Death, seed),
            Event::Ended(Outcome::Won) => self.remark(Occasion::Win, seed),
            _ => {}
        }
    }

    /// Says the next one-liner for this occasion.
    fn remark(&mut self, occasion: Occasion, seed: u64) {
        let line = self.journal.flavour.draw(occasion, seed);
        self.say(Ink::Flavour, line);
    }

    /// Tells of the monsters that have come into view.
    pub(crate) fn tell_newcomers(&mut self, known: Knowledge) {
        if let Some(report) = self.newcomers.report(known) {
            self.say(Ink::Warning, report);
        }
    }

    /// Whether the last turn told of a newcomer of this breed.
    pub(crate) fn has_just_introduced(&self, breed: Breed) -> bool {
        self.newcomers.has_just_reported(breed)
    }

    /// The player has pressed a key with all messages on screen, so the next one starts a paragraph.
    pub(crate) fn mark_read(&mut self) {
        self.journal.paragraph = self.journal.paragraph.wrapping_add(1);
    }

    pub(crate) fn take_unannounced(&mut self) -> Vec<String> {
        mem::take(&mut self.unannounced)
    }
}

#[cfg(test)]
mod tests {
    use delve_framework::grid::Pos;

    use super::*;
    use crate::rules::{Actor, AttackKind, Game};

    fn told(game: &mut Game, narrator: &mut Narrator, keys: &str) -> Vec<String> {
        let events = game.keys(keys);
        narrator.tell_turn(game.knowledge(), &events);
        narrator.take_unannounced()
    }

    #[test]
    fn newcomers_are_counted_and_told_first_and_once() {
        let mut game = Game::staged("###### #1@.2# #1...# ######", &[Breed::Orc, Breed::Rat]).hardy();
        let mut narrator = Narrator::default();
        let first = told(&mut game, &mut narrator, ".");
        assert!(first[0] == "You see 2 orcs and a rat." && first[1].starts_with("2 orcs hit you"), "{first:?}");
        assert!(!told(&mut game, &mut narrator, ".").concat().contains("You see"));
    }

    #[test]
    fn a_burst_is_told() {
        let mut game = Game::staged("#### #@1# ####", &[Breed::Puffball]);
        let mut narrator = Narrator::default();
        let text = told(&mut game, &mut narrator, "ll").join(" ");
        assert!(text.contains("You kill the puffball. The puffball bursts into poison gas!"), "{text}");
    }

    #[test]
    fn a_turn_is_told_in_few_words() {
        let game = Game::staged("#### #@># ####", &[]);
        let jackal = Actor::Monster(Breed::Jackal);
        let at = Pos::ZERO;
        let hit = |attacker, victim, damage| Event::Hit { attacker, victim, at, damage, kind: AttackKind::Blow };
        let killed = Event::Killed { breed: Breed::Jackal, at };
        let events = [hit(Actor::Hero, jackal, 5), killed, hit(jackal, Actor::Hero, 2), hit(jackal, Actor::Hero, 3)];
        let mut narrator = Narrator::default();
        narrator.tell_turn(game.knowledge(), &events);
        let remark = crate::content::Flavour::default().draw(Occasion::Kill, 1);
        assert_eq!(narrator.take_unannounced(), ["You kill the jackal.", remark, "2 jackals hit you for 5."]);
    }
}
