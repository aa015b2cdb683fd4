//! A comparison on a screen in memory.

use std::path::Path;

use delve::lab::host::MapFolder;
use delve_framework::display::{Input, Interface, MemoryDisplay};
use delve_framework::generate::LevelSeed;
use delve_framework::prelude::*;
use delve_lab::compare::{Comparison, FirstMap, LevelSettings, Options};

use crate::faulty;

pub struct Tester {
    pub comparison: Comparison,
    pub display: MemoryDisplay,
}

impl Tester {
    pub fn new(specs: &[&str], first_map: FirstMap) -> Self {
        let size = Size::new(80, 24);
        let options = Options {
            algorithms: specs.iter().map(|spec| spec.parse().unwrap()).collect(),
            first_map,
            level_settings: LevelSettings {
                seed: LevelSeed::new(1, 1),
                chosen_size: None,
                default_size: Size::new(80, 20),
            },
            range: Range::circle(8),
            one_way: false,
        };
        let host = Box::new(MapFolder::new(Path::new("")));
        let comparison = Comparison::new(host, faulty::registry(), options, size).unwrap();
        let mut tester = Self { comparison, display: MemoryDisplay::new(size) };
        tester.keys("");
        tester
    }

    pub fn on_map(specs: &[&str], map: &str) -> Self {
        Self::new(specs, FirstMap::Custom { name: "mine.txt".into(), map: map.parse().unwrap(), far_cell: None })
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.display.type_keys(keys);
        Interface::new(Box::new(self.display.clone())).run(&mut self.comparison).unwrap();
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
