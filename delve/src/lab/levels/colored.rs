//! Levels as text in colour.

use std::io::{self, Write};

use clap::builder::styling::{Ansi256Color, Style};
use delve_framework::display::Color;
use delve_framework::generate::Layout;
use delve_framework::grid::Pos;
use delve_lab::levels::LevelPicture;

/// Writes a level with escape codes for its colours.
pub fn write_colored(out: &mut dyn Write, level: &Layout) -> io::Result<()> {
    let size = level.roles.size();
    let picture = LevelPicture::new(level);
    for y in 0..size.height {
        let row: Vec<_> = (0..size.width).map(|x| picture.at(Pos::new(x, y)).glyph()).collect();
        for run in row.chunk_by(PartialEq::eq) {
            let glyph = run[0];
            let style = style(glyph.foreground);
            let text = glyph.symbol.to_string().repeat(run.len());
            write!(out, "{style}{text}{style:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Levels use only the first sixteen colours, whose own escape codes every terminal knows.
fn style(color: Color) -> Style {
    let Color::Indexed(index) = color else { return Style::new() };
    Style::new().fg_color(Ansi256Color(index).into_ansi().map(Into::into))
}
