//! A comparison on a screen in memory.

use delve::lab::compare::{Comparison, Opening, Options, Recipe};
use delve_framework::display::{Input, Interface, MemoryDisplay};
use delve_framework::generate::LevelSeed;
use delve_framework::prelude::*;

use crate::faulty;

pub struct Screen {
    pub comparison: Comparison,
    pub display: MemoryDisplay,
}

impl Screen {
    pub fn new(specs: &[&str], opening: Opening) -> Self {
        let size = Size::new(80, 24);
        let options = Options {
            algorithms: specs.iter().map(|spec| spec.parse().unwrap()).collect(),
            opening,
            recipe: Recipe { seed: LevelSeed::new(1, 1), size: None },
            range: Range::circle(8),
            one_way: false,
        };
        let comparison = Comparison::new(faulty::registry(), options, size).unwrap();
        let mut screen = Self { comparison, display: MemoryDisplay::new(size) };
        screen.keys("");
        screen
    }

    pub fn on_map(specs: &[&str], map: &str) -> Self {
        Self::new(specs, Opening::Map { name: "mine.txt".into(), map: map.parse().unwrap(), far_cell: None })
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.display.type_keys(keys);
        self.comparison.run(&mut Interface::new(Box::new(self.display.clone())), None).unwrap();
        self
    }

    pub fn send(&mut self, input: Input) -> &mut Self {
        self.display.send(input);
        self.keys("")
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.display.text().contains(text), "no {text:?} in\n{}", self.display.text());
        self
    }

    /// Where the first pane shows the viewer.
    pub fn viewer(&self) -> Pos {
        self.display.cells().iter().find(|(pos, glyph)| pos.y > 0 && glyph.symbol == '@').unwrap().0
    }
}
