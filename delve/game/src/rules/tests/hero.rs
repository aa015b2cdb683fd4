use delve_framework::plugin::Registry;

use super::*;
use crate::content::{FLOORS, Habit};

#[test]
fn damage_is_power_less_defence_give_or_take_one() {
    let mut game = corridor("@1", &[Breed::Goblin]).hardy();
    let coat = game.give(ItemKind::Scale);
    game.act(Action::Use(coat)).unwrap();
    let damage = |event| if let Event::Hit { damage, .. } = event { Some(damage) } else { None };
    let dealt: std::collections::BTreeSet<_> = game.keys(&".".repeat(60)).into_iter().filter_map(damage).collect();
    let usual = Breed::Goblin.row().power - Item::one(ItemKind::Scale).rating();
    assert!(dealt.into_iter().eq(usual - 1..=usual + 1));
}

#[test]
fn kills_give_levels_and_levels_give_health_and_power() {
    let mut game = corridor("@1", &[Breed::Bear]);
    game.contents_mut().monsters.get_mut(&at(2)).unwrap().health = 1;
    let before = game.knowledge().hero().clone();
    let events = game.keys("l");
    assert!(matches!(
        events[..],
        [Event::Hit { kind: AttackKind::SneakAttack, .. }, Event::Killed { .. }, Event::Advanced(2)]
    ));
    let after = game.knowledge().hero();
    assert!(after.max_health > before.max_health && after.fighter().power > before.fighter().power);
}

#[test]
fn potions_and_scrolls_do_what_they_say() {
    let after = |kind| {
        let mut game = corridor("@..1\"...............", &[Breed::Dragon]);
        game.story.hero.health = 1;
        let slot = game.give(kind);
        game.act(Action::Use(slot)).unwrap();
        game
    };
    assert_eq!(after(ItemKind::Healing).story.hero.health, 16);
    assert_eq!(after(ItemKind::Health).story.hero.max_health, 35);
    assert_eq!(after(ItemKind::Strength).story.hero.fighter().power, 5);
    assert_eq!(after(ItemKind::Enchanting).story.hero.pack.weapon().unwrap().to_string(), "a dagger +1");
    assert!(after(ItemKind::Teleport).hero_pos().x > 5);
    assert!(after(ItemKind::Mapping).knowledge().map().tile(at(21)).is_some());
    assert!(after(ItemKind::Lightning).knowledge().monsters()[0].fighter.health < Breed::Dragon.row().health);
}

#[test]
fn what_would_be_wasted_is_refused() {
    let mut game = corridor("@..+.", &[]);
    let [healing, lightning, flask] =
        [ItemKind::Healing, ItemKind::Lightning, ItemKind::GasFlask].map(|kind| game.give(kind));
    assert_eq!(refusal(&mut game, Action::Use(healing)), Refusal::Unhurt);
    assert_eq!(refusal(&mut game, Action::Use(lightning)), Refusal::NoMonster);
    assert_eq!(refusal(&mut game, Action::Throw(flask, at(5))), Refusal::BadTarget);
    assert_eq!(refusal(&mut game, Action::Throw(flask, Pos::new(i32::MIN, i32::MAX))), Refusal::BadTarget);
    assert_eq!(refusal(&mut game, Action::Shoot(at(2))), Refusal::NoBow);
    assert_eq!(refusal(&mut game, Action::Step(Direction::North)), Refusal::Wall);
    assert_eq!(refusal(&mut game, Action::TakeStairs), Refusal::Sealed);
    assert_eq!(refusal(&mut game, Action::JumpTo(5)), Refusal::NotPractice);
}

#[test]
fn an_arrow_hits_the_first_monster_on_its_line() {
    let mut game = corridor("@..1.1", &[Breed::Bear]);
    game.give(ItemKind::Bow);
    game.give(ItemKind::Arrow);
    assert_eq!(game.knowledge().flight(at(6)).unwrap(), [at(2), at(3), at(4)]);
    assert!(
        matches!(game.act(Action::Shoot(at(6))).unwrap()[1], Event::Hit { at: pos, kind: AttackKind::Shot, .. } if pos == at(4))
    );
    assert_eq!(refusal(&mut game, Action::Shoot(at(6))), Refusal::NoArrows);
}

#[test]
fn doors_open_and_close() {
    let mut game = corridor("@+..", &[]);
    game.keys("ll");
    assert_eq!(game.row(1), "#.'@.#");
    game.act(Action::Close(Direction::West)).unwrap();
    assert!(game.row(1) == "#.+@.#" && !game.knowledge().map().view.contains(at(1)));
}

