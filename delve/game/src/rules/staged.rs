//! Games staged from pictures, for tests.

use delve_framework::generate::{Blueprint, DungeonGenerator, GenerateError, Role};
use delve_framework::grid::{Grid, Pos, Size};
use delve_framework::plugin::{Plugin, Registry};
use delve_framework::{Rng, world};

use super::floor::{FloorContents, GroundItem};
use super::{Action, Event, Game, Settings, Slot};
use crate::content::{Breed, Field, FieldKind, Item, ItemKind, Tile};

struct Drawn(Grid<char>);

impl DungeonGenerator for Drawn {
    fn generate(&mut self, level: &mut Blueprint, _: u32, _: &mut Rng) -> Result<(), GenerateError> {
        let role = |&symbol: &char| Role::from_symbol(if symbol == '@' { '<' } else { symbol }).unwrap_or(Role::Floor);
        *level = Blueprint::from(self.0.map(role));
        Ok(())
    }
}

impl Game {
    /// The player starts at `@`, on the up stairs. A digit is that one of `cast`, counting from 1.
    pub(crate) fn staged(picture: &str, cast: &[Breed]) -> Self {
        let rows: Vec<_> = picture.split_whitespace().collect();
        let size = Size::new(rows[0].len() as i32, rows.len() as i32);
        let symbols = Grid::from_vec(size, rows.concat().chars().collect()).unwrap();
        let mut registry = Registry::default();
        let drawing = symbols.clone();
        registry.bundle([Plugin::generator("drawn", "", move |_| Ok(Drawn(drawing.clone())))]);
        let settings = Settings { generator: "drawn".parse().unwrap(), ..Settings::new(1) };
        let mut game = Self::new(&registry, settings).unwrap();
        *game.contents_mut() = FloorContents::default();
        for (pos, symbol) in symbols.iter() {
            if let Some(number) = symbol.to_digit(10) {
                game.contents_mut().place(pos, cast[number as usize - 1]);
            }
        }
        game.observe().unwrap();
        game
    }

    /// A game in which nothing can kill the player soon.
    pub(crate) fn hardy(mut self) -> Self {
        self.story.hero.toughen(10_000);
        self
    }

    pub(crate) fn wound(&mut self, damage: i32) {
        self.story.hero.health -= damage;
    }

    pub(crate) fn give(&mut self, kind: ItemKind) -> Slot {
        self.story.hero.pack.add(Item::one(kind)).unwrap()
    }

    pub(crate) fn leave(&mut self, pos: Pos, kind: ItemKind) {
        self.contents_mut().items.push(GroundItem { pos, item: Item::one(kind), seen: false, dropped: false });
        self.observe().unwrap();
    }

    pub(crate) fn lay(&mut self, pos: Pos, kind: FieldKind, strength: u8) {
        self.add_field(pos, Field::new(kind, strength));
        self.observe().unwrap();
    }

    /// Plays steps given as `hjklyubn`, and `.` to wait.
    pub(crate) fn keys(&mut self, keys: &str) -> Vec<Event> {
        let action = |key| delve_framework::display::Key::Char(key).direction().map_or(Action::Wait, Action::Step);
        keys.chars().flat_map(|key| self.act(action(key)).unwrap()).collect()
    }

    /// One row of the floor as it really is.
    pub(crate) fn row(&self, y: i32) -> String {
        let symbol = |pos| {
            let world::DungeonCell { tile, fields } = self.dungeon().cell(pos).unwrap();
            let monster = self.contents().monsters.get(&pos).map(|monster| monster.breed.row().appearance.symbol);
            let ground = if matches!(tile, Tile::StairsUp | Tile::StairsDown) { '.' } else { tile.row().symbol };
            let field = fields.first().map(|field| field.kind.row().symbol);
            (pos == self.hero_pos()).then_some('@').or(monster).or(field).unwrap_or(ground)
        };
        (0..self.dungeon().size().width).map(|x| symbol(Pos::new(x, y))).collect()
    }
}
