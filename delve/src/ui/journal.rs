//! The message log, and all else that the screens keep with a run.

use std::collections::VecDeque;
use std::fmt;

use delve_framework::bounded::Limit;
use ratatui::text::Line;
use serde::{Deserialize, Deserializer, Serialize};

use super::lookout::Lookout;
use super::text::wrap;
use super::theme::{Ink, Theme};
use crate::content::{Flavour, Occasion};
use crate::rules::Knowledge;
use crate::runs::Notes;

const KEPT: usize = 300;
/// In bytes. A message can quote a plugin at any length, and must still fit in a save.
const LONGEST_MESSAGE: usize = 16_384;

/// What the player has been told.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Journal {
    #[serde(deserialize_with = "messages")]
    messages: VecDeque<Message>,
    /// Numbers the paragraphs: all that is said between two keys makes one.
    paragraph: u32,
    flavour: Flavour,
    /// The floor last arrived on, to tell a descent from a climb.
    pub(super) depth: u32,
    /// What has not yet been passed to the display as a line of text.
    #[serde(skip)]
    unannounced: Vec<String>,
    #[serde(skip)]
    pub(super) lookout: Lookout,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Message {
    text: String,
    ink: Ink,
    times: u32,
    paragraph: u32,
}

fn messages<'de, D: Deserializer<'de>>(from: D) -> Result<VecDeque<Message>, D::Error> {
    Limit::new(KEPT, "messages").list(from).map(VecDeque::from)
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.times > 1 { write!(f, "{} (x{})", self.text, self.times) } else { f.write_str(&self.text) }
    }
}

impl Notes for Journal {
    fn last_messages(&self) -> Vec<String> {
        self.messages.iter().skip(self.messages.len().saturating_sub(20)).map(Message::to_string).collect()
    }
}

impl Journal {
    /// Adds a message, or counts it if it repeats the last.
    pub(super) fn say(&mut self, ink: Ink, text: impl Into<String>) {
        let mut text = text.into();
        text.truncate(text.floor_char_boundary(LONGEST_MESSAGE));
        let earlier = self.messages.pop_back_if(|last| last.text == text).map_or(0, |last| last.times);
        self.unannounced.push(text.clone());
        self.messages.push_back(Message { text, ink, times: earlier.saturating_add(1), paragraph: self.paragraph });
        self.messages.drain(..self.messages.len().saturating_sub(KEPT));
    }

    /// Tells of the monsters that have come into view.
    pub(super) fn look_out(&mut self, known: Knowledge) {
        if let Some(report) = self.lookout.report(known) {
            self.say(Ink::Warning, report);
        }
    }

    /// Adds the next one-liner for this occasion.
    pub(super) fn remark(&mut self, occasion: Occasion, seed: u64) {
        let line = self.flavour.draw(occasion, seed);
        self.say(Ink::Flavour, line);
    }

    /// The one-liner that the log ends with, if it does.
    pub(super) fn last_remark(&self) -> Option<&str> {
        self.messages.back().filter(|last| last.ink == Ink::Flavour).map(|last| last.text.as_str())
    }

    /// The player has pressed a key with all messages on screen.
    pub(super) fn mark_read(&mut self) {
        self.paragraph = self.paragraph.wrapping_add(1);
    }

    pub(super) fn take_unannounced(&mut self) -> Vec<String> {
        std::mem::take(&mut self.unannounced)
    }

    /// The last `wanted` rows, or more if more are unread. What has been read is faint, and starts at a whole message.
    pub(super) fn recent(&self, theme: Theme, width: u16, wanted: usize) -> Vec<Line<'static>> {
        let unread = self.paragraphs().next().filter(|first| first[0].paragraph == self.paragraph);
        let mut rows = unread.as_ref().map_or_else(Vec::new, |unread| lay_out(unread, theme, width, None));
        for paragraph in self.paragraphs().skip(usize::from(unread.is_some())) {
            let Some(room @ 1..) = wanted.checked_sub(rows.len()) else { break };
            let faint = |count: usize| lay_out(&paragraph[..count], theme, width, Some(Ink::Faint));
            let Some(count) = (1..=paragraph.len()).take_while(|&count| faint(count).len() <= room).last() else {
                break;
            };
            rows.splice(..0, faint(count));
            if count < paragraph.len() {
                break;
            }
        }
        rows
    }

    /// Everything kept, oldest first.
    pub(super) fn history(&self, theme: Theme, width: u16) -> Vec<Line<'static>> {
        let paragraphs: Vec<_> = self.paragraphs().collect();
        paragraphs.iter().rev().flat_map(|paragraph| lay_out(paragraph, theme, width, None)).collect()
    }

    /// Latest first, and each from its last message to its first.
    fn paragraphs(&self) -> impl Iterator<Item = Vec<&Message>> {
        let mut messages = self.messages.iter().rev().peekable();
        std::iter::from_fn(move || {
            let number = messages.peek()?.paragraph;
            Some(std::iter::from_fn(|| messages.next_if(|message| message.paragraph == number)).collect())
        })
    }
}

fn lay_out(paragraph: &[&Message], theme: Theme, width: u16, ink: Option<Ink>) -> Vec<Line<'static>> {
    wrap(paragraph.iter().rev().map(|message| theme.span(ink.unwrap_or(message.ink), format!("{message} "))), width)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recent(journal: &Journal) -> Vec<String> {
        journal.recent(Theme::Default, 20, 2).iter().map(|row| row.to_string().trim_end().into()).collect()
    }

    #[test]
    fn repeats_collapse() {
        let mut journal = Journal::default();
        for text in ["Hello.", "Ouch.", "Ouch.", "Ouch."] {
            journal.mark_read();
            journal.say(Ink::Text, text);
        }
        assert_eq!(recent(&journal), ["Hello.", "Ouch. (x3)"]);
    }

    #[test]
    fn the_log_starts_at_a_whole_message() {
        let mut journal = Journal::default();
        ["The goblin hits you for 3.", "Ouch."].into_iter().for_each(|text| journal.say(Ink::Text, text));
        journal.mark_read();
        journal.say(Ink::Text, "You wait.");
        assert_eq!(recent(&journal), ["Ouch.", "You wait."]);
    }

    #[test]
    fn unread_messages_get_all_the_rows_they_need() {
        let mut journal = Journal::default();
        ["The rat bites you.", "The bat bites you.", "The cat bites you."]
            .into_iter()
            .for_each(|text| journal.say(Ink::Text, text));
        assert_eq!(recent(&journal).len(), 3);
        journal.mark_read();
        assert_eq!(recent(&journal), ["The bat bites you.", "The cat bites you."]);
    }
}
