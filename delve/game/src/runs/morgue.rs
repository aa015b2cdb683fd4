//! The morgue file: how a run ended, as text to keep or to show.

use delve_framework::display::printable;
use delve_framework::grid::{Pos, Rect};

use super::{Ending, Score};
use crate::journal::Journal;
use crate::rules::{Fighter, Hero, Knowledge};

/// Of a large floor, the part this near the player is drawn.
const REACH: i32 = 80;
const MESSAGES: usize = 20;

pub fn text(id: &str, known: Knowledge, ending: &Ending, journal: &Journal) -> String {
    let sections = [summary(id, known, ending), floor(known), pack(known.hero()), messages(journal)];
    let lines = |section: Vec<String>| section.iter().map(|line| printable(line) + "\n").collect::<String>();
    sections.map(lines).join("\n")
}

fn summary(id: &str, known: Knowledge, ending: &Ending) -> Vec<String> {
    let Score { score, depth, cause, turns, .. } = &ending.score;
    let Hero { level, health, max_health, kills, .. } = known.hero();
    let Fighter { power, defence, .. } = known.hero().fighter();
    let practice = if known.settings().practice { " (practice, not kept)" } else { "" };
    vec![
        format!("Delve {}, run {id}: {cause} on floor {depth}, after {turns} turns.", env!("CARGO_PKG_VERSION")),
        format!("Score {score}{practice}. Deepest floor {}. Kills {kills}.", known.deepest()),
        format!("Level {level}, health {health}/{max_health}, power {power}, defence {defence}."),
        format!("The same dungeon: {}", ending.same_dungeon),
    ]
}

fn pack(hero: &Hero) -> Vec<String> {
    let mut lines = vec!["Pack".to_owned()];
    for (slot, item) in hero.pack.iter() {
        let equipped = if hero.pack.is_equipped(slot) { " (equipped)" } else { "" };
        lines.push(format!("  {}) {item}{equipped}", slot.0));
    }
    lines
}

fn messages(journal: &Journal) -> Vec<String> {
    let mut lines = vec!["Last messages".to_owned()];
    lines.extend(journal.last_messages(MESSAGES).map(|message| format!("  {message}")));
    lines
}

/// The last floor, as far as the player knew it.
fn floor(known: Knowledge) -> Vec<String> {
    let area = Rect::around(known.pos(), REACH);
    let cells = Vec::from_iter(area.cells().filter_map(|pos| Some((pos, symbol(known, pos)?))));
    let left = cells.iter().map(|(pos, _)| pos.x).min().unwrap_or(0);
    let row = |cells: &[(Pos, char)]| {
        let mut symbols = Vec::new();
        for &(pos, symbol) in cells {
            symbols.resize((pos.x - left) as usize, ' ');
            symbols.push(symbol);
        }
        String::from_iter(symbols)
    };
    cells.chunk_by(|(a, _), (b, _)| a.y == b.y).map(row).collect()
}

/// `None` if the cell is unknown.
fn symbol(known: Knowledge, pos: Pos) -> Option<char> {
    let tile = known.map().tile(pos)?;
    Some(if pos == known.pos() {
        '@'
    } else if let Some(seen) = known.monster_at(pos) {
        seen.breed.row().appearance.symbol
    } else if let Some(found) = known.items().find(|found| found.pos == pos) {
        found.item.kind.row().appearance.symbol
    } else {
        tile.row().symbol
    })
}
