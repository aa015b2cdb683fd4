//! `quest [SEED]`: fetch a crown from a crypt with your hound. `q` saves to `quest.json`, and the next run resumes.

#[cfg(test)]
mod tests;
mod world;

use std::{env, fs, path::Path};

use anyhow::{Context, Result};
use delve_framework::display::{Frame, Interface};
use delve_framework::path::{DistanceMap, Search};
use delve_framework::prelude::*;
use delve_framework::terminal::{ColorDepth, Terminal};
use delve_framework::world::{LevelId, Universe, Viewport};
use delve_shadowcast::Shadowcast;
use serde::{Deserialize, Serialize};
use world::{Actor, BREEDS, Dwellers, Item, Tile, floors, is_walkable};

/// What goes from level to level. The universe knows where the hero is.
#[derive(Serialize, Deserialize)]
struct Party {
    health: i32,
    hound: Pos,
    pack: Vec<Item>,
    news: String,
}

struct Game {
    universe: Universe<Dwellers>,
    party: Party,
}

impl Game {
    /// Resumes the game in the file, if there is one.
    fn open(save: &Path, seed: u64) -> Result<Self> {
        let sight = Box::new(Shadowcast::default());
        if save.exists() {
            let (snapshot, party) = serde_json::from_slice(&fs::read(save)?).context("the saved game is damaged")?;
            return Ok(Self { universe: Universe::restore(Box::new(floors()?), sight, snapshot)?, party });
        }
        let universe = Universe::new(Box::new(floors()?), sight, seed)?;
        let news = "Bring the crown home from the crypt beyond the wilds. Hares are good to eat.".into();
        let party = Party { health: 50, hound: universe.player().pos + Direction::East, pack: Vec::new(), news };
        Ok(Self { universe, party })
    }

    fn ending(&self) -> Option<&'static str> {
        if self.universe.player().level == LevelId::main(1) && self.party.pack.contains(&Item::Crown) {
            return Some("The crown is home. You win!");
        }
        (self.party.health <= 0).then_some("You die, and your hound howls.")
    }

    /// The hero's turn: a blow, a try at a lock, or a step.
    fn step(&mut self, to: Pos) {
        self.party.news.clear();
        if let Some(id) = self.monster_at(to) {
            self.strike("You hit", id, 3);
        } else if let &[Item::Lock(value)] = self.universe.level().dungeon.fields(to) {
            if self.party.pack.contains(&Item::Key(value)) {
                self.universe.level_mut().dungeon.edit_fields(to, Vec::clear);
            } else {
                self.party.news = "This lock needs the key of its colour. ".into();
            }
        } else if is_walkable(&self.universe.level().dungeon, to) {
            self.universe.move_player(to);
            self.universe.level_mut().dungeon.edit_fields(to, |items| self.party.pack.append(items));
        } else {
            return;
        }
        self.dwellers().turns.spend(&Actor::Hero, 100);
    }

    /// Plays on until it is the hero's turn, and then looks through the eyes of both.
    fn run_others(&mut self) {
        while let Some(actor) = self.dwellers().turns.whose_turn() {
            match actor {
                Actor::Hero => break,
                Actor::Hound => self.run_hound(),
                Actor::Monster(id) => self.run_monster(id),
            }
            self.dwellers().turns.spend(&actor, 100);
        }
        self.universe.look([(self.universe.player().pos, Range::circle(12)), (self.party.hound, Range::circle(12))]);
    }

    fn run_hound(&mut self) {
        let hero = self.universe.player().pos;
        let hound = self.party.hound;
        match self.universe.level().contents.monsters.iter().find(|(_, prey)| prey.pos.distance(hero) <= 3) {
            Some((&id, prey)) if prey.pos.distance(hound) == 1 => self.strike("Your hound bites", id, 1),
            Some((_, prey)) => self.party.hound = self.next_step(hound, prey.pos, false),
            None if hound.distance(hero) > 2 => self.party.hound = self.next_step(hound, hero, false),
            None => {}
        }
    }

    fn run_monster(&mut self, id: usize) {
        let hero = self.universe.player().pos;
        let mut monster = self.dwellers().monsters[&id];
        let breed = &BREEDS[monster.breed];
        if breed.damage > 0 && monster.pos.distance(hero) == 1 {
            self.party.health -= breed.damage;
            self.party.news += &format!("The {} hits you. ", breed.name);
        } else if self.universe.sees(monster.pos, hero, Range::circle(9)) {
            monster.pos = self.next_step(monster.pos, hero, breed.damage == 0);
            self.dwellers().monsters.insert(id, monster);
        }
    }

    fn next_step(&self, from: Pos, target: Pos, flees: bool) -> Pos {
        let dungeon = &self.universe.level().dungeon;
        let search = Search::from_fn(dungeon.size(), |pos| is_walkable(dungeon, pos).then_some(1));
        let mut distances = DistanceMap::default();
        if flees {
            distances.flee(&search, [target]);
        } else {
            distances.compute(&search, [target]);
        }
        let party = [self.universe.player().pos, self.party.hound];
        distances.best_steps(from).find(|&pos| !party.contains(&pos) && self.monster_at(pos).is_none()).unwrap_or(from)
    }

    fn strike(&mut self, verb: &str, id: usize, damage: i32) {
        let Dwellers { monsters, turns } = &mut self.universe.level_mut().contents;
        let Some(monster) = monsters.get_mut(&id) else { return };
        self.party.news += &format!("{verb} the {}. ", BREEDS[monster.breed].name);
        monster.wounds += damage;
        if monster.wounds >= BREEDS[monster.breed].health {
            self.party.news += "It dies. ";
            self.party.health += BREEDS[monster.breed].meat;
            monsters.remove(&id);
            turns.remove(&Actor::Monster(id));
        }
    }

    fn monster_at(&self, pos: Pos) -> Option<usize> {
        self.universe.level().contents.monsters.iter().find(|(_, monster)| monster.pos == pos).map(|(&id, _)| id)
    }

    fn dwellers(&mut self) -> &mut Dwellers {
        &mut self.universe.level_mut().contents
    }
}