#[test]
fn a_floor_is_found_as_it_was_left() {
    let mut game = corridor("@>....1", &[Breed::Bear]).hardy();
    game.act(Action::Drop(Slot('a'))).unwrap();
    game.keys("l");
    let picture = |game: &Game| (game.row(1), game.knowledge().items().collect::<Vec<_>>());
    let before = picture(&game);
    assert_eq!(game.act(Action::TakeStairs).unwrap()[0], Event::Arrived { depth: 2, deeper: true });
    assert_eq!(game.act(Action::TakeStairs).unwrap()[0], Event::Arrived { depth: 1, deeper: false });
    assert_eq!((picture(&game), before.1.len()), (before, 1));
}

#[test]
fn stepping_on_the_bottom_wins_with_the_guardian_alive() {
    let mut game = corridor("@>.", &[]).hardy();
    game.story.settings.practice = true;
    game.act(Action::JumpTo(FLOORS)).unwrap();
    game.contents_mut().monsters.clear();
    game.contents_mut().place(at(3), Breed::Warden);
    assert_eq!(game.keys("l"), [Event::Ended(Outcome::Won)]);
    assert_eq!(refusal(&mut game, Action::Wait), Refusal::Over);
}

#[test]
fn waiting_for_ever_ends_in_the_dark_after_a_warning() {
    let mut game = corridor("@.", &[]);
    let mut events: Vec<_> = std::iter::from_fn(|| game.act(Action::Wait).ok()).take(9999).flatten().collect();
    events.dedup();
    let end = Event::Ended(Outcome::Died(Cause::Dark));
    assert_eq!(events, [Event::Dread(Dread::Stirring), Event::Dread(Dread::Closing), Event::Drained, end]);
}

#[test]
fn deeper_floors_hold_more_monsters_and_worse_ones() {
    let registry = Registry::default();
    let census = |depth| {
        let floors = (0..20).flat_map(|seed| {
            let mut game = Game::new(&registry, Settings { practice: true, ..Settings::new(seed) }).unwrap();
            game.act(Action::JumpTo(depth)).unwrap();
            game.contents().monsters.clone().into_values()
        });
        let powers: Vec<_> = floors
            .filter(|monster| monster.habit() != Habit::Guardian)
            .map(|monster| monster.fighter().power)
            .collect();
        (powers.len(), powers.iter().sum::<i32>() / powers.len() as i32)
    };
    let counts = [1, 4, 8, 12].map(census);
    assert!(counts.is_sorted_by(|above, below| above.0 < below.0 && above.1 < below.1), "{counts:?}");
}

#[test]
fn an_impossible_state_is_refused() {
    let registry = Registry::default();
    let tamperings: [fn(&mut Game); 5] = [
        |game| game.story.hero.health = 999,
        |game| game.story.hero.strength = i32::MAX,
        |game| game.story.deepest = 13,
        |game| game.universe.move_player(Pos::ZERO),
        |game| game.contents_mut().place(Pos::new(-5, 2), Breed::Rat),
    ];
    for tamper in tamperings {
        let mut game = Game::new(&registry, Settings::new(1)).unwrap();
        assert!(Game::resume(&registry, game.state()).is_ok());
        tamper(&mut game);
        assert!(matches!(Game::resume(&registry, game.state()), Err(StartError::Impossible(_))));
    }
}

#[test]
fn a_jump_to_a_new_depth_outfits_the_player_once() {
    let mut game = corridor("@>.", &[]);
    game.story.settings.practice = true;
    assert!(game.act(Action::JumpTo(9)).unwrap().contains(&Event::Outfitted));
    let hero = game.story.hero.clone();
    let kinds: Vec<_> = hero.pack.iter().map(|(_, item)| item.kind).collect();
    assert_eq!((hero.level, kinds), (7, vec![ItemKind::Halberd, ItemKind::Healing, ItemKind::Plate]));
    assert!(hero.is_possible() && hero.fighter().defence == 5);
    for depth in [3, 9] {
        assert!(!game.act(Action::JumpTo(depth)).unwrap().contains(&Event::Outfitted));
    }
    assert_eq!(game.story.hero, hero);
}

#[test]
fn what_blocks_a_door_is_named() {
    let mut game = corridor("@+.", &[]);
    game.keys("lh");
    game.contents_mut().place(at(2), Breed::Orc);
    assert_eq!(refusal(&mut game, Action::Close(Direction::East)).to_string(), "The orc is in the doorway.");
}
