//! The best finished runs.

use anyhow::Result;
use ratatui::text::Line;

use crate::journal::Ink;
use crate::runs::Score;
use crate::ui::Theme;
use crate::ui::page::Page;
use crate::ui::text::wrap;

const SHOWN: usize = 100;

pub fn page(theme: Theme, scores: Result<Vec<Score>>) -> Page {
    Page::new("Scores", move |width| match &scores {
        Err(error) => wrap([theme.span(Ink::Danger, format!("{error:#}"))], width),
        Ok(scores) if scores.is_empty() => wrap([theme.span(Ink::Text, "No run has ended yet. Give it time.")], width),
        Ok(scores) => table(theme, scores),
    })
}

fn table(theme: Theme, scores: &[Score]) -> Vec<Line<'static>> {
    let heading = format!("Score  Floor  {:26}  {:>9}  Dungeon", "End", "Seed");
    let mut rows = vec![theme.span(Ink::Faint, heading).into()];
    for Score { score, won, depth, cause, seed, los, generator, .. } in scores.iter().take(SHOWN) {
        let text = format!("{score:5}  {depth:5}  {cause:26}  {seed:9}  {}, {}", generator.name(), los.name());
        let ink = if *won { Ink::Good } else { Ink::Text };
        rows.push(theme.span(ink, text).into());
    }
    rows
}
