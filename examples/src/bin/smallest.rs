//! The smallest game: walk ten persistent levels, leaving footprints. Type `hjklyubn`, `<` or `>`, then Enter.

use std::io::{self, Read, Write};
use std::time::Duration;

use delve_framework::display::Interface;
use delve_framework::generate::{LevelSeed, Rooms};
use delve_framework::los::Bresenham;
use delve_framework::prelude::*;
use delve_framework::world::{self, Contents, Dungeon, Linear, Universe, Viewport};

const SCREEN: Size = Size::new(60, 17);

#[derive(Clone, Copy, PartialEq)]
struct Tile(char);

impl world::Tile for Tile {
    fn from_role(role: Role) -> Self {
        Self(role.symbol())
    }
    fn blocks_sight(self) -> bool {
        "#+\"".contains(self.0)
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Footprint;

impl world::Field for Footprint {}

/// Monsters and items would go here.
#[derive(Clone)]
struct Nothing;

impl Contents for Nothing {
    type Tile = Tile;
    type Field = Footprint;
    fn populate(_: &mut Dungeon<Tile, Footprint>, _: LevelSeed) -> Self {
        Self
    }
}

/// Prints each frame whole.
struct Teletype(Grid<char>);

impl DisplayHooks for Teletype {
    fn size(&mut self) -> Size {
        SCREEN
    }
    fn display_cell(&mut self, at: Pos, glyph: Glyph) {
        self.0[at] = glyph.symbol;
    }
    fn present(&mut self) -> io::Result<()> {
        for row in self.0.rows() {
            writeln!(io::stdout(), "{}", String::from_iter(row).trim_end())?;
        }
        Ok(())
    }
    fn get_key(&mut self, _: Option<Duration>) -> io::Result<Input> {
        let key = io::stdin().lock().bytes().find(|byte| !matches!(byte, Ok(b'\n' | b'\r'))).transpose()?;
        Ok(key.map_or(Input::End, |key| Input::Key(Key::Char(key.into()))))
    }
}

fn main() -> anyhow::Result<()> {
    let floors = Linear { generator: Box::new(Rooms::default()), size: Size::new(60, 16), floors: 10 };
    // For a new level on each visit, change `floors` in the next line to `world::Fresh(floors)`.
    let mut universe = Universe::<Nothing>::new(Box::new(floors), Box::new(Bresenham::default()), 1)?;
    let mut interface = Interface::new(Box::new(Teletype(Grid::new(SCREEN, ' '))));
    loop {
        universe.look(Range::circle(8));
        let player = universe.player();
        let known = universe.perception();
        interface.draw(|frame| {
            let map = Viewport::following(player.pos, known.size(), known.size().rect());
            map.draw(frame, known, |_, cell, _| {
                let symbol = if cell.fields.is_empty() { cell.tile.0 } else { ',' };
                Glyph::new(symbol, Color::Default)
            });
            map.put(frame, player.pos, Glyph::new('@', Color::Default));
            frame.print(Pos::new(0, 16), &format!("Floor {}", player.level.depth), Color::Default);
        })?;
        let Input::Key(key) = interface.input(None)? else { return Ok(()) };
        let dungeon = &mut universe.level_mut().dungeon;
        if let Some(step) = key.direction()
            && dungeon.tile(player.pos + step) != Some(Tile('#'))
        {
            if dungeon.tile(player.pos) == Some(Tile('.')) {
                dungeon.edit_fields(player.pos, |fields| *fields = vec![Footprint]);
            }
            universe.move_player(player.pos + step);
        } else if matches!(key, Key::Char('<' | '>')) {
            universe.take_stairs()?;
        }
    }
}
