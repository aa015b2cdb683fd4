use delve_framework::display::MemoryDisplay;
use delve_framework::path::{Moves, Pathfinder};
use delve_framework::world::Stairs;

use super::*;

const WON: &str = "The crown is home. You win!";

fn new_game(seed: u64) -> Game {
    let folder = tempfile::tempdir().unwrap();
    Game::open(&folder.path().join("none.json"), seed).unwrap()
}

/// Runs the program on these keys, and returns its last screen.
fn screen_after(keys: &str, save: &Path, seed: u64) -> String {
    let display = MemoryDisplay::new(Size::new(80, 24));
    display.type_keys(keys);
    play(Interface::new(Box::new(display.clone())), save, seed).unwrap();
    display.text()
}

/// The key that a player who knows the map would press: fight, or else fetch what can be reached, or else travel.
fn next_key(game: &Game) -> char {
    let hero = game.universe.player().pos;
    let dungeon = &game.universe.level().dungeon;
    let can_open = |pos| matches!(*dungeon.fields(pos), [Item::Lock(n)] if game.party.pack.contains(&Item::Key(n)));
    let search = Search::from_fn(dungeon.size(), |pos| (is_walkable(dungeon, pos) || can_open(pos)).then_some(1));
    let way = if game.party.pack.contains(&Item::Crown) { Tile('<') } else { Tile('>') };
    let is_goal = |pos| dungeon.tile(pos) == Some(way) || matches!(dungeon.fields(pos), [Item::Key(_) | Item::Crown]);
    let foe = hero.neighbours().into_iter().find(|&pos| game.monster_at(pos).is_some());
    let Some(to) = foe.or(Pathfinder::default().find(&search, hero, is_goal).unwrap().first_step()) else { return '>' };
    "hjklyubn".chars().find(|&key| hero + Key::Char(key).direction().unwrap() == to).unwrap()
}

/// The keys of a whole game, and how it ends.
fn walkthrough(seed: u64) -> (String, Game) {
    let mut game = new_game(seed);
    let mut keys = String::new();
    game.run_others();
    while game.ending().is_none() {
        assert!(keys.len() < 5000, "seed {seed} never ends");
        let key = next_key(&game);
        keys.push(key);
        if let Some(step) = Key::Char(key).direction() {
            game.step(game.universe.player().pos + step);
        } else {
            assert!(game.universe.take_stairs().unwrap());
            game.party.hound = game.universe.player().pos;
        }
        game.run_others();
    }
    (keys, game)
}

#[test]
fn every_seed_has_a_long_walk_to_the_crypt_and_a_crypt_with_lava_and_locks() {
    for seed in 0..200 {
        let mut universe = new_game(seed).universe;
        let wilds = &universe.level_at(LevelId::main(2)).unwrap().dungeon;
        let search = Search::from_fn(wilds.size(), |pos| is_walkable(wilds, pos).then_some(1)).moves(Moves::Four);
        let gate = wilds.stairs(Stairs::Up).unwrap();
        let walk = Pathfinder::default().find(&search, gate, wilds.stairs(Stairs::Down).unwrap());
        assert!(walk.is_some_and(|walk| walk.length() >= 40.0), "seed {seed}");
        assert!(wilds.size().rect().edge().any(|pos| is_walkable(wilds, pos)), "seed {seed}");

        let crypt = &universe.level_at(LevelId::main(3)).unwrap().dungeon;
        assert!(crypt.tiles().values().contains(&Tile('=')), "seed {seed}");
        assert!(!crypt.tiles().values().contains(&Tile('>')), "seed {seed}");
        assert_eq!(crypt.all_fields().count(), 5, "seed {seed} lacks a key, a lock or the crown");
    }
}

#[test]
fn a_game_that_is_saved_on_the_way_ends_in_the_same_win() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("quest.json");
    let (keys, _) = walkthrough(1);
    let unbroken = screen_after(&keys, &save, 1);
    assert!(unbroken.starts_with(WON), "{unbroken}");

    let (most, last) = keys.split_at(keys.len() - 1);
    screen_after(most, &save, 1);
    let unbroken_save = fs::read_to_string(&save).unwrap();
    fs::remove_file(&save).unwrap();

    for sitting in most.as_bytes().chunks(7) {
        screen_after(str::from_utf8(sitting).unwrap(), &save, 1);
    }
    assert!(fs::read_to_string(&save).unwrap() == unbroken_save);
    assert_eq!(screen_after(last, &save, 2), unbroken);
    assert!(!save.exists());
}

#[test]
fn most_games_can_be_won() {
    let wins = (0..20).filter(|&seed| walkthrough(seed).1.ending() == Some(WON)).count();
    assert!(wins >= 15, "{wins}");
}

#[test]
fn only_the_key_of_its_value_opens_a_lock() {
    let mut game = new_game(1);
    let door = game.universe.player().pos + Direction::West;
    game.universe.level_mut().dungeon.edit_fields(door, |items| items.push(Item::Lock(2)));
    for (key, opens) in [(1, false), (2, true)] {
        game.party.pack = vec![Item::Key(key)];
        game.step(door);
        game.step(door);
        assert_eq!(game.universe.player().pos == door, opens);
    }
}

#[test]
fn the_hero_sees_and_remembers_what_the_hound_sees() {
    let mut game = new_game(1);
    let gate = game.universe.level().dungeon.stairs(Stairs::Down).unwrap();
    game.run_others();
    assert!(game.universe.perception().tile(gate).is_none());

    game.party.hound = gate;
    game.run_others();
    assert!(game.universe.perception().view.contains(gate));
    for _ in 0..30 {
        game.step(game.universe.player().pos);
        game.run_others();
    }
    assert!(!game.universe.perception().view.contains(gate));
    assert!(game.universe.perception().tile(gate).is_some());
}

#[test]
fn monsters_chase_at_their_own_speeds_and_hares_flee() {
    for (breed, expected) in [("hare", 10), ("wolf", 2), ("ghoul", 4), ("zombie", 5)] {
        let mut game = new_game(1);
        game.universe.teleport(LevelId::main(1), Pos::new(20, 3)).unwrap();
        let breed = BREEDS.iter().position(|other| other.name == breed).unwrap();
        game.dwellers().monsters.insert(0, world::Monster { breed, pos: Pos::new(28, 3), wounds: 0 });
        game.dwellers().turns.add(Actor::Monster(0), BREEDS[breed].speed);
        for _ in 0..4 {
            game.step(Pos::new(20, 3));
            game.run_others();
        }
        assert_eq!(game.dwellers().monsters[&0].pos.distance(Pos::new(20, 3)), expected, "{}", BREEDS[breed].name);
    }
}

#[test]
fn a_damaged_save_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("quest.json");
    fs::write(&save, "[{").unwrap();
    let display = MemoryDisplay::new(Size::new(80, 24));
    let error = play(Interface::new(Box::new(display)), &save, 1).unwrap_err();
    assert_eq!(error.to_string(), "the saved game is damaged");
    assert_eq!(fs::read_to_string(&save).unwrap(), "[{");
}
