//! The screen of `delve map --watch`.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use delve_framework::display::{Color, Frame, Input, Key, Response, Screen};
use delve_framework::generate::{Layout, LevelSeed};
use delve_framework::grid::{Pos, Rect, Size};
use delve_framework::plugin::{Registry, Spec};

use super::build::{build_level, record_level};
use super::glyphs::{LevelPicture, YELLOW};
use super::player::{Control, PLAYER_KEYS, Player};
use crate::plugins::Reloadable;

const KEYS: &str = "n p seed   > < depth   arrows scroll   g generator   r remake   q quit";
/// A longer notice is cut short.
const MOST_NOTICE_ROWS: usize = 4;
/// How many cells an arrow or a notch of the wheel scrolls.
const SCROLL_STEP: i32 = 4;

/// A screen that shows one level, and steps through seeds, floors, generators and the making of the level.
pub struct LevelBrowser {
    registry: Registry,
    /// The first is the one shown.
    generators: Vec<Spec>,
    size: Size,
    seed: LevelSeed,
    /// `None` if the generator failed. The notice then says why.
    level: Option<Layout>,
    /// The steps of the level, once they have been asked for or a generator has failed.
    player: Option<Player>,
    /// The cell at the top left of the screen.
    scroll: Pos,
    /// Why the latest level failed, if it did.
    failure: String,
    notice: String,
}

impl LevelBrowser {
    /// Starts on the first generator's level for `seed`.
    ///
    /// # Panics
    ///
    /// If there is no generator.
    #[must_use]
    pub fn new(registry: Registry, generators: Vec<Spec>, size: Size, seed: LevelSeed) -> Self {
        assert!(!generators.is_empty(), "a level browser needs a generator");
        let mut browser = Self {
            registry,
            generators,
            size,
            seed,
            level: None,
            player: None,
            scroll: Pos::ZERO,
            failure: String::new(),
            notice: String::new(),
        };
        browser.regenerate();
        browser
    }

    /// Plays the making of the level from its start.
    pub fn play(&mut self) {
        self.control(Control::First);
        self.control(Control::PlayOrPause);
    }

    fn control(&mut self, control: Control) {
        if self.player.is_none() {
            self.record();
        }
        if let Some(player) = &mut self.player {
            player.control(control);
        }
    }

    fn press(&mut self, key: Key) {
        if let Some(control) = Control::of(key) {
            return self.control(control);
        }
        let LevelSeed { seed, depth, .. } = &mut self.seed;
        match key {
            Key::Char('n' | ' ') => *seed = seed.wrapping_add(1),
            Key::Char('p') => *seed = seed.saturating_sub(1),
            Key::Char('>') => *depth = depth.saturating_add(1),
            Key::Char('<') => *depth = depth.saturating_sub(1).max(1),
            Key::Char('g') => self.generators.rotate_left(1),
            Key::Char('r') => {}
            _ => {
                if let Some(direction) = key.direction() {
                    self.scroll += direction.offset() * SCROLL_STEP;
                }
                return;
            }
        }
        self.regenerate();
    }

    fn generate(&self, registry: &Registry) -> Result<Layout> {
        let spec = &self.generators[0];
        build_level(&mut registry.generator(spec)?, spec, self.size, self.seed)
    }

    fn regenerate(&mut self) {
        // Recording takes time on a large level, so it waits until the steps are wanted.
        if self.player.is_none()
            && let Ok(level) = self.generate(&self.registry)
        {
            self.level = Some(level);
            self.notice.clear();
        } else {
            self.record();
        }
    }

    /// Makes the level again, and keeps its steps even if it fails.
    fn record(&mut self) {
        let spec = &self.generators[0];
        let earlier = self.player.take();
        let level = self.registry.generator(spec).map_err(Into::into).and_then(|mut generator| {
            let (steps, level) = record_level(&mut generator, spec, self.size, self.seed);
            self.player = Some(Player::new(steps, earlier));
            level
        });
        match level {
            Ok(level) => {
                self.level = Some(level);
                self.notice.clear();
            }
            Err(error) => {
                self.level = None;
                self.failure = format!("{error:#}");
                self.notice = self.failure.clone();
            }
        }
    }

