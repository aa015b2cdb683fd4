//! The two rows at the foot of the screen.

use ratatui::text::{Line, Span};

use super::RunView;
use crate::content::{FLOORS, Tile};
use crate::journal::{Ink, counted};
use crate::rules::{Dread, Knowledge, Mood, Sighting};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{Gauge, Theme, span_of};
use crate::ui::{Command, describe};

const BAR_WIDTH: usize = 17;

/// The player's health, and then as many other numbers as fit.
pub fn line(canvas: &Canvas, run_view: &RunView, width: u16) -> Line<'static> {
    let hero = run_view.known.hero();
    let ink = match hero.health * 3 / hero.max_health {
        0 => Ink::Danger,
        1 => Ink::Warning,
        _ => Ink::Good,
    };
    let label = format!(" Health {}/{}", hero.health, hero.max_health);
    let gauge = Gauge { value: hero.health, most: hero.max_health, lost: run_view.traces.health_lost };
    let mut line = Line::from(canvas.theme.bar(&label, BAR_WIDTH, ink, gauge));
    for part in numbers(canvas.theme, run_view.known) {
        if line.width() + 2 + part.width() > width.into() {
            break;
        }
        line.push_span("  ");
        line.extend(part);
    }
    line
}

/// The most important first.
fn numbers(theme: Theme, known: Knowledge) -> Vec<Line<'static>> {
    let number = |name: &str, value: String| {
        Line::from(vec![theme.span(Ink::Faint, format!("{name} ")), theme.span(Ink::Text, value)])
    };
    let alarm = |ink, text| Line::from(Span::styled(text, theme.style(ink).reversed()));
    let fighter = known.hero().fighter();
    let settings = known.settings();

    let mut parts = vec![number("Floor", format!("{}/{FLOORS}", known.depth()))];
    match known.dread() {
        Dread::Calm => {}
        Dread::Stirring => parts.push(alarm(Ink::Warning, " Go deeper ")),
        Dread::Closing => parts.push(alarm(Ink::Danger, " The dark! Go deeper! ")),
    }
    parts.push(number("Power", fighter.power.to_string()));
    parts.push(number("Defence", fighter.defence.to_string()));
    parts.push(number("Level", known.hero().level.to_string()));
    if settings.practice {
        parts.push(theme.span(Ink::Accent, "Practice").into());
    }
    parts.push(number("Turn", known.turn().to_string()));
    parts.push(number("Sight", settings.los.name().into()));
    parts.push(number("Dungeon", settings.generator.name().into()));
    parts
}

/// Names every monster in view. Those of one breed go together, with the health and mood of the nearest.
pub fn monsters(canvas: &Canvas, known: Knowledge) -> Vec<Span<'static>> {
    let mut groups: Vec<(&Sighting, usize)> = Vec::new();
    for seen in known.monsters() {
        match groups.iter_mut().find(|(nearest, _)| nearest.breed == seen.breed) {
            Some((_, count)) => *count += 1,
            None => groups.push((seen, 1)),
        }
    }
    let theme = canvas.theme;
    let spans = groups.into_iter().flat_map(|(seen, count)| {
        let row = seen.breed.row();
        let name = if count > 1 { counted(count as i64, row.appearance.name) } else { row.appearance.name.into() };
        let mood = describe::mood(known, seen).map_or(String::new(), |mood| format!(" {mood}"));
        [
            span_of(theme.monster(seen.breed)),
            theme.span(describe::threat(known, seen), format!(" {name}")),
            theme.span(Ink::Faint, format!(" {}/{}{mood}   ", seen.fighter.health, row.health)),
        ]
    });
    spans.collect()
}

/// The few keys that are most use just now.
pub fn hints(canvas: &Canvas, known: Knowledge) -> Vec<Span<'static>> {
    let hero = known.hero();
    let here = known.map().tile(known.pos());
    let in_danger = known.monsters().iter().any(|seen| seen.mood != Mood::Asleep);
    let hints = [
        (in_danger, Command::Fight, "fight"),
        (in_danger && known.arrows().is_ok(), Command::Shoot, "shoot"),
        (known.items().any(|found| found.pos == known.pos()), Command::PickUp, "pick up"),
        (here == Some(Tile::StairsDown), Command::Descend, "descend"),
        (hero.pack.best_upgrade().is_some(), Command::Equip, "equip better gear"),
        (!in_danger && hero.health * 3 < hero.max_health * 2, Command::Rest, "rest"),
        (!in_danger, Command::Explore, "explore"),
        (known.settings().practice, Command::SwitchLos, "switch sight"),
        (known.settings().practice, Command::NextFloor, "next floor"),
        (true, Command::Look, "look"),
        (true, Command::Inventory, "inventory"),
    ];
    let most = usize::from(canvas.frame.area().width / 20);
    let mut useful = Vec::new();
    for (is_useful, command, what) in hints {
        if is_useful && useful.len() < most {
            useful.push((canvas.keys.name(command), what));
        }
    }
    useful.push((canvas.keys.name(Command::Help), "keys"));
    canvas.theme.hints(&useful)
}
