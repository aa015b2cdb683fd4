//! Lines for a display that reads them out, rather than showing frames.

use std::mem;

/// The lines that the host has yet to take.
#[derive(Debug, Default)]
pub struct Announcements(Vec<String>);

impl Announcements {
    /// A blank line is left out.
    pub fn add(&mut self, line: impl ToString) {
        let line = line.to_string();
        if !line.trim().is_empty() {
            self.0.push(line.trim_end().into());
        }
    }

    pub fn add_all(&mut self, lines: impl IntoIterator<Item = impl ToString>) {
        for line in lines {
            self.add(line);
        }
    }

    pub fn take(&mut self) -> Vec<String> {
        mem::take(&mut self.0)
    }
}