    /// The size asked for, unless the generator has one of its own.
    fn level_size(&self) -> Size {
        match (&self.player, &self.level) {
            (Some(player), _) => player.steps.level().size(),
            (None, Some(level)) => level.roles.size(),
            (None, None) => self.size,
        }
    }

    fn notice_rows(&self, width: i32) -> Vec<String> {
        let symbols: Vec<_> = self.notice.chars().collect();
        symbols.chunks(width.max(1) as usize).take(MOST_NOTICE_ROWS).map(String::from_iter).collect()
    }

    /// Draws as much of the level as fits in `room`, at the top left of the frame.
    fn paint_level(&mut self, frame: &mut Frame, room: Size) {
        let size = self.level_size();
        let view = Rect::new(self.scroll, room);
        if let Some(cell) = self.player.as_mut().and_then(|player| player.cell_to_follow(view)) {
            self.scroll = cell - room.rect().centre();
        }
        let furthest_scroll = Pos::new(size.width - room.width, size.height - room.height);
        self.scroll = Rect { min: Pos::ZERO, max: furthest_scroll }.clamp(self.scroll);
        if let Some(player) = &self.player {
            let glyph_at = player.glyphs();
            for at in room.cells() {
                frame.put(at, glyph_at(at + self.scroll));
            }
        } else if let Some(level) = &self.level {
            let picture = LevelPicture::new(level);
            for at in room.cells() {
                frame.put(at, picture.at(at + self.scroll).glyph());
            }
        }
    }
}

impl Screen for LevelBrowser {
    /// Under the level are a row for its title, one or more for the notice, one for the step and one for the keys.
    fn paint(&mut self, frame: &mut Frame) {
        let screen = frame.size();
        let notice = self.notice_rows(screen.width);
        let footer_rows = 3 + notice.len().max(1) as i32;
        let room = Size::new(screen.width, screen.height - footer_rows);
        self.paint_level(frame, room);

        let LevelSeed { seed, depth, .. } = self.seed;
        let title = format!("{}, seed {seed}, depth {depth}, {}", self.generators[0], self.level_size());
        frame.print(Pos::new(0, room.height), &title, Color::Default);
        for (y, line) in (room.height + 1..).zip(&notice) {
            frame.print(Pos::new(0, y), line, YELLOW);
        }
        let status = self.player.as_ref().map(Player::status).unwrap_or_default();
        let with_keys = format!("{PLAYER_KEYS}   {status}");
        let fits = status.is_empty() || with_keys.chars().count() <= screen.width as usize;
        frame.print(Pos::new(0, screen.height - 2), if fits { &with_keys } else { &status }, Color::Default);
        frame.print(Pos::new(0, screen.height - 1), KEYS, Color::Default);
    }

    fn handle(&mut self, input: Input) -> Response {
        match input {
            Input::End | Input::Key(Key::Char('q') | Key::Escape) => return Response::Close,
            Input::Timeout => match &mut self.player {
                Some(player) if player.timeout().is_some() => player.tick(),
                _ => return Response::Unchanged,
            },
            Input::Key(key) => self.press(key),
            Input::Scroll(notches) => self.scroll.y += notches * SCROLL_STEP,
            Input::Resize | Input::Click(..) | Input::Drag(..) => {}
        }
        Response::Repaint
    }

    fn timeout(&self) -> Option<Duration> {
        self.player.as_ref()?.timeout()
    }
}

impl Reloadable for LevelBrowser {
    fn reload(&mut self, registry: Registry) -> Result<()> {
        if self.player.is_some() {
            // Whoever is watching the steps wants to see how far a failing build gets.
            registry.generator(&self.generators[0])?;
            self.registry = registry;
            self.record();
        } else {
            self.level = Some(self.generate(&registry)?);
            self.registry = registry;
        }
        Ok(())
    }

    fn show_notice(&mut self, notice: String) {
        let keeps_reason = self.level.is_none() && self.player.is_some();
        self.notice = if keeps_reason { format!("{notice}; {}", self.failure) } else { notice };
    }
}

impl fmt::Debug for LevelBrowser {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("LevelBrowser")
            .field("generators", &self.generators)
            .field("size", &self.size)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
