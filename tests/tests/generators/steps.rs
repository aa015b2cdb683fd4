//! Watching a level being made.

use std::fs::{self, File};
use std::io::BufReader;

use delve_framework::display::{Input, Interface, Key, MemoryDisplay, Screen};
use delve_framework::generate::{Blueprint, LevelSeed, record};
use delve_framework::grid::Size;
use delve_lab::levels::LevelBrowser;
use delve_tests::{User, words};

use crate::{GAME_SIZE, generators, maker};

#[test]
fn the_steps_of_every_generator_lead_from_solid_wall_to_its_usual_level() {
    for plugin in generators() {
        let name = &plugin.name;
        let mut generator = delve::bundled::registry().generator(&name.parse().unwrap()).unwrap();
        for seed in 1..=12 {
            let size = if seed % 4 == 0 { Size::new(130, 45) } else { GAME_SIZE };
            let (mut steps, level) = record(&mut generator, size, LevelSeed::new(seed, seed as u32));
            assert_eq!(level, maker(name)(size, seed, seed as u32), "{name} {seed}");
            assert!(steps.step_count() > 5, "{name} {seed}");

            steps.seek(0);
            assert_eq!(steps.level().to_string(), Blueprint::new(size).to_string(), "{name} {seed}");
            assert!(steps.level().marks().is_empty() && steps.level().rooms().is_empty());
            for position in 1..=steps.step_count() {
                steps.seek(position);
                assert!(size != GAME_SIZE || steps.label() != "carve", "{name} {seed} leaves step {position} unnamed");
            }
            let level = level.unwrap();
            assert_eq!(steps.level().to_string(), level.to_string(), "{name} {seed}");
            assert_eq!((steps.level().marks(), steps.level().rooms()), (&level.marks[..], &level.rooms[..]));
        }
    }
}

fn browser() -> LevelBrowser {
    LevelBrowser::new(delve::bundled::registry(), vec!["caves".parse().unwrap()], GAME_SIZE, LevelSeed::new(1, 1))
}

fn screen_after(browser: &mut LevelBrowser, keys: &str) -> String {
    let display = MemoryDisplay::new(Size::new(80, 24));
    display.type_keys(keys);
    Interface::new(Box::new(display.clone())).run(browser).unwrap();
    display.text()
}

#[test]
fn the_browser_steps_both_ways_and_ends_on_the_level() {
    let map = |keys| Vec::from_iter(screen_after(&mut browser(), keys).lines().take(20).map(String::from));
    assert_eq!(map("[]"), map(""));
    assert_eq!(map("[...,"), map("[.."));
    assert_ne!(map("[.."), map("[."));
    assert!(screen_after(&mut browser(), "[,.").contains(": noise"));
    assert!(screen_after(&mut browser(), "[..n").contains("step 2/"), "another seed keeps the step");
}

#[test]
fn the_browser_plays_pauses_and_stops_at_the_end() {
    let mut browser = browser();
    browser.play();
    let _ = browser.handle(Input::Timeout);
    let _ = browser.handle(Input::Key(Key::Enter));
    assert_eq!(browser.timeout(), None);
    assert!(screen_after(&mut browser, "").contains("step 1/"));
    let _ = browser.handle(Input::Key(Key::Enter));
    for _ in 0..100 {
        let _ = browser.handle(Input::Timeout);
    }
    assert_eq!(browser.timeout(), None);
    assert!(screen_after(&mut browser, "").contains(": stairs"));
}

#[test]
fn steps_are_printed_as_text_and_json() {
    let user = User::default();
    let level = user.stdout(&words("map --generator caves"));
    let text = user.stdout(&words("map --generator caves --steps"));
    assert!(text.starts_with("step 0/") && text.ends_with(&format!("stairs (2 changed)\n{level}")));
    let json = user.json(&words("map --generator caves --steps --json"));
    let last = json.as_array().unwrap().last().unwrap();
    assert_eq!(json[1]["label"], "noise");
    assert_eq!(last["rows"], serde_json::json!(Vec::from_iter(level.lines())));
    assert!(user.stderr(&words("map --steps --generator bsp --generator maze"), 2).contains("one generator"));
}

#[test]
fn an_animation_is_short_and_ends_on_the_still_picture() {
    let user = User::default();
    let open =
        |name| png::Decoder::new(BufReader::new(File::open(user.home().join(name)).unwrap())).read_info().unwrap();
    user.stdout(&words("map --generator maze -o still.png"));
    user.stdout(&words("map --generator maze --steps -o making.png"));
    let mut still = vec![0; 800 * 400];
    open("still.png").next_frame(&mut still).unwrap();

    let mut animation = open("making.png");
    let mut patch = vec![0; animation.output_buffer_size().unwrap()];
    let mut canvas = patch.clone();
    animation.next_frame(&mut patch).unwrap();
    assert!(patch.starts_with(&still), "a viewer that does not play it shows the result");
    let mut milliseconds = 0;
    for _ in 0..animation.info().animation_control.unwrap().num_frames {
        animation.next_frame(&mut patch).unwrap();
        let frame = animation.info().frame_control.unwrap();
        milliseconds += frame.delay_num;
        for (index, &color) in (0..frame.width * frame.height).zip(&patch).filter(|(_, color)| **color != 1) {
            canvas[((frame.y_offset + index / frame.width) * 800 + frame.x_offset + index % frame.width) as usize] =
                color;
        }
    }
    assert!(canvas.starts_with(&still));
    assert!((5000..=10_000).contains(&milliseconds), "{milliseconds}");

    fs::write(user.home().join("mine.png"), "precious").unwrap();
    assert!(user.stderr(&words("map --steps -o mine.png"), 2).contains("would be lost"));
}

#[test]
fn the_view_follows_the_steps_of_a_large_level_and_a_narrow_one_keeps_their_label() {
    let rooms = vec!["rooms".parse().unwrap()];
    let mut browser = LevelBrowser::new(delve::bundled::registry(), rooms, Size::new(400, 200), LevelSeed::new(1, 1));
    let display = MemoryDisplay::new(Size::new(30, 12));
    display.type_keys("[.");
    Interface::new(Box::new(display.clone())).run(&mut browser).unwrap();
    let screen = display.text();
    assert!(screen.lines().take(8).any(|row| row.contains("...")), "{screen}");
    assert!(screen.contains("\nstep 1/") && screen.contains(": room"), "{screen}");
}

#[test]
fn printed_steps_have_terrain_as_its_fallback() {
    let user = User::default();
    let level = user.stdout(&words("map --generator cyclic"));
    assert!(user.stdout(&words("map --generator cyclic --steps")).ends_with(&level));
}

#[test]
fn the_steps_of_a_refused_level_replace_no_file() {
    let user = User::default();
    fs::write(user.home().join("my.txt"), "<.Lk>").unwrap();
    let refused = words("map --generator file:path=my.txt,legend=(k=key:1,L=lock:1) --steps -o steps.txt");
    let written = || fs::read_to_string(user.home().join("steps.txt")).unwrap();
    user.stderr(&refused, 1);
    assert!(written().contains("#<.+.>#"));

    user.stdout(&words("map --steps -o steps.txt"));
    let good = written();
    assert!(user.stderr(&refused, 1).contains("steps.txt is left as it was"));
    assert_eq!(written(), good);
}
