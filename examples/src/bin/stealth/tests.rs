use delve_framework::display::MemoryDisplay;
use delve_framework::path::{Pathfinder, Search};
use delve_framework::prelude::*;
use delve_framework::world::Stairs;

use super::*;
use crate::heist::Ending;
use crate::house::{STOREYS, Tile, VAULT_STAIRS};

fn heist(args: &[&str]) -> Heist {
    let options = Options::parse_from([&["stealth"], args].concat());
    let registry = registry(&options).unwrap();
    Heist::new(registry.generator(&options.generator).unwrap(), registry.los(&options.los).unwrap(), options.seed)
        .unwrap()
}

/// Walks to some stairs, keeping its distance from guards, and takes them.
fn sneak_to(heist: &mut Heist, stairs: Stairs) {
    let mut pathfinder = Pathfinder::default();
    for _ in 0..500 {
        let level = heist.universe.level();
        let from = heist.universe.player().pos;
        let risk = |pos: Pos| {
            level.contents.guards.iter().map(|guard| (5 - guard.pos.distance(pos)).max(0).pow(3)).sum::<i32>()
        };
        let cost = |pos| (level.dungeon.tile(pos)? != Tile::Wall).then(|| 1 + risk(pos) as u32);
        let Some(to) = level.dungeon.stairs(stairs) else { return };
        let path = pathfinder.find(&Search::from_fn(level.dungeon.size(), cost), from, to).unwrap();
        let Some(next) = path.first_step().filter(|_| heist.ending.is_none()) else { break };
        heist.step(Direction::toward(from, next)).unwrap();
    }
    heist.take_stairs().unwrap();
}

#[test]
fn the_heist_can_be_won_and_lost() {
    let ending = |seed: u64| {
        let mut heist = heist(&["--seed", &seed.to_string()]);
        // In a vault, the jewel lies where the down stairs would be.
        let rob_a_storey = [VAULT_STAIRS, Stairs::Down, Stairs::Up, Stairs::Down].repeat(STOREYS as usize);
        for stairs in rob_a_storey.into_iter().chain([Stairs::Up; 3]) {
            sneak_to(&mut heist, stairs);
        }
        heist.ending
    };
    for wanted in [Ending::Escaped, Ending::Caught] {
        assert!((1..300).any(|seed| ending(seed) == Some(wanted)), "never {wanted:?}");
    }
}

#[test]
fn it_plays_with_the_chosen_algorithms() {
    let screen = |args| {
        let display = MemoryDisplay::new(Size::new(80, 24));
        display.type_keys("ll.jq");
        play(heist(args), Interface::new(Box::new(display.clone()))).unwrap();
        display.text()
    };
    let usual = screen(&[]);
    assert!(usual.contains("Storey 1   Jewels 0/3") && usual.matches('@').count() == 1, "{usual}");
    assert_ne!(screen(&["--los", "line", "--generator", "caves"]), usual);
}
