//! The main screen, on staged games.

use std::collections::BTreeSet;

use delve_framework::display::{Color, Frame, Glyph, Interface, MemoryDisplay};
use delve_framework::grid::{Direction, Grid, Size};
use delve_framework::world::DungeonCell;

use super::*;
use crate::content::{Breed, FLOORS, FieldKind, ItemKind, Tile};
use crate::journal::Narrator;
use crate::rules::{Action, Game};
use crate::ui::palette::Shade;
use crate::ui::{Preferences, Theme};

const THEMES: [Theme; 3] = [Theme::Default, Theme::HighContrast, Theme::Monochrome];
const HALL: &str = r#"
    ##########################
    #.2...#..................#
    #.@1..#..3.......>.......#
    #.1...#..................#
    #........................#
    ##########################"#;

/// The screen after one action.
fn screen(game: &mut Game, action: Action, theme: Theme, size: Size) -> MemoryDisplay {
    let mut narrator = Narrator::default();
    narrator.tell_newcomers(game.knowledge());
    narrator.mark_read();
    let events = game.act(action).unwrap();
    narrator.tell_turn(game.knowledge(), &events);
    let mut light = LightMap::default();
    game.shine(&mut light).unwrap();
    let traces = Traces::of(&events);
    let run_view =
        RunView { known: game.knowledge(), journal: narrator.journal(), traces: &traces, light: &light, problem: None };
    let preferences = Preferences { theme, ..Preferences::default() };
    let display = MemoryDisplay::new(size);
    let paint = |frame: &mut Frame| {
        run_view.paint(&mut Canvas::open(frame, &preferences).unwrap(), &Overlay::default());
    };
    Interface::new(Box::new(display.clone())).draw(paint).unwrap();
    display
}

fn hall() -> Game {
    Game::staged(HALL, &[Breed::Jackal, Breed::Rat, Breed::Dragon])
}

fn find(cells: &Grid<Glyph>, symbol: char) -> Glyph {
    *cells.values().iter().find(|glyph| glyph.symbol == symbol).unwrap()
}

#[test]
fn monsters_in_view_are_named_and_the_unseen_is_not() {
    for size in [Size::new(50, 16), Size::new(80, 24), Size::new(130, 40)] {
        let text = screen(&mut hall(), Action::Wait, Theme::Default, size).text();
        assert!(text.contains("2 jackals hit you") && text.contains("r rat") && text.contains("jackal"), "{text}");
        assert!(!text.contains("dragon") && !text.contains(".D") && !text.contains(".>"), "{text}");
    }
}

#[test]
fn hits_show_in_every_theme() {
    for theme in THEMES {
        let cells = screen(&mut hall(), Action::Step(Direction::North), theme, Size::new(80, 24)).cells();
        assert!(find(&cells, '@').emphasis.reverse && find(&cells, 'r').emphasis.reverse, "{theme:?}");
        assert!(!find(&cells, 'j').emphasis.reverse, "{theme:?}");
    }
}

#[test]
fn monochrome_has_no_colour_at_all() {
    let mut game = hall();
    game.lay(Pos::new(4, 4), FieldKind::Fire, 5);
    game.leave(Pos::new(5, 1), ItemKind::Sword);
    let cells = screen(&mut game, Action::Wait, Theme::Monochrome, Size::new(130, 40)).cells();
    assert!(cells.values().iter().all(|glyph| [glyph.foreground, glyph.background] == [Color::Default; 2]));
}

#[test]
fn memory_differs_from_sight_in_every_theme_and_each_floor_has_its_own_stone() {
    let look = |theme: Theme, depth, tile, shade| theme.terrain(depth, DungeonCell { tile, fields: &[] }, shade);
    for (theme, &tile) in THEMES.into_iter().flat_map(|theme| Tile::ALL.iter().map(move |tile| (theme, tile))) {
        assert_ne!(look(theme, 1, tile, Shade::Far), look(theme, 1, tile, Shade::Remembered), "{theme:?} {tile:?}");
    }
    let stones: BTreeSet<_> =
        (1..=FLOORS).map(|depth| look(Theme::Default, depth, Tile::Wall, Shade::Near).foreground).collect();
    assert_eq!(stones.len(), FLOORS as usize);
}

#[test]
fn no_two_monsters_share_a_letter() {
    let letters: BTreeSet<_> = Breed::ALL.iter().map(|breed| breed.row().appearance.symbol).collect();
    assert_eq!(letters.len(), Breed::ALL.len());
}

#[test]
fn a_crowd_hides_neither_a_message_nor_the_player() {
    let crowd = [Breed::Rat, Breed::Jackal, Breed::Kobold, Breed::Adder, Breed::Goblin, Breed::Spider, Breed::Orc];
    let rows = "########## ".to_owned() + &"#........# ".repeat(16) + "#123.....# #4@5.....# #67.....># ##########";
    let text = screen(&mut Game::staged(&rows, &crowd).hardy(), Action::Wait, Theme::Default, Size::new(80, 24)).text();
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        crowd.iter().all(|breed| words.contains(&format!("The {} hits you", breed.row().appearance.name))),
        "{text}"
    );
    assert!(text.contains("a@g"), "{text}");
}

#[test]
fn the_dread_warning_stays_on_the_status_line() {
    let mut game = Game::staged("##### #@.># #####", &[]);
    while game.knowledge().dread() == crate::rules::Dread::Calm {
        game.act(Action::Wait).unwrap();
    }
    let text = screen(&mut game, Action::Wait, Theme::Monochrome, Size::new(50, 16)).text();
    assert!(text.lines().last().unwrap().contains("Go deeper"), "{text}");
}
