//! Random keys, clicks and resizes for `compare`. `DELVE_EVENTS` sets how many.

use std::env;

use delve::lab::host::{MapFolder, keep_unsaved};
use delve_framework::display::{Button, Interface, MemoryDisplay};
use delve_framework::generate::LevelSeed;
use delve_framework::mapfile;
use delve_framework::prelude::*;
use delve_lab::compare::{Comparison, FirstMap, LevelSettings, Options};
use tempfile::TempDir;

const EVENTS_A_SESSION: u64 = 250;

fn random_input(rng: &mut Rng, screen: Size) -> Input {
    // No path separators: whatever is saved stays in the host's folder.
    let symbols: Vec<_> = "   hjklyubnHJKLaApP+-rcvogg<>ees?qyx=,é界".chars().collect();
    let direction = *rng.pick(&Direction::ALL).unwrap();
    let button = *rng.pick(&[Button::Left, Button::Right]).unwrap();
    let named =
        [Key::Enter, Key::Escape, Key::Escape, Key::Tab, Key::Backspace, Key::Ctrl('u'), Key::ShiftArrow(direction)];
    match rng.below(12) {
        0 => Input::Click(rng.pos_in(screen.rect().grown(2)), button),
        1 => Input::Drag(rng.pos_in(screen.rect().grown(2)), button),
        2 if rng.one_in(3) => Input::Scroll(rng.range(-50..=50)),
        2..=4 => Input::Key(*rng.pick(&named).unwrap()),
        _ => Input::Key(Key::Char(*rng.pick(&symbols).unwrap())),
    }
}

#[test]
fn nothing_panics_and_every_kept_map_reads_back() {
    let events = env::var("DELVE_EVENTS").map_or(3000, |count| count.parse().unwrap());
    for seed in 0..u64::div_ceil(events, EVENTS_A_SESSION) {
        let folder = TempDir::new().unwrap();
        let mut rng = Rng::new(seed, "events", 0);
        let mut size = Size::new(80, 24);
        let options = Options {
            algorithms: ["shadowcast", "bresenham"].map(|name| name.parse().unwrap()).into(),
            first_map: match seed % 3 {
                0 => FirstMap::Custom { name: "dot".into(), map: "@".parse().unwrap(), far_cell: Some(Pos::ZERO) },
                1 => FirstMap::Level("caves".parse().unwrap()),
                _ => FirstMap::Scene(0),
            },
            level_settings: LevelSettings {
                seed: LevelSeed::new(u64::MAX - seed, 1),
                chosen_size: rng.one_in(4).then_some(Size::new(20, 10)),
                default_size: Size::new(80, 20),
            },
            range: Range::circle(rng.below(9) as u16),
            one_way: false,
        };
        let host = Box::new(MapFolder::new(folder.path()));
        let mut comparison = Comparison::new(host, delve::bundled::registry(), options, size).unwrap();
        let display = MemoryDisplay::new(size);
        let mut interface = Interface::new(Box::new(display.clone()));
        for _ in 0..EVENTS_A_SESSION / 10 {
            let (least, most) = *rng.pick(&[(1, 2), (1, 14), (11, 13), (12, 40), (24, 24)]).unwrap();
            size = Size::new(rng.range(least..=most * 4), rng.range(least..=most));
            display.resize(size);
            for _ in 1..10 {
                display.send(random_input(&mut rng, size));
            }
            interface.run(&mut comparison).unwrap();
        }
        for map in comparison.unsaved_maps() {
            mapfile::read(keep_unsaved(&map, folder.path()).unwrap(), None).unwrap();
        }
    }
}
