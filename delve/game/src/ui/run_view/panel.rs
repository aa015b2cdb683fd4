//! The side panel of a wide window.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Padding};

use crate::content::{Item, floor_row};
use crate::journal::{Ink, capitalised};
use crate::rules::{Hero, Knowledge, Sighting};
use crate::ui::canvas::Canvas;
use crate::ui::describe;
use crate::ui::theme::{Gauge, Theme, span_of};

pub const WIDTH: u16 = 32;

pub fn paint(canvas: &mut Canvas, known: Knowledge, area: Rect) {
    let theme = canvas.theme;
    let block = Block::new().borders(Borders::LEFT).border_style(theme.style(Ink::Faint)).padding(Padding::left(1));
    let inside = block.inner(area);
    canvas.frame.render(block, area);
    let width = usize::from(inside.width - 1);

    let floor = capitalised(floor_row(known.depth()).name);
    let mut rows = vec![Line::styled(floor, canvas.heading()), experience(theme, known.hero(), width)];
    for (heading, lines) in [("In view", in_view(theme, known, width)), ("Pack", pack(theme, known.hero()))] {
        if !lines.is_empty() {
            rows.push(Line::default());
            rows.push(Line::styled(heading, canvas.heading()));
            rows.extend(lines);
        }
    }

    let room = usize::from(inside.height);
    if rows.len() > room {
        let more = format!("and {} more", rows.len() + 1 - room);
        rows[room - 1] = theme.span(Ink::Faint, more).into();
    }
    canvas.rows(inside, &rows);
}

fn experience(theme: Theme, hero: &Hero, width: usize) -> Line<'static> {
    let from = Hero::experience_for(hero.level);
    let to = Hero::experience_for(hero.level + 1);
    let label = format!(" Level {}: {} to the next", hero.level, to - hero.experience);
    let gauge = Gauge { value: (hero.experience - from) as i32, most: (to - from) as i32, lost: 0 };
    theme.bar(&label, width, Ink::Flavour, gauge).into()
}

fn in_view(theme: Theme, known: Knowledge, width: usize) -> Vec<Line<'static>> {
    let mut lines: Vec<_> = known.monsters().iter().map(|seen| monster(theme, known, seen, width)).collect();
    for found in known.items() {
        if known.map().view.contains(found.pos) {
            lines.push(item(theme, found.item, Ink::Text));
        }
    }
    lines
}

fn pack(theme: Theme, hero: &Hero) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (slot, carried) in hero.pack.iter() {
        let ink = if hero.pack.is_equipped(slot) { Ink::Good } else { Ink::Text };
        let mut line = Line::from(theme.span(Ink::Faint, format!("{} ", slot.0)));
        line.extend(item(theme, carried, ink));
        lines.push(line);
    }
    lines
}

fn monster(theme: Theme, known: Knowledge, seen: &Sighting, width: usize) -> Line<'static> {
    let row = seen.breed.row();
    let mut line = Line::from(span_of(theme.monster(seen.breed)));
    line.push_span(theme.span(describe::threat(known, seen), format!(" {:14}", row.appearance.name)));
    let label = format!("{:>3} {}", seen.fighter.health, describe::mood(known, seen).unwrap_or("hunting"));
    let gauge = Gauge { value: seen.fighter.health, most: row.health, lost: 0 };
    line.extend(theme.bar(&label, width - 16, Ink::Danger, gauge));
    line
}

fn item(theme: Theme, item: Item, ink: Ink) -> Line<'static> {
    let name = item.to_string();
    let name = name.strip_prefix("a ").or(name.strip_prefix("an ")).unwrap_or(&name);
    Line::from(vec![span_of(theme.item(item.kind)), theme.span(ink, format!(" {name}"))])
}
