//! Whole games, played headless.

use delve::bundled;
use delve_framework::plugin::Kind;
use delve_game::pilot::{Bot, Strategy};
use delve_game::rules::{Action, Actor, AttackKind, Event, Game, Levels, Settings};
use delve_game::simulation::{self, Tally};
use delve_lab::default_specs;
use delve_tests::User;
use rayon::prelude::*;

fn tally(games: u64, strategy: Strategy) -> Tally {
    let registry = bundled::registry();
    let play = |seed| simulation::play(&registry, Settings::new(seed), strategy).unwrap();
    (1..=games).into_par_iter().map(play).reduce(Tally::default, Tally::merged)
}

#[test]
fn the_careful_bot_wins_now_and_then_and_no_floor_is_a_wall() {
    let tally = tally(1000, Strategy::Careful);
    let deaths = tally.deaths_by_depth;
    assert!((50..=200).contains(&tally.wins) && tally.stuck == 0, "{tally:?}");
    assert!(deaths[0] + deaths[1] < 50, "{tally:?}");
    assert!(deaths.iter().all(|&here| here * 4 <= deaths.iter().sum()), "{tally:?}");
}

#[test]
fn the_reckless_bot_hardly_ever_wins() {
    let tally = tally(1000, Strategy::Reckless);
    assert!(tally.wins < 10 && tally.stuck == 0, "{tally:?}");
}

#[test]
fn every_los_with_every_generator_is_won() {
    let registry = bundled::registry();
    let generators = default_specs(&registry, Kind::Generator);
    default_specs(&registry, Kind::Los).into_par_iter().for_each(|los| {
        for generator in &generators {
            let is_won = |seed| {
                let settings = Settings { los: los.clone(), generator: generator.clone(), ..Settings::new(seed) };
                let tally = simulation::play(&registry, settings, Strategy::Careful).unwrap();
                assert_eq!(tally.stuck, 0, "{los} on {generator}, seed {seed}");
                tally.wins == 1
            };
            assert!((1..=500).any(is_won), "{los} on {generator} was never won");
        }
    });
}

#[test]
fn under_every_los_only_a_monster_in_view_hits_the_player() {
    let registry = bundled::registry();
    default_specs(&registry, Kind::Los).into_par_iter().for_each(|los| {
        let mut shots = 0;
        for seed in 1..=4 {
            let mut game = Game::new(&registry, Settings { los: los.clone(), ..Settings::new(seed) }).unwrap();
            let mut bot = Bot::new(Strategy::Careful);
            while game.knowledge().outcome().is_none() {
                let events = game.act(bot.next(game.knowledge()).unwrap()).unwrap();
                for pair in events.windows(2) {
                    if let [Event::Flew { from, .. }, Event::Hit { victim: Actor::Hero, kind: AttackKind::Shot, .. }] =
                        pair
                    {
                        assert!(game.knowledge().monster_at(*from).is_some(), "{los}, seed {seed}");
                        shots += 1;
                    }
                }
            }
        }
        assert!(shots > 0, "{los}: nobody shot");
    });
}

/// The first sight of floor 3, after some turns on floor 1.
fn third_floor(seed: u64, turns: usize, levels: Levels) -> impl PartialEq + std::fmt::Debug {
    let mut game = Game::new(&bundled::registry(), Settings { practice: true, levels, ..Settings::new(seed) }).unwrap();
    let mut bot = Bot::new(Strategy::Careful);
    for _ in 0..turns {
        game.act(bot.next(game.knowledge()).unwrap()).unwrap();
    }
    game.act(Action::JumpTo(3)).unwrap();
    let known = game.knowledge();
    let cells: Vec<_> = known.map().view.iter().map(|pos| (pos, known.map().tile(pos))).collect();
    (cells, known.monsters().to_vec(), known.items().collect::<Vec<_>>())
}

#[test]
fn a_seed_gives_the_same_floors_whatever_the_player_did() {
    for seed in 1..=10 {
        assert_eq!(third_floor(seed, 0, Levels::Persistent), third_floor(seed, 100, Levels::Fresh));
    }
    assert_ne!(third_floor(1, 0, Levels::Persistent), third_floor(2, 0, Levels::Persistent));
}

#[test]
fn simulate_accounts_for_every_game_and_repeats_itself() {
    let user = User::default();
    let args = ["simulate", "--games", "12", "--seed", "5", "--los", "shadowcast", "--json"];
    let result = user.json(&args);
    let deaths: u64 = result["deaths_by_depth"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap()).sum();
    assert_eq!((deaths + result["wins"].as_u64().unwrap(), result["stuck"].as_u64()), (12, Some(0)));
    assert_eq!(user.json(&args), result);
    assert!(user.stdout(&args[..3]).contains("95% margin"));
    assert!(user.stderr(&["simulate", "--los", "shadowcats"], 2).contains("the nearest is `shadowcast`"));
}
