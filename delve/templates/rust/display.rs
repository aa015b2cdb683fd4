use std::io::{self, Read, Write};
use std::time::Duration;

use delve_framework::prelude::*;

/// Prints each frame as text, and takes keys from stdin.
struct MyDisplay {
    cells: Grid<char>,
}

impl MyDisplay {
    fn new() -> Self {
        Self { cells: Grid::new(Size::new(80, 24), ' ') }
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for row in self.cells.rows() {
            text += String::from_iter(row).trim_end();
            text += "\n";
        }
        text
    }
}

impl DisplayHooks for MyDisplay {
    fn size(&mut self) -> Size {
        self.cells.size()
    }

    /// Only the cells that changed are sent. A glyph also has colours.
    fn display_cell(&mut self, at: Pos, glyph: Glyph) {
        self.cells[at] = glyph.symbol;
    }

    /// The frame is complete.
    fn present(&mut self) -> io::Result<()> {
        io::stdout().write_all(self.text().as_bytes())
    }

    /// With a timeout, the game has more to do and only asks whether a key has come meanwhile.
    fn get_key(&mut self, timeout: Option<Duration>) -> io::Result<Input> {
        if let Some(timeout) = timeout {
            std::thread::sleep(timeout);
            return Ok(Input::Timeout);
        }
        for byte in io::stdin().lock().bytes() {
            match byte? {
                // A terminal sends a line at a time, so the line's end is not a key.
                b'\n' | b'\r' => {}
                0x1b => return Ok(Input::Key(Key::Escape)),
                byte => return Ok(Input::Key(Key::Char(byte.into()))),
            }
        }
        // This suspends the run.
        Ok(Input::End)
    }
}

export_plugin!(Plugin::display("@name@", "My own display", |_| Ok(MyDisplay::new())));

#[test]
fn a_cell_shows_where_it_was_put() {
    let mut display = MyDisplay::new();
    display.display_cell(Pos::new(2, 1), Glyph::new('@', Color::Default));
    assert!(display.text().starts_with("\n  @\n"));
}
