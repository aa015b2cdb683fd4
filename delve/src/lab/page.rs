//! What the web pages share. A page needs no other file and runs no script. `maud` escapes all text.

use anyhow::Error;
use delve_framework::display::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The frame of a page.
#[derive(Debug)]
pub struct Page {
    pub title: &'static str,
    /// The command that makes it.
    pub command: &'static str,
    /// Its own rules, which follow the shared ones.
    pub style: &'static str,
}

impl Page {
    /// The whole page. The `introduction` goes under the title.
    #[must_use]
    pub fn render(&self, introduction: &Markup, body: &Markup) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("page.css"))) (PreEscaped(self.style)) }
                }
                body {
                    header { h1 { (self.title) } (introduction) }
                    (body)
                    footer { "Made by " code { (self.command) } " " (env!("CARGO_PKG_VERSION")) "." }
                }
            }
        };
        page.into_string()
    }

    /// Whether a file is a page that this command made.
    #[must_use]
    pub fn is_made_by(command: &str, file: &[u8]) -> bool {
        String::from_utf8_lossy(file).contains(&format!("Made by <code>{command}</code>"))
    }
}

/// Only the first line of each failure. The command that follows it has the author's paths, and the page may be shared.
#[must_use]
pub fn failures(errors: &[Error]) -> Markup {
    html! {
        @for error in errors {
            @let message = format!("{error:#}");
            @let reason = message.lines().next().unwrap_or_default();
            p { b { (printable(reason)) } }
        }
    }
}
