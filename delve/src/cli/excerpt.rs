//! A map with something marked on it, as `fov` and `path` print it.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use delve_framework::grid::{Pos, Rect, Size};

use super::output::wants_color;

/// A map up to this size is shown whole.
const WHOLE: Size = Size::new(100, 50);

/// How much a cell stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    /// Faint, or blank where there is no colour.
    Hidden,
    Plain,
    Marked,
}

impl Ink {
    fn style(self) -> Style {
        match self {
            Self::Hidden => AnsiColor::BrightBlack.on_default(),
            Self::Plain => Style::new(),
            Self::Marked => AnsiColor::Yellow.on_default().bold(),
        }
    }
}

/// The smallest box that holds `first` and all the `rest`.
pub fn bounds(first: Pos, rest: impl IntoIterator<Item = Pos>) -> Rect {
    let mut area = Rect::around(first, 0);
    for pos in rest {
        area.min = Pos::new(area.min.x.min(pos.x), area.min.y.min(pos.y));
        area.max = Pos::new(area.max.x.max(pos.x), area.max.y.max(pos.y));
    }
    area
}

/// Prints a heading and the map below it: all of a small map, and of a large one only the part that `matters`.
pub fn print(
    out: &mut dyn Write,
    heading: &str,
    size: Size,
    matters: Rect,
    cell: impl Fn(Pos) -> (char, Ink),
) -> io::Result<()> {
    let is_small = size.width <= WHOLE.width && size.height <= WHOLE.height;
    let area = if is_small { size.rect() } else { matters.intersection(size.rect()) };
    if area == size.rect() {
        writeln!(out, "{heading}\n")?;
    } else {
        writeln!(out, "{heading} (the picture is from {} to {})\n", area.min, area.max)?;
    }
    let color = wants_color();
    for y in area.min.y..=area.max.y {
        let mut row = String::new();
        let mut current_ink = Ink::Plain;
        for x in area.min.x..=area.max.x {
            let (symbol, ink) = cell(Pos::new(x, y));
            if color && ink != current_ink {
                // With `#`, a style prints the code that ends it.
                row += &format!("{:#}{}", current_ink.style(), ink.style());
                current_ink = ink;
            }
            row.push(if ink == Ink::Hidden && !color { ' ' } else { symbol });
        }
        writeln!(out, "{}{:#}", row.trim_end(), current_ink.style())?;
    }
    Ok(())
}
