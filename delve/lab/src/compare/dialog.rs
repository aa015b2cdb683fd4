//! The questions on the bottom row. Saving replaces nothing unless the user has said so.

use std::io::{self, ErrorKind};

use anyhow::{Context, Result};
use delve_framework::display::Key;

use super::state::{Comparison, Dialog};

impl Comparison {
    /// The open question, or else the notice.
    pub(super) fn message(&self) -> Option<String> {
        match &self.dialog {
            None | Some(Dialog::Help) => self.notice.clone(),
            Some(Dialog::Spec(_)) => Some(format!("SPEC of this pane's {} (Esc cancels):", self.kind())),
            Some(Dialog::SaveAs(_)) => Some("Save as (Ctrl-U clears, Esc cancels):".into()),
            Some(Dialog::Replace(name)) => Some(format!("{name} exists. Replace it with this map, as text? y/n")),
        }
    }

    /// Gives a key to a dialog, and returns the dialog that is open afterwards.
    pub(super) fn answer(&mut self, dialog: Dialog, key: Key) -> Result<Option<Dialog>> {
        match (dialog, key) {
            (Dialog::Help, _) => Ok(None),
            (Dialog::Spec(_) | Dialog::SaveAs(_), Key::Escape) => Ok(None),
            (Dialog::Spec(text) | Dialog::SaveAs(text), Key::Enter) if text.trim().is_empty() => Ok(None),
            (Dialog::Spec(text), Key::Enter) => {
                self.set_algorithm(self.focus, text.parse()?)?;
                Ok(None)
            }
            (Dialog::Spec(text), _) => Ok(Some(Dialog::Spec(edited(text, key)))),
            (Dialog::SaveAs(text), Key::Enter) => self.save_as(text.trim()),
            (Dialog::SaveAs(text), _) => Ok(Some(Dialog::SaveAs(edited(text, key)))),
            (Dialog::Replace(name), Key::Char('y' | 'Y')) => {
                let outcome = self.host.replace_map(&name, &self.document(self.focus).text());
                self.finish_saving(&name, outcome)?;
                Ok(None)
            }
            (Dialog::Replace(name), _) => Ok(Some(Dialog::SaveAs(name))),
        }
    }

    /// Saves the focused map. If the name is taken, it returns the question whether to replace that.
    fn save_as(&mut self, name: &str) -> Result<Option<Dialog>> {
        match self.host.create_map(name, &self.document(self.focus).text()) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(Some(Dialog::Replace(name.into()))),
            outcome => {
                self.finish_saving(name, outcome)?;
                Ok(None)
            }
        }
    }

    fn finish_saving(&mut self, name: &str, outcome: io::Result<()>) -> Result<()> {
        outcome.with_context(|| format!("not saved: cannot write {name}"))?;
        self.document_mut(self.focus).unsaved = false;
        self.notice = Some(format!("saved {name}"));
        Ok(())
    }
}

/// A line of text after one more key.
fn edited(mut text: String, key: Key) -> String {
    match key {
        Key::Char(symbol) => text.push(symbol),
        Key::Backspace => {
            text.pop();
        }
        Key::Ctrl('u') => text.clear(),
        _ => {}
    }
    text
}
