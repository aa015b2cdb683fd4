use delve_framework::grid::{Direction, Pos};
use delve_framework::world::Stairs;

use super::*;
use crate::content::{Breed, FieldKind, ItemKind};
use crate::rules::Game;

fn carry_out(game: &mut Game, pilot: &mut Pilot, activity: Activity) -> Stop {
    pilot.start(game.knowledge(), activity);
    loop {
        match pilot.next(game.knowledge()) {
            Ok(action) => drop(game.act(action).unwrap()),
            Err(stop) => return stop,
        }
    }
}

fn finish(game: &mut Game, activity: Activity) -> Stop {
    carry_out(game, &mut Pilot::default(), activity)
}

const HOOK: &str = "############
                    #@.........#
                    ##########.#
                    #>.........#
                    #####.######
                    ############";

#[test]
fn exploring_finds_everything_and_takes_what_is_worth_having() {
    let mut game = Game::staged(HOOK, &[]);
    assert_eq!(finish(&mut game, Activity::ToStairs(Stairs::Down)), Stop::StairsUnknown);
    for (x, kind) in [(3, ItemKind::Teleport), (4, ItemKind::Dagger), (8, ItemKind::Sword)] {
        game.leave(Pos::new(x, 3), kind);
    }
    assert!(matches!(finish(&mut game, Activity::Explore), Stop::Upgrade(item) if item.kind == ItemKind::Sword));
    assert_eq!(finish(&mut game, Activity::Explore), Stop::Explored);
    assert!(game.knowledge().items().map(|found| found.item.kind).eq([ItemKind::Dagger]));
    assert_eq!(finish(&mut game, Activity::ToStairs(Stairs::Down)), Stop::Arrived);
    assert_eq!(game.knowledge().pos(), Pos::new(1, 3));
}

#[test]
fn travel_uses_only_known_cells() {
    assert_eq!(finish(&mut Game::staged(HOOK, &[]), Activity::Travel(Pos::new(2, 3))), Stop::NoWay);
}

#[test]
fn running_follows_bends_and_stops_at_a_junction() {
    let mut game = Game::staged(HOOK, &[]);
    assert_eq!(finish(&mut game, Activity::Run(Direction::East)), Stop::Arrived);
    assert_eq!(game.row(3), "#....@.....#");
}

#[test]
fn a_chore_stops_when_a_monster_comes_into_view() {
    let mut game = Game::staged(&HOOK.replace(">..", ">.1"), &[Breed::Rat]);
    assert_eq!(finish(&mut game, Activity::Explore), Stop::Monster(Breed::Rat));
    let turn = game.knowledge().turn();
    assert_eq!((finish(&mut game, Activity::Rest), game.knowledge().turn()), (Stop::Monster(Breed::Rat), turn));
}

#[test]
fn a_sleeper_stops_a_chore_once_and_is_then_given_room() {
    let hall = "#################
                #@......+...1...#
                #########.......#
                #########.......#
                #########.......#
                ###############.#
                #>..............#
                #################";
    let mut game = Game::staged(hall, &[Breed::Bear]);
    let mut pilot = Pilot::default();
    assert_eq!(carry_out(&mut game, &mut pilot, Activity::Explore), Stop::Sleeper(Breed::Bear));
    assert_eq!(carry_out(&mut game, &mut pilot, Activity::Explore), Stop::Explored);
}

#[test]
fn travel_goes_round_fire_or_stops_before_it() {
    let mut room = Game::staged("####### #@....# #....># #######", &[]);
    room.lay(Pos::new(3, 1), FieldKind::Fire, 50);
    assert_eq!(finish(&mut room, Activity::Travel(Pos::new(5, 1))), Stop::Arrived);
    room.lay(Pos::new(3, 2), FieldKind::Fire, 50);
    assert_eq!(finish(&mut room, Activity::Travel(Pos::new(1, 1))), Stop::Hazard);
    assert_eq!(room.knowledge().hero().health, 30);
}

#[test]
fn fighting_closes_in_and_resting_heals() {
    let mut game = Game::staged("######## #@....1# ########", &[Breed::Adder]);
    let mut pilot = Pilot::default();
    while let Ok(action) = pilot.fight(game.knowledge()) {
        game.act(action).unwrap();
    }
    assert!(game.knowledge().hero().kills == 1 && game.knowledge().hero().health < 30);
    assert_eq!((finish(&mut game, Activity::Rest), game.knowledge().hero().health), (Stop::Rested, 30));
}

#[test]
fn fighting_finishes_off_the_adjacent_enemy_that_dies_soonest() {
    let mut game = Game::staged("##### #1@.# #..1# #####", &[Breed::Orc]).hardy();
    game.keys("n");
    assert_eq!(Pilot::default().fight(game.knowledge()), Ok(crate::rules::Action::Step(Direction::SouthEast)));
}

#[test]
fn exploring_in_gas_leads_out_of_it() {
    let mut game = Game::staged("############ #@........># ############", &[]);
    (1..=4).for_each(|x| game.lay(Pos::new(x, 1), FieldKind::Gas, 2));
    assert_eq!(finish(&mut game, Activity::Explore), Stop::Escaped);
    let known = game.knowledge();
    assert!(known.hero().health < 30 && !is_hazard(known, known.pos()));
}
