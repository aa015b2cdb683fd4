//! Laying the message log out in rows.

use ratatui::text::Line;

use super::Theme;
use super::text::wrap;
use crate::journal::{Ink, Journal, Message};

/// The last `wanted` rows, or more if more are unread. What has been read is faint, and starts at a whole message.
pub fn recent(journal: &Journal, theme: Theme, width: u16, wanted: usize) -> Vec<Line<'static>> {
    let mut paragraphs = journal.paragraphs();
    let mut rows = Vec::new();
    if journal.has_unread()
        && let Some(unread) = paragraphs.next()
    {
        rows = lay_out(&unread, theme, width, None);
    }
    for paragraph in paragraphs {
        let room = wanted.saturating_sub(rows.len());
        let mut fitting = Vec::new();
        let mut is_whole = true;
        for first in (0..paragraph.len()).rev() {
            let longer = lay_out(&paragraph[first..], theme, width, Some(Ink::Faint));
            if longer.len() > room {
                is_whole = false;
                break;
            }
            fitting = longer;
        }
        rows.splice(..0, fitting);
        if !is_whole || rows.len() >= wanted {
            break;
        }
    }
    rows
}

/// Everything kept, oldest first.
pub fn history(journal: &Journal, theme: Theme, width: u16) -> Vec<Line<'static>> {
    let paragraphs: Vec<_> = journal.paragraphs().collect();
    paragraphs.iter().rev().flat_map(|paragraph| lay_out(paragraph, theme, width, None)).collect()
}

/// `ink` takes the place of each message's own.
fn lay_out(messages: &[&Message], theme: Theme, width: u16, ink: Option<Ink>) -> Vec<Line<'static>> {
    let spans = messages.iter().map(|message| theme.span(ink.unwrap_or(message.ink), format!("{message} ")));
    wrap(spans, width)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::journal::Narrator;

    fn shown(narrator: &Narrator) -> Vec<String> {
        recent(narrator.journal(), Theme::Default, 20, 2).iter().map(|row| row.to_string().trim_end().into()).collect()
    }

    #[test]
    fn repeats_collapse() {
        let mut narrator = Narrator::default();
        for text in ["Hello.", "Ouch.", "Ouch.", "Ouch."] {
            narrator.mark_read();
            narrator.say(Ink::Text, text);
        }
        assert_eq!(shown(&narrator), ["Hello.", "Ouch. (x3)"]);
    }

    #[test]
    fn the_log_starts_at_a_whole_message() {
        let mut narrator = Narrator::default();
        for text in ["The goblin hits you for 3.", "Ouch."] {
            narrator.say(Ink::Text, text);
        }
        narrator.mark_read();
        narrator.say(Ink::Text, "You wait.");
        assert_eq!(shown(&narrator), ["Ouch.", "You wait."]);
    }

    #[test]
    fn unread_messages_get_all_the_rows_they_need() {
        let mut narrator = Narrator::default();
        ["The rat bites you.", "The bat bites you.", "The cat bites you."]
            .into_iter()
            .for_each(|text| narrator.say(Ink::Text, text));
        assert_eq!(shown(&narrator).len(), 3);
        narrator.mark_read();
        assert_eq!(shown(&narrator), ["The bat bites you.", "The cat bites you."]);
    }
}
