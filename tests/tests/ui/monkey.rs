//! Random keys, clicks and resizes on every screen. `DELVE_EVENTS` sets how many.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;
use std::{env, io};

use delve::bundled::registry;
use delve::runs::open_recording;
use delve_framework::display::Button;
use delve_framework::plugin::{Kind, Spec};
use delve_framework::prelude::*;
use delve_game::content::Effect;
use delve_game::rules::{Knowledge, Settings};
use delve_game::ui::{Opening, Preferences, Theme};
use delve_tests::User;

use crate::stage::{after, sit, suspend_when, watch};

const EVENTS_A_SITTING: u32 = 250;
/// How each screen begins what it says.
const SCREENS: [&str; 12] = [
    "New run:",
    "Score",
    "Reach the bottom",
    "Inventory",
    "Drop what?",
    "Throw what?",
    "Aiming at",
    "You. ",
    "Abandon this run",
    "See by which",
    "The same dungeon",
    "Welcome back",
];

#[derive(Clone)]
struct Monkey {
    rng: Rng,
    size: Size,
    left: u32,
    sent: Rc<Cell<u32>>,
    seen: Rc<RefCell<BTreeSet<&'static str>>>,
}

impl Monkey {
    fn key(&mut self) -> Key {
        let direction = *self.rng.pick(&Direction::ALL).unwrap();
        match self.rng.below(12) {
            0 | 1 => Key::Arrow(direction),
            2 => {
                *self.rng.pick(&[Key::ShiftArrow(direction), Key::Ctrl('a'), Key::Backspace, Key::Char('字')]).unwrap()
            }
            3 => *self.rng.pick(&[Key::Enter, Key::Enter, Key::Escape]).unwrap(),
            4 => Key::Tab,
            5..8 => Key::Char(char::from(*self.rng.pick(b"oo>>]]idtfxmcvezgy? ").unwrap())),
            _ => Key::Char(char::from(self.rng.range(32..=126) as u8)),
        }
    }
}

impl DisplayHooks for Monkey {
    fn size(&mut self) -> Size {
        self.size
    }

    fn display_cell(&mut self, at: Pos, glyph: Glyph) {
        assert!(self.size.contains(at) && !glyph.symbol.is_control());
    }

    fn display_message(&mut self, text: &str) {
        self.seen.borrow_mut().extend(SCREENS.iter().filter(|&start| text.starts_with(start)));
    }

    fn present(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn get_key(&mut self, timeout: Option<Duration>) -> io::Result<Input> {
        if self.left == 0 {
            return Ok(Input::End);
        } else if timeout.is_some() && self.rng.percent(40) {
            return Ok(Input::Timeout);
        }
        self.left -= 1;
        self.sent.set(self.sent.get() + 1);
        let at = self.rng.pos_in(self.size.rect().grown(2));
        let button = [Button::Left, Button::Right][self.rng.below(2) as usize];
        Ok(match self.rng.below(40) {
            0..4 => Input::Click(at, button),
            4 => Input::Drag(at, button),
            5 => Input::Scroll(self.rng.range(-3..=3)),
            6 | 7 => {
                let sizes =
                    [(1..=1, 1..=1), (1..=60, 1..=20), (49..=56, 15..=22), (50..=130, 16..=40), (80..=80, 24..=24)];
                let (width, height) = self.rng.pick(&sizes).unwrap().clone();
                self.size = Size::new(self.rng.range(width), self.rng.range(height));
                Input::Resize
            }
            _ => Input::Key(self.key()),
        })
    }
}

fn is_well_equipped(known: Knowledge) -> bool {
    let flasks = known.hero().pack.iter().filter(|(_, item)| matches!(item.effect(), Effect::Burst(_)));
    known.arrows().is_ok() && flasks.count() > 1
}

#[test]
fn no_input_breaks_any_screen() {
    let events = env::var("DELVE_EVENTS").map_or(8000, |count| count.parse().unwrap());
    let registry = registry();
    let (sent, seen) = <(Rc<Cell<u32>>, Rc<RefCell<BTreeSet<_>>>)>::default();
    // Some screens are rare, and any new plugin changes where chance leads, so the monkey gets longer to find them.
    let limit = || if seen.borrow().len() < SCREENS.len() { events * 5 } else { events };
    for seed in (0..).take_while(|_| sent.get() < limit()) {
        let user = User::default();
        let mut rng = Rng::new(seed, "settings", 0);
        let mut any =
            |kind| -> Spec { rng.pick(&Vec::from_iter(registry.entries(kind))).unwrap().plugin.name.parse().unwrap() };
        let settings = Settings { los: any(Kind::Los), generator: any(Kind::Generator), ..Settings::new(seed) };
        let theme = *rng.pick(&[Theme::Default, Theme::HighContrast, Theme::Monochrome]).unwrap();
        let preferences = Preferences { theme, animate: rng.one_in(2), ..Preferences::default() };
        let monkey =
            Monkey { rng, size: Size::new(80, 24), left: EVENTS_A_SITTING, sent: sent.clone(), seen: seen.clone() };
        match seed % 6 {
            0 => sit(&user, monkey, preferences, Opening::NewRun(settings)),
            1 => sit(&user, monkey, preferences, Opening::NewRun(Settings { practice: true, ..settings })),
            2 => sit(&user, monkey, preferences, suspend_when(&user, is_well_equipped)),
            3 => sit(&user, monkey, preferences, Opening::Title(settings)),
            other => {
                after(&user, Opening::NewRun(settings.clone()), "o\t\t\to\t\t\tQyr");
                if other == 4 {
                    sit(&user, monkey, preferences, Opening::Title(settings));
                } else {
                    let playback = open_recording(&registry, &user.store().finished().unwrap()[0].replay).unwrap();
                    watch(monkey, preferences, playback);
                }
            }
        }
    }
    assert_eq!(*seen.borrow(), BTreeSet::from(SCREENS), "some screens were never reached");
}