fn main() -> Result<()> {
    let seed = env::args().nth(1).map_or(Ok(1), |seed| seed.parse()).context("the seed must be a number")?;
    let terminal = Terminal::open(ColorDepth::detect(), false)?;
    play(Interface::new(Box::new(terminal)), Path::new("quest.json"), seed)
}

fn play(mut interface: Interface, save: &Path, seed: u64) -> Result<()> {
    let mut game = Game::open(save, seed)?;
    loop {
        game.run_others();
        interface.draw(|frame| draw(frame, &game))?;
        match interface.input(None)? {
            Input::End | Input::Key(Key::Char('q')) => break,
            _ if game.ending().is_some() => {}
            Input::Key(Key::Char('<' | '>')) if game.universe.take_stairs()? => {
                game.party.hound = game.universe.player().pos;
            }
            Input::Key(Key::Char('.' | '5')) => game.step(game.universe.player().pos),
            Input::Key(key) if let Some(step) = key.direction() => game.step(game.universe.player().pos + step),
            _ => {}
        }
    }
    if game.ending().is_none() {
        fs::write(save, serde_json::to_vec(&(game.universe.snapshot(), &game.party))?)?;
    } else if save.exists() {
        fs::remove_file(save)?;
    }
    Ok(())
}

fn draw(frame: &mut Frame, game: &Game) {
    let known = game.universe.perception();
    let map = Viewport::following(known.player, known.size(), frame.size().rect());
    map.draw(frame, known, |_, cell, in_view| {
        let glyph = cell.fields.first().map_or(tile_glyph(cell.tile), item_glyph);
        if in_view { glyph } else { glyph.dim() }
    });
    for monster in game.universe.level().contents.monsters.values().filter(|monster| known.view.contains(monster.pos)) {
        map.put(frame, monster.pos, BREEDS[monster.breed].glyph);
    }
    map.put(frame, game.party.hound, Glyph::new('d', Color::Indexed(214)).bold());
    map.put(frame, known.player, Glyph::new('@', Color::Default).bold());

    let bottom = frame.size().height - 1;
    frame.print(Pos::ZERO, game.ending().unwrap_or(&game.party.news), Color::Default);
    let status = format!("Health {:<12} arrows or hjklyubn move   . waits   < > enter   q leaves", game.party.health);
    frame.print(Pos::new(0, bottom), &status, Color::Default);
    for (x, item) in (12..).zip(&game.party.pack) {
        frame.put(Pos::new(x, bottom), item_glyph(item));
    }
}

fn tile_glyph(Tile(symbol): Tile) -> Glyph {
    match symbol {
        '≈' | '~' => Glyph::new(symbol, Color::Indexed(33)),
        '"' => Glyph::new(symbol, Color::Indexed(34)),
        '=' => Glyph::new(symbol, Color::Indexed(202)),
        '<' | '>' => Glyph::new(symbol, Color::Default).reverse(),
        _ => Glyph::new(symbol, Color::Indexed(144)),
    }
}

fn item_glyph(item: &Item) -> Glyph {
    match *item {
        Item::Key(value) => Glyph::new('k', Color::Indexed(12 + value as u8)),
        Item::Lock(value) => Glyph::new('+', Color::Indexed(12 + value as u8)).reverse(),
        Item::Crown => Glyph::new('*', Color::Indexed(226)).bold(),
    }
}
