//! The checks of a display.

use std::time::Duration;

use super::{Check, Failure};
use crate::display::{Color, DisplayHooks, Glyph};

pub(super) fn run(check: Check, mut display: Box<dyn DisplayHooks>) -> Result<(), Failure> {
    let size = display.size();
    if size.area() == 0 {
        return Err(format!("its screen of {size} has no cells").into());
    }
    let colors = [Color::Default, Color::Indexed(200), Color::Rgb(255, 128, 0)];
    for (index, at) in size.cells().enumerate() {
        display.display_cell(at, Glyph::new(['#', '.', '@', '·', '█'][index % 5], colors[index % 3]).bold());
    }
    display.display_message("Nothing stirs — yet.");
    display.highlight_player(size.rect().max);
    display.present()?;
    if check == Check::Input {
        for timeout in [Duration::ZERO, Duration::from_millis(5)] {
            display.get_key(Some(timeout))?;
            display.present()?;
        }
    }
    Ok(())
}
