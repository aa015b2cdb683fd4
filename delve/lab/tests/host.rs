//! A comparison under a host that has no files and no clock.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::time::Duration;

use delve_framework::display::{Interface, MemoryDisplay};
use delve_framework::generate::LevelSeed;
use delve_framework::grid::Size;
use delve_framework::los::Range;
use delve_framework::plugin::Registry;
use delve_lab::ComparisonHost;
use delve_lab::compare::{Comparison, FirstMap, LevelSettings, Options};

/// Its stopwatch gains 2 ms at each reading. Clones share their maps.
#[derive(Clone, Default)]
struct MemoryHost {
    time: Cell<Duration>,
    maps: Rc<RefCell<BTreeMap<String, String>>>,
}

impl ComparisonHost for MemoryHost {
    fn stopwatch(&self) -> Duration {
        self.time.replace(self.time.get() + Duration::from_millis(2))
    }

    fn is_taken(&self, name: &str) -> bool {
        self.maps.borrow().contains_key(name)
    }

    fn create_map(&mut self, name: &str, text: &str) -> io::Result<()> {
        if self.is_taken(name) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.replace_map(name, text)
    }

    fn replace_map(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.maps.borrow_mut().insert(name.into(), text.into());
        Ok(())
    }
}

/// The screen after these keys, in a comparison that starts on the map `@...`.
fn screen_after(keys: &str, host: &MemoryHost) -> String {
    let size = Size::new(80, 24);
    let options = Options {
        algorithms: vec!["line".parse().unwrap(), "bresenham".parse().unwrap()],
        first_map: FirstMap::Custom { name: "my row.map".into(), map: "@...".parse().unwrap(), far_cell: None },
        level_settings: LevelSettings { seed: LevelSeed::new(1, 1), chosen_size: None, default_size: size },
        range: Range::circle(8),
        one_way: false,
    };
    let mut comparison = Comparison::new(Box::new(host.clone()), Registry::default(), options, size).unwrap();
    let display = MemoryDisplay::new(size);
    display.type_keys(keys);
    Interface::new(Box::new(display.clone())).run(&mut comparison).unwrap();
    display.text()
}

#[test]
fn each_pane_is_timed_by_the_hosts_stopwatch() {
    let screen = screen_after("", &MemoryHost::default());
    assert_eq!(screen.matches(" 2.0ms ").count(), 2, "{screen}");
}

#[test]
fn each_save_gets_a_name_that_the_host_does_not_have() {
    let host = MemoryHost::default();
    screen_after("el s\nl s\n", &host);
    let maps = host.maps.borrow();
    assert_eq!(maps["my-row-1.txt"], "@#..\n");
    assert_eq!(maps["my-row-2.txt"], "@##.\n");
}
