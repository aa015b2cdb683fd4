//! Shows each input that the terminal display gives it, and panics, aborts, exits or hangs on request. For tests/terminal.rs.

use std::hint::black_box;
use std::{env, panic, process, thread};

use delve_framework::display::Interface;
use delve_framework::plugin::{Registry, SetupError};
use delve_framework::prelude::*;

fn main() -> Result<(), SetupError> {
    let spec = env::args().nth(1).unwrap_or("terminal".into()).parse()?;
    let mut interface = Interface::new(Registry::default().display(&spec)?);
    let mut seen = vec!["ready".to_owned()];
    loop {
        interface.draw(|frame| {
            frame.print(Pos::ZERO, &format!("size {}", frame.size()), Color::Rgb(250, 10, 10));
            for (y, line) in (1..).zip(seen.iter().rev()) {
                frame.print(Pos::new(0, y), line, Color::Default);
            }
        })?;
        match seen.last().map(String::as_str) {
            Some("End") => break,
            Some("Key(Char('p'))") => panic!("the mishap"),
            Some("Key(Char('c'))") => drop(panic::catch_unwind(|| panic!("the mishap"))),
            Some("Key(Char('a'))") => process::abort(),
            Some("Key(Char('e'))") => process::exit(0),
            Some("Key(Char('o'))") => drop(overflow(0)),
            Some("Key(Char('s'))") => loop {
                thread::park();
            },
            _ => {}
        }
        seen.push(format!("{:?}", interface.input(None)?));
    }
    Ok(())
}

fn overflow(depth: u64) -> String {
    if black_box(true) { overflow(depth + 1) + "." } else { depth.to_string() }
}
