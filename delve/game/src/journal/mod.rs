//! What the player has been told: the message log, and the narrator who writes it.

mod narrator;
mod newcomers;
mod sentences;
mod words;

use std::collections::VecDeque;
use std::{fmt, iter};

use delve_framework::bounded::Limit;
use serde::{Deserialize, Deserializer, Serialize};

pub use narrator::Narrator;
pub(crate) use words::{capitalised, counted};

use crate::content::Flavour;

/// How many messages are kept.
const KEPT: usize = 300;

/// The message log. It is saved with a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Journal {
    #[serde(deserialize_with = "messages")]
    messages: VecDeque<Message>,
    /// The number of the paragraph being written: all that is said between two keys makes one.
    paragraph: u32,
    flavour: Flavour,
    /// The floor last arrived on, to tell a descent from a climb. It is 0 before the first greeting.
    depth: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Message {
    text: String,
    pub ink: Ink,
    /// How often it has been said in a row.
    times: u32,
    paragraph: u32,
}

/// What a piece of text is for. A theme gives each its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ink {
    Text,
    Faint,
    /// Keys and headings.
    Accent,
    Good,
    Warning,
    Danger,
    Flavour,
}

fn messages<'de, D: Deserializer<'de>>(from: D) -> Result<VecDeque<Message>, D::Error> {
    Limit::new(KEPT, "messages").list(from).map(VecDeque::from)
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.times > 1 { write!(f, "{} (x{})", self.text, self.times) } else { f.write_str(&self.text) }
    }
}

impl Journal {
    /// Adds a message, or counts it if it repeats the last.
    fn add(&mut self, ink: Ink, text: String) {
        let repeated = self.messages.pop_back_if(|last| last.text == text);
        let times = repeated.map_or(1, |last| last.times.saturating_add(1));
        self.messages.push_back(Message { text, ink, times, paragraph: self.paragraph });
        if self.messages.len() > KEPT {
            self.messages.pop_front();
        }
    }

    /// The last `count` messages, oldest first.
    pub(crate) fn last_messages(&self, count: usize) -> impl Iterator<Item = &Message> {
        self.messages.iter().skip(self.messages.len().saturating_sub(count))
    }

    /// The one-liner that the log ends with, if it does.
    pub(crate) fn last_remark(&self) -> Option<&str> {
        self.messages.back().filter(|last| last.ink == Ink::Flavour).map(|last| last.text.as_str())
    }

    /// Whether the latest paragraph has come since the player's last key.
    pub(crate) fn has_unread(&self) -> bool {
        self.messages.back().is_some_and(|last| last.paragraph == self.paragraph)
    }

    /// The latest paragraph first. Within one, the messages are in the order they were said.
    pub(crate) fn paragraphs(&self) -> impl Iterator<Item = Vec<&Message>> {
        let mut latest_first = self.messages.iter().rev().peekable();
        iter::from_fn(move || {
            let number = latest_first.peek()?.paragraph;
            let mut paragraph = Vec::new();
            while let Some(message) = latest_first.next_if(|message| message.paragraph == number) {
                paragraph.push(message);
            }
            paragraph.reverse();
            Some(paragraph)
        })
    }
}
