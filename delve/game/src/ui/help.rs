//! The page of keys.

use delve_framework::grid::Direction::{self, *};
use delve_framework::world::DungeonCell;
use ratatui::text::{Line, Span};

use super::Preferences;
use super::keys::{Command, Keymap};
use super::page::Page;
use super::palette::Shade;
use super::text::wrap;
use super::theme::{Theme, span_of};
use crate::content::{FLOORS, Field, FieldKind, ItemKind, Tile};
use crate::journal::Ink;

const COLUMN: usize = 38;

const COMMANDS: [(Command, &str); 18] = [
    (Command::Explore, "explore, and pick things up"),
    (Command::Fight, "fight the nearest enemy"),
    (Command::Descend, "go to, or down, the stairs"),
    (Command::Ascend, "go to, or up, the stairs"),
    (Command::Rest, "rest until healed"),
    (Command::Wait, "wait a turn"),
    (Command::Look, "look at anything"),
    (Command::Close, "close a door"),
    (Command::Messages, "messages so far"),
    (Command::Inventory, "inventory: use or equip"),
    (Command::PickUp, "pick up"),
    (Command::Equip, "equip your best gear"),
    (Command::Drop, "drop"),
    (Command::Throw, "throw a flask"),
    (Command::Shoot, "shoot an arrow"),
    (Command::Help, "these keys"),
    (Command::Suspend, "suspend and leave"),
    (Command::Abandon, "abandon the run"),
];

pub fn page(preferences: &Preferences) -> Page {
    let Preferences { theme, keys, .. } = preferences.clone();
    Page::new("Keys", move |width| rows(theme, &keys, width))
}

fn rows(theme: Theme, keys: &Keymap, width: u16) -> Vec<Line<'static>> {
    let width = width.min(2 * COLUMN as u16);
    let goal = format!("Reach the bottom of the dungeon, on floor {FLOORS}. Nothing moves until you do.");
    let mut rows = wrap([theme.span(Ink::Text, goal)], width);
    rows.push(Line::default());
    rows.extend(compass(theme, keys));
    rows.push(Line::default());

    let entries = COMMANDS.map(|(command, what)| {
        let names: Vec<_> = keys.keys(command).map(|key| key.to_string()).collect();
        let names = format!("{:>5}  ", names.join(" "));
        let rest = COLUMN - 7;
        [theme.span(Ink::Accent, names), theme.span(Ink::Text, format!("{what:rest$}"))]
    });
    rows.extend(columns(&entries, width));

    let floors = format!("{} {}", keys.name(Command::PreviousFloor), keys.name(Command::NextFloor));
    let practice = theme.hints(&[(keys.name(Command::SwitchLos), "switch sight"), (floors, "jump between floors")]);
    rows.push(Line::default());
    rows.extend(wrap([theme.span(Ink::Text, "In practice:  ")].into_iter().chain(practice), width));
    rows.push(Line::default());
    rows.extend(columns(&legend(theme), width));
    rows
}

/// The first and second keys of each direction, laid out as they point.
fn compass(theme: Theme, keys: &Keymap) -> Vec<Line<'static>> {
    let rows = [
        ([Some(NorthWest), Some(North), Some(NorthEast)], "These, or arrows, move and attack."),
        ([Some(West), None, Some(East)], "Letters and arrows run with Shift."),
        ([Some(SouthWest), Some(South), Some(SouthEast)], "Click to travel, right-click to look."),
    ];
    let mut lines = Vec::new();
    for (ways, what) in rows {
        let names = format!("{}  {}  ", compass_row(keys, ways, 0), compass_row(keys, ways, 1));
        lines.push(Line::from(vec![theme.span(Ink::Accent, names), theme.span(Ink::Text, what)]));
    }
    lines
}

/// The `nth` key of each of three directions. The middle of the compass has no direction.
fn compass_row(keys: &Keymap, ways: [Option<Direction>; 3], nth: usize) -> String {
    let name = |way| keys.keys(Command::Step(way)).nth(nth).map_or(" ".into(), |key| key.to_string());
    let width = Direction::ALL.into_iter().map(|way| name(way).chars().count()).max().unwrap_or(1);
    ways.map(|way| format!("{:^width$}", way.map_or("·".into(), name))).join(" ")
}

fn legend(theme: Theme) -> Vec<[Span<'static>; 2]> {
    let lit = |tile, fields: &[Field]| theme.terrain(1, DungeonCell { tile, fields }, Shade::Near);
    let tiles = [Tile::StairsDown, Tile::StairsUp, Tile::Bottom, Tile::Door, Tile::OpenDoor, Tile::Water, Tile::Grass];
    let short = |name: &'static str| name.trim_start_matches("shallow ").trim_end_matches(" of the dungeon");
    let tiles = tiles.map(|tile| (lit(tile, &[]), short(tile.row().name)));
    let fields = [FieldKind::Fire, FieldKind::Gas, FieldKind::Smoke, FieldKind::Web];
    let fields = fields.map(|kind| (lit(Tile::Floor, &[Field::new(kind, 1)]), kind.row().name));
    let items = [
        (ItemKind::Healing, "potion"),
        (ItemKind::Teleport, "scroll"),
        (ItemKind::Dagger, "weapon"),
        (ItemKind::Leather, "armour"),
        (ItemKind::Bow, "bow"),
        (ItemKind::Arrow, "arrows"),
    ];
    let all = tiles.into_iter().chain(fields).chain(items.map(|(kind, name)| (theme.item(kind), name)));
    all.map(|(glyph, name)| [span_of(glyph), theme.span(Ink::Faint, format!(" {name:13}"))]).collect()
}

/// Entries of one width, in as many columns as fit.
fn columns(entries: &[[Span<'static>; 2]], width: u16) -> Vec<Line<'static>> {
    let entry_width: usize = entries[0].iter().map(Span::width).sum();
    let across = (usize::from(width) / entry_width).max(1);
    let height = entries.len().div_ceil(across);
    let mut rows = vec![Line::default(); height];
    for (place, entry) in entries.iter().enumerate() {
        rows[place % height].extend(entry.clone());
    }
    rows
}
