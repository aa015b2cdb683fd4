//! One frame of the game.

use delve_framework::display::Frame;
use delve_framework::prelude::*;
use delve_framework::world::Viewport;

use crate::heist::{Ending, Heist};
use crate::house::{STOREYS, Tile};

const WHITE: Color = Color::Rgb(255, 255, 255);
const REMEMBERED: Color = Color::Rgb(70, 75, 100);

pub fn draw(frame: &mut Frame, heist: &Heist) {
    let known = heist.universe.perception();
    let Sides { width, height } = *frame.size();
    let map = Viewport::following(known.player, known.size(), Size::new(width, height - 3).rect());
    map.draw(frame, known, |pos, cell, in_view| {
        let [red, green, blue] = heist.light.color(pos).map(|channel| 120 + channel / 2);
        let is_watched = in_view && heist.watched.contains(&pos) && cell.tile != Tile::Wall;
        let color = if in_view { Color::Rgb(red, green, blue) } else { REMEMBERED };
        let glyph = Glyph::new(symbol(cell.tile, is_watched), color);
        if is_watched { glyph.on(Color::Rgb(90, 20, 20)) } else { glyph }
    });
    map.put(frame, known.player, Glyph::new('@', WHITE).bold());
    for guard in heist.guards_in_view() {
        let symbol = if guard.alarmed { '!' } else { 'G' };
        map.put(frame, guard.pos, Glyph::new(symbol, Color::Rgb(255, 110, 110)).bold());
    }

    let level = heist.universe.player().level;
    let place = if level.branch == 0 { "Storey" } else { "Vault" };
    let news = match heist.ending {
        Some(Ending::Caught) => "A hand falls on your shoulder. You are caught.",
        Some(Ending::Escaped) => "You slip away, rich.",
        None if heist.jewels == STOREYS => "Now leave by the < of storey 1.",
        None if heist.is_lit() => "You stand in the light.",
        None => "You are in the dark.",
    };
    let status = format!("{place} {}   Jewels {}/{STOREYS}   {news}", level.depth, heist.jewels);
    frame.print(Pos::new(0, height - 3), &status, WHITE);
    frame.print(
        Pos::new(0, height - 2),
        "V vault   $ jewel   * lamp (step on it to put it out)   G guard   : watched",
        Color::Default,
    );
    frame.print(Pos::new(0, height - 1), "arrows or hjklyubn move   . wait   > take stairs   q quit", Color::Default);
}

fn symbol(tile: Tile, is_watched: bool) -> char {
    match tile {
        Tile::Wall => '#',
        Tile::Floor if is_watched => ':',
        Tile::Floor => '.',
        Tile::Curtain => '"',
        Tile::Lamp { lit: true } => '*',
        Tile::Lamp { lit: false } => 'o',
        Tile::Stairs(symbol) => symbol,
        Tile::Jewel => '$',
    }
}
